"""The dials, drops on the page, formulas, marks on the charts and the lessons' steps."""

import numpy as np
import pytest

import core
from benchmarks.driving import fill, grab, press, readout, settle, slider, type_value, values_in
from tests.browser.student import mean_form_theta

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  for (const type of ["dragover", "drop"]) {
    document.querySelector("h1").dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
  }
}"""
CURVE = "hours,score\n" + "".join(f"{k * 1.5},{k * k % 11}.5\n" for k in range(30))
CLASSES = "hours,passed\n" + "".join(f"{k * 1.5},{int(k * k % 11 < k / 3)}\n" for k in range(30))


def plotted(page, script):
    return page.locator('[data-chart="fit"] .fs-plot').evaluate(f"plot => {script}")


def test_noise_moves_the_rows_in_the_hand_on_axes_that_hold_still(visit):
    page = visit("local_regression")
    heights, before = "Array.from(plot.data[0].y)", plotted(page, "plot.layout.yaxis.range")
    left, width, y = grab(page, "Noise", 0.3)
    page.locator('[data-slider="noise"][data-frames="ready"]').wait_for()
    page.mouse.move(left + 0.9 * width, y, steps=3)
    noise = float(slider(page, "Noise").get_attribute("aria-valuetext"))
    assert noise > 0.7 and "noise" not in page.url
    assert plotted(page, heights) == pytest.approx(core.CURVES["sine"](200, noise)[1], abs=1e-5)
    assert plotted(page, "plot.layout.yaxis.range") == before
    during = readout(page, "theta")
    page.mouse.up()
    settle(page)
    assert f"noise={noise:g}" in page.url
    assert readout(page, "theta") == during
    assert page.locator(".fs-left-behind").count() == 0
    type_value(page, "Rows", "5,000")
    assert "rows=5000" in page.url


def test_a_dial_that_comes_back_to_its_value_leaves_the_view_as_it_was(visit):
    page = visit("logistic_regression?shape=ring")
    press(page, "Model")
    before = readout(page, "theta")
    left, width, y = grab(page, "Polynomial degree", 0.01)
    page.locator('[data-slider="degree"][data-frames="ready"]').wait_for()
    page.mouse.move(left + 0.25 * width, y, steps=3)
    assert readout(page, "theta") != before
    page.mouse.move(left, y, steps=3)
    page.mouse.up()
    settle(page)
    assert readout(page, "theta") == before
    assert page.locator(".fs-left-behind").count() == 0


@pytest.mark.parametrize(
    ("start", "text", "reached"),
    [
        ("", CURVE, "local_regression"),
        ("newtons_tangent", CLASSES, "logistic_regression"),
        ("ascent_vs_newton", CLASSES, "ascent_vs_newton"),
    ],
    ids=["home", "a lesson", "a fitting page"],
)
def test_a_file_dropped_anywhere_opens(visit, start, text, reached):
    page = visit(start)
    page.evaluate(DROP, ["mine.csv", text])
    page.get_by_text("with all 30 rows").wait_for()
    settle(page)
    assert f"/{reached}?data=file" in page.url


def test_the_formula_follows_a_drag_with_the_textbooks_step_in_the_methods_colour(visit):
    page = visit("logistic_regression?hand=1&alpha=0.001&iterations=0")
    grab(page, "Iterations", 0.05)
    step = int(slider(page, "Iterations").get_attribute("aria-valuetext"))
    X, y = core.CLASSES["overlapping"]()
    X, thetas = np.c_[np.ones(200), X], [np.zeros(3)]
    for _ in range(step + 1):
        thetas.append(thetas[-1] + 0.001 * X.T @ (y - 1 / (1 + np.exp(-X @ thetas[-1]))))
    vectors = page.locator(".fs-formula math mtable")
    before, _, after = (values_in(",".join(each.locator("mn").all_text_contents())) for each in vectors.all())
    assert step > 0
    assert [*before, *after] == pytest.approx([*thetas[-2], *thetas[-1]], rel=1e-6)
    line = page.locator('[data-chart="likelihood"] .traceascent .js-line').evaluate("line => line.style.stroke")
    assert vectors.first.evaluate("vector => getComputedStyle(vector).color") == line
    page.mouse.up()


def test_a_line_that_leaves_its_chart_gets_an_arrowhead_at_the_edge(visit):
    arrows = '[data-chart="paths"] .traceascent .fs-arrows'
    assert visit("ascent_vs_newton").locator(arrows).count() == 0
    page = visit("ascent_vs_newton?alpha=0.3")
    arrow, area = (page.locator(each).bounding_box() for each in (arrows, '[data-chart="paths"] .nsewdrag'))
    assert arrow["y"] == pytest.approx(area["y"], abs=2)


def test_hovering_a_row_that_has_moved_names_it(visit):
    page = visit("logistic_regression?data=sample&x=bill_length_mm&x=bill_depth_mm&x=body_mass_g&iterations=0")
    type_value(page, "Iterations", "5")
    x, y, row = plotted(
        page,
        """{ const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
        const rows = plot.data.find((each) => each.uid === "positive"), k = rows.x.indexOf(Math.max(...rows.x));
        return [box.x + xaxis._offset + xaxis.c2p(rows.x[k]), box.y + yaxis._offset + yaxis.c2p(rows.y[k]),
          rows.customdata[k]] }""",
    )
    page.mouse.move(x, y, steps=3)
    assert page.locator(".hovertext").text_content().startswith(f"Row {row:.0f}(")


def test_the_scoreboard_is_on_the_first_screen(visit):
    box = visit("ascent_vs_newton").locator('[data-text="scoreboard"]').bounding_box()
    assert box["y"] + box["height"] < 768


def test_a_lesson_is_walked_to_its_end_and_on_to_the_next_and_back(visit):
    page = visit("why_not_a_line")
    for _ in range(3):
        page.get_by_role("button", name="Next:").click()
        settle(page)
    assert "step=4&far=40" in page.url
    assert page.locator(".fs-guide math mfrac").count() == 2
    page.get_by_role("link", name="Next lesson").click()
    page.get_by_role("heading", name="At the top, the slope is zero").wait_for()
    settle(page)
    page.go_back()
    page.get_by_role("heading", name="The gradient of ℓ").wait_for()


def test_a_racer_is_added_with_one_click_and_a_students_numbers_are_checked(visit):
    page = visit("ascent_vs_newton?tab=check")
    page.get_by_role("button", name="Momentum", exact=True).click()
    settle(page)
    assert slider(page, "Momentum").is_visible() and "racers=momentum" in page.url
    page.get_by_label("Your θ").fill("theta =\n\n" + "\n".join(f"  {value:.5f}" for value in mean_form_theta()))
    press(page, "Check")
    assert "after how many steps" in page.get_by_test_id("stAlert").inner_text()
    fill(page, "Your α", "0.1")
    fill(page, "After how many steps", "40")
    assert "its α is ours times 200" in readout(page, "cause")
