"""Start the real app and drive it in Chromium. The browser tests, the benchmarks and the demo all use this."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from playwright.sync_api import Browser, FilePayload, Locator, Page, sync_playwright

ROOT = Path(__file__).parent.parent
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
_SETTLED = """() => {
  // Streamlit makes a scene's box some time before the scene's own script has arrived to fill it.
  const boxes = [...document.querySelectorAll('[class*="st-key-scene_"]')];
  const scenes = boxes.map((box) => box.querySelector(".fs-scene"));
  return document.querySelector('[data-testid="stApp"]')?.dataset.testScriptState === "notRunning"
    && document.querySelector("h1")
    && window.fitscopeTab && !document.documentElement.hasAttribute("data-fs-restoring")
    && scenes.every((scene) => scene?.dataset.painted && scene.dataset.state === "settled");
}"""


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


def peak_bytes(server: Server) -> int:
    """The most memory that the server has held, as Linux records it."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{server.pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) * 1024


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(url: str) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        try:
            direct.open(url, timeout=1).close()
            return
        except OSError:
            time.sleep(0.05)
    raise TimeoutError(f"{url} did not answer")


@contextmanager
def serve(
    command: Sequence[str] = (sys.executable, "-m", "hosts.command"),
    base: str = "",
    environment: Mapping[str, str] | None = None,
    folder: Path = ROOT,
    log: IO[str] | None = None,
    port: int | None = None,
) -> Iterator[Server]:
    """A fresh server on a free loopback port."""
    port = port or free_port()
    flags = {"address": "127.0.0.1", "port": port, "headless": "true", "fileWatcherType": "none", "baseUrlPath": base}
    arguments = [*command, *(f"--server.{name}={value}" for name, value in flags.items())]
    variables = dict(os.environ, STREAMLIT_LOGGER_LEVEL="warning") | dict(environment or {})
    with subprocess.Popen(arguments, cwd=folder, env=variables, stdout=subprocess.DEVNULL, stderr=log) as process:
        try:
            url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
            wait_for(f"{url}/_stcore/health")
            yield Server(url, process.pid)
        finally:
            process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


def settle(page: Page, timeout: float = 90_000) -> None:
    """Wait until Python has finished and every scene shows its answer."""
    for _ in range(2):  # A run may be about to start at the first look.
        page.wait_for_timeout(120)
        page.wait_for_function(_SETTLED, timeout=timeout)


def visit(browser: Browser, url: str, **options: object) -> Page:
    """As a new visitor."""
    page = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options).new_page()  # type: ignore[arg-type]
    page.goto(url)
    settle(page)
    return page


def slider(page: Page, name: str) -> Locator:
    return page.locator(f'input[type="range"][aria-label^="{name}"]').first


def type_value(page: Page, name: str, text: str) -> None:
    box = page.get_by_label(f"Type a value for {name}").first
    box.fill(text)
    box.press("Enter")
    settle(page)


def values_in(text: str) -> list[float]:
    """Of a number or a vector, as the pages write them."""
    plain = text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    return [float(part) for part in plain.strip("()").split(",")]


def readout(page: Page, name: str) -> str:
    return page.locator(f'[data-text="{name}"]').first.inner_text()


def upload(page: Page, *files: tuple[str, bytes], box: Locator | None = None) -> None:
    target = (box or page.get_by_test_id("stSidebar")).locator('input[type="file"]').first
    element = target.element_handle()
    target.set_input_files(
        [FilePayload(name=name, mimeType="application/octet-stream", buffer=raw) for name, raw in files]
    )
    # The box is replaced by an empty one once Python has taken the files.
    page.wait_for_function("(input) => !input.isConnected", arg=element, timeout=120_000)
    settle(page)


def grab(page: Page, name: str, at: float) -> tuple[float, float, float]:
    """Press the mouse on a slider, `at` of the way along, and return its left end, width and height on the screen."""
    box = slider(page, name).bounding_box()
    assert box
    left, width, y = box["x"] + 8, box["width"] - 16, box["y"] + box["height"] / 2
    page.mouse.move(left + at * width, y)
    page.mouse.down()
    return left, width, y


def press(page: Page, text: str) -> None:
    """Click the button, tab, switch or link with this text."""
    page.get_by_text(text, exact=True).locator("visible=true").last.click()
    settle(page)


def fill(page: Page, label: str, text: str) -> None:
    box = page.get_by_test_id("stApp").locator(f'input[aria-label^="{label}"]').last
    box.fill(text)
    box.press("Enter")
    settle(page)


def choose(page: Page, label: str, option: str) -> None:
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)
    page.keyboard.press("Escape")


def click_chart(page: Page, name: str, across: float, down: float) -> None:
    """At a share of the way across and down the plotting area."""
    area = page.locator(f'[data-chart="{name}"] .nsewdrag')
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    assert box
    page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=2)
    page.wait_for_timeout(100)
    page.mouse.down()
    page.mouse.up()
    settle(page)


def saved(page: Page, button: str) -> Path:
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path()
