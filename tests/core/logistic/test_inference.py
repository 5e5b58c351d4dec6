"""Firth's fit, profile intervals and likelihood-ratio tests, against firthmodels, statsmodels and refits."""

import numpy as np
import pytest
import statsmodels.api as sm
from firthmodels import FirthLogisticRegression
from scipy.optimize import brentq, minimize
from scipy.stats import chi2

import core
from core.logistic import probability_interval
from core.logistic.deviance import aic, chi_squared_tail, deviance, log_orders
from core.logistic.profile import Profile


def rows(kind, seed=0):
    rng = np.random.default_rng(seed)
    m = {"plentiful": 900, "wide": 14_000}.get(kind, 50)
    X = rng.normal(size=(m, 3)) * [1, 10, 1] + [0, 20, 0]
    X[:, 0] = X[:, 0] > 0.8
    y = (rng.random(m) < core.sigmoid(X @ [0.5, 0.05, -1] - 1)).astype(float)
    if kind == "quasi-separated":
        y[X[:, 0] == 1] = 1
    return X, (X[:, 2] > 0).astype(float) if kind == "separated" else y


def oracle(X, y, **more):
    return FirthLogisticRegression("numpy", max_iter=2000, gtol=1e-9, xtol=1e-9).fit(X, y, **more)


def glm(X, y, **more):
    return sm.GLM(y, np.column_stack([np.ones(len(X)), X]), sm.families.Binomial(), **more).fit(tol=1e-13)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ["few", "plentiful", "wide", "quasi-separated", "separated"])
def test_firths_fit_equals_firthmodels(kind, seed):
    X, y = rows(kind, seed)
    fit, expected = core.fit_logistic(X, y, firth=True), oracle(X, y)
    assert fit.outcome == "converged"
    np.testing.assert_allclose(fit.theta, np.r_[expected.intercept_, expected.coef_], atol=1e-6)
    np.testing.assert_allclose(fit.standard_errors, np.roll(expected.bse_, 1), rtol=1e-4)
    assert fit.log_likelihood == pytest.approx(expected.loglik_)


@pytest.mark.parametrize("kind", ["few", "quasi-separated"])
def test_firths_intervals_and_tests_equal_firthmodels(kind):
    X, y = rows(kind)
    expected = oracle(X, y)
    ends = np.roll(expected.conf_int(method="pl", max_iter=2000, tol=1e-9), 1, axis=0)
    np.testing.assert_allclose(core.profile_intervals(X, y, firth=True), ends, atol=1e-5)
    profile = Profile(core.LogisticProblem(X, y), firth=True)
    ps = [chi_squared_tail(profile.statistic(np.eye(4)[[j]]), 1) for j in (1, 2, 3)]
    tested = FirthLogisticRegression("numpy", max_iter=200).fit(X, y).lrt()
    np.testing.assert_allclose(ps, tested.lrt_pvalues_[:3], rtol=1e-4)


def test_firths_fit_of_a_two_by_two_table_adds_a_half_to_each_cell():
    fit = core.fit_logistic([0, 1], [2 / 9, 1], weights=[9, 4], firth=True)
    np.testing.assert_allclose(fit.theta.cumsum(), np.log([2.5 / 7.5, 4.5 / 0.5]))


def test_offsets_and_redundant_columns_change_nothing():
    X, y = rows("quasi-separated")
    awkward = np.column_stack([X * [1, 1e5, 1] + [0, 1.7e9, 0], X[:, 0] + X[:, 2], np.ones(50)])
    fit, ends = core.fit_logistic(awkward, y, firth=True), core.profile_intervals(awkward, y, firth=True)
    assert fit.redundant == (3, 4) and np.isnan(ends[4:]).all()
    np.testing.assert_allclose(fit.theta[1:4] * [1, 1e5, 1], core.fit_logistic(X, y, firth=True).theta[1:], atol=1e-7)
    np.testing.assert_allclose(ends[3], core.profile_intervals(X, y, firth=True)[3], atol=1e-7)


def test_firths_fit_refuses_a_second_penalty():
    with pytest.raises(core.DataError, match="penalty of its own"):
        core.fit_logistic(*rows("few"), l2=1, firth=True)


def test_profile_intervals_equal_root_finding_on_refits():
    X, y = rows("few")
    whole, design = glm(X, y), sm.add_constant(X)

    def fall(value, j):
        held = sm.GLM(y, np.delete(design, j, 1), sm.families.Binomial(), offset=value * design[:, j]).fit(tol=1e-13)
        return whole.llf - held.llf - chi2.ppf(0.95, 1) / 2

    ends = [
        [brentq(fall, theta, theta + side * 4 * error, args=j) for side in (-1, 1)]
        for j, (theta, error) in enumerate(zip(whole.params, whole.bse, strict=True))
    ]
    np.testing.assert_allclose(core.profile_intervals(X, y), ends, atol=1e-7)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("kind", "endless"), [("quasi-separated", 1), ("separated", 3)])
def test_under_separation_an_end_is_infinite_and_the_finite_ones_are_right(kind, endless, seed):
    X, y = rows(kind, seed)
    ends, signed = core.profile_intervals(X, y), sm.add_constant(X) * (2 * y - 1)[:, None]
    assert ends[endless, 1] == np.inf and np.isfinite(ends[endless, 0])

    def least_loss(A, offset):
        def loss(theta):
            return np.logaddexp(0, -(A @ theta + offset)).sum(), -A.T @ core.sigmoid(-(A @ theta + offset))

        return minimize(loss, np.zeros(A.shape[1]), jac=True, options={"gtol": 1e-9}).fun

    for j, side in zip(*np.nonzero(np.isfinite(ends)), strict=True):
        fall = least_loss(np.delete(signed, j, 1), ends[j, side] * signed[:, j]) - least_loss(signed, 0)
        assert fall == pytest.approx(1.92073, abs=1e-4)


@pytest.mark.parametrize("firth", [False, True])
def test_a_weight_is_that_many_rows(firth):
    (X, y), counts = rows("few"), np.arange(50) % 4
    repeated = core.profile_intervals(X.repeat(counts, axis=0), y.repeat(counts), firth=firth)
    np.testing.assert_allclose(core.profile_intervals(X, y, counts, firth), repeated, atol=1e-6)


def test_the_deviance_and_aic_of_grouped_trials_equal_statsmodels():
    x, successes, trials = np.arange(5.0), np.array([0, 3, 4, 9, 7.0]), np.array([6, 10, 8, 12, 7.0])
    expected = glm(x, np.column_stack([successes, trials - successes]))
    y = successes / trials
    value = core.fit_logistic(x, y, weights=trials).log_likelihood
    assert deviance(value, y, trials) == pytest.approx(expected.deviance)
    assert aic(value + log_orders(y, trials), 2) == pytest.approx(expected.aic)


@pytest.mark.parametrize("freedom", [1, 2, 3, 8, 501])
def test_the_tail_of_chi_squared(freedom):
    for statistic in (0, 0.01, 3, 40, 700):
        assert chi_squared_tail(statistic, freedom) == pytest.approx(chi2.sf(statistic, freedom), rel=1e-9, abs=0)


def test_the_interval_of_a_prediction_equals_statsmodels():
    X, y = rows("few")
    expected = glm(X, y).get_prediction(sm.add_constant(2 * X)).conf_int()
    np.testing.assert_allclose(probability_interval(core.fit_logistic(X, y), 2 * X), expected.T, rtol=1e-4)


@pytest.mark.parametrize("term", [(1, 2), (1, 1), (0, 2)])
def test_one_chosen_product_equals_that_column_written_out(term):
    X, y = rows("plentiful")
    features = core.FeatureMap.learn(X, extra=(term,))
    fit, expected = (
        features.fit_in_data_units(core.fit_logistic(features.apply(X), y)),
        glm(np.c_[X, X[:, term].prod(1)], y),
    )
    np.testing.assert_allclose(fit.theta, expected.params, rtol=1e-7)
    np.testing.assert_allclose(fit.standard_errors, expected.bse, rtol=1e-5)


def test_a_level_in_per_cent_is_refused():
    with pytest.raises(core.DataError, match=r"such as 0\.95"):
        core.wald(core.fit_logistic([0, 1, 2, 3], [0, 1, 0, 1]), 95)
