// The steps of a lesson, or the slides of a course. Python has escaped whatever a teacher wrote.

function typeset(tag, attributes, markup) {
  return Object.assign(element(tag, attributes), { innerHTML: markup });
}

// A plain click on a link is the host's to follow, so that the visit goes on. With a key held, it is the browser's.
function followed(event) {
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (plain) event.preventDefault();
  return plain;
}

class Guide {
  constructor(scene) {
    this.scene = scene;
    this.node = element("section", { class: "fs-guide", "aria-label": "Guide" });
  }

  update(guide) {
    if (this.shown === (this.shown = JSON.stringify(guide))) return;
    const focused = this.node.contains(document.activeElement);
    this.node.classList.toggle("fs-slides", Boolean(guide?.course));
    this.node.replaceChildren(...(!guide ? [] : guide.course ? this.slide(guide) : this.step(guide)));
    if (focused) this.node.querySelector("h2")?.focus({ preventScroll: true });
  }

  button(place, label, more = {}) {
    const onclick = () => this.scene.report({ open: place.page, query: place.query });
    return element("button", { type: "button", onclick, ...(place ? {} : { disabled: "" }), ...more }, label);
  }

  step({ places, index, words, mathematics, task, answer, onward }) {
    const numbers = places.map((place, k) => this.button(place, String(k + 1), {
      title: place.label, "aria-label": `Step ${k + 1}: ${place.label}`, "aria-current": k === index ? "step" : "false",
    }));
    const next = places[index + 1];
    return [
      element("div", { class: "fs-steps" }, ...numbers),
      element("h2", { tabindex: -1 }, places[index].label),
      typeset("p", {}, words),
      ...mathematics.map((line) => typeset("div", { class: "fs-displayed" }, line)),
      element("div", { class: "fs-task" }, typeset("p", {}, task),
        element("details", {}, element("summary", {}, "Show the answer"), typeset("p", {}, answer))),
      ...(next ? [this.button(next, `Next: ${next.label}`, { class: "fs-next" })] : onward.map((place) => this.link(place))),
    ];
  }

  slide({ places, index, words, course }) {
    return [
      element("div", { class: "fs-steps", title: course },
        this.button(places[index - 1], "‹", { "aria-label": "Previous slide" }),
        element("span", {}, `${index + 1} of ${places.length}`),
        this.button(places[index + 1], "›", { "aria-label": "Next slide" })),
      element("h2", { tabindex: -1 }, places[index].label),
      typeset("p", {}, words),
    ];
  }

  link({ label, page }) {
    const onclick = (event) => followed(event) && this.scene.report({ open: page });
    return element("a", { class: "fs-next", href: this.scene.addressOf?.(page) ?? page, onclick }, label);
  }
}
