"""Ruling τ out by a sample, against scoring every τ on all the rows."""

import numpy as np
import pytest

from core.regression import LocalRegression
from core.regression.fast import screening


def searched_both_ways(monkeypatch, X, y):
    screened = LocalRegression(X, y).search()
    monkeypatch.setattr(screening, "FEWEST_POINTS", np.inf)
    return screened, LocalRegression(X, y).search()


def test_the_choice_is_the_same_on_awkward_data(awkward, monkeypatch):
    screened, full = searched_both_ways(monkeypatch, *awkward(4_000))
    assert (screened.best, screened.edge) == (pytest.approx(full.best, rel=1e-6), full.edge)
    assert not full.estimated.any()


@pytest.mark.parametrize("features", [1, 2])
def test_only_hopeless_values_are_estimates(features, monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.uniform(0, 10, (2_000, features))[rng.integers(2_000, size=4_000)]  # with ties
    X[:2_000] += rng.normal(size=(2_000, features))
    y = np.sin(X).sum(axis=1) + rng.normal(0, 0.3, len(X))
    screened, full = searched_both_ways(monkeypatch, X, y)
    guessed = screened.estimated
    assert guessed.any()
    assert screened.taus == pytest.approx(full.taus)
    assert screened.loo[~guessed] == pytest.approx(full.loo[~guessed])
    assert (full.loo[guessed] > full.loo.min()).all()
    assert screened.training[guessed] == pytest.approx(full.training[guessed], rel=0.25)


@pytest.mark.parametrize("seed", range(5))
def test_a_narrow_peak_that_few_rows_show_is_not_missed(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    x = np.arange(20_000.0)
    y = 80 * np.exp(-(((x - rng.uniform(0, 20_000)) / 4) ** 2)) + rng.normal(size=len(x))
    screened, full = searched_both_ways(monkeypatch, x, y)
    assert screened.best == pytest.approx(full.best)
    assert full.best < 10
