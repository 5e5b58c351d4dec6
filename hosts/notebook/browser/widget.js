// A scene in a notebook's output. widget.py puts the scene's own code before this, as the function `library`.

const WAITING = "Waiting for Python. If the kernel has been restarted, run this cell again.";
const PATIENCE_MILLISECONDS = 2500;

// Only one scene in a page fetches plotly.js. Its copy stays apart from any that the notebook has for other charts.
function plotlyFrom(model) {
  return (window.fitscopePlotly ??= new Promise((resolve) => {
    model.on("msg:custom", async ({ kind }, [packed] = []) => {
      if (kind !== "plotly") return;
      const code = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
      const [theirs, module] = [window.Plotly, { exports: {} }];
      new Function("module", "exports", "define", code)(module, module.exports, undefined);
      window.Plotly = theirs;
      resolve(module.exports);
    });
    model.send({ want: "plotly" });
  }));
}

function part(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

class Output {
  constructor(model, el) {
    Object.assign(this, { model, scenes: [], answers: Promise.resolve() });
    const root = part("div", "fs-notebook", el);
    // JupyterLab would take Enter and the arrow keys for itself.
    root.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
    // Charts are drawn in fixed colours, and JupyterLab names its theme on the page's body.
    this.themes = new MutationObserver(() => this.redraw());
    this.themes.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
    this.said = part("p", "fs-trouble", root);
    Object.assign(this.said, { role: "status", textContent: WAITING });
    this.goOn = Object.assign(part("button", "fs-go-on", root), { textContent: "Go on", hidden: true });
    this.goOn.onclick = () => {
      this.said.textContent = "Working…";
      this.goOn.hidden = true;
      this.askForView([{ go_on: true, id: (window.fitscopeLastMessage = Date.now()) }]);
    };
    const dials = part("div", "fs-dials", root); // above, where the chart is in view
    this.places = [part("div", "", root), dials];
    // Answers are shown in the order of their arrival, however long the first has to wait for plotly.js.
    this.listener = (message, buffers) => {
      const payloads = (buffers ?? []).map((view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
      this.answers = this.answers.then(() => this.take(message, payloads)).catch(console.error);
    };
    model.on("msg:custom", this.listener);
    this.askForView();
  }

  askForView(more = []) {
    const shown = this.scenes.filter((scene) => scene.view);
    const messages = [...this.scenes.flatMap((scene) => scene.pending), ...more].sort((a, b) => a.id - b.id);
    const sweeps = shown.flatMap((scene) => this.code.promiseSweeps(scene.view.name));
    this.impatience ??= setTimeout(() => (this.said.textContent = WAITING), PATIENCE_MILLISECONDS);
    try {
      this.model.send({ want: "view", messages, sweeps, wanted: this.scenes[1]?.wanted ?? null });
    } catch {
      this.said.textContent = WAITING; // The kernel has gone.
    }
  }

  redraw() {
    for (const scene of this.scenes) if (scene.view) scene.update(scene.view);
  }

  async take({ kind, said, waits }, payloads) {
    if (kind === "changed") this.askForView();
    if (kind === "view") await this.show(said, waits, payloads);
    if (kind === "frames" && this.code) {
      this.code.receive(payloads[0]);
      for (const scene of this.scenes) scene.onFrames();
    }
    if (kind === "view" || kind === "frames") this.model.send({ want: "frames" });
  }

  async show(said, waits, payloads) {
    this.code ??= library(await plotlyFrom(this.model));
    clearTimeout(this.impatience);
    this.impatience = undefined;
    this.said.textContent = said.join(" ");
    this.goOn.hidden = !waits;
    for (const scene of this.scenes.splice(payloads.length)) scene.remove();
    for (const [k, payload] of payloads.entries()) {
      const view = this.code.decode(payload);
      this.scenes[k] ??= Object.assign(this.code.sceneFor(view, this.places[k]), { send: () => this.askForView() });
      await this.scenes[k].update(view);
    }
  }

  remove() {
    this.themes.disconnect();
    this.model.off("msg:custom", this.listener);
    for (const scene of this.scenes) scene.remove();
  }
}

export default {
  render({ model, el }) {
    const output = new Output(model, el);
    return () => output.remove();
  },
};
