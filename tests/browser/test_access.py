import pytest

from benchmarks.driving import press, readout, settle, slider, upload
from scenes.pages import PAGES
from tests.browser.access import PHONE, TOO_SMALL, check_access


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing_serious_and_a_finger_has_44_pixels(visit, name, scheme):
    page = visit(name.replace("home", ""), color_scheme=scheme, **(PHONE if scheme == "dark" else {}))
    # Streamlit's menu has headings inside its list, which is not ours to mend.
    check_access(page, {"exclude": [['[data-testid="stSidebarNav"]']]})
    if scheme == "dark":
        assert page.evaluate(TOO_SMALL) == []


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


def test_two_fingers_zoom_a_chart_about_their_middle_and_move_no_query(visit):
    page = visit("local_regression", **PHONE)
    plot, touch = page.locator('[data-chart="fit"] .fs-plot'), page.context.new_cdp_session(page)
    box, (low, high) = plot.locator(".nsewdrag").bounding_box(), plot.evaluate("plot => plot.layout.xaxis.range")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, apart in [("touchStart", 30), *(("touchMove", apart) for apart in range(35, 91, 5))]:
        fingers = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(600)
    third = (high - low) / 3
    assert plot.evaluate("plot => plot.layout.xaxis.range") == pytest.approx([low + third, high - third], abs=0.1)
    assert "query" not in page.url
    page.get_by_text("Reset zoom").first.tap()
    page.wait_for_function("([plot, low]) => plot.layout.xaxis.range[0] === low", arg=[plot.element_handle(), low])


def test_on_a_phone_the_controls_leave_the_chart_in_view(visit):
    page = visit("logistic_regression", **PHONE)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("tab", name="Model").tap()
    settle(page)
    chart = page.locator('[data-chart="fit"] .nsewdrag').bounding_box()
    assert 0 < chart["y"] < chart["y"] + chart["height"] < page.get_by_test_id("stSidebar").bounding_box()["y"]
    assert page.evaluate(TOO_SMALL) == []
