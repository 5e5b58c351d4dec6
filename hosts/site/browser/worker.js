// Starts Python, gives it the page's news, and carries its answers back. hosts/site/worker.py does the rest.

let inbox = [];
let python;
let answering = false;

let calm = Promise.resolve(); // It is pending while a slider is in the visitor's hand.
let letGo;

// Lets messages in. A timer would wait 4 ms.
const pause = () => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(port1.close());
  port2.postMessage(null);
});

// Starting takes a whole processor for seconds, which a drag needs more.
const rest = () => pause().then(() => calm);

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be downloaded (${response.status})`);
  return response.arrayBuffer();
}

async function loaded(folder) {
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, folder)));
  const [wasm, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([download(new URL("pyodide.asm.wasm", folder)), ...scripts]);
  await calm;
  // Streaming needs a header that not every host sends, and Pyodide would only log a failure and wait for ever.
  WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(wasm, imports);
  // The limits are the app's highest, so that every link means the same here. Only the cache is smaller.
  const env = { FITSCOPE_MEMORY_MEGABYTES: "4500", FITSCOPE_CACHE_MEGABYTES: "300" };
  return loadPyodide({ indexURL: folder.href, createPyodideModule, env });
}

async function start({ root, parts, archives, package: prefix }) {
  const [pyodide, ...zipped] = await Promise.all([loaded(new URL(parts, root)), ...archives.map((name) => download(new URL(name, root)))]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of zipped) {
    await rest();
    pyodide.unpackArchive(archive, "zip", { extractDir });
  }
  pyodide.registerJsModule("page", {
    post: (kind, body) => postMessage({ kind, body: body.toJs() }),
    progress: (label, done) => postMessage({ kind: "progress", label, done }),
    has_news: () => inbox.length > 0,
    pause,
    rest,
  });
  await pyodide.runPythonAsync(`
import page, sys, types
from pathlib import Path
from pyodide.ffi import can_run_sync, run_sync

# Before each import. It finds no module itself.
sys.meta_path.insert(0, types.SimpleNamespace(find_spec=lambda *_: run_sync(page.rest()) if can_run_sync() else None))
from ${prefix}hosts.site import stock, worker
from ${prefix}scenes.shelf import SHELF

sys.meta_path.pop(0)
SHELF.stock(stock.read(Path("${extractDir}/course.json").read_text()))
server = worker.Server(page, lambda: can_run_sync() and run_sync(page.pause()))
`);
  return pyodide;
}

// News that has piled up is answered once.
async function answer() {
  if (answering || !python) return;
  answering = true;
  for (await pause(); inbox.length; await pause()) {
    const news = { ...inbox.at(-1), messages: inbox.flatMap(({ messages }) => messages) };
    inbox = [];
    python.globals.set("news", JSON.stringify(news));
    await python.runPythonAsync("server.answer(news)");
    if (!inbox.length) postMessage({ kind: "idle", turn: news.turn });
  }
  answering = false;
}

onmessage = async ({ data }) => {
  try {
    if ("inHand" in data) {
      letGo?.();
      if (data.inHand) calm = new Promise((resolve) => (letGo = resolve));
    } else if (data.start) {
      python = await start(data.start);
      postMessage({ kind: "started" });
    } else inbox.push(data);
    await answer();
  } catch (error) {
    console.error(error);
    postMessage({ kind: "failed" });
  }
};
