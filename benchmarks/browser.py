"""Frames a second during a drag, and the time from letting go to a settled page."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

import core
from benchmarks.driving import chromium, grab, serve, settle, slider, upload, visit

DRAGS = {
    "local_regression": ("Bandwidth", "Query point"),
    "logistic_regression": ("Learning rate", "Iterations"),
    "ascent_vs_newton": ("Learning rate", "Iterations"),
    "ascent_vs_newton?racers=ascent&racers=momentum&iterations=100": ("Momentum",),
    "logistic_regression?method=stochastic&batch_decay=0.3": ("Learning rate", "Stochastic decay"),
    "logistic_regression?method=minibatch": ("Learning rate",),
    "local_regression?window=span&rows=2000": ("Bandwidth", "Query point"),
    "local_regression?window=span&rows=2000&robust=3": ("Bandwidth",),
    "logistic_regression?data=sample&x=bill_depth_mm&x=body_mass_g&x=species": ("Hold",),
    "local_regression?data=sample&x=bill_length_mm&x=bill_depth_mm": ("Bandwidth",),
    "bias_and_variance": ("Bandwidth",),
    "why_least_squares": ("Slope",),
    "parametric_or_not": ("Training rows",),
    "why_not_a_line": ("Far point",),
    "newtons_tangent": ("Start",),
}
DRAG_SECONDS = 2.5

# At each refresh of the screen, note whether any line or marker of any chart has moved.
_COUNT_FRAMES = """() => {
  const shapes = () => [...document.querySelectorAll(".scatterlayer path")]
    .map((path) => path.getAttribute("transform") ?? path.getAttribute("d")).join();
  let last = shapes();
  window.changes = [];
  const look = (time) => {
    const now = shapes();
    if (now !== last) window.changes.push(time);
    last = now;
    window.looking = requestAnimationFrame(look);
  };
  window.looking = requestAnimationFrame(look);
}"""
# From the release of the mouse until Python has finished and the chart has been drawn again.
_TIME_RELEASE = """(stock) => {
  const app = document.querySelector('[data-testid="stApp"]');
  const drawing = () => stock
    ? document.querySelector(".scatterlayer .js-line")?.getAttribute("d")
    : document.querySelector(".fs-scene").dataset.painted;
  const before = drawing();
  window.timing = new Promise((resolve) => addEventListener("pointerup", () => {
    const start = performance.now();
    let drawn;
    const look = () => {
      if (drawing() && drawing() !== before) drawn ??= performance.now() - start;
      if (drawn && app.dataset.testScriptState === "notRunning") resolve([drawn, performance.now() - start]);
      else requestAnimationFrame(look);
    };
    look();
  }, { once: true, capture: true }));
}"""


def frames_per_second(page: Page, name: str, wait: Callable[[Page], None] = settle) -> float:
    """Distinct pictures a second, during one real mouse drag from end to end."""
    left, width, y = grab(page, name, 0.02)
    page.wait_for_timeout(200)
    page.evaluate(_COUNT_FRAMES)
    began = time.perf_counter()
    while (share := (time.perf_counter() - began) / DRAG_SECONDS) < 1:
        page.mouse.move(left + (0.02 + 0.96 * share) * width, y)
    count = page.evaluate("cancelAnimationFrame(window.looking), window.changes.length")
    page.mouse.up()
    wait(page)
    return count / DRAG_SECONDS


def release_times(page: Page, stock: bool) -> tuple[float, float]:
    """Median milliseconds until the chart is drawn, and until the whole page has settled, each time at a new τ."""
    times = []
    for share in np.linspace(0.3, 0.7, 9):
        handle = page.locator('[data-testid="stSlider"]' if stock else '[data-slider="tau"] input[type="range"]')
        box = handle.bounding_box()
        assert box
        page.mouse.move(box["x"] + share * box["width"], box["y"] + (0.68 if stock else 0.5) * box["height"])
        page.evaluate(_TIME_RELEASE, stock)
        page.mouse.down()
        page.mouse.move(box["x"] + (share + 0.01) * box["width"], box["y"] + 0.6 * box["height"])
        page.mouse.up()
        times.append(page.evaluate("window.timing"))
        page.wait_for_timeout(500)
    return median(drawn for drawn, _ in times), median(settled for _, settled in times)


def million_rows() -> bytes:
    X, y = core.CURVES["chirp"](1_000_000, 0.5, 11)
    text = io.BytesIO()
    np.savetxt(text, np.column_stack([X, y]), "%.7f", ",", header="x,y", comments="")
    return text.getvalue()


def two_features() -> bytes:
    random, text = np.random.RandomState(0), io.BytesIO()
    X = random.standard_normal((10_000, 2))
    y = np.sin(2 * X[:, 0]) + X[:, 1] + random.normal(0, 0.3, len(X))
    np.savetxt(text, np.column_stack([X, y]), "%.5f", ",", header="x1,x2,y", comments="")
    return text.getvalue()


def drags(browser: Browser, url: str) -> Iterator[str]:
    for name, sliders in DRAGS.items():
        for label in sliders:
            rates = []
            for _ in range(3):
                page = visit(browser, f"{url}/{name}")
                rates.append(frames_per_second(page, label, wait=lambda page: None))
                page.context.close()
            yield f"| {name.replace('?', ', ').replace('&', ', ')} | {label} | {median(rates):.0f} |"
    for name in ("local_regression", "logistic_regression"):
        page = visit(browser, f"{url}/{name}")
        slider(page, "Noise").hover()
        settle(page)
        yield f"| {name} | Noise | {frames_per_second(page, 'Noise'):.0f} |"
        page.close()
    files = (
        ("10,000 uploaded rows of two features", "?data=file&x=x1&x=x2&y=y", two_features()),
        ("1,000,000 uploaded rows", "", million_rows()),
    )
    for what, query, raw in files:
        page = visit(browser, f"{url}/local_regression{query}")
        upload(page, ("rows.csv", raw))
        yield f"| local_regression, {what} | Bandwidth | {frames_per_second(page, 'Bandwidth'):.0f} |"
        page.close()


def main() -> None:
    with chromium() as browser, serve() as server:
        print("| Page | Slider | Distinct frames a second |\n|---|---|---|")
        for line in drags(browser, server.url):
            print(line, flush=True)
        page = visit(browser, f"{server.url}/local_regression?rows=5000")
        ours = release_times(page, stock=False)
        page.close()
        with serve((sys.executable, "-m", "streamlit", "run", "benchmarks/stock_page.py")) as stock:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(stock.url)
            page.wait_for_selector(".scatterlayer .js-line")
            page.wait_for_selector('[data-test-script-state="notRunning"]')
            theirs = release_times(page, stock=True)
    print("\n| From release, 5,000 points | Fitscope | Stock page | Ratio |\n|---|---|---|---|")
    for what, mine, other in zip(("Chart drawn", "Page settled"), ours, theirs, strict=True):
        print(f"| {what} | {mine:.0f} ms | {other:.0f} ms | {other / mine:.1f}x |")
