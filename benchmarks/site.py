"""The static site: from a link to the first chart, frames a second, and the wait after a change."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.browser import frames_per_second
from benchmarks.driving import ROOT, chromium
from benchmarks.static import hosted, python_is_idle, shown
from hosts.site.publish import publish

SLOW_LINK = {"offline": False, "latency": 100, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
DRAGS = {"local_regression": "Bandwidth", "logistic_regression": "Learning rate", "ascent_vs_newton": "Iterations"}
# The time of the first refresh after each painting of the scene, and after the last input.
_WATCH = """
window.paints = [];
new MutationObserver((changes) => changes.some(({ target }) => target.closest("#stage"))
  && requestAnimationFrame(() => paints.push(performance.now())))
  .observe(document, { subtree: true, attributeFilter: ["data-painted"] });
addEventListener("change", () => Object.assign(window, { changed: performance.now(), paints: [] }), { capture: true });
"""


def _page(browser: Browser) -> Page:
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.add_init_script(_WATCH)
    return page


def first_chart(browser: Browser, address: str) -> float:
    page = _page(browser)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_LINK)
    page.goto(address, wait_until="commit")
    page.wait_for_function("window.paints?.length", polling=250)
    seconds = page.evaluate("paints[0]") / 1e3
    page.context.close()
    return seconds


def after(page: Page, change: Callable[[], object]) -> float:
    """Seconds from a change until its chart, with the frames for the last change still being worked out."""
    change()
    shown(page)
    return page.evaluate("paints.at(-1) - changed") / 1e3


def changes(page: Page) -> list[float]:
    shapes = page.get_by_label("Shape").locator("option").all_inner_texts()
    times = [after(page, lambda: page.get_by_label("Shape").select_option(shape)) for shape in [*shapes[1:], shapes[0]]]  # noqa: B023
    times.append(after(page, page.get_by_role("radio", name="Sample").check))
    page.get_by_role("tab", name="Model").click()
    for switch in page.get_by_role("tabpanel").get_by_role("switch").all()[:2]:
        times.append(after(page, switch.click))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as top:
        publish(folder := Path(top, "someone", "lecture"), ROOT / "docs/course")
        with chromium() as browser, hosted(folder) as site:
            print("| Page | First chart | Frames a second as Python starts | Python started ", end="")
            print("| Frames a second after | A change: median, worst |")
            print("|---|---|---|---|---|---|")
            for name, slider in DRAGS.items():
                first = median(first_chart(browser, f"{site}/{name}/") for _ in range(5))
                page = _page(browser)
                page.goto(f"{site}/{name}/")
                page.wait_for_selector('body[data-python="starting"]', state="attached")
                early = frames_per_second(page, slider, wait=lambda page: None)
                page.wait_for_selector('body:not([data-python="starting"])', state="attached", timeout=90_000)
                started = page.evaluate("performance.now()") / 1e3
                python_is_idle(page)
                late = frames_per_second(page, slider, wait=shown)
                page.goto(f"{site}/{name}/")
                python_is_idle(page)
                times = changes(page)
                waits = f"{median(times):.2f} s, {max(times):.2f} s"
                print(f"| {name} | {first:.2f} s | {early:.0f} | {started:.1f} s | {late:.0f} | {waits} |", flush=True)
                page.context.close()
