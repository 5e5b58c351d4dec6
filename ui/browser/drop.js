// A file that is dropped anywhere on the page goes to the page's own box for data, which uploads it as usual.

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
    const input = document.querySelector('.st-key-data_box input[type="file"]');
    if (!input) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }, { capture: true });
}
