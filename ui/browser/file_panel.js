// The top of the file, with a tick on each row that holds names, and a list of columns, each with its role.

// Children that are strings become text nodes, so nothing from the file is ever read as HTML.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function topOfFile({ top, header }, report) {
  const tick = (row) => {
    const box = element("input", { type: "checkbox", checked: header.includes(row), ariaLabel: `Row ${row} holds the names` });
    box.dataset.row = row;
    box.onchange = () => {
      // A header's rows usually follow each other, so a tick away from them starts a new header.
      const ticked = [...box.closest("table").querySelectorAll(":checked")].map((each) => Number(each.dataset.row));
      const apart = box.checked && !ticked.some((each) => Math.abs(each - row) === 1);
      const rows = apart ? [row] : ticked;
      report({ set: { header_rows: rows.join(", "), header: rows.length ? "" : "0" } });
    };
    return element("th", { scope: "row" }, element("label", {}, box, String(row)));
  };
  const line = (cells, i) =>
    element("tr", { className: header.includes(i + 1) ? "fs-names" : "" }, tick(i + 1), ...cells.map((cell) => element("td", {}, cell)));
  return element("table", {}, element("tbody", {}, ...top.map(line)));
}

function columnList({ columns, titles }, report) {
  const line = ({ name, role, choices, about }) => {
    const options = choices.map((each) => element("option", { value: each, selected: each === role }, titles[each]));
    const select = element("select", { ariaLabel: `Role of ${name}`, onchange: () => report({ role: [name, select.value] }) }, ...options);
    if (role === "y") select.title = "To change y, give that role to another column.";
    const words = element("span", {}, element("b", { title: name }, name), element("small", { title: about }, about));
    return element("li", { className: `fs-role-${role}` }, words, select);
  };
  return element("ul", {}, ...columns.map(line));
}

// The boxes stay, and with them how far they are scrolled.
function build(parent) {
  const part = (name, title, hint) => {
    const box = element("div", { className: `fs-${name}`, tabIndex: 0, role: "group", ariaLabel: title });
    return { box, section: element("section", {}, element("p", {}, element("b", {}, title), ` ${hint}`), box) };
  };
  const top = part("top", "The top of the file.", "Tick the row or rows that hold the names.");
  const columns = part("columns", "The columns.", "Give each its role.");
  parent.append(element("div", { className: "fs-file" }, top.section, columns.section));
  return { top, columns, pending: [] };
}

export default function ({ data, parentElement, setStateValue }) {
  const panel = (parentElement.fitscope ??= build(parentElement));
  panel.pending = panel.pending.filter((message) => message.id > data.acknowledged);
  if (panel.pending.length) return; // Python has not seen the latest change yet.
  const report = (message) => {
    panel.pending.push({ ...message, id: (window.fitscopeLastMessage = Math.max((window.fitscopeLastMessage ?? 0) + 1, Date.now())) });
    setStateValue("news", { messages: [...panel.pending] });
  };
  const focused = parentElement.contains(document.activeElement) && document.activeElement.ariaLabel;
  const shown = JSON.stringify(data);
  if (shown === panel.shown) return;
  panel.shown = shown;
  panel.top.section.hidden = data.top.length === 0;
  panel.columns.section.hidden = data.columns.length === 0;
  panel.top.box.replaceChildren(topOfFile(data, report));
  panel.columns.box.replaceChildren(columnList(data, report));
  [...parentElement.querySelectorAll("input, select")].find((each) => each.ariaLabel === focused)?.focus({ preventScroll: true });
}
