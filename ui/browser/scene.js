// Runs a scene as a Streamlit component. This text follows that of scenes/live/browser, in one module.

// Streamlit's own script shows where the app is served from, whatever the base path.
function plotlyAddress(path) {
  const streamlit = document.querySelector('script[type="module"][src*="static/js/"]');
  if (!streamlit) throw new Error("Streamlit's page no longer has the script that shows where it is served from.");
  return new URL(`../../${path}`, streamlit.src);
}

// Streamlit calls this again whenever the data or the theme change, and the function that it returns on leaving.
export default function ({ data, parentElement, setStateValue }) {
  const view = decode(data);
  const scene = (parentElement.fitscope ??= sceneFor(view, parentElement));
  scene.send = (news) => setStateValue("news", news);
  // Any message ends the run that is under way, so a dial's frames wait for work that the visitor asked for.
  scene.isBusy = () => Boolean(document.querySelector(".st-key-stop button"));
  scene.updateWithPlotly(view, plotlyAddress(view.plotly));
  return () => {
    if (parentElement.isConnected) return;
    scene.remove();
    delete parentElement.fitscope;
  };
}
