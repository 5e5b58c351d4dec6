// One slider, with its box for typing and, for a count of steps, its play and step buttons.

const ICONS = {
  back: "M3 2h2v10H3zM12 2v10L5.5 7z",
  play: "M3 1.5v11L12.5 7z",
  pause: "M3 2h3v10H3zM8 2h3v10H8z",
  forward: "M9 2h2v10H9zM2 2v10L8.5 7z",
};

function iconButton(icon, label, onclick) {
  const button = element("button", { type: "button", class: "fs-icon", onclick });
  button.show = (icon, label) => {
    button.innerHTML = `<svg viewBox="0 0 14 14" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
    button.title = label;
    button.setAttribute("aria-label", label);
  };
  button.show(icon, label);
  return button;
}

class Slider {
  // `scene` shows a value with move() and tells Python with commit().
  constructor(scene, spec) {
    this.scene = scene;
    this.range = element("input", {
      type: "range", min: 0, step: 1,
      onpointerdown: (event) => this.grab(event),
      onkeydown: (event) => this.waitForTypedValue(event),
      oninput: () => this.slide(),
      onchange: () => this.held || this.commitSoon(),
    });
    this.box = element("input", {
      type: "text", class: "fs-box", autocomplete: "off",
      oninput: () => (this.typing = true),
      onchange: () => this.typing && this.type(),
      onkeydown: ({ key }) => key === "Enter" && this.typing && this.type(), // A notebook keeps Enter from causing a change.
      onblur: () => (this.typing = false),
    });
    this.hint = element("span", { class: "fs-hint" });
    this.marks = element("div", { class: "fs-marks", "aria-hidden": "true" });
    this.label = element("span", { class: "fs-label" });
    const head = element("div", { class: "fs-slider-head" }, this.label, this.hint);
    if (spec.playsTo !== null) {
      this.player = iconButton("play", "Play", () => (this.timer ? this.pause() : this.play()));
      this.buttons = [iconButton("back", "Step back", () => this.step(-1)), this.player,
        iconButton("forward", "Step forward", () => this.step(1))];
      head.append(...this.buttons);
    }
    head.append(this.box);
    this.node = element("div", { class: "fs-slider", "data-slider": spec.name }, head, this.range, this.marks);
  }

  // In the visitor's hand, or moved and not yet reported.
  get busy() {
    return Boolean(this.held || this.timer || this.unsent);
  }

  update(spec) {
    this.spec = spec;
    setText(this.label, spec.label);
    this.label.title = spec.label;
    this.range.setAttribute("aria-label", spec.label);
    this.box.setAttribute("aria-label", `Type a value for ${spec.label}`);
    this.range.max = spec.stops.length - 1;
    for (const control of [this.range, this.box, ...(this.buttons ?? [])]) control.disabled = spec.disabled;
    this.box.readOnly = !this.scene.send;
    const place = (value) => `left: ${(100 * nearest(spec.stops, value)) / (spec.stops.length - 1)}%`;
    this.marks.replaceChildren(...spec.marks.map(([value, label]) => element("span", { style: place(value) }, label)));
    if (!this.busy) this.display(spec.value, spec.text);
    const keys = this.awaitedKeys;
    this.awaitedKeys = undefined;
    if (keys) this.stepFromTypedValue(keys);
  }

  showHint() {
    setText(this.hint, this.spec.disabled || this.scene.expectsFrames(this) ? this.spec.hint : "updates on release");
  }

  showText(text) {
    if (!this.typing) this.box.value = text;
    this.box.classList.toggle("fs-long", text.length > 11); // a date with its time
    this.range.setAttribute("aria-valuetext", text);
  }

  display(value, text) {
    const place = nearest(this.spec.stops, value);
    this.value = value;
    text ??= this.spec.stops[place] === value ? this.spec.shown[place] : value.toLocaleString("en");
    if (!this.held) this.range.value = place;
    this.showText(text);
    this.range.style.setProperty("--filled", `${(100 * this.range.value) / this.range.max}%`);
  }

  moveTo(value) {
    this.unsent = true;
    this.awaitedKeys = undefined;
    this.display(value);
    this.scene.move(this);
  }

  // A finger that lands here may be about to scroll the page. The browser then cancels it, and the value goes back.
  grab({ pointerType }) {
    this.pause();
    this.held = true;
    const before = { value: this.value, text: this.box.value, unsent: this.unsent };
    const release = new AbortController();
    const letGo = ({ type }) => {
      release.abort();
      this.held = false;
      if (type === "pointerup") return this.commit();
      this.cancelled = pointerType === "touch" && before;
      this.goBack(before);
    };
    this.cancelled = false;
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { signal: release.signal });
    addEventListener("touchend", () => setTimeout(() => (this.cancelled = false)), { once: true });
  }

  goBack({ value, text, unsent }) {
    this.moveTo(value);
    this.display(value, text);
    this.unsent = unsent;
    this.scene.showViewAgain();
  }

  // Where frames are sparse, a drag keeps to the stops that have one.
  slide() {
    if (this.cancelled) return this.goBack(this.cancelled);
    const value = this.spec.stops[this.range.valueAsNumber];
    const framed = (this.held || !this.scene.send) && this.scene.sweep(this)?.stops;
    const covered = framed && (value <= framed.at(-1) || !this.scene.send); // The first frames may end part of the way.
    this.moveTo(covered ? framed[nearest(framed, value)] : value);
  }

  step(by) {
    this.pause();
    const stops = this.scene.send ? this.spec.stops : this.scene.sweep(this).stops;
    const wanted = this.scene.send ? this.value + by : stops[nearest(stops, this.value) + by];
    if (!(wanted >= stops[0] && wanted <= stops.at(-1))) return;
    this.moveTo(wanted);
    this.commitSoon();
  }

  // The first steps are shown slowly, as that is where Newton's method does its work.
  play() {
    const advance = () => {
      const stops = this.scene.sweep(this)?.stops ?? (this.scene.expectsFrames(this) ? undefined : this.spec.stops);
      if (stops && (this.scene.sweep(this) || !this.scene.behind)) {
        const next = stops.find((stop) => stop > this.value);
        if (next === undefined || this.value >= this.spec.playsTo) return this.pause();
        this.moveTo(next);
        if (!this.scene.expectsFrames(this)) this.commit();
      }
      this.timer = setTimeout(advance, Math.max(30, 600 / (1 + this.value / 3)));
    };
    if (this.value >= this.spec.playsTo) this.moveTo(this.spec.stops[0]);
    if (!this.scene.sweep(this)) this.commit();
    this.timer = setTimeout(advance, 300);
    this.player.show("pause", "Pause");
  }

  pause() {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.player.show("play", "Play");
    this.commit();
  }

  type() {
    this.pause();
    this.typing = false;
    this.unsent = false;
    this.awaitedKeys = 0;
    this.scene.type(this, this.box.value);
  }

  // Until Python has read a typed value the thumb is still at the old one, so arrow keys are counted and kept.
  waitForTypedValue(event) {
    const by = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (this.awaitedKeys === undefined || !by) return;
    event.preventDefault();
    this.awaitedKeys += by;
  }

  stepFromTypedValue(keys) {
    const { stops } = this.spec;
    const place = Math.max(0, Math.min(nearest(stops, this.value) + keys, stops.length - 1));
    // The scene is still taking in the view that brought the value.
    queueMicrotask(() => {
      this.moveTo(stops[place]);
      this.commitSoon();
    });
  }

  // A held key sends many changes, and Python needs only the last.
  commitSoon() {
    clearTimeout(this.soon);
    this.soon = setTimeout(() => this.commit(), 80);
  }

  commit() {
    clearTimeout(this.soon);
    if (!this.unsent) return;
    this.unsent = false;
    this.scene.commit(this);
  }

  remove() {
    clearTimeout(this.timer);
    this.node.remove();
  }
}
