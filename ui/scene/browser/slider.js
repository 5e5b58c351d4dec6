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
      type: "range", min: 0, step: 1, "aria-label": spec.label,
      onpointerdown: () => this.grab(),
      oninput: () => this.slide(),
      onchange: () => this.held || this.commitSoon(),
    });
    this.box = element("input", {
      type: "text", class: "fs-box", "aria-label": `Type a value for ${spec.label}`, autocomplete: "off",
      oninput: () => (this.typing = true),
      onchange: () => this.type(),
      onblur: () => (this.typing = false),
    });
    this.hint = element("span", { class: "fs-hint" });
    this.marks = element("div", { class: "fs-marks", "aria-hidden": "true" });
    const head = element("div", { class: "fs-slider-head" }, element("span", { class: "fs-label" }, spec.label), this.hint);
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
    this.range.max = spec.stops.length - 1;
    for (const control of [this.range, this.box, ...(this.buttons ?? [])]) control.disabled = spec.disabled;
    this.box.readOnly = !this.scene.send;
    setText(this.hint, spec.live || spec.disabled ? spec.hint : "updates on release");
    const place = (value) => `left: ${(100 * nearest(spec.stops, value)) / (spec.stops.length - 1)}%`;
    this.marks.replaceChildren(...spec.marks.map(([value, label]) => element("span", { style: place(value) }, label)));
    if (!this.busy) this.display(spec.value, spec.text);
  }

  display(value, text) {
    const place = nearest(this.spec.stops, value);
    this.value = value;
    text ??= this.spec.stops[place] === value ? this.spec.shown[place] : value.toLocaleString("en");
    if (!this.held) this.range.value = place;
    if (!this.typing) this.box.value = text;
    this.range.setAttribute("aria-valuetext", text);
    this.range.style.setProperty("--filled", `${(100 * this.range.value) / this.range.max}%`);
  }

  moveTo(value) {
    this.unsent = true;
    this.display(value);
    this.scene.move(this);
  }

  grab() {
    this.pause();
    this.held = true;
    const release = new AbortController();
    const letGo = () => {
      release.abort();
      this.held = false;
      this.commit();
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { signal: release.signal });
  }

  // Where frames are sparse, a drag keeps to the stops that have one.
  slide() {
    const value = this.spec.stops[this.range.valueAsNumber];
    const framed = (this.held || !this.scene.send) && this.scene.sweep(this)?.stops;
    this.moveTo(framed ? framed[nearest(framed, value)] : value);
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
      const stops = this.scene.sweep(this)?.stops ?? (this.spec.live ? undefined : this.spec.stops);
      if (stops && !this.scene.behind) {
        const next = stops.find((stop) => stop > this.value);
        if (next === undefined || this.value >= this.spec.playsTo) return this.pause();
        this.moveTo(next);
        if (!this.spec.live) this.commit();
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
    this.scene.commit(this, NaN, this.box.value);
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
    this.scene.commit(this, this.value, String(this.value));
  }
}
