// A scene: it shows Python's frames while a slider moves, and reports where the slider was let go.
// It computes nothing. Python owns every value.

const RETRY_SECONDS = [1, 2, 4, 8, 15];
const scenes = new Set(); // those on the page
const plotlyLoading = new Map();

// Says whether plotly.js is there. After a failure, the next call tries again.
function loadPlotly(src) {
  if (!plotlyLoading.has(String(src))) plotlyLoading.set(String(src), new Promise((resolve) => {
    const onerror = ({ target }) => {
      target.remove();
      plotlyLoading.delete(String(src));
      resolve(false);
    };
    document.head.append(element("script", { src, onload: () => resolve(true), onerror }));
  }));
  return plotlyLoading.get(String(src));
}

// One count serves all that sends messages, as Python acknowledges them with one number.
function nextMessageId() {
  return (window.fitscopeLastMessage = Math.max((window.fitscopeLastMessage ?? 0) + 1, Date.now()));
}

function themeOf(node, palette) {
  const style = getComputedStyle(node);
  const canvas = document.createElement("canvas").getContext("2d");
  const channels = (colour) => {
    canvas.fillStyle = colour;
    return [1, 3, 5].map((at) => parseInt(canvas.fillStyle.slice(at, at + 2), 16));
  };
  const [paper, ink] = ["background", "text"].map((name) => channels(style.getPropertyValue(`--st-${name}-color`)));
  const dark = paper[1] < ink[1];
  const colours = { paper, ink };
  for (const [name, shades] of Object.entries(palette)) colours[name] = channels(shades[Number(dark)]);
  for (const [name, colour] of Object.entries(colours)) node.style.setProperty(`--fs-${name}`, `rgb(${colour})`);
  return { id: `${paper} ${ink}`, colours, font: style.getPropertyValue("--st-font") };
}

class Scene {
  constructor(parent) {
    this.charts = new Map();
    this.sliders = new Map();
    this.pending = [];
    this.texts = new Texts(({ set }) => this.report(Object.keys(set).length ? { set } : { go_on: true }));
    this.sliderRow = element("div", { class: "fs-sliders" });
    this.chartGrid = element("div", { class: "fs-charts" });
    this.spoken = element("div", { class: "fs-spoken", role: "status" });
    this.trouble = element("p", { class: "fs-trouble", role: "alert" });
    this.guide = new Guide(this);
    this.presenter = new Presenter(this);
    this.texts.reveal = this.presenter.reveal;
    this.tools = new Tools((message) => this.useTool(message), "Draw on the chart");
    this.choices = new Tools((message) => this.report(message), "The methods in the race");
    this.texts.choices = this.choices.node;
    const body = element("div", { class: "fs-body" }, this.trouble, this.sliderRow, this.chartGrid, this.texts.node, this.spoken);
    this.node = element("div", { class: "fs-scene" }, this.presenter.node, this.guide.node, body);
    scenes.add(this);
    parent.append(this.node);
    this.onFrames = () => this.view && this.follow();
    addEventListener("fitscope-frames", this.onFrames);
  }

  get behind() {
    return this.pending.length > 0;
  }

  // The sliders elsewhere on the page that show their frames here.
  get dials() {
    return this.view?.ofPage ? [...scenes].find((scene) => scene.view?.layout === "dials") : undefined;
  }

  // Only the latest view is shown, however long plotly.js takes and however often its download fails.
  async updateWithPlotly(view, src) {
    this.latest = view;
    for (let tries = 0; !(await loadPlotly(src)); tries += 1) {
      setText(this.trouble, "The part that draws the charts could not be downloaded. Trying again…");
      await new Promise((resolve) => setTimeout(resolve, 1000 * (RETRY_SECONDS[tries] ?? RETRY_SECONDS.at(-1))));
      if (this.latest !== view || !this.node.isConnected) return;
    }
    this.trouble.replaceChildren();
    if (this.latest === view && this.node.isConnected) await this.update(view);
  }

  async update(view) {
    this.pending = this.pending.filter((message) => message.id > view.acknowledged);
    // If Python has not seen the latest change yet, this view is already out of date.
    if (this.behind || this.dials?.pending.some((message) => message.id > view.acknowledged)) return;
    this.view = view;
    this.previewing = false;
    this.guide.update(view.guide);
    this.values = Object.fromEntries(view.sliders.map((spec) => [spec.name, spec.value]));
    this.node.dataset.scene = view.name;
    Object.assign(this.chartGrid.dataset, { layout: view.layout, charts: Object.keys(view.figures).length });
    this.match(this.sliders, this.sliderRow, view.sliders.map((spec) => spec.name),
      (name) => new Slider(this, view.sliders.find((spec) => spec.name === name)));
    this.match(this.charts, this.chartGrid, Object.keys(view.figures),
      (name) => new Chart(name, (click) => this.report(click), (chart) => this.presenter.enlarge(chart)));
    for (const spec of view.sliders) this.sliders.get(spec.name).update(spec);
    this.presenter.update(view);
    this.showTools(view.tools);
    this.choices.update(view.choices);
    [...this.charts.values()][0]?.hold(this.tools);

    const frame = frameAt(view.frames, 0);
    const theme = themeOf(this.node, view.palette);
    this.texts.update(view);
    this.texts.show(frame);
    setText(this.spoken, frame.verdict ?? "");
    this.stale = false;
    const drawn = [...this.charts].map(([name, chart]) => chart.update(view.figures[name], theme, frame));
    this.follow();
    this.dials?.follow();
    await Promise.all(drawn);
    this.node.dataset.painted = Number(this.node.dataset.painted ?? 0) + 1;
  }

  showTools(tools) {
    this.tools.update(tools);
    this.chartGrid.toggleAttribute("data-armed", Boolean(this.tools.armed));
  }

  // A tool is armed at once, so that clicks count while Python is still on its way.
  useTool(message) {
    const pressed = (tool) => ({ ...tool, armed: tool.name === message.tool, message: { tool: tool.name === message.tool ? "" : tool.name } });
    if ("tool" in message) this.showTools(this.view.tools.map((tool) => (tool.name ? pressed(tool) : tool)));
    this.report(message);
  }

  // Keep the parts that are still wanted, so that a slider in the hand or a zoomed chart is not disturbed.
  match(parts, row, names, make) {
    for (const [name, part] of parts) {
      if (names.includes(name)) continue;
      part.remove();
      parts.delete(name);
    }
    names.forEach((name, place) => {
      if (!parts.has(name)) parts.set(name, make(name));
      if (row.children[place] !== parts.get(name).node) row.insertBefore(parts.get(name).node, row.children[place]);
    });
  }

  // Catch up with any slider that moved while its frames were on their way.
  follow() {
    for (const slider of this.sliders.values()) if (slider.busy) this.move(slider);
    this.mark();
  }

  sweep(slider) {
    const sweep = this.changing ? undefined : sweepFor(this.view, slider.spec.name, this.values);
    return sweep?.stops.length ? sweep : undefined;
  }

  // Python may find, only on trying, that a slider's frames take too long.
  expectsFrames(slider) {
    return slider.spec.live && sweepFor(this.view, slider.spec.name, this.values)?.stops.length !== 0;
  }

  // A message other than a slider's may change the whole scene, so no frames count until Python has answered it.
  get changing() {
    return this.pending.some((message) => !message.slider) || Boolean(this.previewing);
  }

  move(slider) {
    const moved = this.values[slider.spec.name] !== slider.value;
    this.values[slider.spec.name] = slider.value;
    const sweep = this.sweep(slider);
    const place = sweep?.stops.indexOf(slider.value) ?? -1;
    this.stale = place < 0 && (moved || this.stale);
    if (place >= 0) this.showFrame(frameAt(sweep.frames, place));
    this.mark();
  }

  showFrame(frame) {
    for (const chart of this.charts.values()) chart.show(frame);
    this.texts.show(frame);
    for (const [name, slider] of this.sliders) if (frame[`${name}_box`]) slider.showText(frame[`${name}_box`]);
  }

  // A frame of other data, or of another model. It stays until the next view, which draws each chart afresh.
  preview(frame) {
    this.previewing = true;
    for (const chart of this.charts.values()) chart.lend(frame);
    this.showFrame(frame);
  }

  // A value between two stops has no frame, but the view that Python sent for it is still at hand.
  showViewAgain() {
    if (this.behind) return;
    this.showFrame(frameAt(this.view.frames, 0));
    this.stale = false;
    this.mark();
  }

  commit(slider) {
    this.values[slider.spec.name] = slider.value;
    this.report({ set: { [slider.spec.name]: String(slider.value) }, slider: true });
  }

  // Only Python can say what the text means.
  type(slider, text) {
    this.values[slider.spec.name] = NaN;
    this.stale = true;
    this.report({ typed: { [slider.spec.name]: text }, slider: true });
  }

  report(message) {
    if (!this.send) return;
    this.pending.push({ ...message, id: nextMessageId() });
    this.tell();
    this.mark();
  }

  tell() {
    this.send({ messages: [...this.pending], sweeps: promiseSweeps(this.view.name), wanted: this.wanted ?? null });
  }

  // The styles fade a chart that no longer matches its sliders.
  mark() {
    const set = (node, name, value) => node.dataset[name] === value || (node.dataset[name] = value);
    const stale = this.stale || this.dials?.stale || this.pending.some((message) => !message.slider && !("tool" in message));
    set(this.node, "state", stale ? "stale" : this.behind || this.previewing ? "sent" : "settled");
    for (const slider of this.sliders.values()) {
      set(slider.node, "frames", this.sweep(slider) ? "ready" : this.expectsFrames(slider) ? "coming" : "none");
      slider.showHint();
    }
  }

  remove() {
    scenes.delete(this);
    this.presenter.remove();
    removeEventListener("fitscope-frames", this.onFrames);
    for (const part of [...this.sliders.values(), ...this.charts.values()]) part.remove();
    this.node.remove();
  }
}
