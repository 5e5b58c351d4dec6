import pytest

from benchmarks.driving import ROOT, press, readout, settle, slider, upload
from scenes.pages import PAGES

AXE = ROOT / ".venv/axe/node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def check_access(page, parts):
    if not AXE.exists():
        pytest.skip("Install axe-core: npm install --no-save --prefix .venv/axe axe-core@4")
    page.add_script_tag(path=AXE)
    found = page.evaluate("(parts) => axe.run(parts)", parts)["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")] == []
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing_serious_in_what_we_draw(visit, name, scheme):
    page = visit(name.replace("home", ""), color_scheme=scheme, **(PHONE if scheme == "dark" else {}))
    check_access(page, ".fs-scene, .fs-results")


def test_axe_finds_nothing_serious_in_the_file_panel_and_it_fits_a_phone(visit):
    page = visit("local_regression")
    upload(page, ("a.csv", ("a long name " * 9 + ",b\n" + "".join(f"{k},{k * k % 7}.5\n" for k in range(9))).encode()))
    press(page, "Header and columns")
    page.set_viewport_size(PHONE["viewport"])
    settle(page)
    check_access(page, ".fs-file")


def test_a_slider_and_the_contours_answer_to_touch(visit):
    page = visit("ascent_vs_newton", **PHONE)
    slider(page, "Iterations").tap(position={"x": 14, "y": 10})
    settle(page)
    assert "still climbing" in readout(page, "verdict")
    area = page.locator('[data-chart="paths"] .nsewdrag')
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    page.touchscreen.tap(box["x"] + 0.8 * box["width"], box["y"] + 0.8 * box["height"])
    page.wait_for_url("**/*start=typed*")


def test_scrolling_from_a_slider_leaves_it_where_it_was(visit):
    page = visit("local_regression", **PHONE)
    before = readout(page, "theta"), page.get_by_label("Type a value for Bandwidth").input_value()
    box, touch = slider(page, "Bandwidth").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + 0.85 * box["width"], box["y"] + box["height"] / 2
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for step in range(1, 13):
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y - 10 * step}]})
        page.wait_for_timeout(20)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(400)
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") > 50
    assert (readout(page, "theta"), page.get_by_label("Type a value for Bandwidth").input_value()) == before
    assert "tau" not in page.url
