// A row of buttons that may stay pressed: the drawing tools on a chart, or the methods in a race.

class Tools {
  constructor(report, label) {
    this.report = report;
    this.node = element("span", { class: "fs-tools", role: "group", "aria-label": label });
    this.hint = element("span", { class: "fs-tool-hint", role: "status" });
  }

  // A button that stays is kept, and with it the keyboard's focus.
  update(tools) {
    keepChildren(this.node, tools, () => element("button", { type: "button" }), (button, tool) => {
      setText(button, tool.label);
      button.ariaPressed = tool.armed;
      button.title = tool.hint;
      button.disabled = !tool.message;
      button.onclick = () => this.report(tool.message);
    });
    this.armed = tools.find((tool) => tool.armed);
    setText(this.hint, this.armed?.hint ?? "");
  }
}
