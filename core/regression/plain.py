"""The plain engine: each query weighs every point, with any kernel, by the formula in `formula.py`."""

import numpy as np
from numpy.typing import ArrayLike

from .. import costs
from ..arrays import Array
from ..blocks import blocks
from ..collinearity import independent_terms
from ..polynomial import all_terms, term_values
from ..scaling import Scaling
from .formula import Kernel, LocalFits, local_fits
from .points import Indices, Points
from .smoother import Fits, every_pair

BLOCK = 1 << 17  # numbers in one temporary array


def squared_distances(places: Array, points: Array) -> Array:
    """(places, points), a feature at a time, which needs no array of all the differences."""
    total, gaps = np.zeros((2, len(places), len(points)))
    for place, column in zip(places.T, points.T.copy(), strict=True):
        np.subtract(place[:, None], column, out=gaps)
        total += np.square(gaps, out=gaps)
    return total


class Plain:
    """A `Smoother` for n features. Distances are measured in x / `unit`, (n,)."""

    def __init__(
        self, X: Array, y: Array, degree: int, unit: Array, kernel: Kernel, weights: Array | None = None
    ) -> None:
        self.points, self.unit, self.kernel = Points.of(X, y, weights), unit, kernel
        self.terms = independent_terms(self.points.x, all_terms(X.shape[1], degree))
        typical = Scaling.typical(self.points.x)
        self.centre, self.scale = typical.centre, typical.scale
        self.places = (self.points.x - self.centre) / unit
        self.batch = int(np.clip(0.03 / (self.seconds(2) - self.seconds(1)), 8, 4096))
        sample = self.places[:: len(self.places) // 32 + 1]
        gaps = [np.partition(self.squared_distances(place[None], slice(None))[0], 1)[1] for place in sample]
        self.spacing = float(np.sqrt(np.median(gaps)))

    def fit(self, at: Array, tau: Array, variance: bool = False, omit: Indices | None = None) -> Fits:
        """`omit` names, for each query, a point to leave out."""
        points, places = self.points, (at - self.centre) / self.unit
        fits, means = Fits.empty(len(at), len(self.terms)), points.total / points.count
        for part in blocks(len(at), BLOCK // (len(means) * len(self.terms))):
            counts = np.tile(points.count, (len(places[part]), 1))
            if omit is not None:
                counts[np.arange(len(counts)), omit[part]] = 0
            found = local_fits(self.places, means, places[part], tau[part], self.terms, self.kernel, counts)
            fits.fill(part, self.for_single_rows(found, points.count, (points.x == at[part, None]).all(axis=2)))
        return fits._replace(theta=fits.theta / term_values(self.unit[None], self.terms).T)

    @staticmethod
    def for_single_rows(found: LocalFits, count: Array, at_query: ArrayLike) -> Fits:
        """A point's share of the prediction is split between the `count` rows that it stands for."""
        shares = found.shares / count
        return Fits(found.theta, np.vecdot(shares, at_query), np.vecdot(shares, shares * count))

    def curves(self, at: Array, taus: Array) -> Array:
        return every_pair(self, at, taus)

    def at_points(self, points: slice | Indices, taus: Array, variance: bool = False) -> Array:
        x = self.points.x[points]
        fits = self.fit(np.tile(x, (len(taus), 1)), np.repeat(taus, len(x)), variance)
        return np.reshape([fits.theta[:, 0], fits.leverage, fits.variance], (3, len(taus), len(x)))

    def left_out(self, points: Indices, tau: Array) -> Array:
        return self.fit(self.points.x[points], tau, omit=points).theta[:, 0]

    def distance(self, at: Array) -> Array:
        places = (at - self.centre) / self.unit
        parts = blocks(len(self.places), BLOCK // len(at))
        return np.sqrt(np.min([self.squared_distances(places, part).min(axis=1) for part in parts], axis=0))

    def squared_distances(self, places: Array, points: slice | Indices) -> Array:
        """From each of `places` to each of these points, (places, points)."""
        return squared_distances(places, self.places[points])

    def seconds(self, queries: int) -> float:
        return costs.plain_fits(len(self.places), len(self.unit), len(self.terms), queries)

    def seconds_at_points(self, tau: float) -> float:
        return self.seconds(len(self.places))

    @property
    def nbytes(self) -> int:
        return 2 * (self.points.total.nbytes + self.places.nbytes) + self.points.bookkeeping_bytes
