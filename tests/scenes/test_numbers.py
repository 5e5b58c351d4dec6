"""The numbers in scenes, against values found without `core`."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn import metrics

import core
from scenes.logistic.threshold import threshold_scene
from scenes.regression import results
from scenes.regression.fit import LocalFit
from scenes.report import described, report
from scenes.state.events import Clicked, Typed

X, Y = core.CLASSES["overlapping"]()
ORACLE = sm.Logit(Y, sm.add_constant(X))
BEST = ORACLE.fit(disp=0, tol=1e-13)


def csv(**columns):
    return "data.csv", pd.DataFrame(columns).to_csv(index=False).encode()


def test_each_contour_is_a_level_of_the_likelihood_on_the_slice_through_the_maximum(visit):
    page = visit("ascent_vs_newton")
    slopes = np.column_stack([page.points("paths.contours.x"), page.points("paths.contours.y")])
    slopes = slopes[np.isfinite(slopes).all(axis=1)]
    # The slice holds θᵀx at the features' means where the maximum has it.
    intercepts = BEST.params[0] + (BEST.params[1:] - slopes) @ X.mean(axis=0)
    gaps = BEST.llf - np.array([ORACLE.loglike(theta) for theta in np.column_stack([intercepts, slopes])])
    levels = (BEST.llf + 200 * np.log(2)) * np.array([0.002, 0.008, 0.025, 0.06, 0.13, 0.27, 0.5, 1, 2, 4])
    misses = np.abs(np.log(gaps[:, None] / levels))
    assert misses.min(axis=1).max() < 0.03
    assert len(set(misses.argmin(axis=1))) >= 8
    assert [*page.points("paths.top.x"), *page.points("paths.top.y")] == pytest.approx(BEST.params[1:])


def test_the_gap_is_the_maximum_less_the_likelihood_of_each_textbook_step(visit):
    page = visit("ascent_vs_newton?hand=1&alpha=0.001&iterations=5")
    rules = {
        "ascent": lambda theta: theta + 0.001 * ORACLE.score(theta),
        "newton": lambda theta: theta - np.linalg.solve(ORACLE.hessian(theta), ORACLE.score(theta)),
    }
    for name, rule in rules.items():
        thetas = [np.zeros(3)]
        for _ in range(5):
            thetas.append(rule(thetas[-1]))
        assert page.points(f"race.{name}.y") == pytest.approx([BEST.llf - ORACLE.loglike(t) for t in thetas], rel=1e-6)


@pytest.mark.parametrize("threshold", [0, 0.3, 1])
def test_the_threshold_scene_equals_scikit_learn_on_the_validation_rows(visit, threshold):
    page = visit("logistic_regression?method=newton&validation=30").send(Typed("threshold", str(threshold)))
    scene = threshold_scene(page.settings, page.analysis.classifier)
    training, held, _ = core.split_rows(200, 0.3)
    p = sm.Logit(Y[training], sm.add_constant(X[training])).fit(disp=0).predict(sm.add_constant(X[held]))
    frame, called = scene.current(), p >= threshold
    cells = [[int(cell) for cell in line.split("\t")[1:]] for line in frame["confusion"][0].split("\n")[1:]]
    assert cells == metrics.confusion_matrix(Y[held], called).tolist()
    assert frame["accuracy"] == [f"{metrics.accuracy_score(Y[held], called):.1%}"]
    assert frame["recall"] == [f"{metrics.recall_score(Y[held], called):.1%}"]
    assert frame["precision"] == [f"{metrics.precision_score(Y[held], called):.1%}" if called.any() else "–"]
    assert f"area {metrics.roc_auc_score(Y[held], p):.4g}" in scene.figures["roc"]["layout"]["meta"]["title"]


def test_a_click_on_the_contours_starts_there_even_at_a_high_degree_on_years(visit):
    random = np.random.RandomState(0)
    year = random.randint(1990, 2021, 300)
    page = visit("ascent_vs_newton?degree=6").upload(csv(year=year, y=(random.uniform(size=300) < 0.4) * 1))
    page.set(x=("year",), y="y")
    layout = page.scene.figures["paths"]["layout"]
    place = [0.3 * layout[axis]["range"][0] + 0.7 * layout[axis]["range"][1] for axis in ("xaxis", "yaxis")]
    page.send(Clicked("paths", *place))
    for opened in (page, page.send(page.address)):
        assert [opened.points("paths.newton.x")[0], opened.points("paths.newton.y")[0]] == pytest.approx(
            place, rel=1e-12
        )


def test_a_likelihood_far_below_the_chart_runs_along_its_foot(visit):
    page = visit("logistic_regression?alpha=1000")
    low, high = page.scene.figures["likelihood"]["layout"]["yaxis"]["range"]
    assert ((page.points("likelihood.ascent.y") > low) & (page.points("likelihood.ascent.y") < high)).all()
    assert np.isfinite(page.points("likelihood.below.y")).sum() > 100


def test_the_alpha_box_follows_a_drag_of_the_penalty(visit):
    scene = visit("logistic_regression?l2=1").scene
    (penalty,) = (slider for slider in scene.sliders if slider.name == "l2")
    Z = np.column_stack([np.ones(200), (X - X.mean(axis=0)) / X.std(axis=0)])
    assert float(scene.along(penalty)["alpha_box"][-1]) == pytest.approx(
        1 / (np.linalg.norm(Z, 2) ** 2 / 4 + 1000), 0.05
    )


def test_the_maps_colours_span_the_target_however_narrow_it_is(visit):
    density = 0.99 + 0.01 * (X[:, 0] - X[:, 0].min()) / np.ptp(X[:, 0])
    page = visit("local_regression").upload(csv(a=X[:, 0], b=X[:, 1], y=density)).set(x=("a", "b"), y="y")
    (marker,) = (layer["marker"] for layer in page.scene.figures["fit"]["data"] if layer["uid"] == "rows")
    assert [marker["cmin"], marker["cmax"]] == pytest.approx(np.quantile(density, [0.02, 0.98]))


def test_a_prediction_far_from_any_row_says_so(visit):
    page = visit("local_regression?tau=0.3")
    assert "far from" not in page.text("prediction") + page.text("formula")
    assert "far from any row" in page.set(query=30.0).text("prediction")
    assert "far from any row" in page.text("formula")
    table = results.predictions(LocalFit.of(page.settings, page.data), 0.3, False, np.array([[5.0], [30.0]]))
    assert ["far from" in caution for caution in table["caution"]] == [False, True]


@pytest.mark.parametrize(
    ("text", "shown"), [("1985", "1985-01-01"), ("1985.5", "1985-07-02"), ("1985-3", "1985-03-01")]
)
def test_a_year_on_a_slider_of_dates_is_that_year(visit, text, shown):
    query = visit("local_regression?data=sample&sample=co2").send(Typed("query", text)).scene.sliders[1]
    assert query.show(query.value) == shown


def test_the_report_lists_only_what_bears_on_it_and_has_its_errors(visit, monkeypatch):
    random = np.random.RandomState(0).uniform(size=(500, 4))
    page = (
        visit("local_regression")
        .upload(csv(**dict(zip("abcy", random.T, strict=True))))
        .set(x=tuple("abc"), y="y", hand=True)
    )
    listed = dict(described(page.scene, "local_regression", page.data))
    assert (listed["Data"], listed["Features, x"]) == ("data.csv", "a, b, c")
    assert not listed.keys() & {"Shape", "Rows", "Sample", "Seed", "Tab"}
    scene, sent = page.scene, []
    monkeypatch.setattr("scenes.report.sweep_payload", lambda scene, slider, frames: sent.append(frames) or b"")
    with page.working(asked=True):
        report(scene, "local_regression", page.data)
    taus = scene.sliders[0].stops[scene.sliders[0].framed]
    model = core.LocalRegression(random[:, :3], random[:, 3], standardise=True)
    assert float(sent[0]["loo"][-1]) == pytest.approx(model.loo_error(taus[-1]), rel=1e-5)


def test_the_tangent_lesson_lights_only_digits_that_are_right_and_shows_no_clamp(visit):
    best = f"{np.log(14 / 6):.14f}"
    for start in np.linspace(-4, 6, 41):
        cells = visit(f"newtons_tangent?start={start}&iterations=8").text("digits").replace("\n", "\t").split("\t")
        assert all(best.startswith(cell.partition("\f")[0]) for cell in cells if "\f" in cell)
        assert not {"1e+15", "-1e+15"} & {cell.strip("\f") for cell in cells}
    last_row = visit("newtons_tangent?iterations=8").text("digits").split("\n")[-1].split("\t")
    assert [cell.partition("\f")[0] for cell in last_row[1:]] == [best, "0.8"]


def test_the_growth_lessons_marker_stays_on_its_curve_and_in_its_chart(visit):
    scene = visit("parametric_or_not").scene
    frames, chart = scene.along(scene.sliders[0]), scene.figures["errors"]
    for layer in (layer for layer in chart["data"] if layer["uid"] in ("line", "curve")):
        rows, errors = (np.log10(frames[f"errors.{layer['uid']}_now.{axis}"]) for axis in "xy")
        low, high = chart["layout"]["yaxis"]["range"]
        assert low < errors.min() < errors.max() < high
        on_the_curve = np.interp(rows, np.log10(layer["x"]), np.log10(layer["y"]))
        assert np.abs(errors - on_the_curve).max() < 0.015 * (high - low)
