"""The model's promises that hold for any number of features."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core import progress
from core.errors import DataError
from core.regression import LocalRegression, least_squares, weights


@pytest.fixture(params=[(150,), (150, 2)], ids=["one feature", "two features"])
def rows(request):
    rng = np.random.default_rng(0)
    x = rng.normal(size=request.param)
    return x, np.sin(2 * x.reshape(150, -1)).sum(axis=1) + 0.2 * rng.normal(size=150)


def test_weights_follow_the_formula():
    assert weights([0, 1, 3], 1, 2) == pytest.approx(np.exp([-1 / 8, 0, -4 / 8]))
    assert weights([[3, 4]], [0, 0], 5) == pytest.approx([np.exp(-0.5)])


@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize(("scale", "shift"), [(1, 1e5), (-3, 0), (1e-100, 0), (1e100, 0)])
def test_shifting_scaling_and_shuffling_change_nothing(rows, degree, scale, shift):
    x, y = rows
    order = np.random.default_rng(1).permutation(len(y))
    model, moved = LocalRegression(x, y, degree), LocalRegression(scale * x[order] + shift, 7 * y[order] - 2, degree)
    assert moved.fitted(0.5 * abs(scale)) == pytest.approx(7 * model.fitted(0.5)[order] - 2, abs=1e-7)
    assert moved.loo_error(0.5 * abs(scale)) == pytest.approx(49 * model.loo_error(0.5))


def test_the_range_runs_from_overfitting_to_the_straight_line(awkward):
    x, y = awkward(500)
    model = LocalRegression(x, y)
    low, high = model.tau_range
    assert model.errors(low).degrees_of_freedom > 0.6 * len(set(x))
    assert model.fitted(high) == pytest.approx(least_squares(x, y).predict(x), abs=0.02 * y.std())


def test_batched_calls_equal_single_ones(rows):
    x, y = rows
    model, at, taus = LocalRegression(x, y, 2), x[:4] + 0.1, [0.05, 0.4, 3]
    assert model.curves(at, taus) == pytest.approx(np.array([model.predict(at, tau) for tau in taus]))
    assert model.bands(at, taus) == pytest.approx(np.array([model.band(at, tau) for tau in taus]))
    assert model.local_fits_over(at[0], taus) == pytest.approx(np.array([model.local_fits(at, tau)[0] for tau in taus]))
    assert model.curves(at[:0], taus).shape == (3, 0)
    assert model.curves(at, []).shape == (0, 4)
    assert 0 < model.cost(10) < model.cost(10_000)
    assert model.search_cost() > model.errors_cost(1.0) > 0


def test_coefficients_are_in_powers_of_the_distance_from_the_query():
    x = np.linspace(0, 10, 99)
    assert LocalRegression(x, 3 * x**2 + x, 2).local_fits([2, 30], 0.5) == pytest.approx(
        np.array([[14, 13, 3], [2730, 181, 3]])
    )


def test_near_means_within_three_tau():
    assert LocalRegression([0, 10], [1, 2]).near([-3.1, -2.9, 5, 8], 1).tolist() == [False, True, False, True]


def test_too_few_points_for_the_degree_lower_it():
    model = LocalRegression([0, 2], [1, 5], degree=2)
    assert model.local_fits(1, 0.3)[0] == pytest.approx([3, 2, 0])
    assert model.loo_error(0.3) == pytest.approx(16)
    assert np.isfinite(model.band(1, model.choose_tau())).all()


def test_later_changes_to_the_arrays_do_not_reach_the_model(rows):
    x, y = rows
    model, at = LocalRegression(x, y), x.copy()
    before = model.predict(at, 0.5)
    x[:], y[:] = 0, 0
    assert model.fitted(0.5) == pytest.approx(before)


def test_an_interrupted_search_can_run_again_on_several_threads(rows):
    def stop(done):
        if done > 0.5:
            raise KeyboardInterrupt

    model = LocalRegression(*rows)
    with pytest.raises(KeyboardInterrupt), progress.listening(stop):
        model.search()
    with ThreadPoolExecutor(3) as pool:
        chosen = set(pool.map(lambda _: model.choose_tau(), range(3)))
    assert chosen == {LocalRegression(*rows).choose_tau()}


@pytest.mark.parametrize(
    "call",
    [
        lambda: LocalRegression([1], [1]),
        lambda: LocalRegression([2, 2], [1, 3]),
        lambda: LocalRegression([[2, 1], [2, 1]], [1, 3]),
        lambda: LocalRegression([1, np.nan], [1, 3]),
        lambda: LocalRegression([1, 2, 3], [1, 3]),
        lambda: LocalRegression([1, 2], [1, 3], degree=3),
        lambda: LocalRegression(np.eye(100), np.ones(100), degree=2),
        lambda: LocalRegression([1, 2], [1, 3]).predict([1], 0),
        lambda: LocalRegression([1, 2], [1, 3]).predict([np.inf], 1),
        lambda: LocalRegression([1, 2], [1, 3]).predict([[1, 2]], 1),
        lambda: LocalRegression([1, 2], [1, 3]).curves([1], [1, -1]),
        lambda: LocalRegression([1, 2], [1, 3]).local_fits_over([1, 2], [1]),
        lambda: weights([1, 2], [1, 2], 1),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(DataError):
        call()
