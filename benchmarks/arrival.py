"""From a link to the first chart in the app, in a new browser on a slow link, beside a Streamlit page of one line."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.driving import chromium, serve, visit
from benchmarks.site import SLOW_LINK

_WATCH = """(function look() {{
  if (document.querySelector('{selector}')) window.shownAt = performance.now();
  else requestAnimationFrame(look);
}})()"""


def seconds_until(browser: Browser, address: str, selector: str) -> float:
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.add_init_script(_WATCH.format(selector=selector))
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_LINK)
    page.goto(address, wait_until="commit")
    page.wait_for_function("window.shownAt", polling=250, timeout=60_000)
    seconds = page.evaluate("shownAt") / 1e3
    page.context.close()
    return seconds


def main() -> None:
    print("| Page | Shown after | Against one line |\n|---|---|---|")
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "line.py")).write_text('import streamlit as st\nst.title("One line")\n')
        with serve((sys.executable, "-m", "streamlit", "run", str(script)), folder=Path(folder)) as server:
            line = median(seconds_until(browser, server.url, "h1") for _ in range(3))
        print(f"| One line of Streamlit | {line:.1f} s | |")
        with serve() as server:
            visit(browser, server.url).context.close()
            for name in ("local_regression", "logistic_regression"):
                ours = median(seconds_until(browser, f"{server.url}/{name}", ".js-line") for _ in range(3))
                print(f"| {name} | {ours:.1f} s | {ours / line:.1f}x |")
