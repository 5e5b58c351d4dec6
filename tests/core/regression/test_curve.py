"""One feature: the fast machinery against the plain formula and against exact arithmetic."""

import tracemalloc

import numpy as np
import pytest

from core.regression import LocalRegression
from core.regression.fast import curve, orthogonal
from core.regression.formula import local_fits


def assert_exact(got, want, y):
    """Far outside the data the answer itself is huge, and can only be right in proportion."""
    assert (np.abs(got - np.array(want)) <= 1e-8 * np.maximum(y.std(), np.abs(want - y.mean()))).all()


def hard_queries(x, tau):
    low, high = x.min(), x.max()
    return np.array([x[0], x[1] + 2 * tau, 0.6 * low + 0.4 * high, high - tau / 3, low - 7 * tau, 4 * high - 3 * low])


@pytest.mark.parametrize("degree", [0, 1, 2])
def test_equals_exact_arithmetic_for_every_tau(awkward, exact, degree):
    x, y = awkward(45)
    model = LocalRegression(x, y, degree)
    for tau in np.geomspace(model.tau_range[0] / 30, model.tau_range[1] * 30, 6):
        at = hard_queries(x, tau)
        assert_exact(model.predict(at, tau), [exact(x, y, q, tau, degree)[0] for q in at], y)


@pytest.mark.parametrize("degree", [0, 1, 2])
def test_stand_ins_give_the_same_answer_as_the_rows(awkward, degree, monkeypatch):
    x, y = awkward(12_000)
    model = LocalRegression(x, y, degree)
    questions = [(hard_queries(x, tau), tau) for tau in np.geomspace(*model.tau_range, 40)]
    fast = [model.predict(*question) for question in questions]
    monkeypatch.setattr(curve, "WIDEST_BUNDLE", (0, 0, 0))
    monkeypatch.setattr(curve, "DEPTH", (250, 250, 250))
    assert_exact(fast, [model.predict(*question) for question in questions], y)


def test_equals_the_plain_formula_on_many_rows(awkward):
    x, y = awkward(100_000)
    model, at = LocalRegression(x, y), np.quantile(x, [0.05, 0.4, 0.9])
    for tau in np.ptp(np.quantile(x, [0.1, 0.9])) * np.array([0.1, 1, 10]):
        assert_exact(
            model.predict(at, tau), local_fits(x[:, None], y, at[:, None], np.full(3, tau), [(), (0,)]).theta[:, 0], y
        )


def test_a_slope_can_rest_on_a_far_lighter_point(exact):
    x, y = np.r_[np.arange(20) * 1e-13, 11 + np.arange(30)], np.sin(np.arange(50.0))
    assert_exact(LocalRegression(x, y).predict(0.5, 1), exact(x, y, 0.5, 1)[:1], y)


@pytest.mark.parametrize("tau", [1e-300, 0.02])
def test_a_tiny_tau_joins_the_two_nearest_points(tau):
    model = LocalRegression([0, 1, 1, 3], [0, 1, 3, 0])
    assert model.predict([-10, 0.25, 1, 2, 50], tau) == pytest.approx([-20, 0.5, 2, 1, -47])


def test_work_for_a_query_does_not_grow_with_the_rows(awkward, monkeypatch):
    x, y = awkward(200_000)
    model, read, fit = LocalRegression(x, y), [], orthogonal.fit
    monkeypatch.setattr(orthogonal, "fit", lambda w, *rest: read.append(w.size) or fit(w, *rest))
    for at in (np.linspace(x.min(), x.max(), 100), x[:100]):
        for tau in np.geomspace(*model.tau_range, 20):
            read.clear()
            model.predict(at, tau)
            assert sum(read) < 2_500 * len(at)


@pytest.mark.parametrize("awkward", ["log-normal"], indirect=True)
@pytest.mark.parametrize("digits", [8, 4], ids=["a few ties", "many ties"])
def test_memory_stays_within_three_times_the_data(awkward, digits):
    x, y = awkward(1_000_000)
    x = x.round(digits)
    tracemalloc.start()
    model = LocalRegression(x, y)
    held = tracemalloc.get_traced_memory()[0]
    model.curves(np.linspace(x.min(), x.max(), 401), np.geomspace(*model.tau_range, 20))
    model.errors(x[:1000].std() / 10)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * (x.nbytes + y.nbytes)
    assert model.nbytes == pytest.approx(held, rel=0.1)


def test_rows_that_differ_in_their_last_bits_are_sorted():
    rng = np.random.default_rng(0)
    x = rng.permutation(np.r_[1 + np.arange(300) * 2.0**-50, -np.arange(700.0)])
    y = rng.normal(size=1000)
    assert LocalRegression(x, y, degree=0).fitted(1e-18) == pytest.approx(y)
