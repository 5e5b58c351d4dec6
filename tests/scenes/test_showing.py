"""What a page opens on, and how its numbers, formulas, axes and controls are shown."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from benchmarks.driving import values_in
from scenes import controls
from scenes.dials import dials_scene
from scenes.live.sweeps import coarse
from scenes.live.typeset import typeset
from scenes.logistic import results
from scenes.logistic.page import one_method
from scenes.logistic.threshold import threshold_scene
from scenes.regression import results as regression
from scenes.regression.fit import LocalFit
from scenes.settings.declared import SCOPES
from scenes.state.events import Redrawn
from scenes.text import number, p_value


def csv(**columns):
    return "data.csv", pd.DataFrame(columns).to_csv(index=False).encode()


@settings(derandomize=True, max_examples=300)
@given(st.floats(allow_nan=False, allow_infinity=False, allow_subnormal=False, min_value=-1e300, max_value=1e300))
def test_a_number_keeps_four_digits_and_has_no_hyphen(value):
    assert values_in(number(value))[0] == pytest.approx(value, rel=5.1e-4, abs=0)
    assert not set(number(value)) & set("-e+")


def test_numbers_and_p_values_as_a_book_has_them():
    assert [number(value) for value in (-12.2496, 1.8e-6, 123456.7, 138923280, -0.0)] == [
        "−12.25",
        "1.8×10⁻⁶",
        "123457",
        "1.389×10⁸",
        "0",
    ]
    assert [p_value(p) for p in (3e-9, 0.0012, 0.0494, 0.342, 0.999)] == ["< 0.001", "0.001", "0.049", "0.34", "> 0.99"]


def test_typesetting_nests_scripts_and_fractions_and_keeps_words_as_text():
    words = ElementTree.fromstring("<p>" + typeset(r"a < b #1: $\sum_i \frac{x_i^2}{\ascent{#0}}$") + "</p>")
    assert (words.text, words[0].attrib) == ("a < b ", {"data-value": "1"})
    assert [part.tag for part in words.find("math/mrow")] == ["munder", "mfrac"]
    assert [part.text for part in words.find(".//msubsup")] == ["x", "i", "2"]
    assert words.find(".//mrow[@style]//mn").attrib == {"data-value": "0"}
    with pytest.raises(ValueError, match="href"):
        typeset(r"$\href{a}$")


@pytest.mark.parametrize("seed", range(12))
def test_real_data_open_at_the_maximum_however_narrow_its_ridge(visit, seed):
    random = np.random.RandomState(seed)
    a = random.standard_normal(150)
    b = a + 10.0 ** -(seed / 4) * random.standard_normal(150)
    y = random.uniform(size=150) < core.sigmoid(2 * a - 1)
    page = visit("logistic_regression?iterations=3").upload(csv(a=a, b=b, y=y * 1)).set(x=("a", "b"), y="y")
    assert page.text("verdict").startswith("Converged")
    assert page.theta == pytest.approx(sm.Logit(y, sm.add_constant(np.c_[a, b])).fit(disp=0).params, rel=1e-4)
    assert page.settings["method"] == ("ascent" if seed < 6 else "newton") or 5 < seed < 9


def test_penguins_have_one_theta_and_no_next_step(visit):
    page = visit("logistic_regression?data=sample")
    contest = one_method(page.settings, page.data)
    table = results.coefficients_to_read(page.settings, contest.model, list(contest.moments.values()))
    assert page.theta == pytest.approx(table["θ"], rel=1e-5)
    assert table["Odds ratio"] == ["–", f"{np.exp(table['θ'][1]):.4g}", f"{np.exp(table['θ'][2]):.5g}"]
    assert ";" not in page.text("formula")
    assert page.set(iterations=5).text("formula").count(";") == 6


def steps_on(page, chart):
    axis = page.scene.figures[chart]["layout"]["xaxis"]
    return axis["type"], 10 ** axis["range"][1] if axis["type"] == "log" else axis["range"][1]


def test_the_slider_and_the_axis_fit_newtons_seven_steps(visit):
    page = visit("logistic_regression?method=newton")
    iterations = page.scene.sliders[1]
    assert (iterations.value, iterations.stops.tolist()) == (7, list(range(8)))
    assert steps_on(page, "likelihood") == ("linear", pytest.approx(7, abs=1))
    kind, end = steps_on(page.set(method="ascent"), "likelihood")
    assert kind == "log" and 282 < end < 1_000


def test_the_comparison_opens_when_newton_has_arrived_and_ascent_has_not(visit):
    for link in ("ascent_vs_newton", "ascent_vs_newton?data=sample", "ascent_vs_newton?l2=1"):
        assert [line.split("\t")[1] for line in visit(link).text("scoreboard").split("\n")[1:]] == [
            "still climbing",
            "converged",
        ]


def test_legends_and_tools_use_the_classes_own_names_and_rows_know_their_numbers(visit):
    page = visit("logistic_regression").upload(csv(a=[1, 2, None, 4, 5, 6], sign=[-1, 1, 1, -1, 1, -1]))
    layers = {layer["uid"]: layer for layer in page.set(x=("a",), y="sign").scene.figures["fit"]["data"]}
    assert [layers[uid]["name"] for uid in ("negative", "positive")] == ["sign = -1", "sign = 1"]
    assert list(layers["positive"]["customdata"]) == [2, 5]
    assert [tool.label for tool in page.scene.tools] == ["Add sign = -1", "Add sign = 1", "Remove"]
    assert [tool.armed for tool in page.draw("add1", (3, 0)).scene.tools] == [False, True, False, None, None]
    assert page.send(Redrawn("set aside")).scene.tools[-1].label == "Bring the drawing back"


@pytest.mark.parametrize(("scored", "part", "rows"), [(None, "Validation", 40), ("test", "Test", 60)])
def test_the_confusion_matrix_says_which_rows_it_counts(visit, scored, part, rows):
    page = visit("logistic_regression?validation=20&test=30").set(scored=scored)
    header, *lines = threshold_scene(page.settings, page.analysis.classifier).current()["confusion"][0].split("\n")
    assert header.startswith(f"{part} rows")
    assert sum(int(cell) for line in lines for cell in line.split("\t")[1:]) == rows


@pytest.mark.parametrize(("link", "error"), [("", "Leave-one-out"), ("validation=20&test=20", "Validation")])
def test_the_winning_tau_has_the_least_error_on_rows_it_has_not_seen(visit, link, error):
    page = visit(f"local_regression?{link}")
    table = regression.scores(LocalFit.of(page.settings, page.data), (0.01, 0.3, 5.0))
    assert regression.winner(table) == (1, error.lower())
    assert np.argmin(table["Training"]) == 0


@pytest.mark.parametrize(
    ("link", "name"),
    [("local_regression", "noise"), ("ascent_vs_newton", "rows"), ("logistic_regression?shape=ring", "degree")],
)
def test_a_dials_frame_is_the_page_at_that_value_and_outlives_its_own_release(visit, link, name):
    page, names = visit(link), ["degree"] if name == "degree" else ["rows", "noise"]
    with page.working():
        dials = dials_scene(page.state, page.data, names)
        slider = coarse(dials.sliders[names.index(name)])
        frames = dials.along(slider)
    page.set(**{name: type(page.settings[name])(slider.stops[3])})
    entry = {"noise": "fit.curve.y", "rows": "ascent.boundary.x", "degree": "fit.boundary.x"}[name]
    exact = page.points(entry)
    assert frames[entry][3][: len(exact)] == pytest.approx(exact, nan_ok=True)
    assert frames["verdict"][3] == page.text("verdict")
    assert dials_scene(page.state, page.data, names).key == dials.key
    assert dials_scene(page.set(seed=1).state, page.data, names).key != dials.key


def test_a_dial_on_large_data_has_no_frames_and_one_on_a_drawing_is_private(visit):
    page = visit("local_regression?rows=200000")
    assert [len(slider.framed) > 0 for slider in dials_scene(page.state, page.data, ["rows", "noise"]).sliders] == [
        1,
        0,
    ]
    page = visit("local_regression").draw("add", (1, 1))
    assert dials_scene(page.state, page.data, ["rows", "noise"]).key.private


def test_every_setting_of_the_model_and_the_method_has_a_slider_or_a_control_somewhere(visit):
    others = "ascent_vs_newton?racers=momentum&racers=stochastic&racers=minibatch"
    reached = {"racers"}  # It has buttons under the scoreboard.
    for link in (
        others,
        "ascent_vs_newton?start=typed",
        "logistic_regression?start=random",
        "logistic_regression?data=sample&x=bill_depth_mm&x=body_mass_g&x=bill_length_mm&x=species",
        "logistic_regression?local=1",
    ):
        page = visit(link)
        name, resolved = page.state.page, page.settings
        shown = controls.title_controls(name, resolved) + controls.model_controls(name, resolved, page.data)
        shown += controls.method_controls(name, resolved, page.data)
        reached |= {control.key.partition(".")[0] for control in shown} | set(page.scene.values)
    assert reached - {"reference"} == {
        key for key, each in SCOPES["classification"].items() if each.group not in ("Data", "Results")
    }
    assert [control.key for control in shown] == ["local", "local.note"]


@pytest.mark.parametrize(
    ("columns", "opened"),
    [
        ({"sex": ["f", "m", "m"] * 10, "bill": np.arange(30) * 1.3, "tip": np.arange(30) % 7 / 3}, "local_regression"),
        ({"admit": [0, 1, 1] * 10, "gre": np.arange(30) * 1.3, "gpa": np.arange(30) % 7 / 3}, "logistic_regression"),
    ],
)
def test_a_file_dropped_on_home_opens_on_the_page_that_suits_it(visit, columns, opened):
    page = visit("home").upload(csv(**columns))
    assert (page.state.page, page.data.title, page.messages) == (opened, "data.csv", "")
    assert page.open("home").upload(csv(**columns)).state.page == opened
    assert "was not opened" in visit("home").upload(("empty.csv", b"")).messages
