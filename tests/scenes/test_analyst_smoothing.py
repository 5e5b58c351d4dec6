"""Spans, robust passes, groups, transforms and many columns, through the page."""

import io

import numpy as np
import pandas as pd
import pytest
from statsmodels.nonparametric.smoothers_lowess import lowess

import core
from scenes.regression import results, shading
from scenes.regression.columns import smoothed_columns
from scenes.regression.fit import LocalFit
from scenes.report import report
from scenes.scripts.local import local_script
from scenes.settings.links import lasting_link, query_string
from scenes.state.events import Clicked

RNG = np.random.default_rng(0)
X = RNG.lognormal(0, 1, 150)
WILD = np.arange(150) % 25 == 3
TABLE = pd.DataFrame({"kind": np.array(["a", "b", "c"])[np.arange(150) % 3], "x": X, "z": RNG.normal(size=150)})
TABLE["y"] = 5 + np.log(X) + (TABLE.kind == "b") + RNG.normal(0, 0.2, 150) + 9 * WILD
TABLE["n"] = 1 + np.arange(150) % 3
FILE, Y = ("a.parquet", TABLE.to_parquet()), TABLE.y.to_numpy()


@pytest.fixture
def page(visit):
    return visit("local_regression").upload(FILE).set(x=("x",), y="y", weight=None)


def fit_of(page):
    return LocalFit.of(page.settings, page.data)


def layers(page):
    return {layer["uid"]: layer for layer in page.scene.figures["fit"]["data"]}


def test_a_span_with_robust_passes_equals_lowess_and_shows_its_window_and_its_outliers(page):
    page.choose("Width of the window", "span").choose("Robust passes", 3).set(span=0.3, query=1.0)
    expected = lowess(Y, X, 0.3, 3, return_sorted=False)
    np.testing.assert_allclose(
        results.predictions(fit_of(page), 0.3, False, X[:, None])["prediction"], expected, atol=1e-8
    )
    assert page.values("prediction") == pytest.approx(lowess(Y, X, 0.3, 3, xvals=[1.0]), rel=1e-6)
    h = np.sort(np.abs(X - 1))[44]
    assert page.points("fit.bell.x")[[0, -1]] == pytest.approx([1 - h, 1 + h])
    assert set(X[WILD]) <= set(page.points("fit.discounted.x")) and len(page.points("fit.discounted.x")) < 20
    assert any("robust fit has no confidence band" in label for label in page.controls)


def test_the_span_opens_where_leave_one_out_is_best(page):
    page.set(window="span")
    assert page.settings["span"] == pytest.approx(core.Loess(X, Y).choose_span(), rel=1e-3)
    assert "about right" in page.text("verdict")


def test_each_group_gets_the_curve_of_its_own_rows(page):
    page.set(x=("kind", "x")).set(tau=0.8, query=2.0)
    assert [layers(page)[f"rows_{k}"]["name"] for k in range(3)] == ["kind = a", "kind = b", "kind = c"]
    for k, kind in enumerate("abc"):
        own = TABLE[TABLE.kind == kind]
        assert page.values(f"prediction_{k}") == pytest.approx(
            core.LocalRegression(own.x, own.y).predict(2, 0.8), rel=1e-6
        )


def test_a_link_from_before_groups_keeps_its_map(visit):
    two = ("b.parquet", TABLE[TABLE.kind != "c"].to_parquet())
    query = "data=file&x=x&x=kind&y=y&tau=0.5"
    assert visit(f"local_regression?v=1&{query}&end=1").upload(two).scene.name == "map"
    assert visit(f"local_regression?{query}").upload(two).scene.name == "curve"


def test_groups_that_cannot_have_curves_say_why(page):
    assert any("exactly one numeric feature" in label for label in page.set(x=("x", "z", "kind")).controls)
    lone = pd.concat([TABLE, TABLE[:1].assign(kind="d")])
    page.upload(("c.parquet", lone.to_parquet())).set(x=("x", "kind"), y="y", weight=None)
    assert "no curve for 1 group" in page.notes


def test_logarithms_are_fitted_and_the_page_stays_in_the_datas_units(page):
    page.choose("Take the logarithm of", ["x", "y"]).set(tau=0.5, query=2.0)
    expected = np.exp(core.LocalRegression(np.log(X), np.log(Y)).predict(np.log(2), 0.5))
    assert page.values("prediction") == pytest.approx(expected, rel=1e-6)
    axis = page.scene.figures["fit"]["layout"]["xaxis"]
    assert np.exp(axis["tickvals"]) == pytest.approx(list(map(float, axis["ticktext"])))
    assert page.send(Clicked("fit", np.log(3), 0)).settings["query"] == pytest.approx(3, rel=0.02)
    assert page.set(query=-1.0).settings["query"] > 0
    page.draw("add", (np.log(7), np.log(4)))
    assert page.data.parts().rows["training"].table.frame.iloc[-1].tolist() == pytest.approx([7, 4])


@pytest.mark.parametrize(("key", "noun"), [("log", "logarithm"), ("sqrt", "square root")])
def test_rows_that_cannot_be_transformed_are_counted(page, key, noun):
    page.set(x=("z",), **{key: ("z",)})
    assert f"{(TABLE.z < 0).sum()} with a value in “z” that has no {noun}" in page.notes


def test_a_drawn_row_with_no_logarithm_is_left_out_and_comes_back(page):
    page.draw("add", (2, -1), (3, 4))
    assert len(page.set(log=("y",)).data.train.y) == 151 and page.scene.figures
    assert len(page.set(log=()).data.train.y) == 152


OPTIONS = [
    {"window": "span", "span": 0.3, "robust": 3},
    {"window": "span", "span": 0.02, "robust": 1, "degree": 2},
    {"robust": 2, "tau": 0.7, "weight": "n"},
    {"window": "span", "span": 0.5, "x": ("kind", "x"), "log": ("x",), "sqrt": ("y",), "band": True},
    {"window": "span", "span": 0.4, "x": ("x", "z"), "robust": 1, "log": ("y",), "weight": "n"},
]


@pytest.mark.parametrize("options", OPTIONS)
def test_the_script_prints_what_the_page_predicts(page, printed, options):
    page.set(**options).set(**{key: options[key] for key in options.keys() & {"tau", "span"}})
    names = [text.name for text in page.scene.texts if text.name.startswith("prediction")]
    script = local_script(page.settings, fit_of(page))
    assert list(printed(script, page.data).values()) == pytest.approx(
        [page.values(name)[0] for name in names], rel=1e-6
    )
    assert ("R: loess(" in script) == ("span" in options)


@pytest.mark.parametrize("options", OPTIONS)
def test_links_frames_and_the_report_carry_every_option(page, visit, options):
    scene = page.set(**options).scene
    again = visit(f"local_regression?{query_string(lasting_link(page.settings))}").upload(FILE)
    assert again.settings.values == page.settings.values and again.text("loo") == page.text("loo")
    for slider in scene.sliders:
        some = slider.stops[[5, 60]]
        along = scene.frames(**{name: np.array([value]) for name, value in scene.values.items()} | {slider.name: some})
        name = next(text.name for text in scene.texts if text.name.startswith("prediction"))
        assert along[name][1] == again.set(**scene.values | {slider.name: some[1]}).text(name)
    with page.working():
        assert ("robust pass" in report(scene, "local_regression", page.data)) == ("robust" in options)


def test_spectra_along_lines_open_as_many_columns_with_one_tau(visit):
    waves = np.arange(1150.0, 1210.0)
    spectra = np.sin(waves / 9) + np.random.default_rng(1).normal(0, 0.2, (30, 60))
    spectra[4, 7] = np.nan
    text = io.BytesIO()
    np.savetxt(text, [waves, *spectra], delimiter=",")
    page = visit("local_regression").upload(("spectra.csv", text.getvalue()))
    assert "each of the 30 lines" in page.messages
    opening = page.settings["tau"]
    assert page.set(column=9).settings["tau"] == opening
    assert page.set(tau=5.0).set(column=5).settings["tau"] == 5 and "curve 5 of 30" in page.text("verdict")

    smoothed = pd.DataFrame(smoothed_columns(fit_of(page.set(column=6)), 5.0)).to_numpy()
    for spectrum, column in zip(spectra, smoothed.T[1:], strict=True):
        known = ~np.isnan(spectrum)
        np.testing.assert_allclose(column, core.LocalRegression(waves[known], spectrum[known]).predict(waves, 5.0))
    scene = page.scene
    frames, at = scene.along(scene.sliders[1]), layers(page)["curve"]["x"]
    np.testing.assert_allclose(frames["fit.curve.y"][20], core.LocalRegression(waves, spectra[20]).predict(at, 5.0))
    assert page.set(sqrt=("column 2",)).settings["tau"] == 5
    assert page.send(page.address).settings["column"] == 6


def test_a_map_of_many_rows_has_a_frame_at_each_stop_and_blends_stay_near_the_fit(visit):
    random = np.random.RandomState(0)
    X = random.uniform(0, 3, (6_000, 2))
    rows = np.column_stack([X, np.sin(2 * X[:, 0]) + X[:, 1] + random.normal(0, 0.3, len(X))])
    visitor = visit("local_regression").upload(
        ("plane.csv", b"a,b,y\n" + "".join(f"{a},{b},{y}\n" for a, b, y in rows).encode())
    )
    bandwidth = visitor.set(x=("a", "b")).scene.sliders[0]
    assert len(bandwidth.framed) == len(bandwidth.stops)
    with visitor.working():
        fit = LocalFit.of(visitor.settings, visitor.data)
        blended, some = shading._heights(fit, bandwidth.stops), np.flatnonzero(bandwidth.stops > 0.2)[::9]
        exact = fit.one_model.curves(shading._grid(fit), bandwidth.stops[some])
    assert 0 < np.abs(blended[some] - exact).mean(axis=1).max() < 0.02 * rows[:, 2].std()


def test_clearing_x_asks_for_a_column_and_keeps_the_controls(page):
    page.choose("Features, x", [])
    assert "choose at least one column" in page.messages
    assert page.choose("Features, x", ["z"]).data.roles.features == ("z",)


def test_clearing_x_while_every_column_is_smoothed_says_why(visit):
    page = visit("local_regression").upload(("three.csv", b"t,a,b\n1,2,3\n2,5,1\n3,4,4\n4,9,2\n"))
    page.set(x=("t",), y="a", many=True).set(x=())
    assert "No feature is chosen" in str(page.loading.trouble)
