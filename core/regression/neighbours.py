"""The plain engine for a span: each query's window is just wide enough to hold that share of the rows."""

import copy
from typing import Self

import numpy as np

from .. import costs
from ..arrays import Array
from ..blocks import blocks
from ..polynomial import term_values
from .formula import tricube, weighted_fits
from .plain import BLOCK, Plain
from .points import Indices, Points
from .smoother import Fits


class Neighbours(Plain):
    """A `Smoother` whose τ is a span. A row weighs tricube(d / h), where h is the `radius` of the query's window.

    All the `rows` decide the windows. The fits use the `points`, which are the same until some are `discounted`.
    """

    def __init__(self, X: Array, y: Array, degree: int, unit: Array, weights: Array | None = None) -> None:
        super().__init__(X, y, degree, unit, tricube, weights)
        self.rows = self.points
        self._whole_rows = weights is None or bool((weights == weights.round()).all())

    def discounted(self, points: Points) -> Self:
        """With the same windows, and these rows and weights in the fits."""
        other = copy.copy(self)
        other.points = points
        return other

    def rows_within(self, span: Array, m: float) -> Array:
        """⌊span · m⌋, and at least two. Weights that are not whole numbers need no rounding."""
        return np.clip(np.floor(span * m + 1e-10), min(2, m), m) if self._whole_rows else span * m

    def span_without_a_row(self, span: Array) -> Array:
        """At a row, this span gives the window that the other m − 1 rows would, as it counts the row itself."""
        m, row = self.rows.weight, min(self.rows.lightest, 1.0)
        return (self.rows_within(span, m - row) + row) / m

    def radius(self, at: Array, span: Array) -> Array:
        """From each query to its ⌊span · m⌋-th nearest row, (q,)."""
        wanted, radii = self.rows_within(span, self.rows.weight) * (1 - 1e-12), np.empty(len(at))
        for part in blocks(len(at), BLOCK // len(self.places)):
            squares = self.squared_distances((at[part] - self.centre) / self.unit, slice(None))
            order, each = np.argsort(squares, axis=1), np.arange(len(squares))
            too_few = (self.rows.count[order[:, :-1]].cumsum(axis=1) < wanted[part, None]).sum(axis=1)
            last = self.rows.x[order[each, too_few]]
            radii[part] = np.linalg.norm((last - at[part]) / self.unit, axis=1)
        return radii

    def fit(self, at: Array, tau: Array, variance: bool = False, omit: Indices | None = None) -> Fits:
        everywhere = np.zeros(len(at), np.intp), np.full(len(at), len(self.points.x))
        return self.fit_between(at, self.radius(at, tau), *everywhere, omit)

    def fit_between(self, at: Array, radius: Array, first: Indices, stop: Indices, omit: Indices | None) -> Fits:
        """Each query's fit, whose window holds no point outside those from `first` up to `stop`."""
        points, fits = self.points, Fits.empty(len(at), len(self.terms))
        width = int((stop - first).max(initial=1))
        for part in blocks(len(at), BLOCK // (width * len(self.terms))):
            near = first[part, None] + np.arange(width)
            wanted = (near < stop[part, None]) & (near != (-1 if omit is None else omit[part, None]))
            near = np.minimum(near, len(points.x) - 1)
            count, offsets = points.count[near], (points.x[near] - at[part, None]) / self.unit
            distances = np.linalg.norm(offsets, axis=2)
            with np.errstate(divide="ignore", invalid="ignore"):  # If enough rows lie at the query, h is 0.
                log_w = np.log(wanted * count * tricube(np.where(distances > 0, distances / radius[part, None], 0)))
            found = weighted_fits(offsets, points.total[near] / count, log_w, 0 * at[part], self.terms)
            fits.fill(part, self.for_single_rows(found, count, distances == 0))
        for query in np.flatnonzero(np.isnan(fits.theta[:, 0])).tolist():
            fits.fill(query, self._nearest_rows(at[query], None if omit is None else points.x[omit[query]]))
        return fits._replace(theta=fits.theta / term_values(self.unit[None], self.terms).T)

    def _nearest_rows(self, query: Array, omitted: Array | None) -> Fits:
        """Where no row in the window has any weight, the fit is the mean of the nearest rows."""
        rows, around = self.rows, self._around(query)
        distances = np.linalg.norm((rows.x[around] - query) / self.unit, axis=1)
        if omitted is not None:
            distances[(rows.x[around] == omitted).all(axis=1)] = np.inf
        nearest = around.start + np.flatnonzero(distances == distances.min())
        count, theta = rows.count[nearest].sum(), np.zeros(len(self.terms))
        theta[0] = rows.total[nearest].sum() / count + rows.y_mean - self.points.y_mean
        return Fits(theta, np.zeros(()), 1 / count)

    def _around(self, query: Array) -> slice:
        """Some of the `rows`, which include the two that are nearest the query."""
        return slice(0, len(self.rows.x))

    def seconds(self, queries: int) -> float:
        return 1.5 * costs.plain_fits(len(self.places), len(self.unit), len(self.terms), queries)
