"""Local fits in several features, where each query weighs every point."""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from . import elimination
from .points import Indices, Points
from .smoother import Fits, blocks, every_pair
from .terms import all_terms, design, independent_terms, recentre, typical_scale

BLOCK = 1 << 17  # numbers in one temporary array
# The normal equations are trusted while their rounding grows by less than this.
AMPLIFICATION = 1e6
# A point is ignored once it is this far, in log weight, below the weakest point that the fit rests on.
NEGLIGIBLE = 45.0
SECONDS_PER_WEIGHT, SECONDS_PER_PRODUCT = 8e-9, 1e-10


class Surface:
    """A `Smoother` for n features. Distances are measured in x / `unit`, (n,)."""

    def __init__(self, X: Array, y: Array, degree: int, unit: Array) -> None:
        points = Points.of(X, y)
        m, n = points.x.shape
        self.points, self.unit = points, unit
        self.terms = independent_terms(points.x, all_terms(n, degree))
        self.centre, self.scale = typical_scale(points.x)
        self.places = (points.x - self.centre) / unit
        self.batch = int(np.clip(0.03 / self.seconds(1), 8, 4096))
        sample = self.places[:: m // 32 + 1]
        gaps = [np.partition(self._squares(place[None], slice(None))[0], 1)[1] for place in sample]
        self.spacing = float(np.sqrt(np.median(gaps)))

    def fit(self, at: Array, tau: Array, variance: bool = False) -> Fits:
        fits, trusted = self._by_normal_equations(at, tau, variance)
        doubtful = np.flatnonzero(~trusted)
        fits.fill(doubtful, self._by_elimination(at[doubtful], tau[doubtful]))
        return fits._replace(theta=fits.theta / design(self.scale[None], self.terms).T)

    def curves(self, at: Array, taus: Array) -> Array:
        return every_pair(self, at, taus)

    def at_points(self, points: slice, taus: Array, variance: bool = False) -> Array:
        x = self.points.x[points]
        fits = self.fit(np.tile(x, (len(taus), 1)), np.repeat(taus, len(x)), variance)
        return np.reshape([fits.theta[:, 0], fits.leverage, fits.variance], (3, len(taus), len(x)))

    def left_out(self, points: Indices, tau: Array) -> Array:
        return self._by_elimination(self.points.x[points], tau, omit=points).theta[:, 0]

    def distance(self, at: Array) -> Array:
        places = (at - self.centre) / self.unit
        parts = blocks(len(self.places), BLOCK // len(at))
        return np.sqrt(np.min([self._squares(places, part).min(axis=1) for part in parts], axis=0))

    def seconds(self, queries: int) -> float:
        (m, n), p = self.points.x.shape, len(self.terms)
        return queries * (m * (SECONDS_PER_WEIGHT + (5 * n + p * p) * SECONDS_PER_PRODUCT) + 5e-6 + 1e-7 * p**3)

    def seconds_at_points(self, tau: float) -> float:
        return 1.5 * self.seconds(len(self.places))

    @property
    def nbytes(self) -> int:
        return 2 * (self.points.total.nbytes + self.places.nbytes) + self.points.bookkeeping_bytes

    def _squares(self, places: Array, points: slice) -> Array:
        from scipy.spatial.distance import cdist

        return cdist(places, self.places[points], "sqeuclidean")

    def _by_normal_equations(self, at: Array, tau: Array, variance: bool) -> tuple[Fits, NDArray[np.bool_]]:
        """In one basis for all the queries, every XᵀWX comes from one matrix product. Also says which to trust."""
        q, p = len(at), len(self.terms)
        places, u = (at - self.centre) / self.unit, (at - self.centre) / self.scale
        gram, squared, right = np.zeros((q, p * p)), np.zeros((q, p * p)), np.zeros((q, p))
        for part in blocks(len(self.places), max(BLOCK // max(q, p * p), 16)):
            X = design((self.points.x[part] - self.centre) / self.scale, self.terms)
            products = (X[:, None] * (X * self.points.count[part])).reshape(p * p, -1).T
            w = self._squares(places, part)
            w *= (-0.5 / tau**2)[:, None]
            np.exp(np.maximum(w, -300, out=w), out=w)  # Numbers near underflow are slow.
            gram += w @ products
            right += w @ (X * self.points.total[part]).T
            if variance:
                squared += np.square(w, out=w) @ products

        size = np.sqrt(gram[:, :: p + 1])
        sizes = size[:, :, None] * size[:, None]
        inverse = np.linalg.inv(gram.reshape(q, p, p) / sizes + 1e-15 * p * np.eye(p))
        trusted = (np.abs(inverse).max(axis=(1, 2)) < AMPLIFICATION / p) & (size.min(axis=1) > 1e-20)
        inverse = np.where(trusted[:, None, None], inverse, 0) / sizes
        x = design(u, self.terms).T
        z = np.matvec(inverse, x)
        theta = recentre(np.matvec(inverse, right), self.terms, u)
        return Fits(theta, np.vecdot(x, z), np.vecdot(z, np.matvec(squared.reshape(q, p, p), z))), trusted

    def _by_elimination(self, at: Array, tau: Array, omit: Indices | None = None) -> Fits:
        """Fit the nearest few points, and more wherever the rest could still matter."""
        q, p, available = len(at), len(self.terms), len(self.places) - (omit is not None)
        fits = Fits.empty(q, p)
        pending, k = np.arange(q), 8 * p
        while len(pending):
            k = min(k, available)
            settled = np.empty(len(pending), dtype=bool)
            for part in blocks(len(pending), BLOCK // max(available, k * p)):
                i = pending[part]
                squares = self._squares((at[i] - self.centre) / self.unit, slice(None))
                if omit is not None:
                    squares[np.arange(len(i)), omit[i]] = np.inf
                nearest = np.argpartition(squares, k - 1, axis=1)[:, :k]
                anchor = self.points.x[squares.argmin(axis=1)]
                found, settled[part] = self._on_neighbours(nearest, anchor, at[i], tau[i])
                fits.fill(i, found)
            pending, k = pending[~settled & (k < available)], 6 * k
        return fits

    def _on_neighbours(self, near: Indices, anchor: Array, at: Array, tau: Array) -> tuple[Fits, NDArray[np.bool_]]:
        """Each query's fit to its own points, `near` (q, k), and whether points beyond those are negligible."""
        d, shift, count = self.points.x[near] - anchor[:, None], at - anchor, self.points.count[near]
        # ‖x − q‖² − ‖anchor − q‖², factored so that a far query does not cancel it away.
        log_w = np.vecdot(d / self.unit, (d - 2 * shift[:, None]) / self.unit) * (-0.5 / tau**2)[:, None]
        X = design(d / self.scale, self.terms).transpose(1, 0, 2)
        to_theta, weakest = elimination.solve(X, log_w + np.log(count))
        theta = recentre(np.matvec(to_theta, self.points.total[near] / count), self.terms, shift / self.scale)
        shares = np.vecmat(design(shift / self.scale, self.terms).T, to_theta) / count
        leverage = np.vecdot(shares, ~d.any(axis=2))
        beyond = log_w.min(axis=1) + 2 * np.log(np.abs(X).max(axis=(1, 2))) + np.log(len(self.points.order))
        return Fits(theta, leverage, np.vecdot(shares, shares * count)), beyond < weakest - NEGLIGIBLE
