// The words under the charts: the sentence, its buttons, the read-outs, the formula, tables and notes.

function tableOf(text) {
  const cell = (tag, content, scope) => {
    const [lit, rest] = content.includes("\f") ? content.split("\f") : ["", content];
    return element(tag, scope ? { scope } : {}, ...(lit ? [element("mark", {}, lit)] : []), rest);
  };
  const [head, ...rows] = text.split("\n").map((line) => line.split("\t"));
  const line = ([first, ...rest]) => element("tr", {}, cell("th", first, "row"), ...rest.map((c) => cell("td", c)));
  const header = element("tr", {}, ...head.map((content) => cell("th", content, "col")));
  return element("table", {}, element("thead", {}, header), element("tbody", {}, ...rows.map(line)));
}

class Texts {
  constructor(onAction) {
    this.onAction = onAction;
    this.node = element("div", { class: "fs-texts" });
    this.actions = element("div", { class: "fs-actions" });
    this.notes = element("p", { class: "fs-notes" });
  }

  update({ texts, actions, notes }) {
    if (this.changed("texts", texts)) this.build(texts);
    if (this.changed("actions", actions)) {
      const button = (action) => {
        const node = element("button", { type: "button", onclick: () => this.onAction(action) }, action.label);
        node.toggleAttribute("data-go-on", Object.keys(action.set).length === 0);
        return node;
      };
      this.actions.replaceChildren(...actions.map(button));
    }
    setText(this.notes, notes.join(" "));
  }

  changed(part, value) {
    const before = (this.built ??= {})[part];
    return before !== (this.built[part] = JSON.stringify(value));
  }

  build(texts) {
    const lead = element("div", { class: "fs-lead" });
    const readouts = element("div", { class: "fs-readouts" });
    const blocks = element("div", { class: "fs-blocks" });
    this.places = texts.map(({ kind, name, label }) => {
      const node = element("div", { class: `fs-${kind}`, "data-text": name });
      if (kind === "sentence") lead.append(node);
      else if (kind === "readout") readouts.append(element("div", {}, element("span", {}, label), node));
      else blocks.append(node);
      // A table may be wider than a phone, and then has to scroll by keyboard too.
      if (kind === "table") Object.assign(node, { tabIndex: 0, role: "group", ariaLabel: label });
      return { kind, name, node };
    });
    lead.append(this.actions);
    this.node.replaceChildren(lead, readouts, blocks, this.notes);
  }

  show(frame) {
    for (const place of this.places) {
      const { kind, name, node } = place;
      if (frame[`${name}_tone`]) node.dataset.tone = frame[`${name}_tone`];
      if (frame[name] === undefined || frame[name] === place.shown) continue;
      place.shown = frame[name];
      if (kind === "table") node.replaceChildren(tableOf(frame[name]));
      else node.textContent = frame[name];
    }
  }
}
