"""Real JupyterLab, with the installed wheel. The frame rate is in `make bench PARTS=notebook`."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import core
from benchmarks.driving import grab, readout, slider, values_in
from benchmarks.notebook import ROOT, choose, jupyter_lab, run_all, shown

EXAMPLE = ROOT / "docs/exercise.ipynb"
MANY = [
    "import fitscope, sys\nscenes = [fitscope.show('local_regression', tau=0.5) for _ in range(8)]",
    "display(*scenes, fitscope.show('ascent_vs_newton'), fitscope.show('newtons_tangent'))",
    "scenes[1].set(tau=3)\n"
    "print('taus', [each.settings['tau'] == 0.5 for each in scenes[:3]], 'streamlit' in sys.modules)",
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory, wheel):
    folder = tmp_path_factory.mktemp("notebooks")
    shutil.copy(EXAMPLE, folder)
    example = json.loads(EXAMPLE.read_text(encoding="utf-8"))
    cells = [example["cells"][1] | {"id": f"c{k}", "source": code} for k, code in enumerate(MANY)]
    (folder / "many.ipynb").write_text(json.dumps(example | {"cells": cells}))
    one = cells[0] | {"source": "import fitscope\nfitscope.show('local_regression')"}
    (folder / "keys.ipynb").write_text(json.dumps(example | {"cells": [one]}))
    with jupyter_lab(folder, wheel) as address:
        yield address


def drag(page, name):
    """Returns each curve that was drawn on the way, before the mouse was let go."""
    slider(page, name).scroll_into_view_if_needed()
    left, width, y = grab(page, name, 0.2)
    curves = set()
    for step in range(1, 31):
        page.mouse.move(left + (0.2 + step / 100) * width, y)
        curves.add(page.locator(".tracecurve .js-line").first.get_attribute("d"))
    page.mouse.up()
    return curves


def run_again(page, code):
    page.locator(".jp-CodeCell .cm-content", has_text=code).click()
    page.keyboard.press("Control+Enter")


def test_the_example_runs_a_drag_is_live_and_the_next_cell_reads_the_new_tau(visit, lab):
    assert not any(cell.get("outputs") for cell in json.loads(EXAMPLE.read_text(encoding="utf-8"))["cells"])
    page = visit(f"{lab}/exercise.ipynb", wait=lambda page: run_all(page, scenes=2))
    expect(page.locator(".jp-OutputArea", has_text="yours:")).to_contain_text("sigmoid")
    expect(page.locator(".jp-OutputArea table", has_text="Intercept")).to_contain_text("-12.25")
    page.wait_for_timeout(1500)  # for the fine frames to follow the coarse ones
    assert len(drag(page, "Bandwidth")) > 5
    shown(page, 2)
    tau = page.get_by_label("Type a value for Bandwidth").input_value()
    run_again(page, "scene.settings")
    expect(page.locator(".jp-OutputArea", has_text="Predictions:")).to_contain_text(f"τ = {float(tau)}\n")
    x, y = core.CURVES["sine"](200, 0.3, 0)
    assert values_in(readout(page, "loo")) == pytest.approx(
        [core.LocalRegression(x, y).loo_error(float(tau))], rel=1e-3
    )


def test_ten_scenes_leave_each_other_alone_and_share_one_plotly(visit, lab):
    large = []

    def count_large_messages(page):
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: large.append(len(frame) > 1_400_000))
        )

    page = visit(f"{lab}/many.ipynb", wait=lambda page: run_all(page, scenes=10), prepare=count_large_messages)
    boxes = page.get_by_label("Type a value for Bandwidth")
    expect(boxes.nth(1)).to_have_value("3")
    drag(page, "Bandwidth")
    shown(page, 10)
    expect(boxes.nth(2)).to_have_value("0.5")
    run_again(page, "scenes[1].set")
    expect(page.locator(".jp-OutputArea", has_text="taus")).to_contain_text("[False, False, True] False")
    assert sum(large) == 1 and page.evaluate("window.Plotly") is None


def test_keys_reach_the_scene_a_new_theme_redraws_it_and_a_dead_kernel_is_named(visit, lab):
    page = visit(f"{lab}/keys.ipynb", wait=lambda page: run_all(page, scenes=1))
    box, before = page.get_by_label("Type a value for Bandwidth"), readout(page, "loo")
    box.fill("0.9")
    box.press("Enter")
    expect(page.locator('[data-text="loo"]')).not_to_have_text(before)
    slider(page, "Bandwidth").press("ArrowRight")
    expect(box).not_to_have_value("0.9")
    shown(page, 1)
    label = page.locator(".xtick text").first
    ink = label.evaluate("text => getComputedStyle(text).fill")
    choose(page, "Settings", "Theme", "JupyterLab Dark")
    expect(label).not_to_have_css("fill", ink, timeout=20_000)
    choose(page, "Kernel", "Shut Down Kernel")
    page.get_by_text("No Kernel").first.wait_for()
    slider(page, "Bandwidth").press("ArrowRight")
    expect(page.locator(".fs-notebook")).to_contain_text("run this cell again", timeout=10_000)
