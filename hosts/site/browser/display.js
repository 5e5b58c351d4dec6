// The parts of a page around its scene. Whatever Python sends is put in as text.

const part = (id) => document.getElementById(id);

function showNotices(notices, report) {
  const notice = ({ text, tone, offers }) => element("div", { class: `notice ${tone}`, role: tone === "info" ? "status" : "alert" },
    element("p", {}, text),
    ...offers.map((offer) => element("button", { type: "button", onclick: () => report(offer.message ?? { offer }) }, offer.label ?? offer)));
  const node = part("notices");
  if (node.shown !== (node.shown = JSON.stringify(notices))) node.replaceChildren(...notices.map(notice));
}

function noticesOf({ notices, trouble }) {
  const offers = trouble?.goOn ? [{ label: "Go on", message: { go_on: true } }] : [];
  return [...notices, ...(trouble ? [{ text: trouble.text, tone: trouble.goOn ? "info" : "error", offers }] : [])];
}

function showSummary(summary) {
  const node = part("summary");
  if (node.shown === (node.shown = JSON.stringify(summary))) return;
  if (!summary?.rows.length) return node.replaceChildren();
  const table = element("div", { class: "fs-summary", tabindex: 0, role: "group", "aria-label": summary.title });
  showTable(table, summary.rows.map((row) => row.map((cell) => cell.replace(/[\t\n\f]/g, " ")).join("\t")).join("\n"));
  node.replaceChildren(element("h2", {}, summary.title), table, element("small", {}, summary.caption));
}

function showPage(name, { title, heading, scope }) {
  document.title = title;
  Object.assign(document.body.dataset, { page: name, fits: ["regression", "classification"].includes(scope) });
  setText(document.querySelector("h1"), heading);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.dataset.page === name ? "page" : null;
  document.querySelector("nav details").open = false;
}

// What the page is waiting for, if it is, with the button that goes with that.
function showWaiting(text, done, action) {
  const node = part("status");
  if (!node.firstChild) node.append(element("p"), element("progress", { "aria-label": "Progress" }), element("button", { type: "button" }));
  const [words, bar, button] = node.children;
  node.toggleAttribute("data-waiting", Boolean(text));
  setText(words, text ?? "");
  if (done === undefined) bar.removeAttribute("value");
  else bar.value = done;
  setText(button, action?.label ?? "");
  Object.assign(button, { hidden: !action, onclick: action?.onclick });
}
