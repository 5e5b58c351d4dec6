// The parts of a page around its scene. Whatever Python sends is put in as text.

const part = (id) => document.getElementById(id);

function showNotices(notices, report, node = part("notices")) {
  const notice = ({ text, tone, offers }) => element("div", { class: `notice ${tone}`, role: tone === "info" ? "status" : "alert" },
    element("p", {}, text),
    ...offers.map((offer) => element("button", { type: "button", onclick: () => report(offer.message ?? { offer }) }, offer.label ?? offer)));
  if (node.shown !== (node.shown = JSON.stringify(notices))) node.replaceChildren(...notices.map(notice));
}

function noticesOf({ notices, trouble }) {
  const offers = trouble?.goOn ? [{ label: "Go on", message: { go_on: true } }] : [];
  return [...notices, ...(trouble ? [{ text: trouble.text, tone: trouble.goOn ? "info" : "error", offers }] : [])];
}

function showTables(tables) {
  const node = part("summary");
  const parts = ({ title, rows, caption }) => {
    const table = element("div", { class: "fs-summary", tabindex: 0, role: "group", "aria-label": title });
    showTable(table, rows.map((row) => row.map((cell) => cell.replace(/[\t\n\f]/g, " ")).join("\t")).join("\n"));
    return [element("h2", {}, title), table, element("small", {}, caption)];
  };
  if (node.shown !== (node.shown = JSON.stringify(tables))) node.replaceChildren(...tables.flatMap(parts));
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
