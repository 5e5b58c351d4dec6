"""Reference levels, products, tests, Firth's fit, effect plots and calibration, through the page."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from firthmodels import FirthLogisticRegression
from scipy.stats import chi2
from sklearn.metrics import brier_score_loss, recall_score
from statsmodels.nonparametric.smoothers_lowess import lowess

import core
from scenes.logistic import calibration, inference, results, scoring
from scenes.report import report
from scenes.scripts.inference import inference_script
from scenes.scripts.logistic import local_logistic_script, logistic_script
from scenes.settings.links import lasting_link, query_string

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame({"score": RNG.normal(600, 100, 240).round(), "grade": RNG.uniform(2, 4, 240).round(2)})
TABLE["tier"] = RNG.integers(1, 5, 240)
TABLE["y"] = (RNG.random(240) < core.sigmoid(TABLE.score / 200 + TABLE.grade - TABLE.tier / 2 - 5)) * 1
TABLE["flag"] = TABLE.y * (np.arange(240) % 5 == 0)
FILE = "a.parquet", TABLE.to_parquet()
TIER = "C(tier, Treatment(4))"


@pytest.fixture
def page(visit):
    page = visit("logistic_regression").upload(FILE)
    return page.set(x=("score", "grade", "tier"), y="y", categories=("tier",), method="newton", weight=None)


def glm(formula, table=TABLE):
    return smf.glm(formula, table, family=sm.families.Binomial()).fit(tol=1e-13)


def coefficients(page):
    analysis = page.analysis
    return pd.DataFrame(results.coefficients(page.settings, analysis.model, analysis.moments)).set_index("Term")


def test_a_reference_level_and_a_product_equal_statsmodels(page):
    page.choose("Reference level of tier", "4").choose("Add a product or a square", "score").choose("Times", "grade")
    expected, table, model = glm(f"y ~ {TIER} + score * grade"), coefficients(page), page.analysis.model
    order = ["Intercept", "tier = 1", "tier = 2", "tier = 3", "score", "grade", "score · grade"]
    np.testing.assert_allclose(table.loc[order, "θ"], expected.params, rtol=1e-7)
    fit = inference.deviances(model)
    assert [*fit["Deviance"], *fit["Null deviance"], *fit["AIC"]] == pytest.approx(
        [expected.deviance, expected.null_deviance, expected.aic]
    )

    tests = pd.DataFrame(inference.likelihood_ratio_tests(model.features, False)).set_index("Left out")
    reduced = {
        inference.WHOLE_MODEL: "1",
        "score": f"{TIER} + grade + score:grade",
        "grade": f"{TIER} + score + score:grade",
        "tier": "score * grade",
        "score · grade": f"{TIER} + score + grade",
        "Every term with score": f"{TIER} + grade",
        "Every term with grade": f"{TIER} + score",
    }
    assert list(tests.index) == list(reduced)
    for name, formula in reduced.items():
        smaller = glm(f"y ~ {formula}")
        statistic, freedom = smaller.deviance - expected.deviance, expected.df_model - smaller.df_model
        assert tests.loc[name].tolist() == pytest.approx([freedom, statistic, chi2.sf(statistic, freedom)], rel=1e-6)


def test_a_product_with_a_category_is_tested_as_a_whole(page):
    tests = inference.likelihood_ratio_tests(page.set(term=("tier", "grade")).analysis.model.features, False)
    statistic = glm("y ~ score + C(tier) + grade").deviance - glm("y ~ score + C(tier) * grade").deviance
    rows = pd.DataFrame(tests).set_index("Left out").iloc[:, :2]
    assert rows.loc["grade · tier"].tolist() == [3, pytest.approx(statistic)]
    statistic = glm("y ~ score + grade").deviance - glm("y ~ score + C(tier) * grade").deviance
    assert rows.loc["Every term with tier"].tolist() == [6, pytest.approx(statistic)]


def test_counts_of_trials_have_the_deviance_and_aic_of_a_binomial_glm(visit):
    doses = pd.DataFrame({"dose": [1, 2, 3, 4, 5], "dead": [1, 4, 9, 13, 20], "alive": [19, 16, 11, 7, 0]})
    page = (
        visit("logistic_regression")
        .upload(("d.parquet", doses.to_parquet()))
        .set(x=("dose",), y="dead", failures="alive")
    )
    fit, expected = inference.deviances(page.analysis.model), glm("dead + alive ~ dose", doses)
    assert [*fit["Deviance"], *fit["AIC"]] == pytest.approx([expected.deviance, expected.aic])
    assert fit["Residual degrees of freedom"] == ["3"]


def test_separation_offers_firths_fit_first_and_that_has_profile_intervals(page):
    names = ["flag", "score", "grade"]
    offer = page.set(x=tuple(names), categories=()).scene.actions[0]
    table = coefficients(page.set(**offer.changes))
    expected = FirthLogisticRegression("numpy", max_iter=500, gtol=1e-8, xtol=1e-8).fit(
        TABLE[names].to_numpy(), TABLE.y
    )
    np.testing.assert_allclose(table["θ"], np.r_[expected.intercept_, expected.coef_], atol=1e-6)
    ends = np.roll(expected.conf_int(method="pl", max_iter=500, tol=1e-8), 1, axis=0)
    np.testing.assert_allclose(table[["95% from", "95% to"]], ends, atol=1e-5)
    assert offer.label == "Use Firth's fit" and "separated by “flag”" in page.text("verdict")
    assert "L2 penalty" not in page.controls and any("no L2 penalty" in label for label in page.controls)
    assert page.open("ascent_vs_newton").scene.name == "comparison"


def test_a_logarithm_that_leaves_one_class_is_named_as_the_cause(page):
    assert "in “flag” that has no logarithm" in page.set(x=("flag", "grade"), log=("flag",)).messages


def test_the_effect_plot_follows_one_feature_with_the_others_where_they_are_held(page):
    page.choose("Hold tier at", "3").set(hold_at=3.5)
    assert page.text("held") == "grade = 3.5, tier = 3"
    expected, scene = glm("y ~ score + grade + C(tier)"), page.scene
    scores = next(layer["x"] for layer in scene.figures["fit"]["data"] if layer["uid"] == "sigmoid")
    frames = scene.along(slider := scene.sliders[-1])
    at = expected.get_prediction(pd.DataFrame({"score": scores, "grade": slider.stops[40], "tier": 3}))
    np.testing.assert_allclose(frames["fit.sigmoid.y"][40], at.predicted_mean, atol=1e-6)
    np.testing.assert_allclose(frames["fit.band.y"][40][: len(scores)], at.conf_int()[:, 1], atol=1e-5)

    page.choose("Show the effect of", "tier")
    assert "grade = 3.5" in page.text("held")
    at = pd.DataFrame({"score": page.settings["hold_at"], "grade": 3.5, "tier": [1, 2, 3, 4]})
    np.testing.assert_allclose(page.points("fit.sigmoid.y"), expected.predict(at), atol=1e-6)
    assert "was not used" in page.choose("Hold grade at", "high").messages


def test_the_forest_plot_has_each_odds_ratio_for_the_rise_that_it_names(page):
    labels = page.scene.figures["odds"]["layout"]["yaxis"]["ticktext"]
    assert labels[:3] == ["score<br>per 100", "grade", "tier = 2"]
    np.testing.assert_allclose(page.points("odds.now.x"), coefficients(page)["θ"][1:] * [100, 1, 1, 1, 1], atol=1e-5)


def test_scores_and_calibration_equal_their_oracles(page):
    classifier, p = page.analysis.classifier, glm("y ~ score + grade + C(tier)").fittedvalues.to_numpy()
    table = scoring.scores(classifier, 0.4)
    expected = [brier_score_loss(TABLE.y, p), *(recall_score(TABLE.y, p >= 0.4, pos_label=k) for k in (1, 0))]
    assert [table[name][0] for name in ("Brier score", "Recall", "Specificity")] == pytest.approx(expected)
    curve = calibration.calibration_scene(page.settings, classifier, "training").figures["calibration"]["data"][1]
    np.testing.assert_allclose(curve["y"], lowess(TABLE.y, p, it=0, xvals=curve["x"]).clip(0, 1), atol=1e-3)


def test_a_prediction_has_an_interval_and_says_when_it_is_outside_the_data(page):
    analysis = page.set(x=("grade",), log=("grade",)).analysis
    table = scoring.predictions(analysis.classifier, analysis.model, 0.5, np.log([[3.0], [1.0]]))
    expected = glm("y ~ np.log(grade)").get_prediction(pd.DataFrame({"grade": [3.0, 1.0]})).conf_int()
    np.testing.assert_allclose([table["95% from"], table["95% to"]], expected.T, rtol=1e-4)
    assert table["Caution"].tolist() == [
        "",
        f"outside the data: grade runs from {TABLE.grade.min():g} to {TABLE.grade.max():g}",
    ]


OPTIONS = [
    {"term": ("score", "tier"), "reference": ("tier = 3",), "log": ("score",)},
    {"term": ("grade", "grade"), "intervals": "profile", "standardise": False},
    {"firth": True, "x": ("flag", "grade"), "sqrt": ("grade",)},
]


@pytest.mark.parametrize("options", OPTIONS)
def test_the_scripts_print_the_pages_numbers(page, printed, options):
    analysis, table = page.set(**options).analysis, coefficients(page)
    model = analysis.model
    tests = inference.likelihood_ratio_tests(model.features, model.firth)["χ²"]
    ends = table[["95% from", "95% to"]].to_numpy().ravel()
    expected = [*table["θ"], *table["Standard error"], *ends, *inference.deviances(model)["Deviance"], *tests]
    assert list(printed(inference_script(page.settings, model), page.data).values()) == pytest.approx(
        expected, rel=1e-4
    )
    for moment in analysis.moments:
        assert list(printed(logistic_script(model, moment), page.data).values()) == pytest.approx(table["θ"], rel=1e-5)


@pytest.mark.parametrize("options", OPTIONS)
def test_links_and_the_report_carry_every_option(page, visit, options):
    page.set(**options)
    for address in (lasting_link(page.settings), page.address.params):
        again = visit(f"logistic_regression?{query_string(address)}").upload(FILE)
        pd.testing.assert_frame_equal(coefficients(again), coefficients(page))
    assert "Likelihood-ratio tests" in report(page.scene, "logistic_regression", page.data)


def test_the_local_fit_has_scores_predictions_and_a_script(page, printed):
    classifier, X = page.set(local=True, tau=1.5).analysis.classifier, page.data.train.X
    p = core.sigmoid(core.LocalLogistic(X, TABLE.y).logits(X, 1.5))
    assert scoring.scores(classifier, 0.5)["Accuracy"][0] == pytest.approx(((p >= 0.5) == TABLE.y).mean())
    np.testing.assert_allclose(scoring.predictions(classifier, None, 0.5, X)["P(y = 1)"], p)
    assert list(printed(local_logistic_script(page.data, 1.5), page.data).values()) == pytest.approx(p[::25], abs=1e-6)
    assert "tier" in page.text("held")


def test_the_report_of_a_race_lists_its_settings_after_a_local_fit(page):
    page.set(local=True).open("ascent_vs_newton")
    assert "<dt>Learning rate α</dt>" in report(page.scene, "ascent_vs_newton", page.data)


def test_the_report_calls_a_square_a_square(page):
    page.set(term=("grade", "grade"))
    assert "the square of “grade”." in report(page.scene, "logistic_regression", page.data)


def test_a_square_is_passed_over_while_its_column_is_a_category(page):
    page.set(term=("tier", "tier"))
    assert page.controls["Add a product or a square"].value is None and "Times" not in page.controls
    assert not page.analysis.model.features.extra
