// What a presenter can do: turn the slides, enlarge one chart, hide the verdict until the class has guessed, and leave.

let alwaysAsking = false; // It outlives the scene, since slides lead from page to page.

class Presenter {
  constructor(scene) {
    this.scene = scene;
    const button = (label, onclick, more = {}) => element("button", { type: "button", onclick, ...more }, label);
    this.asking = button("Hide answers", () => this.hide((alwaysAsking = !this.scene.node.hasAttribute("data-hidden"))));
    this.node = element("div", { class: "fs-presenter" }, this.asking, button("Leave (Esc)", () => this.leave()));
    this.node.hidden = window.top !== window; // In another page's frame, the scene is all that is wanted.
    this.reveal = button("What do you predict? Show the answer", () => this.hide(false), { class: "fs-reveal" });
    this.onKey = (event) => this.press(event);
    addEventListener("keydown", this.onKey, { capture: true });
  }

  get on() {
    return Boolean(this.scene.view?.ofPage) && document.documentElement.hasAttribute("data-fs-present");
  }

  update({ ofPage, present, guide }) {
    if (!ofPage) return;
    document.documentElement.toggleAttribute("data-fs-present", Boolean(present));
    this.aim = guide?.index;
    if (this.step === (this.step = guide?.index ?? -1)) return;
    this.hide(alwaysAsking || Boolean(guide?.hidesVerdict));
    this.enlarge(undefined);
  }

  hide(hidden) {
    this.scene.node.toggleAttribute("data-hidden", hidden);
    setText(this.asking, hidden ? "Show answers" : "Hide answers");
  }

  enlarge(chart) {
    this.alone = chart === this.alone ? undefined : chart;
    this.scene.chartGrid.toggleAttribute("data-alone", Boolean(this.alone));
    for (const each of this.scene.charts.values()) each.showAlone(each === this.alone);
  }

  leave() {
    this.enlarge(undefined);
    this.scene.report({ present: false });
  }

  // Page Down first shows a hidden verdict, so that a clicker is enough.
  press(event) {
    if (!this.on || !["Escape", "PageDown", "PageUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") return this.alone ? this.enlarge(undefined) : this.node.hidden || this.leave();
    const forwards = event.key === "PageDown";
    if (forwards && this.scene.node.hasAttribute("data-hidden") && !this.scene.behind) return this.hide(false);
    const place = this.scene.view.guide?.places[this.aim + (forwards ? 1 : -1)];
    if (!place) return;
    this.aim += forwards ? 1 : -1;
    this.scene.report({ open: place.page, query: place.query });
  }

  remove() {
    removeEventListener("keydown", this.onKey, { capture: true });
  }
}
