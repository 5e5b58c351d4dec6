"""Frequency weights, against repeated rows, statsmodels and refits."""

import numpy as np
import pytest
import statsmodels.api as sm

import core
from core.regression.formula import gaussian


def counted_rows(m, n):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))[rng.integers(m, size=m)]
    return X, np.sin(2 * X.sum(axis=1)) + 0.3 * rng.normal(size=m), rng.choice([0, 1, 1, 1, 2, 5], m)


def plain_gaussian(u):
    return gaussian(u)


@pytest.mark.parametrize("collinear", [False, True])
def test_least_squares_equals_repeated_rows(collinear):
    X, y, w = counted_rows(40, 2)
    X = np.c_[X, X.sum(axis=1) + (w == 0)] if collinear else X
    fit, repeated = core.least_squares(X, y, w), core.least_squares(X.repeat(w, axis=0), y.repeat(w))
    assert fit.redundant == repeated.redundant == ((2,) if collinear else ())
    for name in ("theta", "standard_errors", "sigma", "log_likelihood", "r_squared"):
        assert getattr(fit, name) == pytest.approx(getattr(repeated, name), rel=1e-10, nan_ok=True)


def test_least_squares_with_fractional_weights_equals_statsmodels():
    X, y, _ = counted_rows(40, 2)
    w = np.linspace(0.1, 3, 40)
    fit, oracle = core.least_squares(X, y, w), sm.GLM(y, sm.add_constant(X), freq_weights=w).fit()
    assert fit.theta == pytest.approx(oracle.params)
    assert fit.standard_errors == pytest.approx(oracle.bse)
    assert (fit.sigma**2, fit.log_likelihood) == pytest.approx((oracle.scale, oracle.llf))


@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize(("m", "n", "kernel"), [(2000, 1, gaussian), (50, 2, gaussian), (50, 1, plain_gaussian)])
def test_local_regression_equals_repeated_rows(m, n, kernel, degree):
    X, y, w = counted_rows(m, n)
    model = core.LocalRegression(X, y, degree, True, kernel, weights=w)
    repeated = core.LocalRegression(X.repeat(w, axis=0), y.repeat(w), degree, True, kernel)
    assert model.tau_range == pytest.approx(repeated.tau_range)
    for tau in (0.1, 0.5, 20):
        assert model.fitted(tau) == pytest.approx(repeated.predict(X, tau), abs=1e-8)
        assert vars(model.errors(tau)) == pytest.approx(vars(repeated.errors(tau)), rel=1e-7)
        assert model.band(X[:9] + 0.1, tau) == pytest.approx(repeated.band(X[:9] + 0.1, tau), rel=1e-6)
    assert model.choose_tau() == pytest.approx(repeated.choose_tau(), rel=1e-3)


@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("n", [1, 2])
def test_leave_one_out_takes_one_unit_or_the_whole_of_a_lighter_row(n, degree):
    X, y, _ = counted_rows(30, n)
    w = np.resize([0.2, 1, 2.5, 0.01, 1.0005, 0.9, 0], 30)
    model = core.LocalRegression(X, y, degree, weights=w)
    without = [core.LocalRegression(X, y, degree, weights=w - np.minimum(w, 1) * row) for row in np.eye(30)]
    for tau in (0.02, 0.3, 5):
        residuals = y - [refit.predict(x, tau)[0] for refit, x in zip(without, X, strict=True)]
        assert model.loo_error(tau) == pytest.approx(np.average(residuals**2, weights=w), rel=1e-7)


@pytest.mark.parametrize("size", [1e-9, 1, 1e9])
@pytest.mark.parametrize(("m", "n"), [(3000, 1), (200, 2)])
def test_very_unequal_weights_of_any_size_equal_statsmodels(m, n, size):
    X, y, _ = counted_rows(m, n)
    w = np.random.default_rng(1).lognormal(0, 4, m)
    model = core.LocalRegression(X, y, weights=size * w)
    for tau in (0.2, 3):
        expected = [sm.WLS(y, np.c_[np.ones(m), X - q], w * core.weights(X, q, tau)).fit().params[0] for q in X[:8]]
        assert model.fitted(tau)[:8] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("fit", [core.least_squares, core.LocalRegression])
@pytest.mark.parametrize("weights", [[1, 1], [1, -1, 1], [0, 0, 0], [0, 0, 4], [1, np.nan, 1]])
def test_bad_weights_are_refused(fit, weights):
    with pytest.raises(core.DataError):
        fit([1, 2, 3], [1, 3, 2], weights=weights)
