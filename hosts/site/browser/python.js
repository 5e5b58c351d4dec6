// The page's side of the worker. Messages wait here until Python has started, and all are kept in case it must start again.

class Python {
  // `site` is told of each screen, and of whatever Python is doing.
  constructor(site) {
    Object.assign(this, { site, state: "waiting", log: [], sent: 0, turn: 0 });
    const inHand = (held) => this.state === "starting" && this.worker.postMessage({ inHand: held });
    addEventListener("pointerdown", ({ target }) => target.type === "range" && inHand(true));
    for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => inHand(false));
  }

  get ready() {
    return this.state === "idle" || this.state === "working";
  }

  start() {
    if (this.worker) return;
    const { root, plan } = this.site;
    Object.assign(this, { state: "starting", sent: 0, worker: new Worker(new URL(`${plan.folders.ours}worker.js`, root), { type: "module" }) });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = () => this.hear({ kind: "failed" });
    this.worker.postMessage({ start: { root: root.href, parts: plan.folders.parts, ...plan.python } });
    this.site.showStatus();
  }

  hear({ kind, body, label, done, turn }) {
    this.progress = kind === "progress" ? { label, done } : undefined;
    if (kind === "started") {
      this.state = "idle";
      this.tell();
    } else if (kind === "failed") {
      this.worker?.terminate();
      Object.assign(this, { state: "failed", worker: undefined });
    } else if (kind === "screen") this.site.show(decode(body));
    else if (kind === "frames") deliver(body);
    else if (kind === "idle" && turn === this.turn) this.state = "idle";
    this.site.showStatus();
  }

  tell() {
    if (!this.ready) return;
    const messages = this.log.slice(this.sent);
    Object.assign(this, { sent: this.log.length, state: "working", turn: this.turn + 1 });
    this.worker.postMessage({ messages, turn: this.turn, ...this.site.news() });
  }
}

function deliver(frames) {
  receive(frames);
  dispatchEvent(new Event("fitscope-frames"));
}
