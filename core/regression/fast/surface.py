"""Local fits in several features. Most queries share one matrix product, and the rest go the plain way."""

import numpy as np
from numpy.typing import NDArray

from ... import costs
from ...arrays import Array
from ...blocks import blocks
from ...polynomial import shifted, term_values
from ...progress import each
from ..formula import gaussian, weighted_fits
from ..plain import BLOCK, Plain, squared_distances
from ..points import Indices
from ..smoother import Fits

# The normal equations are trusted while their rounding grows by less than this.
AMPLIFICATION = 1e6
# A point is ignored once it is this far, in log weight, below the weakest point that the fit rests on.
NEGLIGIBLE = 45.0
# Log weights come from a matrix product where that rounds them by less than this.
LOG_WEIGHT_ROUNDING = 1e-12


class Surface(Plain):
    """The plain engine with the Gaussian kernel, made quicker."""

    def __init__(self, X: Array, y: Array, degree: int, unit: Array, weights: Array | None = None) -> None:
        super().__init__(X, y, degree, unit, gaussian, weights)

    def fit(self, at: Array, tau: Array, variance: bool = False, omit: Indices | None = None) -> Fits:
        if omit is None:
            fits, trusted = self._by_normal_equations(at, tau, variance)
            doubtful = np.flatnonzero(~trusted)
            fits.fill(doubtful, self._from_nearest_points(at[doubtful], tau[doubtful]))
        else:
            fits = self._from_nearest_points(at, tau, omit)
        return fits._replace(theta=fits.theta / term_values(self.scale[None], self.terms).T)

    def seconds(self, queries: int) -> float:
        return costs.surface(len(self.places), len(self.unit), len(self.terms), queries)

    def seconds_at_points(self, tau: float) -> float:
        return costs.surface_at_rows(len(self.places), len(self.unit), len(self.terms))

    def _log_weights(self, places: Array, tau: Array, x: Array) -> Array:
        """−‖x − q‖² / (2τ²), (places, points). Multiplied out, it is one matrix product, but its terms cancel."""
        factor = (-0.5 / tau**2)[:, None]
        lengths, own_lengths = np.vecdot(x, x), np.vecdot(places, places)
        left = factor * np.column_stack([-2 * places, own_lengths, np.ones(len(places))])
        log_w = left @ np.vstack([x.T, np.ones(len(x)), lengths])
        # Only points near a query have weight, so the terms that matter are about as large as the query's own.
        if len(rough := np.flatnonzero(4e-16 * own_lengths > LOG_WEIGHT_ROUNDING * tau**2)):
            log_w[rough] = factor[rough] * squared_distances(places[rough], x)
        return log_w

    def _by_normal_equations(self, at: Array, tau: Array, variance: bool) -> tuple[Fits, NDArray[np.bool_]]:
        """Also says which fits to trust."""
        return self._on_points(at, tau, variance, np.arange(len(self.places)), self.centre)

    def _on_points(
        self, at: Array, tau: Array, variance: bool, near: Indices, origin: Array
    ) -> tuple[Fits, NDArray[np.bool_]]:
        """In one basis about `origin` for all the queries, every XᵀWX comes from one matrix product."""
        q, p, points = len(at), len(self.terms), self.points
        places, u = (at - origin) / self.unit, (at - origin) / self.scale
        gram, squared, right = np.zeros((q, p * p)), np.zeros((q, p * p)), np.zeros((q, p))
        for block in blocks(len(near), max(BLOCK // max(q, p * p), 16)):
            part = near[block]
            offsets = points.x[part] - origin
            X = term_values(offsets / self.scale, self.terms)
            products = (X[:, None] * (X * points.count[part])).reshape(p * p, -1).T
            w = self._log_weights(places, tau, offsets / self.unit)
            np.exp(np.maximum(w, -300, out=w), out=w)  # Numbers near underflow are slow.
            gram += w @ products
            right += w @ (X * points.total[part]).T
            if variance:
                squared += np.square(w, out=w) @ products

        size = np.sqrt(gram[:, :: p + 1])
        sizes = size[:, :, None] * size[:, None]
        inverse = np.linalg.inv(gram.reshape(q, p, p) / sizes + 1e-15 * p * np.eye(p))
        trusted = (np.abs(inverse).max(axis=(1, 2)) < AMPLIFICATION / p) & (size.min(axis=1) > 1e-20)
        if len(near) < len(self.places):  # What was left out is negligible only beside terms of their usual size.
            usual = size[:, :1] * term_values(tau[:, None] * self.unit / self.scale, self.terms).T
            trusted &= (size > 0.1 * usual).all(axis=1)
        inverse = np.where(trusted[:, None, None], inverse, 0) / sizes
        x = term_values(u, self.terms).T
        z = np.matvec(inverse, x)
        theta = shifted(np.matvec(inverse, right), self.terms, u)
        return Fits(theta, np.vecdot(x, z), np.vecdot(z, np.matvec(squared.reshape(q, p, p), z))), trusted

    def _from_nearest_points(self, at: Array, tau: Array, omit: Indices | None = None) -> Fits:
        """Fit the nearest few points, and more wherever the rest could still matter."""
        q, p, available = len(at), len(self.terms), len(self.places) - (omit is not None)
        fits = Fits.empty(q, p)
        pending, k = np.arange(q), 8 * p
        while len(pending):
            k = min(k, available)
            settled = np.empty(len(pending), dtype=bool)
            places = (at[pending] - self.centre) / self.unit
            nearest, closest = np.empty((len(pending), k), np.intp), np.empty(len(pending), np.intp)
            for group, candidates in self._candidates(places, k + (omit is not None)):
                for part in blocks(len(group), BLOCK // len(candidates)):
                    some = group[part]
                    squares = self.squared_distances(places[some], candidates)
                    if omit is not None:
                        squares[candidates == omit[pending[some], None]] = np.inf
                    nearest[some] = candidates[np.argpartition(squares, k - 1, axis=1)[:, :k]]
                    closest[some] = candidates[squares.argmin(axis=1)]
            for part in each(blocks(len(pending), BLOCK // (k * p))):
                i = pending[part]
                found, settled[part] = self._on_neighbours(nearest[part], self.points.x[closest[part]], at[i], tau[i])
                fits.fill(i, found)
            pending, k = pending[~settled & (k < available)], 6 * k
        return fits

    def _candidates(self, places: Array, k: int) -> list[tuple[Indices, Indices]]:
        """Groups of the places, each with some points among which are their k nearest."""
        return [(np.arange(len(places)), np.arange(len(self.places)))]

    def _on_neighbours(self, near: Indices, anchor: Array, at: Array, tau: Array) -> tuple[Fits, NDArray[np.bool_]]:
        """Each query's fit to its own points, `near` (q, k), and whether points beyond those are negligible."""
        d, shift, count = self.points.x[near] - anchor[:, None], at - anchor, self.points.count[near]
        # ‖x − q‖² − ‖anchor − q‖², factored so that a far query does not cancel it away.
        log_w = np.vecdot(d / self.unit, (d - 2 * shift[:, None]) / self.unit) * (-0.5 / tau**2)[:, None]
        u, means = d / self.scale, self.points.total[near] / count
        found = weighted_fits(u, means, log_w + np.log(count), shift / self.scale, self.terms)
        largest_term = np.maximum(np.abs(u).max(axis=(1, 2)), 1) ** len(self.terms[-1])
        beyond = log_w.min(axis=1) + 2 * np.log(largest_term) + np.log(self.points.weight)
        return self.for_single_rows(found, count, ~d.any(axis=2)), beyond < found.weakest - NEGLIGIBLE
