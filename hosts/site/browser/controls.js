// The controls that Python lists, as the browser's own inputs. Each sends its new value, and a choice its title.

const WIDGETS = {
  switch({ label, value }, send) {
    const input = element("input", { type: "checkbox", role: "switch", onchange: () => send(input.checked) });
    input.checked = value;
    return element("label", { class: "switch" }, input, label);
  },
  segments({ key, label, value, options }, send) {
    const option = (title) => {
      const input = element("input", { type: "radio", name: key, value: title, onchange: () => send(title) });
      input.checked = title === value;
      return element("label", {}, input, title);
    };
    return element("fieldset", { class: "segments" }, element("legend", {}, label), element("div", {}, ...options.map(option)));
  },
  select({ label, value, options }, send) {
    const select = element("select", { "aria-label": label, onchange: () => send(select.value) },
      ...options.map((title) => element("option", { value: title }, title)));
    select.value = value;
    return element("label", {}, label, select);
  },
  several({ label, value, options }, send) {
    const chosen = [...value]; // in the order of choosing, which is that of the axes
    const option = (title) => {
      const onchange = () => {
        if (input.checked) chosen.push(title);
        else chosen.splice(chosen.indexOf(title), 1);
        send([...chosen]);
      };
      const input = element("input", { type: "checkbox", value: title, onchange });
      input.checked = chosen.includes(title);
      return element("label", {}, input, title);
    };
    return element("fieldset", { class: "several" }, element("legend", {}, label), element("div", {}, ...options.map(option)));
  },
  number({ label, value, step, bounds: [min, max] }, send) {
    const input = element("input", { type: "number", value, step, min, max, onchange: () => send(input.value) });
    return element("label", {}, label, input);
  },
  note: ({ label }) => element("small", {}, label),
  lines({ label, value, example }, send) {
    const box = element("textarea", { rows: 3, placeholder: example, spellcheck: "false", onchange: () => send(box.value) }, value);
    return element("label", {}, label, box);
  },
  text({ label, value, example }, send) {
    const input = element("input", { type: "text", value, placeholder: example, onchange: () => send(input.value) });
    return element("label", {}, label, input);
  },
};

// A control is made anew only if it should no longer show what it does, so that one in use is not disturbed.
function showControls(parent, controls, refused, report, dialsNode) {
  const before = new Map([...parent.children].map((node) => [node.dataset.control, node]));
  const nodeFor = (control) => {
    if (control.kind === "dial") return dialsNode;
    const old = before.get(control.key);
    const shown = JSON.stringify([control, refused[control.key]]);
    if (old?.shown === shown && !old.changed) return old;
    const node = element("div", { "data-control": control.key, title: control.help ?? "" });
    const send = (value) => {
      node.changed = true;
      report({ control: control.key, value });
    };
    node.append(WIDGETS[control.kind](control, send), ...(refused[control.key] ? [element("p", { role: "alert" }, refused[control.key])] : []));
    return Object.assign(node, { shown });
  };
  const inputsOf = (node) => [...node.querySelectorAll("input, select")];
  const focused = [...before.values()].find((node) => node.contains(document.activeElement));
  const place = focused && inputsOf(focused).indexOf(document.activeElement);
  const nodes = [...new Set(controls.map(nodeFor))];
  for (const node of before.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, k) => parent.children[k] === node || parent.insertBefore(node, parent.children[k]));
  const again = focused && !focused.isConnected && nodes.find((node) => node.dataset.control === focused.dataset.control);
  if (again) inputsOf(again)[place]?.focus({ preventScroll: true });
}

// Data, Model and Method. On a phone they are a sheet at the foot of the screen, which a tab opens and closes.
class Panel {
  constructor(node, site) {
    Object.assign(this, { node, site, open: "Data" });
    this.tabs = element("div", { role: "tablist" });
    this.list = element("div", { role: "tabpanel" });
    this.credit = element("small");
    this.dialsNode = element("div", { "data-control": "dials" });
    node.append(this.tabs, element("div", { class: "sheet" }, this.list, this.credit));
  }

  choose(name) {
    const opening = !this.node.hasAttribute("data-open") || name !== this.open;
    this.node.toggleAttribute("data-open", opening);
    if (opening && getComputedStyle(this.node).position === "fixed") document.querySelector("#stage").scrollIntoView();
    this.open = name;
    this.show(this.screen);
  }

  show(screen) {
    this.screen = screen;
    const names = Object.keys(screen?.groups ?? {});
    if (names.length && !names.includes(this.open)) this.open = names[0];
    keepChildren(this.tabs, names, () => element("button", { type: "button", role: "tab" }), (tab, name) => {
      setText(tab, name);
      Object.assign(tab, { ariaSelected: name === this.open, onclick: () => this.choose(name) });
    });
    this.list.ariaLabel = this.open;
    showControls(this.list, screen?.groups[this.open] ?? [], screen?.refused, (message) => this.site.report(message), this.dialsNode);
    setText(this.credit, (this.open === "Data" && screen?.credit) || "");
    const bytes = screen?.dials[this.open];
    if (!bytes) return void (this.dials = this.dials?.remove());
    const view = { ...decode(bytes), acknowledged: screen.acknowledged };
    this.dials ??= this.site.connect(sceneFor(view, this.dialsNode));
    this.dials.update(view);
  }
}
