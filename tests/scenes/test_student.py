"""The course's conventions, the other methods and Check my numbers, as the pages show them."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit

import core
from benchmarks.driving import values_in
from scenes import controls
from scenes.checking import check_controls, check_scene
from scenes.pages import PAGES
from scenes.settings.declared import CLASSIFICATION
from scenes.state.messages import events_in

X, Y = core.CLASSES["overlapping"]()
A, ORACLE = sm.add_constant(X), sm.Logit(Y, sm.add_constant(X))


def step_shown(page):
    """The size, the direction, the θ that it leads to, and any Hessian."""
    _, _, _, size, direction, after, _, hessian = page.text("formula").split("\n")[1].split("\t")
    parts = (size or "1", direction, after, hessian or "0")
    return [np.array(values_in(part.replace(";", ",").replace(" ", ","))) for part in parts]


def test_the_mean_form_changes_alpha_the_formula_and_the_read_outs_but_not_the_run(visit):
    page = visit("logistic_regression?hand=1&alpha=0.001&iterations=7")
    theta = page.theta
    (form,) = (
        each for each in controls.method_controls(page.state.page, page.settings, page.data) if each.key == "form"
    )
    page.send(form.set_to("mean"))
    assert (page.settings["alpha"], page.theta.tolist()) == (0.2, theta.tolist())
    assert page.values("likelihood") == pytest.approx(-ORACLE.loglike(theta) / 200, rel=1e-5)
    size, direction, after, _ = step_shown(page)
    assert (size, direction) == (0.2, pytest.approx(-ORACLE.score(theta) / 200, rel=1e-4))
    assert after == pytest.approx(theta - 0.2 * direction, rel=1e-5)
    assert "J is" in page.text("verdict")


@pytest.mark.parametrize(("form", "by"), [("summed", 1), ("mean", -1 / 200)])
def test_newtons_step_shows_the_hessian(visit, form, by):
    page = visit(f"logistic_regression?hand=1&method=newton&iterations=1&form={form}")
    _, gradient, _, hessian = step_shown(page)
    assert hessian == pytest.approx(by * ORACLE.hessian(page.theta).ravel(), rel=1e-5)
    assert gradient == pytest.approx(by * ORACLE.score(page.theta), rel=1e-4)


@pytest.mark.parametrize("method", ["momentum", "stochastic", "minibatch", "bfgs"])
def test_the_next_step_that_a_formula_shows_is_the_one_that_is_taken_also_in_a_drag(visit, method):
    page = visit(f"logistic_regression?hand=1&method={method}&decay=0.2&batch_decay=0.2&iterations=5")
    slider = page.scene.sliders[0]
    if not slider.disabled:
        frame = page.scene.along(slider)["formula"][100]
        assert page.set(**{slider.name: float(slider.stops[slider.framed][100])}).text("formula") == frame
    after = step_shown(page)[2]
    assert page.set(iterations=6).theta == pytest.approx(after, rel=1e-6)


def test_a_problem_sets_own_loop_and_the_page_stop_together_and_separated_theta_grows(visit):
    theta, steps = np.zeros(3), 0
    while steps == 0 or np.linalg.norm(change) >= 1e-9:  # noqa: F821
        change = 0.5 * A.T @ (Y - expit(A @ theta)) / 200
        theta, steps = theta + change, steps + 1
    page = visit("logistic_regression?hand=1&form=mean&alpha=0.5&stop=l2&tolerance=1e-9&iterations=100000")
    assert page.text("verdict") == f"Converged in {steps:,} steps."
    assert "the stop rule ended the run" in page.set(tolerance=1e-2).text("verdict")
    sizes = visit("logistic_regression?shape=separable&beside=size&iterations=20000").points("size.ascent.y")
    assert (np.diff(sizes) > 0).all()


def test_one_click_adds_a_racer_with_its_slider_up_to_four(visit):
    page = visit("ascent_vs_newton")
    for label in ("Momentum", "Stochastic"):
        (message,) = (choice.message for choice in page.scene.choices if choice.label == label)
        for event in events_in(message, CLASSIFICATION, PAGES):
            page.send(event)
    assert [slider.name for slider in page.scene.sliders] == ["alpha", "iterations", "row_alpha", "momentum"]
    assert [choice.label for choice in page.scene.choices if not choice.message] == ["Mini-batch", "BFGS"]
    assert "never settles" in page.text("verdict")
    assert "hovering" not in page.set(**page.scene.actions[0].changes).text("scoreboard")
    assert page.send(page.address).settings["racers"] == ("ascent", "momentum", "stochastic", "newton")


def test_clicks_on_racers_add_up_when_the_scene_has_not_answered_yet(visit):
    page = visit("ascent_vs_newton")
    messages = {choice.label: choice.message for choice in page.scene.choices}
    for label in ("Stochastic", "Stochastic", "Momentum", "BFGS", "Mini-batch"):
        for event in events_in(messages[label], CLASSIFICATION, PAGES):
            page.send(event)
    assert set(page.settings["racers"]) == {"ascent", "newton", "momentum", "bfgs"}


def test_the_true_boundary_is_where_a_great_many_rows_put_it(visit):
    for shape in ("overlapping", "imbalanced", "stretched"):
        layer = visit(f"logistic_regression?shape={shape}&truth=1").scene.figures["fit"]["data"][-1]
        rows, y = core.CLASSES[shape](400_000)
        theta = core.fit_logistic(rows, y).theta
        assert core.CLASSES[shape].truth(rows[:50], 0.3) == pytest.approx(theta[0] + rows[:50] @ theta[1:], abs=0.15)
        assert core.CLASSES[shape].truth(np.c_[layer["x"], layer["y"]], 0.3) == pytest.approx(0, abs=1e-9)


def checked(page, **boxes):
    for name, text in boxes.items():
        page.send(next(each for each in check_controls(page.state) if each.key == f"check_{name}").typed(text))
    with page.working():
        return check_scene(page.state, page.settings, page.data)


def test_check_my_numbers_names_the_cause_shows_the_lines_and_keeps_the_text_out_of_links(visit):
    page, theta = visit("ascent_vs_newton"), np.zeros(3)
    for _ in range(40):
        theta = theta + 0.1 * A.T @ (Y - expit(A @ theta)) / 200
    scene = checked(page, numbers=repr(theta), alpha="0,1", step="40")
    assert "its α is ours times 200" in scene.current()["cause"][0]
    assert "(y - h) / m\t" in scene.current()["code"][0]
    assert [layer["y"][-1] for layer in scene.figures["theta1"]["data"][1:]] == pytest.approx([theta[1]] * 2)
    assert scene.key.private and page.address.params == {}
    with pytest.raises(core.DataError, match="Your α needs a number above zero"):
        checked(page, alpha="-1")

    rows, y = core.CURVES["sine"]()
    means = [np.average(y, weights=np.exp(-((rows[:, 0] - q) ** 2) / 0.5)) for q in (1, 2, 3)]
    scene = checked(visit("local_regression?tau=0.5"), numbers=f"[1] {' '.join(f'{m:.6f}' for m in means)}", at="1 2 3")
    assert "a weighted mean of y" in scene.current()["cause"][0]


def test_a_second_file_can_have_the_first_ones_alpha_and_iterations_back(visit):
    first, second = (
        (name, ("a,y\n" + "".join(f"{k * k % 17 / by},{k % 2}\n" for k in range(30))).encode())
        for name, by in (("a.csv", 3), ("b.csv", 7))
    )
    page = visit("logistic_regression").upload(first).set(alpha=0.123, iterations=77).upload(second)
    assert page.settings["alpha"] != 0.123
    assert page.accept("Use the same as before").settings.only(["alpha", "iterations"]) == {
        "alpha": 0.123,
        "iterations": 77,
    }


def test_the_check_follows_the_pages_method_and_step_until_told_otherwise(visit):
    theta = np.zeros(3)
    for _ in range(2):
        h = expit(A @ theta)
        theta = theta + np.linalg.solve(A.T * (h * (1 - h)) @ A, A.T @ (Y - h))
    scene = checked(visit("logistic_regression?method=newton&iterations=2"), numbers=repr(theta))
    assert scene.current()["cause_tone"] == ["good"]
    with pytest.raises(core.DataError, match="say after how many steps"):
        checked(visit("logistic_regression?method=newton&iterations=2"), numbers="1.2345 2.3456 3.4567")


def test_more_rows_say_that_they_changed_alpha_and_offer_it_back(visit):
    page = visit("logistic_regression?alpha=0.005").set(rows=400)
    assert page.settings["alpha"] != 0.005
    assert page.accept("Keep α = 0.005").settings.only(["alpha", "rows"]) == {"alpha": 0.005, "rows": 400}
