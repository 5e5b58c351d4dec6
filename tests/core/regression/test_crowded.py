"""Panels and tiles give what the engine that weighs every row does."""

import numpy as np
import pytest

from core.regression import scores
from core.regression.fast.crowded import CrowdedSurface
from core.regression.fast.surface import Surface
from core.regression.fast.tiles import Tiles

SPREADS = {
    "normal": lambda rng, m: rng.normal(size=(m, 2)),
    "skewed": lambda rng, m: rng.lognormal(size=(m, 2)),
    "clusters and strays": lambda rng, m: np.r_[rng.normal(0, 0.02, (m - 20, 2)), rng.uniform(-2, 2, (20, 2))],
    "lattice": lambda rng, m: rng.integers(0, 25, (m, 2)) / 5,
    "two lines": lambda rng, m: np.c_[rng.normal(size=m) + 1.7e9, rng.integers(0, 2, m)],
    "one far row": lambda rng, m: np.r_[rng.normal(size=(m - 1, 2)), [[1e4, 3e3]]],
}


@pytest.mark.parametrize("kind", SPREADS)
@pytest.mark.parametrize("degree", [0, 1, 2])
def test_fits_and_errors_equal_those_from_every_row(kind, degree, monkeypatch):
    rng = np.random.default_rng(degree)
    X = SPREADS[kind](rng, 600)
    y, weights = np.sin(3 * X[:, 0]) + rng.normal(0, 0.3, 600), rng.integers(1, 4, 600) * 1.0 if degree else None
    quick, plain = (engine(X, y, degree, np.array([1.0, 2.0]), weights) for engine in (CrowdedSurface, Surface))
    at = np.r_[X[:100], X[-20:], X[0] + rng.uniform(-3, 3, (60, 2))]
    for tau, tile_seconds in ((0.004, 0), (0.1, 0), (0.3, 0), (0.3, np.inf), (1.5, np.inf), (300, np.inf)):
        monkeypatch.setattr(quick, "_tile_seconds", lambda tau, queries, seconds=tile_seconds: seconds)
        ours, theirs = (engine.fit(at, np.full(len(at), tau), variance=True) for engine in (quick, plain))
        np.testing.assert_allclose(ours.theta[:, 0], theirs.theta[:, 0], rtol=1e-8, atol=1e-8)
        np.testing.assert_allclose(ours.leverage[:120], theirs.leverage[:120], atol=1e-8)
        np.testing.assert_allclose(ours.variance, theirs.variance, rtol=1e-4)
    taus = np.array([0.02, 0.4])
    np.testing.assert_allclose(scores.mean_squares(quick, taus), scores.mean_squares(plain, taus), rtol=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_tiles_never_miss_a_near_point(seed):
    rng = np.random.default_rng(seed)
    places, queries, k = rng.lognormal(size=(700, 2)), rng.normal(seed, 0.3, (9, 2)), int(rng.integers(1, 60))
    squares = np.square(queries[:, None] - places).sum(axis=2)
    wanted = (squares <= np.sort(squares, axis=1)[:, [k - 1]] + 0.5).any(axis=0)
    assert set(np.flatnonzero(wanted)) <= set(Tiles(places, 16).around(queries, k, 0.5))
