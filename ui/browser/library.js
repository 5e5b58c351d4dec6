// Hands the scene's code and styles to the tab, once. This text follows that of scenes/live/browser, in one module.

export default function ({ data }) {
  if (window.fitscopeLibrary) return;
  document.body.append(element("style", {}, data.styles));
  window.fitscopeLibrary = { decode, sceneFor };
  dispatchEvent(new Event("fitscope-library"));
}
