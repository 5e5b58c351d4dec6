"""Local fits in one feature. Each query reads only the bundles near it, at the coarsest level that is still exact."""

import math
from typing import NamedTuple

import numpy as np

from ... import costs
from ...arrays import Array
from ...polynomial import all_terms
from ..points import Indices
from ..smoother import Fits, every_pair
from . import interpolation, orthogonal
from .chebyshev import ORDER
from .summaries import Summaries

# Large blocks spread the cost of each NumPy call, but only pay for their fresh memory if there are several.
BLOCK_BUNDLES = (700, 4000)
# For each degree, the widest stand-in in units of τ. It narrows beyond 2τ from a query, where weights fall faster.
WIDEST_BUNDLE = (2.8, 2.6, 2.1)
# For each degree, how far the log weight falls before the rest of the rows, all together, are ignored.
DEPTH = (26.0, 32.0, 38.0)
# The depth allows for a Σ w pⱼ² this far below its usual size. A fit with a smaller one is redone, deeper.
SLACK = 1e-2
# A point e²⁰⁰ times heavier than the rest is already fitted exactly, and one e³⁰⁰ times lighter has no effect.
LOG_WEIGHT_RANGE = (-300.0, 200.0)
# For interpolating the prediction (in standard deviations of y), the leverage and the variance.
TOLERANCE = (1e-10, 1e-10, 1e-8)
FEW_QUERIES = 1000  # For fewer, looking for stretches to interpolate costs more than it saves.


class Queries(NamedTuple):
    """Where q fits are wanted, told from their anchors: the fewest nearest points that determine the polynomial.

    Weights are taken relative to the farthest anchor, so those that matter never underflow.
    """

    anchors: Array  # (q, terms), nearest first
    unit: Array  # (q, 1), √2 τ. In this unit, the weight is exp(−distance²).
    lead: Array  # (q, terms), query − anchor, in that unit
    omit: Indices | None  # for each query, a point to leave out

    def take(self, which: Indices) -> "Queries":
        omit = None if self.omit is None else self.omit[which]
        return Queries(self.anchors[which], self.unit[which], self.lead[which], omit)


class Curve:
    """A `Smoother` for one feature, X of shape (m, 1). Distances are measured in x / `unit`."""

    batch = 1 << 15

    def __init__(self, X: Array, y: Array, degree: int, unit: float, weights: Array | None = None) -> None:
        self.summaries, self.unit = Summaries(X, y, degree, weights), unit
        self.points = self.summaries.points
        self.x = x = self.points.x[:, 0]
        self.terms = all_terms(1, min(degree, len(x) - 1))
        sample = np.linspace(0, len(x) - 2, min(len(x) - 1, 1001)).round().astype(int)
        gaps = x[sample + 1] - x[sample]
        real = gaps > 8 * np.spacing(np.abs(x[sample]))  # Not the gap between 0.1 + 0.2 and 0.3.
        self.spacing = float(np.sort(gaps[real] if real.any() else gaps)[(real.sum() - 1) // 2] / unit)

    def fit(self, at: Array, tau: Array, variance: bool = False) -> Fits:
        return self._fit(at[:, 0], np.zeros(len(at)), tau * self.unit, variance)

    def curves(self, at: Array, taus: Array) -> Array:
        def function(base: Array, offset: Array, tau: Array) -> Array:
            return self._fit(base, offset, tau, False).theta[:, :1].T

        if len(at) * len(taus) < FEW_QUERIES:
            return every_pair(self, at, taus)
        places, where = np.unique(at[:, 0], return_inverse=True)
        tolerance = np.array([TOLERANCE[0] * self.points.y_deviation])
        return interpolation.evaluate(function, places, taus * self.unit, tolerance)[0][:, where]

    def at_points(self, points: slice | Indices, taus: Array, variance: bool = False) -> Array:
        def function(base: Array, offset: Array, tau: Array) -> Array:
            fits = self._fit(base, offset, tau, variance)
            return np.array([fits.theta[:, 0], fits.leverage, fits.variance])

        per_weight = len(self.points.order) / self.points.weight  # Heavier rows make the other two smaller.
        tolerance = np.multiply(TOLERANCE, (self.points.y_deviation, per_weight, per_weight))
        return interpolation.evaluate(function, self.x[points], taus * self.unit, tolerance)

    def left_out(self, points: Indices, tau: Array) -> Array:
        return self._fit(self.x[points], np.zeros(len(points)), tau * self.unit, False, points).theta[:, 0]

    def distance(self, at: Array) -> Array:
        return np.abs(self._nearest(at[:, 0], 1)[:, 0] - at[:, 0]) / self.unit

    def seconds(self, queries: int) -> float:
        return costs.curve(queries)

    def seconds_at_points(self, tau: float) -> float:
        return costs.curve_at_rows(len(self.x), tau / self.spacing)

    @property
    def nbytes(self) -> int:
        return self.summaries.nbytes

    def _nearest(self, at: Array, k: int, omit: Indices | None = None) -> Array:
        """The k points nearest each query, (q, k), nearest first."""
        right = self.x.searchsorted(at) if omit is None else omit + 1
        left = right - 1 if omit is None else omit - 1
        nearest = np.empty((len(at), k))
        for j in range(k):
            below, above = self.x.take(left, mode="clip"), self.x.take(right, mode="clip")
            go_left = (right == len(self.x)) | ((left >= 0) & (at - below <= above - at))
            nearest[:, j] = np.where(go_left, below, above)
            left, right = left - go_left, right + ~go_left
        return nearest

    def _fit(self, base: Array, offset: Array, tau: Array, variance: bool, omit: Indices | None = None) -> Fits:
        """Fit at base + offset, with τ in the data's units."""
        terms = min(len(self.terms), len(self.x) - (omit is not None))
        anchors, unit = self._nearest(base + offset, terms, omit), math.sqrt(2) * tau[:, None]
        queries = Queries(anchors, unit, ((base[:, None] - anchors) + offset[:, None]) / unit, omit)
        fits, norms = self._fit_within_reach(queries, 0.0, variance)
        shortfall = _shortfall(queries, norms, self.points.lightest)
        if len(weak := np.flatnonzero(shortfall > 0)):
            again, _ = self._fit_within_reach(queries.take(weak), shortfall[weak], variance)
            fits.fill(weak, again)
        own_weight = np.exp(np.minimum(queries.lead[:, -1] ** 2, LOG_WEIGHT_RANGE[1]))
        return Fits(fits.theta / unit ** np.arange(terms), fits.leverage * own_weight, fits.variance)

    def _fit_within_reach(self, queries: Queries, deeper: Array | float, variance: bool) -> tuple[Fits, Array]:
        """Fit each query to the bundles that it needs, taking queries with equally many together."""
        left, right = self._reach(queries, deeper)
        first, length = self.summaries.between(left, right, self._level(queries, deeper))
        q, terms = queries.anchors.shape
        fits, norms = Fits.empty(q, terms), np.empty((q, terms))
        most = int(np.clip(length.sum() // 8, *BLOCK_BUNDLES))
        for some, bundles in self.summaries.side_by_side(self.summaries.listed, first, length, most):
            found, norms[some] = self._fit_bundles(bundles, queries.take(some), variance)
            fits.fill(some, found)
        return fits, norms

    def _reach(self, queries: Queries, deeper: Array | float) -> tuple[Array, Array]:
        """The x on either side at which the log weight has fallen so far that all the rows beyond are negligible."""
        anchors, unit, lead = queries.anchors, queries.unit[:, 0], queries.lead[:, -1]
        depth = DEPTH[anchors.shape[1] - 1] + math.log(self.points.weight / self.points.lightest) + deeper
        distance = np.abs(lead)
        beyond = depth / (np.sqrt(distance**2 + depth) + distance)  # (distance + beyond)² − distance² = depth
        # Both are measured from the farthest anchor, since a far query's own position would round them away.
        left = anchors[:, -1] + unit * (lead - distance - beyond)
        right = anchors[:, -1] + unit * (lead + distance + beyond)
        return np.minimum(left, anchors.min(axis=1)), np.maximum(right, anchors.max(axis=1))

    def _level(self, queries: Queries, deeper: Array | float) -> Indices:
        """The coarsest level whose stand-ins are narrow enough. Far from the data, weights fall faster."""
        steepness = np.sqrt(np.maximum(queries.lead[:, -1] ** 2 + deeper, 2))
        widest = WIDEST_BUNDLE[queries.anchors.shape[1] - 1] * queries.unit[:, 0] / steepness
        level = self.summaries.widths.searchsorted(widest, side="right") - 1
        if queries.omit is None:
            return level
        # A point cannot be taken out of a stand-in.
        return np.minimum(level, self.summaries.last_level[queries.omit // ORDER])

    def _fit_bundles(self, bundles: Indices, queries: Queries, variance: bool) -> tuple[Fits, Array]:
        anchors, unit, lead, omit = queries
        q, base, offset = len(bundles), self.summaries.base.take(bundles), self.summaries.offset.take(bundles, axis=0)

        def measured_from(origin: Array) -> Array:
            gap = (base - origin[:, None]).repeat(ORDER, axis=1)
            gap += offset.reshape(q, -1)
            gap *= 1 / unit
            return gap

        *gaps, d = map(measured_from, anchors.T)
        w = 2 * lead[:, -1:] - d
        w *= d  # (query − anchor)² − (query − x)², factored so that a far query does not cancel it away
        np.exp(w.clip(*LOG_WEIGHT_RANGE, out=w), out=w)
        if omit is not None:
            w[measured_from(self.x[omit]) == 0] = 0
        count, total = (
            values.take(bundles, axis=0).reshape(q, -1) for values in (self.summaries.count, self.summaries.total)
        )
        return orthogonal.fit(w, count, total, gaps, lead, variance)


def _shortfall(queries: Queries, norms: Array, lightest: float) -> Array:
    """How far, in logs, a fit's weakest Σ w pⱼ² lies below what the depth allows for, or 0 if it does not.

    Where the near points nearly coincide, a slope can rest on points far lighter than they are.
    """
    decay = 1 / np.maximum(2 * np.abs(queries.lead[:, -1:]), math.sqrt(2))  # the distance over which weights fall by e
    gaps = np.abs(queries.anchors[:, :-1] - queries.anchors[:, -1:]) / queries.unit
    usual = np.cumprod(np.maximum(gaps, decay) ** 2, axis=1)
    strength = (norms[:, 1:] / (SLACK * lightest * usual)).min(axis=1, initial=1)
    return -np.log(np.maximum(strength, 1e-70))
