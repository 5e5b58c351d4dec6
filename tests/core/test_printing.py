import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import core

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame({"<i>a</i>": RNG.normal(size=60), "b": RNG.normal(size=60)})
Y = (RNG.random(60) < 0.5) * 1


@pytest.mark.parametrize(
    "make",
    [
        core.fit_logistic,
        core.least_squares,
        core.LocalRegression,
        core.Loess,
        core.LocalLogistic,
        lambda X, y: core.newton(core.LogisticProblem(X, y)),
    ],
)
def test_every_fit_prints_its_names_as_text(make):
    fit = make(FRAME, Y)
    assert "<i>a</i>" in str(fit) and "array" not in repr(fit)
    assert "&lt;i&gt;a" in fit._repr_html_() and "<i>" not in fit._repr_html_()


@pytest.mark.parametrize(("fit", "oracle"), [(core.fit_logistic, smf.logit), (core.least_squares, smf.ols)])
def test_columns_of_text_and_predictions_equal_statsmodels(fit, oracle):
    frame = FRAME[["b"]].assign(kind=list("pqr") * 20)
    ours, expected = fit(frame, Y), oracle("y ~ b + kind", frame.assign(y=Y)).fit(disp=0)
    assert ours.terms == ["Intercept", "b", "kind = q", "kind = r"]
    np.testing.assert_allclose(ours.predict(frame[["kind", "b"]]), expected.predict(frame), atol=1e-8)
    np.testing.assert_allclose(ours.predict(frame.iloc[4]), expected.predict(frame)[4], atol=1e-8)


@pytest.mark.parametrize("kind", [bool, "boolean", object])
def test_true_and_false_beside_text_count_as_one_and_zero(kind):
    frame = FRAME.assign(kind=list("pqr") * 20, flag=np.arange(60) % 4 // 3)
    flagged = frame.assign(flag=(frame["flag"] == 1).astype(kind))
    ours, expected = core.fit_logistic(flagged, Y), core.fit_logistic(frame, Y)
    np.testing.assert_allclose(ours.predict(flagged), expected.predict(frame))
    np.testing.assert_allclose(ours.predict(flagged.iloc[3]), expected.predict(frame)[3])


def test_a_fit_to_a_feature_map_predicts_from_the_raw_columns():
    features = core.FeatureMap.learn(FRAME, degree=2)
    fit = core.fit_logistic(features.apply(FRAME), Y)
    np.testing.assert_allclose(features.fit_in_data_units(fit).predict(FRAME), fit.predict(features.apply(FRAME)))


def test_every_public_name_of_core_loads():
    assert all(getattr(core, name) is not None for name in core.__all__) and callable(core.levels)
    assert not hasattr(core, "nothing")
