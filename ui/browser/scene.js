// Runs a scene as a Streamlit component. library.js brings the code, which may arrive after this.

// Streamlit's own script shows where the app is served from, whatever the base path.
function plotlyAddress(path) {
  const streamlit = document.querySelector('script[type="module"][src*="static/js/"]');
  if (!streamlit) throw new Error("Streamlit's page no longer has the script that shows where it is served from.");
  return new URL(`../../${path}`, streamlit.src);
}

function show({ data, parentElement, setStateValue }) {
  const { decode, sceneFor } = window.fitscopeLibrary;
  const view = decode(data);
  const scene = (parentElement.fitscope ??= sceneFor(view, parentElement));
  scene.send = (news) => setStateValue("news", news);
  // Any message ends the run that is under way, so a dial's frames wait for work that the visitor asked for.
  scene.isBusy = () => Boolean(document.querySelector(".st-key-stop button"));
  scene.updateWithPlotly(view, plotlyAddress(view.plotly));
}

// Streamlit calls this again whenever the data or the theme change, and the function that it returns on leaving.
export default function (component) {
  const { parentElement } = component;
  if (window.fitscopeLibrary) show(component);
  else addEventListener("fitscope-library", () => parentElement.isConnected && show(component), { once: true });
  return () => {
    if (parentElement.isConnected) return;
    parentElement.fitscope?.remove();
    delete parentElement.fitscope;
  };
}
