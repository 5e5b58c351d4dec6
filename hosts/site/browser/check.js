// Check my numbers: its boxes, and the scene that answers them.

class Check {
  constructor(node, site) {
    Object.assign(this, { node, site, about: element("small"), boxes: element("div"), notices: element("div"), stage: element("div") });
    // Pressing the button leaves the box, which sends its text.
    const button = element("button", { type: "button" }, "Check");
    node.append(element("summary", {}, "Check my numbers"), this.about, this.boxes, button, this.notices, this.stage);
  }

  async show(check, acknowledged, plotly) {
    const report = (message) => this.site.report(message);
    this.node.hidden = !check;
    setText(this.about, check?.about ?? "");
    if (!(acknowledged < this.site.controlledAt)) showControls(this.boxes, check?.controls ?? [], {}, report);
    showNotices(noticesOf({ notices: [], trouble: check?.trouble }), report, this.notices);
    if (!check?.view) return void (this.scene = this.scene?.remove());
    const view = { ...decode(check.view), acknowledged };
    this.scene ??= sceneFor(view, this.stage);
    await this.scene.updateWithPlotly(view, plotly);
  }
}
