// A button that copies a link. It also tells Python where the page really is, which Streamlit mistakes in a frame.
export default function ({ data, parentElement, setStateValue }) {
  const page = location.origin + location.pathname;
  if (page !== data.page) setStateValue("page", page);
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, { type: "button", className: "fs-copy", textContent: "Copy the link", ariaLive: "polite" });
  // On a slow link, the link that matches a new tick may still be on its way.
  const box = button.closest('[data-testid="stPopoverBody"]');
  const ticks = () => [...box.querySelectorAll('input[type="checkbox"]')].map((each) => each.checked);
  const compare = () => (button.disabled = String(ticks()) !== String(data.ticks));
  box.onclick = box.onkeyup = () => setTimeout(compare);
  compare();
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(`${page}?${data.query}`);
      button.textContent = "Copied";
    } catch {
      // The clipboard needs HTTPS or this machine, and in a frame it needs leave. Copying a selection needs neither.
      getSelection().selectAllChildren(box.querySelector("code"));
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected: press Ctrl+C to copy";
    }
  };
}
