// Files that are dropped anywhere, or cut off by a change of page, go to the page's box for data, which uploads them.

const DATA_BOX = ".st-key-data_box";
const dataInput = () => document.querySelector(`${DATA_BOX} input[type="file"]`);

function upload(files) {
  const input = dataInput();
  if (!input) return;
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

// Streamlit forgets an upload when its page is left, so files that Python has not taken go to the next page's box.
// The function that this returns is told of each run: its page, and how many uploads Python has taken.
function keepUploadsAcrossPages() {
  let [run, sending] = [];
  for (const type of ["change", "drop"]) {
    addEventListener(type, ({ target, dataTransfer }) => {
      if (target.closest?.(DATA_BOX)) sending = { ...run, files: [...(dataTransfer ?? target).files], input: dataInput() };
    }, { capture: true });
  }
  // A click on a file in the box takes it back.
  addEventListener("click", ({ target }) => target.closest?.(DATA_BOX) && (sending = undefined), { capture: true });
  function resend() {
    if (!sending || sending.page === run.page) return;
    if (!dataInput() || dataInput() === sending.input) return void setTimeout(resend, 100);
    upload(sending.files);
  }
  return ({ page, uploads }) => {
    run = { page, uploads };
    if (sending?.uploads !== uploads) sending = undefined;
    resend();
  };
}

function takeDropsAnywhere() {
  const cover = Object.assign(document.createElement("div"), { className: "fs-drop", textContent: "Drop the file to open it", hidden: true });
  document.body.append(cover);
  const isOurs = ({ dataTransfer, target }) =>
    dataTransfer?.types.includes("Files") && !target.closest?.('[data-testid="stFileUploaderDropzone"]');
  let hiding;
  // No event reliably says that a drag has left the window, so the cover goes when the drag falls silent.
  addEventListener("dragover", (event) => {
    cover.hidden = !isOurs(event);
    clearTimeout(hiding);
    hiding = setTimeout(() => (cover.hidden = true), 500);
    if (!cover.hidden) event.preventDefault();
  }, { capture: true });
  addEventListener("drop", (event) => {
    cover.hidden = true;
    if (!isOurs(event)) return;
    event.preventDefault();
    upload(event.dataTransfer.files);
  }, { capture: true });
}
