// One Plotly figure: drawn when Python sends a new one, and moved by frames in between.

const [POINTER_PIXELS, FINGER_PIXELS] = [12, 24]; // how far a click reaches
const DOUBLE_CLICK_MS = 400;
const CONFIG = {
  displayModeBar: false, showSendToCloud: false, showTips: false, responsive: false,
  doubleClick: false, doubleClickDelay: DOUBLE_CLICK_MS,
};

// Colours arrive as "@name" or "@name/opacity", and take their values from the theme.
function paint(value, theme, isColour = false) {
  if (typeof value === "string" && isColour && value.startsWith("@")) {
    const [name, opacity = 1] = value.slice(1).split("/");
    return `rgba(${theme.colours[name]}, ${opacity})`;
  }
  if (Array.isArray(value)) return value.map((item) => paint(item, theme, isColour));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, paint(v, theme, /color(scale)?$/.test(k))]));
}

// Type, lines and markers grow with the page's own type, which is larger in a presentation.
const SIZES = ["size", "width", "standoff", "thickness", "l", "r", "t", "b"];
const scaleOfThePage = () => Math.max(1, parseFloat(getComputedStyle(document.documentElement).fontSize) / 15);

function grow(value, by) {
  for (const [key, part] of Object.entries(value)) {
    if (SIZES.includes(key)) value[key] = typeof part === "number" ? part * by : part.map((size) => size * by);
    else if (part?.constructor === Object) grow(part, by);
  }
}

// Plotly would read milliseconds in the viewer's time zone, so dates go to it as text.
const asDates = (values) => Array.from(values, (ms) => new Date(ms).toJSON()?.slice(0, -1) ?? null);
const fromDate = (value) => (typeof value === "string" ? Date.parse(`${value.replace(" ", "T")}Z`) : value);

const same = (a, b) => a?.length === b.length && b.every((value, i) => Object.is(value, a[i]));

class Chart {
  constructor(name, onClick, onEnlarge) {
    this.name = name;
    this.onClick = onClick;
    this.zoom = {};
    this.plot = element("div", { class: "fs-plot", role: "img" });
    listenForPinch(this.plot, (zoom) => this.setZoom(zoom));
    this.plot.addEventListener("pointerdown", (event) => this.countPress(event), { capture: true });
    this.caption = element("span", { class: "fs-caption" });
    this.unzoom = element("button", { type: "button", class: "fs-unzoom", hidden: "", onclick: () => this.setZoom({}) }, "Reset zoom");
    this.saves = ["png", "svg"].map((format) =>
      element("button", { type: "button", onclick: () => this.save(format) }, format.toUpperCase()));
    this.enlarge = element("button", { type: "button", class: "fs-enlarge", onclick: () => onEnlarge(this) }, "Enlarge");
    const head = element("figcaption", {}, this.caption, this.unzoom, this.enlarge, ...this.saves);
    this.node = element("figure", { class: "fs-chart", "data-chart": name }, head, this.plot);
    this.resizing = new ResizeObserver(() => {
      if (this.drawn && this.plot.clientWidth && this.size !== this.measure()) this.draw();
    });
    this.resizing.observe(this.plot);
  }

  showAlone(alone) {
    this.node.classList.toggle("fs-alone", alone);
    setText(this.enlarge, alone ? "Show all" : "Enlarge");
  }

  hold(tools) {
    if (!this.node.contains(tools.node)) this.caption.after(tools.hint, tools.node);
  }

  // For a frame of other data. A chart that it has nothing for fades.
  lend(frame) {
    this.digest = undefined;
    this.node.classList.toggle("fs-left-behind", !Object.keys(frame).some((name) => name.startsWith(`${this.name}.`)));
  }

  measure() {
    return `${this.plot.clientWidth} ${this.plot.clientHeight} ${scaleOfThePage()}`;
  }

  // `frame` is the whole of what is to be shown.
  update(figure, theme, frame) {
    if (figure.digest === this.digest && theme.id === this.theme.id) {
      this.show(frame);
      // Hover labels follow rows that move only when Plotly has drawn them itself.
      return [...this.moving].some((place) => this.figure.data[place].hovertemplate) ? this.draw() : undefined;
    }
    this.node.classList.remove("fs-left-behind");
    const revision = this.figure?.layout.uirevision;
    Object.assign(this, { digest: figure.digest, theme, figure: decode(figure.encoded), moving: new Set(), scale: 1 });
    this.take(frame);
    const { title, clicks, drawable } = this.figure.layout.meta;
    if (revision !== this.figure.layout.uirevision) this.zoom = {};
    setText(this.caption, title);
    this.plot.setAttribute("aria-label", title);
    this.plot.classList.toggle("fs-clickable", clicks);
    this.plot.classList.toggle("fs-drawable", Boolean(drawable));
    for (const save of this.saves) save.setAttribute("aria-label", `Save as ${save.textContent}: ${title}`);
    return this.draw();
  }

  // Write a frame into the figure, and return the places of the traces that it changed.
  take(frame) {
    const changed = new Set();
    for (const [name, values] of Object.entries(frame)) {
      const [figure, uid, attribute, inner] = name.split(".");
      if (figure !== this.name || !attribute) continue;
      const place = this.figure.data.findIndex((trace) => trace.uid === uid);
      const trace = this.figure.data[place];
      if (!trace) continue;
      this.moving.add(place);
      // An attribute inside another, such as a gradient's start, is a single number.
      if (inner ? trace[attribute][inner] === values[0] : same(trace[attribute], values)) continue;
      if (inner) trace[attribute][inner] = values[0];
      else trace[attribute] = values;
      changed.add(place);
    }
    return changed;
  }

  show(frame) {
    if (!this.move(this.take(frame))) this.redraw ??= requestAnimationFrame(() => this.draw());
  }

  move(places) {
    return [...places].every((place) => {
      const trace = this.figure.data[place];
      // Plotly keeps the same numbers as the screen, for saving a picture.
      Object.assign(this.plot.data[place], this.forPlotly(trace));
      const { start, stop } = trace.fillgradient ?? {};
      if (trace.fillgradient) Object.assign(this.plot.data[place].fillgradient, { start, stop });
      return moveShapes(this.plot, trace);
    });
  }

  // Plotly draws the frame that it last worked through, which may be an old one, and a shape for every point.
  restore() {
    this.move(this.moving);
    for (const trace of this.figure.data) if (trace.mode === "markers" || trace.meta === "marked") moveShapes(this.plot, trace);
  }

  forPlotly(points) {
    const column = (axis) => (this.figure.layout[`${axis}axis`]?.type === "date" ? asDates(points[axis]) : points[axis]);
    return { x: column("x"), y: column("y") };
  }

  async draw() {
    this.redraw = void cancelAnimationFrame(this.redraw);
    const scale = scaleOfThePage();
    if (scale !== this.scale) for (const part of [this.figure.layout, ...this.figure.data]) grow(part, scale / this.scale);
    this.scale = scale;
    const { data, layout } = paint(this.figure, this.theme);
    const ends = ({ type, range }) => (type === "log" ? range.map((end) => 10 ** end) : range);
    const standIn = layout.scene ? undefined : { x: ends(layout.xaxis), y: ends(layout.yaxis) };
    data.forEach((trace, place) => {
      Object.assign(trace, this.forPlotly(standIn && this.moving.has(place) && !hasASegment(trace) ? standIn : trace));
    });
    for (const axis of ["x", "y"]) {
      const settings = layout[`${axis}axis`];
      if (settings?.type === "date") settings.range = asDates(settings.range);
      if (this.zoom[axis]) settings.range = [...this.zoom[axis]];
    }
    // On a touch screen a drag must scroll the page. Two fingers zoom.
    if (matchMedia("(pointer: coarse)").matches && !layout.scene) layout.dragmode = false;
    this.size = this.measure();
    Object.assign(layout, { width: this.plot.clientWidth || 600, height: this.plot.clientHeight || 300 });
    layout.font.family = this.theme.font;
    if (!layout.scene) delete layout.uirevision;
    this.unzoom.hidden = !this.zoom.x && !this.zoom.y;
    const drawing = Plotly.react(this.plot, data, layout, CONFIG);
    if (!this.drawn) this.listen();
    this.drawn = true;
    this.restore();
    await drawing;
  }

  listen() {
    this.plot.on("plotly_afterplot", () => this.restore());
    this.plot.on("plotly_relayout", (change) => {
      for (const axis of ["x", "y"]) {
        const moved = Object.keys(change).some((key) => key.startsWith(`${axis}axis.range`));
        if (moved) this.zoom[axis] = [...this.plot.layout[`${axis}axis`].range];
      }
      this.unzoom.hidden = !this.zoom.x && !this.zoom.y;
    });
    this.plot.on("plotly_doubleclick", () => this.setZoom({}));
    this.plot.on("plotly_click", ({ xvals, yvals }) => {
      const { clicks, drawable } = this.figure.layout.meta;
      if ((clicks || (drawable && this.node.closest("[data-armed]"))) && xvals) this.click(fromDate(xvals[0]), fromDate(yvals[0]));
    });
  }

  // The second half of a double-click is not a click. On a zoomed chart neither is the first, as the two reset the zoom.
  click(x, y) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const pixels = matchMedia("(pointer: coarse)").matches ? FINGER_PIXELS : POINTER_PIXELS;
    const reach = [xaxis, yaxis].map((axis) => Math.abs(axis.p2c(pixels) - axis.p2c(0)));
    if (this.presses > 1 || performance.now() - this.plot.pinchedAt < DOUBLE_CLICK_MS) return;
    const send = () => this.onClick({ click: this.name, x, y, reach });
    if (this.unzoom.hidden) send();
    else this.clicking = setTimeout(send, DOUBLE_CLICK_MS);
  }

  // Plotly covers the page while a button is down, which spoils the browser's own count of clicks.
  countPress({ timeStamp, clientX, clientY }) {
    const last = this.lastPress;
    const again = last && timeStamp - last.timeStamp < DOUBLE_CLICK_MS
      && Math.hypot(clientX - last.clientX, clientY - last.clientY) < POINTER_PIXELS / 2;
    this.presses = again ? this.presses + 1 : 1;
    this.lastPress = { timeStamp, clientX, clientY };
    if (again) clearTimeout(this.clicking);
  }

  setZoom(zoom) {
    this.zoom = zoom;
    this.redraw ??= requestAnimationFrame(() => this.draw());
  }

  save(format) {
    const { clientWidth: width, clientHeight: height } = this.plot;
    const layout = { ...this.plot.layout, paper_bgcolor: paint("@paper", this.theme, true) };
    const options = { format, width, height, scale: format === "png" ? 2 : 1, filename: `fitscope-${this.name}` };
    Plotly.downloadImage({ data: this.plot.data, layout }, options);
  }

  remove() {
    this.resizing.disconnect();
    cancelAnimationFrame(this.redraw);
    Plotly.purge(this.plot);
    this.node.remove();
  }
}
