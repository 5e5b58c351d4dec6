"""Each step's claim, at that step's settings and after doing what it asks."""

import re

import numpy as np
import pytest
from scipy import stats

from benchmarks.driving import values_in
from core.lessons import bias
from core.lessons.far_point import LABELS, NEAR_X
from core.lessons.noise import noisy_line
from scenes.live.payload import view_payload
from scenes.pages import PAGES

LESSONS = [name for name, page in PAGES.items() if page.lesson]


@pytest.fixture
def at(visit):
    def at(lesson, step, *says):
        """Choose a step, whose words must hold each of `says`."""
        page = visit(lesson)
        shown = page.follow(page.scene.guide.places[step - 1]).scene.guide.step
        assert [text for text in says if text not in f"{shown.words} {shown.task} {shown.answer}"] == []
        return page

    return at


def cells(page, name):
    return [line.split("\t") for line in page.text(name).split("\n")[1:]]


def along(page, name, entry):
    (slider,) = (slider for slider in page.scene.sliders if slider.name == name)
    return slider.stops, page.scene.along(slider)[entry]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_a_few_short_steps_that_set_its_scene_and_ends_with_links(visit, lesson):
    guide = visit(lesson).scene.guide
    assert 3 <= len(guide.places) <= 5
    assert visit(lesson).follow(guide.places[0]).state.settings == visit(lesson).state.settings
    for step, place in zip(PAGES[lesson].steps, guide.places, strict=True):
        assert 2 <= len(re.findall(r"[.?]\$?(?: |$)", step.words)) <= 3, step.title
        scene = visit(lesson).follow(place).scene
        assert (scene.guide.step, scene.settings.only(step.settings)) == (step, step.settings)
        with visit(lesson).working():
            assert step.title.encode() in view_payload(scene, scene.current())
    assert [PAGES[link.page].lesson for link in guide.onward] == [True] * (lesson != LESSONS[-1]) + [False]


def test_the_likeliest_slope_is_the_one_with_the_least_error(at):
    x, y = noisy_line()
    for step, says in ((1, "0.75"), (2, "dotted line")):
        page = at("why_least_squares", step, says)
        slopes, errors = along(page, "slope", "error.now.y")
        oracle = [stats.norm.logpdf(y - page.settings["intercept"] - slope * x).sum() for slope in slopes]
        assert along(page, "slope", "likelihood.now.y")[1] == pytest.approx(oracle)
        assert slopes[errors.argmin()] == slopes[np.argmax(oracle)] == 0.75


def test_sigma_changes_the_likelihood_but_not_its_top(at):
    page = at("why_least_squares", 3, "same slope")
    curves = along(page, "sigma", "likelihood.curve.y")[1]
    assert len(set(curves.argmax(axis=1))) == 1 < np.ptp(curves.max(axis=1))
    assert "This is the best line" in page.text("verdict")


def test_laplace_noise_gives_another_line(at):
    page = at("why_least_squares", 4, "from 0.75 to 0.68", "Find the least absolute error")
    (solve,) = page.scene.actions
    assert (solve.label, round(page.settings["slope"], 2)) == ("Find the least absolute error", 0.75)
    assert round(solve.changes["slope"], 2) == 0.68


@pytest.mark.parametrize(("step", "model", "first", "last"), [(1, 0, 0.49, 0.48), (2, 1, 0.14, 0.09)])
def test_more_rows_help_only_the_local_fit(at, step, model, first, last):
    page = at("parametric_or_not", step, str(first), str(last))
    assert round(float(cells(page, "costs")[model][-1]), 2) == first
    assert round(float(cells(page.set(rows=1_000), "costs")[model][-1]), 2) == last


def test_the_local_fit_keeps_every_row_and_cannot_do_without_them(at):
    page = at("parametric_or_not", 3, "from 200 numbers to 2,000")
    assert [row[1] for row in cells(page, "costs")] == ["2", "200"]
    assert [row[1] for row in cells(page.set(rows=1_000), "costs")] == ["2", "2,000"]
    page = at("parametric_or_not", 4, "Only the line").set(discard=True)
    assert np.isfinite(page.points("fit.line.y")).all() and np.isnan(page.points("fit.curve.y")).all()


def test_a_far_point_moves_the_lines_threshold_and_not_the_sigmoids(at):
    page = at("why_not_a_line", 1, "2 at 15, and 5 at 40")
    assert [np.isfinite(page.set(far=far).points("fit.wrong.x")).sum() for far in (15.0, 40.0)] == [2, 5]
    page = at("why_not_a_line", 2, "6.13", "from 6.2 to 9.3")
    for far, threshold in ((page.settings["far"], 6.2), (40.0, 9.3)):
        assert round(page.set(far=far).points("fit.sigmoid_cut.x")[0], 2) == 6.13
        assert round(page.points("fit.line_cut.x")[0], 1) == threshold


def test_the_rows_by_the_threshold_make_up_the_likelihood(at):
    terms = at("why_not_a_line", 3, "over 80%").points("terms.bars.y")[1::3]
    assert terms[np.argsort(np.abs(NEAR_X - 6.13))[:2]].sum() / terms.sum() > 0.8
    assert -1e-9 < terms[-1] < 0


def test_the_far_row_has_an_error_only_under_the_line(at):
    page = at("why_not_a_line", 4, "at 1.39")
    assert round(np.polyval(np.polyfit(np.r_[NEAR_X, page.settings["far"]], LABELS, 1), 40), 2) == 1.39
    assert page.points("link.rows.y")[-1] == pytest.approx(1, abs=1e-12)


def right_places(page, column):
    return [len(row[column].partition("\f")[0].partition(".")[2]) for row in cells(page, "digits")]


def test_newtons_steps_reach_the_zero_with_doubling_digits(at):
    assert at("newtons_tangent", 1, "0.847", "0.7").set(iterations=8).points("slope.newton_now.x") == pytest.approx(
        np.log(0.7 / 0.3)
    )
    page = at("newtons_tangent", 2, "from 1.43 to 0.74")
    assert [round(page.points(f"slope.{name}.x")[0], 2) for name in ("newton_now", "next")] == [1.43, 0.74]
    page = at("newtons_tangent", 3, "has 2 correct", "6 and then 12", "only 1")
    assert right_places(page, 1)[3:5] == [2, 0]
    assert right_places(page.set(iterations=8), 1)[3:6] == [2, 6, 12]
    assert right_places(page, 2)[8] == 1


def test_halving_rescues_a_far_start_and_a_parabola_takes_one_step(at):
    page = at("newtons_tangent", 4, "14 correct places in six steps")
    assert (np.diff(np.abs(page.set(iterations=3).points("value.newton.x"))) > 0).all()
    assert right_places(page.set(halving=True, iterations=8), 1).index(14) == 6
    page = at("newtons_tangent", 5, "One, from every start").set(iterations=1)
    assert along(page, "start", "slope.newton_now.x")[1] == pytest.approx(0.7)


def steps_taken(page):
    return [values_in(row[1])[0] for row in cells(page, "scores")]


def test_newton_takes_few_steps_that_each_cost_about_n_of_ascents(at):
    _, _, n, ascent, newton = at("cost_of_newton", 1, "About 100").text("formula").replace(",", "").split("\t")
    assert int(n) == 100 == pytest.approx(int(newton) / int(ascent), rel=0.05)
    assert steps_taken(at("cost_of_newton", 2, "13 steps", "method 4")) == [13, 4, 10]
    page = at("cost_of_newton", 3, "from 30 steps to about 390")
    assert steps_taken(page)[:2] == [30, 4]
    assert steps_taken(page.set(correlation=0.8))[:2] == [pytest.approx(390, abs=5), 4]
    m = int(at("cost_of_newton", 4, "about 140 times").text("formula").split("\t")[1].replace(",", ""))
    assert (m * 2_000**2 + 2_000**3) / (m * 200**2 + 200**3) == pytest.approx(140, abs=5)
    ascent, _, bfgs = steps_taken(at("cost_of_newton", 5, "under a fifth"))
    assert bfgs < ascent / 5


def test_variance_falls_and_bias_grows_with_tau_and_leave_one_out_finds_their_best_sum(at):
    def parts(page):
        return values_in(",".join(page.text("formula").split("\t")[1:]))

    page = at("bias_and_variance", 1, "from 0.11 to 0.01")
    assert [round(parts(page.set(tau=tau))[1], 2) for tau in (page.settings["tau"], 1.0)] == [0.11, 0.01]
    page = at("bias_and_variance", 2, "At the bends")
    gap, bend = page.points("fit.mean.y") - bias.truth(bias.PLACES), -np.sin(1.3 * bias.PLACES)
    assert (
        "Most of the error is bias" in page.text("verdict")
        and bend[np.abs(gap).argmax()] * np.sign(gap[np.abs(gap).argmax()]) > 0.95
    )
    taus, formulas = along(at("bias_and_variance", 3, "near 0.37"), "tau", "formula")
    best = taus[np.argmin([values_in(formula.split("\t")[3])[0] for formula in formulas])]
    assert [best, bias.chosen_tau()] == pytest.approx([0.37, 0.37], abs=0.01)
    page = at("bias_and_variance", 4, "Only 11", "674")
    assert "rows, 674 have" in page.text("verdict") and "rows, 11 have" in page.set(features=10).text("verdict")


@pytest.mark.parametrize("tau", [0.15, 0.7])
def test_the_exact_bias_and_variance_agree_with_a_simulation(tau):
    x, random = bias.samples()[0], np.random.RandomState(0)
    ys = bias.truth(x) + bias.NOISE * random.standard_normal((20_000, len(x)))
    A, fits = np.c_[np.ones(len(x)), x], []
    for q in bias.PLACES:
        root = np.exp(-((x - q) ** 2) / (4 * tau**2))
        fits.append([1, q] @ np.linalg.lstsq(A * root[:, None], (ys * root).T)[0])
    exact = bias.refits(tau)
    assert exact.variance == pytest.approx(np.var(fits, axis=1).mean(), rel=0.01)
    assert exact.bias_squared == pytest.approx(
        np.mean((np.mean(fits, axis=1) - bias.truth(bias.PLACES)) ** 2), rel=0.01, abs=2e-5
    )
