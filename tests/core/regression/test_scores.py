"""Errors, bands and the choice of τ, against refits."""

import numpy as np
import pytest
from statsmodels.datasets import statecrime

from core.regression import LocalRegression
from core.regression.fast import interpolation


def refitted_loo(x, y, tau, degree):
    others = (LocalRegression(np.delete(x, i, axis=0), np.delete(y, i), degree) for i in range(len(y)))
    return np.mean([(y[i] - model.predict(x[i], tau)[0]) ** 2 for i, model in enumerate(others)])


@pytest.mark.parametrize("degree", [0, 1, 2])
def test_leave_one_out_equals_refitting(awkward, degree):
    x, y = awkward(45)
    model = LocalRegression(x, y, degree)
    for tau in np.geomspace(model.tau_range[0] / 10, model.tau_range[1], 5):
        assert model.loo_error(tau) == pytest.approx(refitted_loo(x, y, tau, degree), rel=1e-7)


@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("tau", [0.02, 0.3, 5])
def test_leave_one_out_equals_refitting_in_two_features(tau, degree):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(25, 2))[rng.integers(25, size=30)], rng.normal(size=30)
    assert LocalRegression(X, y, degree).loo_error(tau) == pytest.approx(refitted_loo(X, y, tau, degree), rel=1e-7)


@pytest.mark.parametrize("degree", [1, 2])
def test_interpolating_between_rows_changes_nothing(awkward, degree, monkeypatch):
    x, y = awkward(3_000)
    model, direct = LocalRegression(x, y, degree), LocalRegression(x, y, degree)
    taus = np.geomspace(*model.tau_range, 9)
    errors, fitted = model.errors_over(taus), [model.fitted(tau) for tau in taus]
    monkeypatch.setattr(interpolation, "SMALLEST_PIECE", np.inf)
    assert np.abs(fitted - direct.curves(x, taus)).max() < 1e-8 * y.std()
    for ours, theirs in zip(errors, direct.errors_over(taus), strict=True):
        assert vars(ours) == pytest.approx(vars(theirs), rel=1e-7)


@pytest.mark.parametrize("shape", [(60,), (60, 2)])
@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("tau", [0.08, 1.0])
def test_freedom_noise_and_band_follow_from_the_smoother_matrix(shape, degree, tau):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=shape)[rng.integers(60, size=60)], rng.normal(size=60)
    at = np.concatenate([x, x[:5] + 0.2])
    L, rows = np.split(np.column_stack([LocalRegression(x, e, degree).predict(at, tau) for e in np.eye(60)]), [60])
    model, squares = LocalRegression(x, y, degree), np.sum((y - L @ y) ** 2)
    errors, sigma = model.errors(tau), np.sqrt(squares / np.sum((np.eye(60) - L) ** 2))
    assert (errors.training, errors.degrees_of_freedom, errors.sigma) == pytest.approx((squares / 60, L.trace(), sigma))
    assert model.band(at[60:], tau) == pytest.approx(1.959964 * sigma * np.linalg.norm(rows, axis=1), rel=1e-6)


def test_no_tau_beats_the_chosen_one(awkward):
    model = LocalRegression(*awkward(200))
    found = model.search()
    scanned = min(errors.loo for errors in model.errors_over(np.geomspace(*model.tau_range, 300)))
    assert model.loo_error(model.choose_tau()) <= scanned * (1 + 1e-6)
    assert found.loo == pytest.approx([errors.loo for errors in model.errors_over(found.taus)])
    assert found.taus[[0, -1]] == pytest.approx(model.tau_range)
    assert (np.diff(found.taus) > 0).all()


def test_the_lower_of_two_minima_wins():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 100, 800)
    found = LocalRegression(x, np.sin(x / 10) + 0.35 * np.sin(5 * x) + 0.3 * rng.normal(size=800)).search()
    assert ((found.loo[1:-1] < found.loo[:-2]) & (found.loo[1:-1] < found.loo[2:])).sum() >= 2
    assert found.start == found.best < 0.5
    assert found.edge is None


def test_an_edge_is_named_and_the_slider_starts_inside():
    x = np.arange(200.0)
    for y, edge, end in (
        (np.sin(x / 3), "low", 0),
        (2 * x + (-1) ** x, "high", 1),
        (3 * x, "high", 1),
        (0 * x, "high", 1),
    ):
        model = LocalRegression(x, y)
        assert (model.search().edge, model.choose_tau()) == (edge, model.tau_range[end])
        assert 2 < model.search().start < 50


def test_at_the_high_edge_the_start_is_the_smallest_tau_that_is_nearly_as_good():
    data = statecrime.load_pandas().data
    x, y = data.poverty.to_numpy(), data.murder.to_numpy()
    model = LocalRegression(x, y)
    found = model.search()
    assert found.edge == "high"
    start, smaller, best = (refitted_loo(x, y, tau, 1) for tau in (found.start, found.start / 1.5, found.best))
    assert start <= 1.03 * best < smaller
    assert model.predict(np.linspace(x.min(), x.max(), 200), found.start).min() > 0


def test_a_straight_line_of_many_rows_does_not_open_on_a_jagged_curve():
    rng = np.random.default_rng(3)
    x = rng.uniform(0, 10, 10_000)
    model = LocalRegression(x, x + (-1.0) ** np.argsort(np.argsort(x)))
    assert model.search().edge == "high"
    assert model.errors(model.search().start).degrees_of_freedom < 12
