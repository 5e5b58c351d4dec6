// The words under the charts: the sentence, its buttons, the read-outs, the formula, tables and notes.
// During a drag only their text changes. New elements would make the browser work out the page's styles again.

const MATHML = "http://www.w3.org/1998/Math/MathML";

// Give `parent` one child for each item, reusing those that it has.
function keepChildren(parent, items, make, fill) {
  items.forEach((item, place) => fill(parent.children[place] ?? parent.appendChild(make(place)), item, place));
  while (parent.children.length > items.length) parent.lastChild.remove();
}

function showTable(node, text) {
  if (!node.firstChild) node.append(element("table", {}, element("thead"), element("tbody")));
  const [head, ...rows] = text.split("\n").map((line) => line.split("\t"));
  const fillCell = (cell, content) => {
    const [lit, rest] = content.includes("\f") ? content.split("\f") : ["", content];
    setText(cell.firstChild, lit);
    setText(cell.lastChild, rest);
  };
  const show = (part, lines, scopeAt) => {
    const makeCell = (place) =>
      element(scopeAt(place) ? "th" : "td", scopeAt(place) ? { scope: scopeAt(place) } : {}, element("mark"), element("span"));
    keepChildren(node.querySelector(part), lines, () => element("tr"), (row, cells) => keepChildren(row, cells, makeCell, fillCell));
  };
  show("thead", [head], () => "col");
  show("tbody", rows, (place) => place === 0 && "row");
}

const mathml = (tag) => () => document.createElementNS(MATHML, tag);

// Rows are separated by semicolons, and a matrix's columns by spaces.
function showVector(node, text) {
  const fillCell = (cell, entry) => setText(cell.firstChild ?? cell.appendChild(mathml("mn")()), entry);
  keepChildren(node, text.split(";"), mathml("mtr"), (row, entries) => keepChildren(row, entries.split(" "), mathml("mtd"), fillCell));
}

// Each line of the text names one of `lines`, whose markup is Python's own, and then gives its values.
function showFormula(node, text, lines) {
  keepChildren(node, text.split("\n"), () => element("div"), (line, source) => {
    const [name, ...values] = source.split("\t");
    if (line.shown !== name) Object.assign(line, { shown: name, innerHTML: lines[name] ?? "" });
    for (const place of line.querySelectorAll("[data-value]")) {
      const value = values[place.dataset.value];
      if (place.localName !== "mtable") setText(place, value);
      else showVector(place, value);
    }
  });
}

class Texts {
  constructor(onAction) {
    this.onAction = onAction;
    this.node = element("div", { class: "fs-texts" });
    this.actions = element("div", { class: "fs-actions" });
    this.notes = element("ul", { class: "fs-notes" });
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
    keepChildren(this.notes, notes, () => element("li"), setText);
  }

  changed(part, value) {
    const before = (this.built ??= {})[part];
    return before !== (this.built[part] = JSON.stringify(value));
  }

  build(texts) {
    const lead = element("div", { class: "fs-lead" });
    const readouts = element("div", { class: "fs-readouts" });
    const blocks = element("div", { class: "fs-blocks" });
    this.places = texts.map(({ kind, name, label, colour, lines }) => {
      const node = element("div", { class: `fs-${kind}`, "data-text": name });
      if (colour) node.style.color = `var(--fs-${colour})`;
      if (kind === "sentence") lead.append(node);
      else if (kind === "readout") readouts.append(element("div", colour ? { class: "fs-chief" } : {}, element("span", {}, label), node));
      else blocks.append(node);
      // These may be wider than a phone, and then have to scroll by keyboard too.
      if (kind === "table" || kind === "formula") Object.assign(node, { tabIndex: 0, role: "group", ariaLabel: label || "Formula" });
      return { kind, name, node, lines };
    });
    lead.append(this.reveal, this.actions);
    blocks.append(this.choices);
    this.node.replaceChildren(lead, readouts, blocks, this.notes);
  }

  show(frame) {
    for (const place of this.places) {
      const { kind, name, node, lines } = place;
      const tone = frame[`${name}_tone`];
      if (tone && node.dataset.tone !== tone) node.dataset.tone = tone;
      if (frame[name] === undefined || frame[name] === place.shown) continue;
      place.shown = frame[name];
      if (kind === "table") showTable(node, frame[name]);
      else if (kind === "formula") showFormula(node, frame[name], lines);
      else setText(node, frame[name]);
    }
  }
}
