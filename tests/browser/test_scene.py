import numpy as np
import pytest

import core
from benchmarks.driving import (
    choose,
    click_chart,
    grab,
    press,
    readout,
    saved,
    serve,
    settle,
    slider,
    type_value,
    values_in,
)
from scenes.pages import PAGES


def shapes(page):
    return page.evaluate("[...document.querySelectorAll('.scatterlayer path')].map(p => p.getAttribute('d')).join()")


def trace(page, chart, uid, axis):
    script = "(plot, [uid, axis]) => Array.from(plot.data.find(trace => trace.uid === uid)[axis])"
    return np.array(page.locator(f'[data-chart="{chart}"] .fs-plot').evaluate(script, [uid, axis]), dtype=float)


@pytest.mark.parametrize("name", PAGES)
def test_a_deep_link_opens_on_a_cold_server_and_follows_a_drag(visit, name):
    with serve() as cold:
        page = visit(f"{cold.url}/{name.replace('home', '')}")
        assert page.locator("h1").inner_text() == PAGES[name].heading
        assert page.get_by_role("link", name="Local regression").first.is_visible()
        assert (
            page.locator(".st-key-stage .fs-charts").bounding_box()["y"]
            + page.locator(".st-key-stage .fs-charts").bounding_box()["height"]
            < 768
        )
        labels = page.locator('.st-key-stage input[type="range"]').evaluate_all("all => all.map(one => one.ariaLabel)")
        assert labels
        for label in labels:
            left, width, y = grab(page, label, 0.02)
            seen = set()
            for share in (0.05, 0.35, 0.65, 0.95):
                page.mouse.move(left + share * width, y)
                seen.add(shapes(page))
            assert len(seen) == 4, label
            page.mouse.up()
            settle(page)


def test_a_frame_in_mid_drag_is_cores_answer_and_is_drawn_where_it_should_be(visit):
    page = visit("local_regression?hand=1")
    grab(page, "Bandwidth", 0.55)
    tau = float(slider(page, "Bandwidth").get_attribute("aria-valuetext"))
    model = core.LocalRegression(*core.CURVES["sine"]())
    assert "tau" not in page.url
    assert trace(page, "fit", "curve", "y") == pytest.approx(
        model.predict(trace(page, "fit", "curve", "x"), tau), abs=1e-6
    )
    assert float(readout(page, "loo")) == pytest.approx(model.loo_error(tau), rel=1e-5)

    outline = "plot => { const box = plot.querySelector('.tracecurve .lines').getBBox(); return [box.y, box.height] }"
    plot = page.locator('[data-chart="fit"] .fs-plot')
    moved = plot.evaluate(outline)
    page.mouse.up()
    settle(page)
    assert f"tau={tau}" in page.url
    fresh = "async plot => { const copy = document.body.appendChild(document.createElement('div'));"
    fresh += f"await Plotly.newPlot(copy, plot.data, plot.layout); return ({outline})(copy) }}"
    assert plot.evaluate(fresh) == pytest.approx(moved, abs=0.3)


def test_typed_values_keys_and_step_buttons_give_the_hand_calculation(visit):
    page = visit("logistic_regression?iterations=0")
    press(page, "Match my hand calculation")
    type_value(page, "Learning rate", "0,00123")
    X, y = core.CLASSES["overlapping"]()
    X, thetas = np.c_[np.ones(200), X], [np.zeros(3)]
    for _ in range(78):
        thetas.append(thetas[-1] + 0.00123 * X.T @ (y - 1 / (1 + np.exp(-X @ thetas[-1]))))

    def shows(step):
        settle(page)
        assert values_in(readout(page, "theta")) == pytest.approx(thetas[step], 1e-5, 1e-12)

    for key, step in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)]:
        slider(page, "Iterations").press(key)
        shows(step)
    type_value(page, "Iterations", "77")
    for button, step in [("Step forward", 78), ("Step back", 77)]:
        page.get_by_label(button).click()
        shows(step)
    type_value(page, "Iterations", "many")
    assert page.get_by_text("needs a whole number").is_visible()
    shows(77)


def test_play_runs_from_the_start_and_stops_at_the_last_step(visit):
    page = visit("logistic_regression?method=newton")
    page.get_by_label("Play", exact=True).click()
    page.get_by_text("At step 2,").first.wait_for()
    page.get_by_label("Play", exact=True).wait_for()
    settle(page)
    assert readout(page, "verdict") == "Converged in 7 steps."
    assert "iterations=7" in page.url


def test_zoom_survives_sliders_and_settings_until_it_is_reset(visit):
    page = visit("local_regression")
    box = page.locator('[data-chart="fit"] .nsewdrag').bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 200, steps=4)
    page.mouse.up()

    def span():
        return page.locator('[data-chart="fit"] .fs-plot').evaluate("plot => plot.layout.xaxis.range")

    zoomed = span()
    assert zoomed[1] - zoomed[0] < 5
    type_value(page, "Bandwidth", "2")
    page.get_by_role("spinbutton", name="Seed").press("ArrowUp")
    settle(page)
    assert "seed=1" in page.url
    assert span() == zoomed
    press(page, "Reset zoom")
    assert span()[1] - span()[0] > 10


def test_a_click_on_the_contours_starts_both_methods_there(visit):
    page = visit("ascent_vs_newton")
    (left, right), (low, high) = page.locator('[data-chart="paths"] .fs-plot').evaluate(
        "p => [p.layout.xaxis.range, p.layout.yaxis.range]"
    )
    click_chart(page, "paths", 0.8, 0.75)
    for method in ("ascent", "newton"):
        start = trace(page, "paths", method, "x")[0], trace(page, "paths", method, "y")[0]
        assert start == pytest.approx((left + 0.8 * (right - left), high - 0.75 * (high - low)), abs=0.05)


def test_points_can_be_drawn_removed_and_undone(visit):
    page = visit("logistic_regression?rows=20")
    before = readout(page, "theta")
    press(page, "Add y = 1")
    click_chart(page, "fit", 0.1, 0.9)
    assert "to 21 training rows" in page.locator(".st-key-stage .fs-notes").inner_text()
    assert readout(page, "theta") != before
    assert "omitted=drawing" in page.url and "table=" not in page.url
    press(page, "Remove")
    click_chart(page, "fit", 0.1, 0.9)
    assert readout(page, "theta") == before
    press(page, "Undo")
    assert "to 21 training rows" in page.locator(".st-key-stage .fs-notes").inner_text()


def test_charts_are_saved_as_png_and_svg(visit):
    page = visit("local_regression")
    assert saved(page, "Save as PNG: The fit").read_bytes().startswith(b"\x89PNG")
    assert "Least squares" in saved(page, "Save as SVG: The fit").read_text()


def test_back_leaves_the_page_however_many_settings_changed(visit):
    page = visit("")
    page.get_by_role("link", name="α too large").click()
    page.get_by_text("α is too large").first.wait_for()
    for steps in ("5", "6"):
        type_value(page, "Iterations", steps)
    page.go_back()
    page.get_by_role("heading", name="Fitscope").wait_for()


def test_long_work_stops_at_the_budget_and_goes_on_when_asked(visit):
    with serve(environment={"FITSCOPE_WORK_SECONDS": "0.05"}) as server:
        page = visit(f"{server.url}/logistic_regression?alpha=1e-6&iterations=100000&rows=5000")
        assert "work budget" in readout(page, "verdict")
        page.get_by_role("button", name="Go on").click()
        page.get_by_role("progressbar").wait_for()
        page.locator(".st-key-stop button").click()
        settle(page)
        assert "work budget" in readout(page, "verdict")
        press(page, "Go on")
        assert "At step 100,000" in readout(page, "verdict")


def test_a_presentation_that_the_budget_cut_short_says_so_and_can_go_on(visit):
    with serve(environment={"FITSCOPE_WORK_SECONDS": "0.05"}) as server:
        page = visit(f"{server.url}/logistic_regression?alpha=1e-6&iterations=20000&rows=5000&present=1")
        assert "work budget" in readout(page, "verdict")
        press(page, "Go on")
        assert "At step 20,000" in readout(page, "verdict")


def test_a_double_click_draws_one_point_and_on_a_zoomed_chart_none(visit):
    page = visit("local_regression")
    press(page, "Add")
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    box = page.locator('[data-chart="fit"] .nsewdrag').bounding_box()
    for zoomed in (False, True):
        page.mouse.move(box["x"] + 100, box["y"] + 50, steps=2)
        if zoomed:
            page.mouse.down()
            page.mouse.move(box["x"] + 300, box["y"] + 200, steps=4)
            page.mouse.up()
            page.get_by_text("Reset zoom").first.wait_for()
        page.wait_for_timeout(600)
        page.mouse.dblclick(box["x"] + 150, box["y"] + 60, delay=40)
        page.wait_for_timeout(600)
        settle(page)
        assert "to 201 training rows" in page.locator(".st-key-stage .fs-notes").inner_text()
    assert not page.get_by_text("Reset zoom").first.is_visible()


def test_the_alpha_box_follows_the_penalty_and_the_spoken_status_follows_the_data(visit):
    page = visit("logistic_regression?l2=1")
    box = page.get_by_label("Type a value for Learning rate")
    before = box.input_value()
    grab(page, "Penalty", 0.98)
    during = box.input_value()
    page.mouse.up()
    settle(page)
    assert before != during == box.input_value()

    page = visit("logistic_regression")
    for shape in ("Separable", "Moons"):
        choose(page, "Shape", shape)
        assert page.locator(".st-key-stage .fs-spoken").text_content() == readout(page, "verdict")
