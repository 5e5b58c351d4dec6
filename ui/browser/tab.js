// What only the browser tab knows: its visit before a reload, whether it is connected, and all of a long address.
// This text follows that of drop.js, in one module.

const STORE = "fitscope.visit";
const MOST_FIELDS = 1000; // Streamlit drops a longer query without a word.
const root = document.documentElement;

// The tab's own storage ends with the tab. A sandboxed frame may have none.
function stored(visit) {
  try {
    if (visit) sessionStorage.setItem(STORE, JSON.stringify(visit));
    return JSON.parse(sessionStorage.getItem(STORE));
  } catch {
    return null;
  }
}

// Streamlit adds a history entry for each change of settings, which would bury the page that Back should return to.
function keepHistoryShort() {
  history.pushState = (state, title, url) => {
    const samePage = new URL(url, location.href).pathname === location.pathname;
    History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
  };
}

// An idle page does not run again when it reconnects, so it would never learn that the server had restarted.
function watchConnection(tab) {
  const app = document.querySelector("[data-test-connection-state]");
  if (!app) throw new Error("Streamlit's page no longer says whether it is connected.");
  const banner = Object.assign(document.createElement("div"), { className: "fs-offline", role: "alert" });
  document.body.append(banner);
  new MutationObserver(() => {
    const offline = app.dataset.testConnectionState !== "CONNECTED";
    if (!offline && root.hasAttribute("data-fs-offline")) tab.tell("reconnected", Date.now());
    root.toggleAttribute("data-fs-offline", offline);
    banner.textContent = offline ? "The connection to the server is lost. Trying again…" : "";
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// On a phone the sidebar is a sheet over the foot of the screen, so opening it brings the chart up above it.
function keepTheChartAboveTheSheet() {
  addEventListener("click", ({ target }) => {
    if (!target.closest?.('[data-testid="stExpandSidebarButton"]') || innerWidth >= 768) return;
    document.querySelector(".st-key-stage .fs-sliders")?.scrollIntoView({ block: "start" });
  }, { capture: true });
}

function start() {
  const opened = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href).search.slice(1);
  const tab = { longQuery: opened.split("&").length > MOST_FIELDS ? opened : null };
  keepHistoryShort();
  watchConnection(tab);
  takeDropsAnywhere();
  tab.followUploads = keepUploadsAcrossPages();
  keepTheChartAboveTheSheet();
  return tab;
}

// `data.greeted` is the last greeting that Python has acted on.
export default function ({ data, setStateValue }) {
  const tab = (window.fitscopeTab ??= start());
  tab.tell = setStateValue;
  tab.followUploads(data);
  const earlier = stored();
  const news = (earlier && earlier.token !== data.token) || tab.longQuery;
  const waiting = Boolean(news) && data.greeted !== data.token;
  root.toggleAttribute("data-fs-restoring", waiting);
  if (!waiting) {
    tab.longQuery = null;
    stored({ token: data.token, owns: data.owns });
  } else if (tab.greeted !== data.token) {
    tab.greeted = data.token;
    setStateValue("greeting", { to: data.token, earlier, query: tab.longQuery });
  }
}
