"""Spans and robust passes, against statsmodels' lowess, the loess of R in scikit-misc, and the definitions."""

import numpy as np
import pytest
from skmisc.loess import loess
from statsmodels.nonparametric.smoothers_lowess import lowess

from core import DataError, LocalRegression, Loess
from core.regression.groups import GroupedRegression
from core.regression.neighbours import Neighbours

SPREADS = {
    "uniform": lambda rng, m: rng.uniform(0, 10, m),
    "log-normal": lambda rng, m: rng.lognormal(0, 1.5, m),
    "clustered": lambda rng, m: rng.choice([0, 2, 3, 70], m) + rng.normal(0, 0.01, m),
    "tied": lambda rng, m: rng.integers(0, 60, m) / 5,
    "timestamps": lambda rng, m: 1.7e9 + rng.uniform(0, 3e7, m).round(),
    "far row": lambda rng, m: np.r_[rng.uniform(0, 10, m - 1), 1e3],
}


def rows(kind="log-normal", m=400, seed=0):
    rng = np.random.default_rng(seed)
    x = SPREADS[kind](rng, m)
    y = np.sin(6 * x.argsort().argsort() / m) + rng.normal(0, 0.2, m)
    return x, y + 8 * (rng.random(m) < 0.04)


def by_definition(x, y, at, tau, w):
    return np.array([np.polyfit(x - q, y, 1, w=np.sqrt(w * np.exp(-((x - q) ** 2) / 2 / tau**2)))[1] for q in at])


@pytest.mark.parametrize("kind", SPREADS)
@pytest.mark.parametrize(("span", "passes"), [(0.3, 3), (0.1, 0), (0.67, 1), (1.0, 2)])
def test_a_span_equals_lowess(kind, span, passes):
    x, y = rows(kind)
    expected = lowess(y, x - x.min(), span, passes, delta=0, return_sorted=False)
    model = Loess(x, y, robust=passes)
    np.testing.assert_allclose(model.predict(x, span=span), expected, atol=1e-8)
    np.testing.assert_allclose(model.fitted(span), expected, atol=1e-8)


def test_it_equals_lowess_between_and_beyond_the_rows():
    (x, y), at = rows(), np.linspace(-1, 80, 50)
    np.testing.assert_allclose(Loess(x, y, robust=3).predict(at, 0.3), lowess(y, x, 0.3, 3, xvals=at), atol=1e-8)


@pytest.mark.parametrize(("degree", "passes"), [(0, 0), (2, 0), (2, 3)])
def test_other_degrees_equal_loess(degree, passes):
    x, y = rows(m=401)
    family = "symmetric" if passes else "gaussian"
    peer = loess(x, y, span=0.4, degree=degree, family=family, iterations=passes, surface="direct")
    peer.fit()
    np.testing.assert_allclose(Loess(x, y, degree, passes).fitted(0.4), peer.outputs.fitted_values, atol=1e-7)


def test_two_features_equal_loess():
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(150, 2)) * [1, 50], rng.normal(size=150)
    # scikit-misc reads the numbers of its x one column after another.
    peer = loess((X / X.std(axis=0)).T.reshape(-1, 2), y, span=0.5, degree=2, normalize=False, surface="direct")
    peer.fit()
    np.testing.assert_allclose(Loess(X, y, 2).predict(X, 0.5), peer.outputs.fitted_values, atol=1e-9)


@pytest.mark.parametrize("kind", SPREADS)
@pytest.mark.parametrize("degree", [0, 1, 2])
def test_running_sums_agree_with_the_plain_engine(kind, degree):
    (x, y), rng = rows(kind, 300, seed=degree), np.random.default_rng(2)
    at = np.r_[x, rng.uniform(x.min() - 1, x.max() + 1, 100)][:, None]
    spans = np.exp(rng.uniform(np.log(0.003), 0, len(at)))
    quick = Loess(x, y, degree)._smoother.fit(at, spans, variance=True)
    plain = Neighbours(x[:, None], y, degree, np.ones(1)).fit(at, spans)
    np.testing.assert_allclose(quick.theta[:, 0], plain.theta[:, 0], rtol=1e-8, atol=1e-8)
    np.testing.assert_allclose(quick.leverage[:300], plain.leverage[:300], atol=1e-8)
    np.testing.assert_allclose(quick.variance, plain.variance, rtol=1e-6)
    assert np.isfinite(quick.theta).all()


@pytest.mark.parametrize("kind", ["log-normal", "tied"])
@pytest.mark.parametrize("span", [0.04, 0.07, 0.3, 1.0])
def test_leave_one_out_equals_refitting_without_each_row(kind, span):
    x, y = rows(kind, 80)
    misses = [y[i] - Loess(np.delete(x, i), np.delete(y, i)).predict(x[i], span)[0] for i in range(80)]
    assert Loess(x, y).loo_error(span) == pytest.approx(np.mean(np.square(misses)), rel=1e-7)


@pytest.mark.parametrize("passes", [0, 3])
def test_the_chosen_span_is_as_good_as_any(passes):
    model = Loess(*rows(), robust=passes)
    others = [model.loo_error(span) for span in np.geomspace(*model.tau_range, 40)]
    assert model.loo_error(model.choose_span()) <= 1.01 * min(others)


@pytest.mark.parametrize(("make", "tau"), [(Loess, 0.3), (LocalRegression, 0.8)])
def test_a_weight_is_that_many_rows(make, tau):
    (x, y), counts = rows("uniform", 90), np.random.default_rng(3).integers(0, 4, 90)
    weighted, repeated = make(x, y, robust=2, weights=counts), make(x.repeat(counts), y.repeat(counts), robust=2)
    np.testing.assert_allclose(weighted.fitted(tau), repeated.predict(x, tau), atol=1e-9)
    assert weighted.loo_error(tau) == pytest.approx(repeated.loo_error(tau))


def test_robust_passes_with_a_fixed_tau_follow_their_definition():
    (x, y), w = rows("uniform", 200), np.ones(200)
    for _ in range(3):
        misses = np.abs(y - by_definition(x, y, x, 0.5, w))
        w = np.maximum(1 - (misses / (6 * np.median(misses))) ** 2, 0) ** 2
    model = LocalRegression(x, y, robust=3)
    np.testing.assert_allclose(model.robustness(0.5), w, atol=1e-7)
    np.testing.assert_allclose(model.predict(x, 0.5), by_definition(x, y, x, 0.5, w), atol=1e-8)
    left_out = [by_definition(x, y, x[[i]], 0.5, w * (np.arange(200) != i))[0] for i in range(200)]
    assert model.loo_error(0.5) == pytest.approx(np.abs(y - left_out).mean())


@pytest.mark.parametrize(("make", "tau"), [(Loess, 0.3), (LocalRegression, 2.0)])
def test_one_wild_row_beside_an_exact_line_is_ignored(make, tau):
    x = np.arange(40.0)
    fitted = make(x, 2 * x + 5 * (x == 20), robust=1).predict([2.0, 37.0], tau)
    np.testing.assert_allclose(fitted, [4, 74], atol=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_awkward_rows_always_give_numbers(seed):
    rng = np.random.default_rng(seed)
    m = int(rng.integers(2, 14))
    X = np.r_[np.eye(2), rng.integers(0, 3, (m, 2))][:, : 1 + seed % 2]
    for make in (Loess, LocalRegression):
        model = make(X, rng.integers(0, 2, m + 2), seed % 3, robust=seed % 4)
        assert np.isfinite(model.curves(X + 0.5, [0.01, 0.5, 1])).all()
        assert np.isfinite(model.loo_error(model.choose_tau()))


def test_what_cannot_be_done_is_named():
    with pytest.raises(DataError, match="at most 1"):
        Loess(*rows()).predict([1], 30)
    with pytest.raises(DataError, match="number of passes"):
        Loess(*rows(), robust=-1)
    with pytest.raises(DataError, match="robust fit has none"):
        Loess(*rows(), robust=1).band([1], 0.3)


def test_each_group_is_fitted_alone():
    (x, y), group = rows("uniform", 101), np.r_[np.arange(100) % 2, 2]
    X = np.column_stack([group, x])
    model = GroupedRegression(X, y, None, 1, lambda x, y, weights: Loess(x, y))
    alone = [lowess(y[group == k], x[group == k], 0.5, 0, return_sorted=False) for k in (0, 1)]
    expected = np.r_[np.column_stack(alone).ravel(), np.nan]
    np.testing.assert_allclose(model.predict(X, 0.5), expected, atol=1e-9)
    assert model.errors(0.5).training == pytest.approx(np.nanmean((y - expected) ** 2))


@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_a_window_with_two_values_of_x_gives_their_line_in_any_units(unit):
    x = np.repeat([0, 3, 6, 9.0], 5)
    assert Loess(x * unit, x**2, degree=2).predict(4.3 * unit, 0.75) == pytest.approx(9 + 9 * 1.3)
