"""Several features."""

import numpy as np
import pytest
from statsmodels.nonparametric.kernel_regression import KernelReg

from core.regression import LocalRegression


def sample(m, n=2):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))
    return X, np.sin(X[:, 0]) * X[:, 1] + 0.1 * rng.normal(size=m)


def test_agrees_with_statsmodels():
    X, y = sample(300, 3)
    at = X[:8] + 0.1
    theta = LocalRegression(X, y).local_fits(at, 0.8)
    prediction, slopes = KernelReg(y, X, "ccc", bw=[0.8] * 3, rng=0).fit(at)
    assert theta == pytest.approx(np.column_stack([prediction, slopes]), abs=1e-10)


@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("kind", ["scattered", "grid", "offset", "outlier"])
def test_equals_exact_arithmetic_for_every_tau(exact, kind, degree):
    X, y = sample(60)
    X = {
        "scattered": X,
        "grid": np.round(2 * X),
        "offset": X + np.array([1.7e9, 0]),
        "outlier": np.r_[X[1:], [[1e4, 3e3]]],
    }[kind]
    model, at = LocalRegression(X, y, degree), X[0] + [[0, 0], [0.3, -0.45], [40, 7]]
    for tau in (1e-3, 0.1, 0.5, 1e5):
        want = np.array([exact(X, y, q, tau, degree) for q in at])
        assert model.predict(at, tau) == pytest.approx(want[:, 0], rel=1e-8, abs=1e-8 * y.std())
        assert model.local_fits(at, tau) == pytest.approx(want, rel=1e-6, abs=1e-6)


def test_standardising_makes_the_units_irrelevant():
    X, y = sample(80)
    for columns in (X, X[:, :1]):
        scale = np.array([1e4, 1e-3])[: columns.shape[1]]
        plain = LocalRegression(columns / columns.std(axis=0), y)
        model = LocalRegression(columns * scale, y, standardise=True)
        assert model.predict(columns * scale, 0.4) == pytest.approx(plain.fitted(0.4))
        assert model.tau_range == pytest.approx(plain.tau_range)
        assert (model.near(3 * columns * scale, 0.2) == plain.near(3 * columns / columns.std(axis=0), 0.2)).all()


@pytest.mark.parametrize("n", [1, 2])
def test_redundant_features_are_named_and_left_out(n):
    X, y = sample(50)
    X = X[:, :n]
    wide = np.column_stack([np.full(50, 0.1), X, 3 * X.sum(axis=1) + 1])
    model = LocalRegression(wide, y)
    theta = model.local_fits(wide, 0.7)
    assert model.redundant == (0, n + 1)
    assert np.delete(theta, [1, n + 2], axis=1) == pytest.approx(LocalRegression(X, y).local_fits(X, 0.7))
    assert not theta[:, [1, n + 2]].any()


def test_the_square_of_a_two_valued_feature_is_left_out():
    X, _ = sample(50)
    X[:, 1] = X[:, 1] > 0
    y = X[:, 0] ** 2 + 3 * X[:, 1]
    for tau in (0.01, 1, 100):
        assert LocalRegression(X, y, degree=2).predict([[0.5, 0.5], [2, 1]], tau) == pytest.approx([1.75, 7])


def test_features_that_tie_but_for_rounding_give_finite_answers():
    rng = np.random.default_rng(0)
    X, y = (rng.integers(8, size=(2, 90, 2)) * 0.1).sum(axis=0), rng.normal(size=90)
    X[:, 0] = rng.uniform(size=90)
    assert np.isfinite(LocalRegression(X, y, degree=2).bands(X + 0.03, [1e-9, 1e-3, 0.02])).all()
