// The site as a host: it shows screens, and passes on what the visitor does. Until Python has started, screens and
// frames come from files that were built with the site, and only ever for the very address that they were built for.

const KEPT = "fitscope.messages";

class Site {
  constructor() {
    this.plan = JSON.parse(part("plan").textContent);
    this.root = new URL(this.plan.root, location.href);
    this.python = new Python(this);
    this.panel = new Panel(part("controls"), this);
    this.share = new Share(this);
    this.check = new Check(part("check"), this);
    this.changedScopes = new Set();
    const present = element("button", { type: "button", onclick: () => this.setPresent(true) }, "Present");
    part("actions").append(present, this.share.button, this.share.node);
    this.listen();
    const unanswered = this.takeUpMessages();
    this.arrive();
    for (const message of unanswered) this.report({ ...message, id: nextMessageId() });
  }

  listen() {
    for (const link of document.querySelectorAll("a[href]")) link.href = link.href; // The address will move from page to page.
    for (const link of document.querySelectorAll("a[data-page]")) {
      link.onclick = (event) => followed(event) && this.go(link.dataset.page, link.dataset.query ?? null);
    }
    addEventListener("popstate", () => this.arrive());
    addEventListener("click", ({ target }) => target.closest("nav details") || (document.querySelector("nav details").open = false));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.showScene();
    addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      showNotices([{ text: this.plan.words.noFiles, tone: "info", offers: [] }], () => {});
    });
  }

  // An address holds neither a drawing nor a change that Python has yet to answer, so the tab keeps those messages.
  // Python plays a drawing again. The unanswered changes are returned, to be made again after a reload.
  takeUpMessages() {
    try {
      const { root, log, answered, href } = JSON.parse(sessionStorage.getItem(KEPT));
      if (root !== this.root.href) return [];
      const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload" && href === location.href;
      const kept = log.filter((message) => !message.go_on);
      const unanswered = kept.filter(({ id }) => reloaded && id > answered);
      this.python.log = kept.filter((message) => !unanswered.includes(message));
      if (!this.hasDrawing) this.python.log = [];
      return unanswered;
    } catch {
      return []; // There are none, or a frame has no storage.
    }
  }

  get hasDrawing() {
    return this.python.log.some((message) => message.tool);
  }

  keepMessages() {
    const answered = this.addressedAt;
    const log = this.python.log.filter(({ id }) => this.hasDrawing || id > answered);
    try {
      sessionStorage.setItem(KEPT, JSON.stringify({ root: this.root.href, log, answered, href: location.href }));
    } catch { /* as above */ }
  }

  addressOf(page) {
    return new URL(page === "home" ? "" : `${page}/`, this.root).href;
  }

  // At the address that the browser has: on opening it, and after Back.
  arrive() {
    const fields = location.search.slice(1).split("&");
    this.present = fields.includes("present=1");
    const query = fields.filter((field) => !["present=1", "embed=true"].includes(field)).join("&");
    this.go(history.state?.page ?? this.plan.page, query, false);
  }

  writeAddress(query, push = false) {
    const whole = [query, this.present && "present=1"].filter(Boolean).join("&");
    const address = this.addressOf(this.page) + (whole && `?${whole}`);
    try {
      if (push || address !== location.href) history[push ? "pushState" : "replaceState"]({ page: this.page }, "", address);
    } catch { /* Safari refuses more than 100 changes in ten seconds, and the next one mends the address. */ }
  }

  // Without a query, the page is as the visitor left it.
  async go(page, query, push = page !== this.page) {
    const { scope } = this.plan.pages[page];
    const asBuilt = !this.hasDrawing && (query !== null || !this.changedScopes.has(scope));
    const built = asBuilt ? this.plan.views[`${page}?${query ?? ""}`] : undefined;
    if (query) this.changedScopes.add(scope);
    if (this.page && !history.state) history.replaceState({ page: this.page }, "");
    if (page !== this.page) this.clear(page);
    if (push || query !== null) this.writeAddress(query ?? "", push);
    document.documentElement.toggleAttribute("data-fs-present", this.present);
    const { id } = this.enqueue({ open: page, query });
    Object.assign(this, { openedAt: id, built });
    if (!built) return this.python.start();
    try {
      if (!this.python.ready) {
        this.fetching = id;
        const screen = decode(await this.file(built.screen));
        if (!(this.screen?.acknowledged >= id)) await this.show({ ...screen, acknowledged: id });
      }
      // The chart comes first, then its frames, and Python last, so that none of them slows the one before.
      await Promise.all(Object.values(built.frames).map((name) => this.fetchFrames(name, built)));
    } catch (error) {
      console.warn(error); // Python can work all of it out too.
    }
    this.fetching = undefined;
    this.python.start();
    this.showStatus();
  }

  clear(page) {
    Object.assign(this, { page, screen: undefined, scene: this.scene?.remove() });
    showPage(page, this.plan.pages[page]);
    showNotices([], () => {});
    showTables([]);
    part("title-controls").replaceChildren();
    this.panel.show(undefined);
    this.check.show(undefined);
    scrollTo(0, 0);
  }

  async file(name) {
    const inline = this.plan.inline[name];
    const response = inline ? new Response(Uint8Array.from(atob(inline), (letter) => letter.charCodeAt(0)))
      : await fetch(new URL(this.plan.folders.ours + name, this.root));
    return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  }

  async fetchFrames(name, built) {
    const frames = await this.file(name);
    if (this.built === built) deliver(frames);
  }

  connect(scene) {
    scene.addressOf = (page) => this.addressOf(page);
    scene.send = ({ messages, wanted }) => {
      const known = this.python.log.at(-1)?.id ?? 0;
      this.wanted = wanted;
      const fresh = messages.filter(({ id }) => id > known);
      if (fresh.length) return fresh.forEach((message) => this.report(message));
      const frames = this.untouched && this.built?.dials[wanted?.slider];
      if (frames) this.fetchFrames(frames, this.built).catch(() => this.python.tell());
      else this.python.tell();
    };
    return scene;
  }

  // Messages about the address are the page's own business. The scene is told so by an answer to the last of them.
  report(message) {
    if ("present" in message) {
      this.scene.pending = this.scene.pending.filter((each) => each !== message);
      return this.setPresent(message.present);
    }
    if (message.open) return this.go(message.open, message.query ?? null);
    this.changedScopes.add(this.plan.pages[this.page].scope);
    if (message.control) for (const scope of ["regression", "classification"]) this.changedScopes.add(scope);
    this.enqueue(message);
    this.python.start();
  }

  enqueue(message) {
    const numbered = { id: nextMessageId(), ...message };
    this.python.log.push(numbered);
    if (message.control) this.controlledAt = numbered.id;
    if (message.open) this.addressedAt = numbered.id;
    this.keepMessages();
    this.python.tell();
    this.showStatus();
    return numbered;
  }

  get untouched() {
    return this.python.log.at(-1).id === this.openedAt;
  }

  get upToDate() {
    return this.screen?.acknowledged >= this.python.log.at(-1).id;
  }

  news() {
    const sweeps = [this.scene?.view?.name, "dials"].flatMap(promiseSweeps);
    return { sweeps, wanted: this.wanted ?? null, quiet: Boolean(this.upToDate && this.untouched && this.built && !this.wanted) };
  }

  setPresent(present) {
    this.present = present;
    document.documentElement.toggleAttribute("data-fs-present", present);
    this.writeAddress(location.search.slice(1).split("&").filter((field) => field !== "present=1").join("&"));
    this.showScene();
  }

  async show(screen) {
    if (screen.acknowledged < this.openedAt) return; // It is of a page or a link that the visitor has left.
    this.screen = screen;
    const report = (message) => this.report(message);
    showNotices(noticesOf(screen), report);
    showTables(screen.tables);
    if (!(screen.acknowledged < this.controlledAt)) {
      showControls(part("title-controls"), screen.titleControls, {}, report);
      this.panel.show(screen);
    }
    if (this.upToDate) {
      this.writeAddress(screen.query);
      this.addressedAt = screen.acknowledged; // the last message that the address reflects
      this.keepMessages();
    }
    this.showStatus();
    await this.showScene();
  }

  async showScene() {
    if (!this.screen) return;
    const { view: bytes, acknowledged, in3d } = this.screen;
    // The whole plotly.js takes the place of the small one for good, and charts have to be made again with it.
    if (!bytes || (in3d && !this.wholePlotly)) this.scene = this.scene?.remove();
    if (in3d && !this.wholePlotly) this.check.show(undefined);
    this.wholePlotly ||= in3d;
    const plotly = new URL(this.plan.folders.parts + (this.wholePlotly ? "plotly.js" : "plotly-basic.js"), this.root);
    this.check.show(this.screen.check, acknowledged, plotly);
    if (!bytes) return;
    const view = { ...decode(bytes), acknowledged, present: this.present };
    this.scene ??= this.connect(sceneFor(view, part("stage")));
    await this.scene.updateWithPlotly(view, plotly);
  }

  showStatus() {
    const { state, progress, log } = this.python;
    const unanswered = log.filter(({ id }) => !(id <= this.screen?.acknowledged));
    // A slider with frames has already shown its answer. Anything else leaves the chart out of date.
    const outOfDate = unanswered.some((message) => !message.slider && !message.stop && !("tool" in message));
    Object.assign(document.body.dataset, { python: state, upToDate: unanswered.length === 0, outOfDate });
    if (this.share.node.matches(":popover-open")) this.share.show();
    if (state === "failed") {
      return showWaiting("Python could not be loaded, or has stopped. Your changes are kept.", 0, { label: "Try again", onclick: () => this.python.start() });
    }
    if (!unanswered.length || this.fetching === unanswered.at(-1).id) return showWaiting();
    if (!this.python.ready) {
      const what = this.screen ? "Your change is kept, and will be shown in full" : "This view will be shown";
      return showWaiting(`${what} when Python has started in your browser. That takes a few seconds, and longer on a first visit.`);
    }
    const stop = unanswered.some((message) => message.go_on) && { label: "Stop", onclick: () => this.report({ stop: true }) };
    showWaiting(`${progress?.label ?? "Working"}…`, progress?.done, stop || undefined);
  }
}

new Site();
