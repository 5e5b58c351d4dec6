"""Real JupyterLab on loopback, with the wheel installed outside the checkout, and a drag in the example notebook."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.browser import frames_per_second
from benchmarks.driving import chromium, free_port, wait_for

ROOT = Path(__file__).parent.parent
_SHOWN = """(count) => {
  const scenes = [...document.querySelectorAll(".fs-notebook > div:not(.fs-dials) > .fs-scene")];
  return scenes.length === count && scenes.every((scene) => scene.dataset.painted && scene.dataset.state === "settled"
    && !scene.querySelector('[data-frames="coming"]'));
}"""


def install_wheel(folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", str(folder), str(ROOT)]
    subprocess.run(pip, check=True, capture_output=True)


@contextmanager
def jupyter_lab(folder: Path, wheel: Path) -> Iterator[str]:
    """Serves the notebooks in `folder`, and gives the address that their names follow."""
    port, home = free_port(), folder / ".jupyter"
    settings = home / "config/lab/user-settings/@jupyterlab"
    for name, text in {
        "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
        "notebook-extension/tracker": '{"windowingMode": "none"}',  # Otherwise cells out of view are not drawn.
    }.items():
        (settings / name).parent.mkdir(parents=True, exist_ok=True)
        (settings / f"{name}.jupyterlab-settings").write_text(text)
    homes = {f"JUPYTER_{kind.upper()}_DIR": str(home / kind) for kind in ("config", "data", "runtime")}
    flags = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--IdentityProvider.token=",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *flags],
        cwd=folder,
        env=os.environ | homes | {"PYTHONPATH": str(wheel), "IPYTHONDIR": str(home / "ipython")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        wait_for(f"http://127.0.0.1:{port}/api")
        yield f"http://127.0.0.1:{port}/doc/tree"
    finally:
        server.terminate()
        server.wait()


def choose(page: Page, menu: str, *items: str) -> None:
    page.get_by_role("menuitem", name=menu, exact=True).click()
    for item in items:
        page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def run_all(page: Page, scenes: int) -> None:
    page.get_by_text("| Idle").wait_for(timeout=60_000)
    choose(page, "Run", "Run All Cells")
    shown(page, scenes)


def shown(page: Page, scenes: int) -> None:
    page.wait_for_timeout(150)
    page.wait_for_function(_SHOWN, arg=scenes, timeout=60_000)


def main() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        install_wheel(folder / "wheel")
        shutil.copy(ROOT / "docs/exercise.ipynb", folder)
        with jupyter_lab(folder, folder / "wheel") as address:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{address}/exercise.ipynb")
            run_all(page, scenes=2)
            print("| Slider in JupyterLab | Distinct frames a second |\n|---|---|")
            for label in ("Bandwidth", "Query point", "Learning rate"):
                page.get_by_label(label).first.scroll_into_view_if_needed()
                page.wait_for_timeout(1500)
                rates = [frames_per_second(page, label, lambda page: shown(page, 2)) for _ in range(3)]
                print(f"| {label} | {median(rates):.0f} |")
        print("\n| Import | Median of 9 |\n|---|---|")
        for code in ("import numpy", "from fitscope import core", "from fitscope import core; core.fit_logistic"):
            timed = f"import time; began = time.perf_counter(); {code}; print(time.perf_counter() - began)"
            times = [
                float(subprocess.check_output([sys.executable, "-c", timed], cwd=folder / "wheel")) for _ in range(9)
            ]
            print(f"| `{code}` | {1e3 * median(times):.0f} ms |")
