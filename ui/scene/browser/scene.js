// A scene: it shows Python's frames while a slider moves, and reports where the slider was let go.
// It computes nothing. Python owns every value.

let Plotly;
let plotlyLoaded;
let lastEventId = 0;

// Streamlit's own script shows where the app is served from, whatever the base path.
function loadPlotly(path) {
  const streamlit = document.querySelector('script[type="module"][src*="static/js/"]').src;
  return (plotlyLoaded ??= new Promise((resolve, onerror) => {
    const onload = () => resolve((Plotly = window.Plotly));
    document.head.append(element("script", { src: new URL(`../../${path}`, streamlit), onload, onerror }));
  }));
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
    this.node = element("div", { class: "fs-scene" }, this.sliderRow, this.chartGrid, this.texts.node, this.spoken);
    parent.append(this.node);
    this.onFrames = () => this.view && this.follow();
    addEventListener("fitscope-frames", this.onFrames);
  }

  get behind() {
    return this.pending.length > 0;
  }

  async update(view) {
    this.pending = this.pending.filter((event) => event.id > view.acknowledged);
    if (this.behind) return; // Python has not seen the latest change yet, so this view is already out of date.
    this.view = view;
    this.values = Object.fromEntries(view.sliders.map((spec) => [spec.name, spec.value]));
    this.node.dataset.scene = view.name;
    this.chartGrid.dataset.layout = view.layout;
    this.match(this.sliders, this.sliderRow, view.sliders.map((spec) => spec.name),
      (name) => new Slider(this, view.sliders.find((spec) => spec.name === name)));
    this.match(this.charts, this.chartGrid, Object.keys(view.figures),
      (name) => new Chart(name, (click, x, y) => this.report({ click, x, y })));
    for (const spec of view.sliders) this.sliders.get(spec.name).update(spec);

    const frame = frameAt(view.frames, 0);
    const theme = themeOf(this.node, view.palette);
    this.texts.update(view);
    this.texts.show(frame);
    this.stale = false;
    const drawn = [...this.charts].map(([name, chart]) => chart.update(view.figures[name], theme, frame));
    this.follow();
    await Promise.all(drawn);
    setText(this.spoken, frame.verdict ?? "");
    this.node.dataset.painted = Number(this.node.dataset.painted ?? 0) + 1;
  }

  // Keep the parts that are still wanted, so that a slider in the hand or a zoomed chart is not disturbed.
  match(parts, row, names, make) {
    for (const [name, part] of parts) {
      if (names.includes(name)) continue;
      (part.remove ? part : part.node).remove();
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
    return this.changing ? undefined : sweepFor(this.view, slider.spec.name, this.values);
  }

  // An event other than a slider's may change the whole scene, so no frames count until Python has answered it.
  get changing() {
    return this.pending.some((event) => !event.slider);
  }

  move(slider) {
    const moved = this.values[slider.spec.name] !== slider.value;
    this.values[slider.spec.name] = slider.value;
    const sweep = this.sweep(slider);
    const place = sweep?.stops.indexOf(slider.value) ?? -1;
    this.stale = place < 0 && (moved || this.stale);
    if (place >= 0) {
      const frame = frameAt(sweep.frames, place);
      for (const chart of this.charts.values()) chart.show(frame);
      this.texts.show(frame);
    }
    this.mark();
  }

  commit(slider, value, text) {
    this.values[slider.spec.name] = value;
    this.stale ||= Number.isNaN(value);
    this.report({ set: { [slider.spec.name]: text }, slider: true });
  }

  report(event) {
    if (!this.send) return;
    lastEventId = Math.max(lastEventId + 1, Date.now());
    this.pending.push({ ...event, id: lastEventId });
    this.send("events", [...this.pending]);
    this.mark();
  }

  // The styles fade a chart that no longer matches its sliders.
  mark() {
    const set = (node, name, value) => node.dataset[name] === value || (node.dataset[name] = value);
    set(this.node, "state", this.stale || this.changing ? "stale" : this.behind ? "sent" : "settled");
    for (const slider of this.sliders.values()) {
      set(slider.node, "frames", this.sweep(slider) ? "ready" : slider.spec.live ? "coming" : "none");
    }
  }

  remove() {
    removeEventListener("fitscope-frames", this.onFrames);
    for (const slider of this.sliders.values()) clearTimeout(slider.timer);
    for (const chart of this.charts.values()) chart.remove();
    this.node.remove();
  }
}

// Streamlit adds a history entry for each change of settings, which would bury the page that Back should return to.
function keepHistoryShort() {
  if (Object.hasOwn(history, "pushState")) return;
  history.pushState = (state, title, url) => {
    const samePage = new URL(url, location.href).pathname === location.pathname;
    History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
  };
}

function showReport(parent, payloads) {
  const [view, ...frames] = payloads.map((text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
  Plotly = window.Plotly;
  frames.forEach(receive);
  new Scene(parent).update(decode(view));
}

// Streamlit calls this again whenever the data or the theme change, and the function that it returns on leaving.
export default function ({ data, parentElement, setStateValue }) {
  const view = decode(data);
  const scene = (parentElement.fitscope ??= new Scene(parentElement));
  scene.send = setStateValue;
  keepHistoryShort();
  loadPlotly(view.plotly).then(() => scene.node.isConnected && scene.update(view));
  return () => {
    if (parentElement.isConnected) return;
    scene.remove();
    delete parentElement.fitscope;
  };
}
