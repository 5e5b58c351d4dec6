"""Local fits in one feature. Each query reads only the tiles near it, at the coarsest level that is still exact."""

import math

import numpy as np

from ..arrays import Array
from . import interpolation, orthogonal
from .chebyshev import ORDER
from .points import Indices
from .smoother import Fits, every_pair
from .terms import all_terms
from .tiles import Tiles

# Large blocks spread the cost of each NumPy call, but only pay for their fresh memory if there are several.
BLOCK_TILES = (700, 4000)
# For each degree, the widest stand-in in units of τ. It narrows beyond 2τ from a query, where weights fall faster.
WIDEST_TILE = (2.8, 2.6, 2.1)
# For each degree, how far the log weight falls before the rest of the rows, all together, are ignored.
DEPTH = (26.0, 32.0, 38.0)
# The depth allows for a Σ w pⱼ² this far below its usual size. A fit with a smaller one is redone, deeper.
SLACK = 1e-2
# A point e²⁰⁰ times heavier than the rest is already fitted exactly, and one e³⁰⁰ times lighter has no effect.
LOG_WEIGHT_RANGE = (-300.0, 200.0)
# For interpolating the prediction (in standard deviations of y), the leverage and the variance.
TOLERANCE = (1e-10, 1e-10, 1e-8)
FEW_QUERIES = 1000  # For fewer, looking for stretches to interpolate costs more than it saves.
SECONDS_PER_CALL, SECONDS_PER_QUERY, SECONDS_PER_POINT = 3e-4, 2.5e-6, 1e-7


class Curve:
    """A `Smoother` for one feature, X of shape (m, 1). Distances are measured in x / `unit`."""

    batch = 1 << 15

    def __init__(self, X: Array, y: Array, degree: int, unit: float) -> None:
        self.tiles, self.unit = Tiles(X, y, degree), unit
        self.points = self.tiles.points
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

    def at_points(self, points: slice, taus: Array, variance: bool = False) -> Array:
        def function(base: Array, offset: Array, tau: Array) -> Array:
            fits = self._fit(base, offset, tau, variance)
            return np.array([fits.theta[:, 0], fits.leverage, fits.variance])

        tolerance = np.multiply(TOLERANCE, (self.points.y_deviation, 1, 1))
        return interpolation.evaluate(function, self.x[points], taus * self.unit, tolerance)

    def left_out(self, points: Indices, tau: Array) -> Array:
        return self._fit(self.x[points], np.zeros(len(points)), tau * self.unit, False, points).theta[:, 0]

    def distance(self, at: Array) -> Array:
        return np.abs(self._nearest(at[:, 0], 1)[:, 0] - at[:, 0]) / self.unit

    def seconds(self, queries: int) -> float:
        return SECONDS_PER_CALL + queries * SECONDS_PER_QUERY

    def seconds_at_points(self, tau: float) -> float:
        """Each point has a fit of its own until τ spans enough of them to interpolate."""
        fitted = min(1.0, 30 * self.spacing / tau)
        return SECONDS_PER_CALL + len(self.x) * (SECONDS_PER_POINT + fitted * SECONDS_PER_QUERY)

    @property
    def nbytes(self) -> int:
        return self.tiles.nbytes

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
        """Fit at base + offset, with τ in the data's units.

        The anchors are the fewest nearest points that determine the polynomial. Weights are taken relative to the last
        of them, so those that matter never underflow.
        """
        terms = min(len(self.terms), len(self.x) - (omit is not None))
        anchors, unit = self._nearest(base + offset, terms, omit), math.sqrt(2) * tau[:, None]
        lead = ((base[:, None] - anchors) + offset[:, None]) / unit  # In this unit, the weight is exp(−distance²).
        fits, norms = self._fit_windows(anchors, lead, unit, 0.0, variance, omit)

        # Where the near points nearly coincide, a slope can rest on points far lighter than they are.
        decay = 1 / np.maximum(2 * np.abs(lead[:, -1:]), math.sqrt(2))
        usual = np.cumprod(np.maximum(np.abs(anchors[:, :-1] - anchors[:, -1:]) / unit, decay) ** 2, axis=1)
        strength = (norms[:, 1:] / (SLACK * usual)).min(axis=1, initial=1)
        if len(weak := np.flatnonzero(strength < 1)):
            deeper, omit = -np.log(np.maximum(strength[weak], 1e-70)), None if omit is None else omit[weak]
            again, _ = self._fit_windows(anchors[weak], lead[weak], unit[weak], deeper, variance, omit)
            fits.fill(weak, again)
        own_weight = np.exp(np.minimum(lead[:, -1] ** 2, LOG_WEIGHT_RANGE[1]))
        return Fits(fits.theta / unit ** np.arange(terms), fits.leverage * own_weight, fits.variance)

    def _fit_windows(
        self, anchors: Array, lead: Array, unit: Array, deeper: Array | float, variance: bool, omit: Indices | None
    ) -> tuple[Fits, Array]:
        """Fit to the tiles within reach, taking queries with equally many together."""
        first, length = self._windows(anchors, lead, unit[:, 0], deeper, omit)
        q, terms = anchors.shape
        fits, norms = Fits.empty(q, terms), np.empty((q, terms))
        most = int(np.clip(length.sum() // 8, *BLOCK_TILES))
        for i, tiles in self.tiles.side_by_side(self.tiles.listed, first, length, most):
            without = None if omit is None else self.x[omit[i]]
            found, norms[i] = self._fit_tiles(tiles, anchors[i], lead[i], unit[i], variance, without)
            fits.fill(i, found)
        return fits, norms

    def _windows(
        self, anchors: Array, lead: Array, unit: Array, deeper: Array | float, omit: Indices | None
    ) -> tuple[Indices, Indices]:
        """The tiles that each query needs, as `Tiles.between` gives them."""
        degree = anchors.shape[1] - 1
        depth = DEPTH[degree] + math.log(len(self.points.order)) + deeper
        last, distance = anchors[:, -1], np.abs(lead[:, -1])
        beyond = depth / (np.sqrt(distance**2 + depth) + distance)  # (distance + beyond)² − distance² = depth
        left = np.minimum(last + unit * (lead[:, -1] - distance - beyond), anchors.min(axis=1))
        right = np.maximum(last + unit * (lead[:, -1] + distance + beyond), anchors.max(axis=1))
        widest = WIDEST_TILE[degree] * unit / np.sqrt(np.maximum(distance**2 + deeper, 2))
        level = self.tiles.widths.searchsorted(widest, side="right") - 1
        if omit is not None:  # A point cannot be taken out of a stand-in.
            level = np.minimum(level, self.tiles.last_level[omit // ORDER])
        return self.tiles.between(left, right, level)

    def _fit_tiles(
        self, tiles: Indices, anchors: Array, lead: Array, unit: Array, variance: bool, without: Array | None
    ) -> tuple[Fits, Array]:
        q, base, offset = len(tiles), self.tiles.base.take(tiles), self.tiles.offset.take(tiles, axis=0)

        def measured_from(origin: Array) -> Array:
            gap = (base - origin[:, None]).repeat(ORDER, axis=1)
            gap += offset.reshape(q, -1)
            gap *= 1 / unit
            return gap

        *gaps, d = map(measured_from, anchors.T)
        w = 2 * lead[:, -1:] - d
        w *= d  # (query − anchor)² − (query − x)², factored so that a far query does not cancel it away
        np.exp(w.clip(*LOG_WEIGHT_RANGE, out=w), out=w)
        if without is not None:
            w[measured_from(without) == 0] = 0
        count, total = (values.take(tiles, axis=0).reshape(q, -1) for values in (self.tiles.count, self.tiles.total))
        return orthogonal.fit(w, count, total, gaps, lead, variance)
