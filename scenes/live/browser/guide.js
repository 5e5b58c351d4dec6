// The steps of a lesson, beside its scene. Their markup is Python's own, and never holds a visitor's text.

function typeset(tag, attributes, markup) {
  return Object.assign(element(tag, attributes), { innerHTML: markup });
}

class Guide {
  constructor(report) {
    this.report = report;
    this.node = element("section", { class: "fs-guide", "aria-label": "The steps of this lesson" });
  }

  update(guide) {
    if (this.shown === (this.shown = JSON.stringify(guide))) return;
    const focused = this.node.contains(document.activeElement);
    this.node.replaceChildren(...(guide ? this.build(guide) : []));
    if (focused) this.node.querySelector("h2").focus({ preventScroll: true });
  }

  build({ steps, place, words, mathematics, task, answer, onward }) {
    const choose = (k) => () => this.report({ set: steps[k].set });
    const numbers = steps.map(({ title }, k) => element("button", {
      type: "button", title, "aria-label": `Step ${k + 1}: ${title}`, "aria-current": k === place ? "step" : "false", onclick: choose(k),
    }, String(k + 1)));
    const next = steps[place + 1]
      ? [element("button", { type: "button", class: "fs-next", onclick: choose(place + 1) }, `Next: ${steps[place + 1].title}`)]
      : onward.map((link) => this.link(link));
    return [
      element("div", { class: "fs-steps" }, ...numbers),
      element("h2", { tabindex: -1 }, steps[place].title),
      typeset("p", {}, words),
      ...mathematics.map((line) => typeset("div", { class: "fs-displayed" }, line)),
      element("div", { class: "fs-task" }, typeset("p", {}, task),
        element("details", {}, element("summary", {}, "Show the answer"), typeset("p", {}, answer))),
      ...next,
    ];
  }

  // The host changes the page, so that the visit goes on. With a key held down, the browser opens it as usual.
  link({ label, page }) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.report({ open: page });
    };
    return element("a", { class: "fs-next", href: page, onclick }, label);
  }
}
