// Sliders that stand apart from the page's scene, and show their frames on its charts.

class Dials extends Scene {
  constructor(parent) {
    super(parent);
    const reach = ({ target }) => {
      this.reached = [...this.sliders.values()].find((slider) => slider.node.contains(target)) ?? this.reached;
      this.askForFrames();
    };
    for (const type of ["pointerover", "focusin"]) this.node.addEventListener(type, reach);
    this.node.addEventListener("pointerleave", () => (this.reached = undefined));
  }

  get stage() {
    return [...scenes].find((scene) => scene.view?.ofPage);
  }

  async updateWithPlotly(view) {
    await this.update(view);
  }

  // Frames are made for the page as Python last knew it.
  get changing() {
    return super.changing || Boolean(this.stage?.behind);
  }

  follow() {
    super.follow();
    this.askForFrames();
  }

  askForFrames() {
    const slider = this.reached;
    if (!slider?.spec.live || !this.stage || this.behind || this.changing || this.isBusy?.()) return;
    const others = Object.entries(this.values).filter(([name]) => name !== slider.spec.name);
    const wanted = { slider: slider.spec.name, identity: this.view.identity, others };
    if (sweepFor(this.view, wanted.slider, this.values) || JSON.stringify(wanted) === JSON.stringify(this.wanted)) return;
    this.wanted = wanted;
    this.tell();
  }

  report(message) {
    this.wanted = undefined;
    super.report(message);
  }

  showFrame(frame) {
    this.stage?.preview(frame);
  }

  showViewAgain() {
    this.stale = false;
    if (!this.behind) this.stage?.update(this.stage.view);
  }

  mark() {
    super.mark();
    this.stage?.mark();
  }

  remove() {
    super.remove();
    this.stage?.mark();
  }
}

function sceneFor(view, parent) {
  return view.layout === "dials" ? new Dials(parent) : new Scene(parent);
}
