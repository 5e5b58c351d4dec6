"""The plain engine against statsmodels, and the fast ones against the plain engine."""

import numpy as np
import pytest
import statsmodels.api as sm

from core.polynomial import all_terms
from core.regression import LocalRegression
from core.regression.formula import gaussian, local_fits

RNG = np.random.default_rng(0)


def tricube(u):
    return np.maximum(1 - u**3, 0) ** 3


def plain_gaussian(u):
    """The same kernel under another name, so that the plain engine runs."""
    return gaussian(u)


def test_a_tricube_with_a_bandwidth_for_each_query_is_lowess():
    x = np.sort(RNG.lognormal(size=60))
    y = np.sin(x) + 0.2 * RNG.normal(size=60)
    to_twentieth_nearest = np.sort(np.abs(x - x[:, None]))[:, 19]
    fits = local_fits(x[:, None], y, x[:, None], to_twentieth_nearest, all_terms(1, 1), tricube)
    assert fits.theta[:, 0] == pytest.approx(sm.nonparametric.lowess(y, x, 20 / 60, it=0, delta=0)[:, 1], abs=1e-9)
    assert fits.shares @ y == pytest.approx(fits.theta[:, 0])


def test_row_weights_and_several_columns_of_y_equal_weighted_least_squares():
    X, Y, weights = RNG.normal(size=(40, 2)), RNG.normal(size=(40, 3)), RNG.integers(0, 4, 40)
    at, taus = X[:4] + 0.3, np.array([0.5, 1, 2, 9])
    fits = local_fits(X, Y, at, taus, all_terms(2, 1), row_weights=weights)
    for theta, query, tau in zip(fits.theta, at, taus, strict=True):
        w = weights * np.exp(-((X - query) ** 2).sum(axis=1) / (2 * tau**2))
        assert pytest.approx(np.array([sm.WLS(y, sm.add_constant(X - query), w).fit().params for y in Y.T])) == theta.T


@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("features", [1, 2])
def test_the_fast_engines_equal_the_plain_one(awkward, features, degree):
    x, y = awkward(240)
    X = np.column_stack([x, np.random.default_rng(1).normal(size=240) * x[:-1].std()])[:-1, :features]
    fast, plain = (LocalRegression(X, y[:-1], degree, kernel=kernel) for kernel in (gaussian, plain_gaussian))
    at = (X[:20] + X[20:40]) / 2
    for tau in np.ptp(X, axis=0).max() * np.array([0.1, 1]):
        assert fast.local_fits(at, tau) == pytest.approx(plain.local_fits(at, tau), rel=1e-6, abs=1e-7)
        assert fast.band(at, tau) == pytest.approx(plain.band(at, tau), rel=1e-6)
        assert vars(fast.errors(tau)) == pytest.approx(vars(plain.errors(tau)), rel=1e-6)


def test_a_kernel_that_reaches_no_row_gives_nan_and_that_tau_is_never_chosen():
    x = np.arange(30.0)
    model = LocalRegression(x, np.sin(x / 4) + 0.3 * (-1) ** x, kernel=tricube)
    assert np.isnan(model.predict(50, 2)).all()
    assert np.isnan(model.loo_error(0.5))
    assert model.loo_error(model.choose_tau()) <= min(model.loo_error(tau) for tau in (1.5, 3, 6, 12, 100))
