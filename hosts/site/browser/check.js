// Check my numbers: its boxes, and the scene that answers them.

class Check {
  constructor(node, site) {
    Object.assign(this, { node, site, about: element("small"), boxes: element("div"), notices: element("div"), stage: element("div") });
    // Pressing the button leaves the box, which sends its text.
    const button = element("button", { type: "button" }, "Check");
    this.rows = element("a", { download: "training.csv" }, "Download the training rows, with y in the last column");
    node.append(element("summary", {}, "Check my numbers"), this.about, element("p", {}, this.rows), this.boxes, button, this.notices, this.stage);
  }

  async show(check, acknowledged, plotly) {
    const report = (message) => this.site.report(message);
    this.node.hidden = !check;
    setText(this.about, check?.about ?? "");
    this.rows.hidden = !check?.rows;
    this.rows.href = `data:text/csv,${encodeURIComponent(check?.rows ?? "")}`;
    if (!(acknowledged < this.site.controlledAt)) showControls(this.boxes, check?.controls ?? [], {}, report);
    showNotices(noticesOf({ notices: [], trouble: check?.trouble }), report, this.notices);
    if (!check?.view) return void (this.scene = this.scene?.remove());
    const view = { ...decode(check.view), acknowledged };
    this.scene ??= sceneFor(view, this.stage);
    await this.scene.updateWithPlotly(view, plotly);
  }
}
