"""Spans in one feature, from running sums, so that a fit costs the same however many rows its window holds.

On either side of the query the tricube is a polynomial in x. So all that a fit needs is Σ count tⁱ and Σ total tⁱ over
each half of its window, where t is x measured from some centre, and each of those is a difference of two running sums.
Powers of t keep their digits only near the centre, so queries share one only if they and their windows are alike.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ... import costs
from ...arrays import Array
from ...blocks import keep_temporaries
from ...polynomial import shifted
from ..formula import tricube
from ..neighbours import Neighbours
from ..points import Indices
from ..smoother import Fits
from . import orthogonal

EITHER_SIDE = np.array([[1], [0]])
BLOCK = 1 << 15  # running sums at a time
ROUNDING = 2e-15  # of a sum, as a share of the same sum without the kernel
LEAST_PIVOT = 1e-11  # as the same share. Below it, not even the size of the error can be told.
LEAST_WEIGHT = 1e-6  # of the heaviest point's
TOLERANCE = 1e-9  # for a prediction, in standard deviations of y


class Sums(NamedTuple):
    """Of weight · tⁱ, each (powers, q): over the whole window, and over its right half less its left half."""

    whole: Array
    difference: Array


class Windows(Neighbours):
    """`Neighbours` for one feature, made quicker. Distances are in the data's units."""

    def __init__(self, X: Array, y: Array, degree: int, weights: Array | None = None) -> None:
        keep_temporaries(100 * len(y))
        super().__init__(X, y, degree, np.ones(1), weights)
        self.batch = max(1 << 13, len(self.places) // 4)
        self._rows_before = np.r_[0, self.rows.count.cumsum()]

    def radius(self, at: Array, span: Array) -> Array:
        """Each point starts a run with enough rows. The nearest run is one of two whose middles straddle the query."""
        x, radii = self.rows.x[:, 0], np.empty(len(at))
        wanted = self.rows_within(span, self.rows.weight) * (1 - 1e-12)
        for rows in np.unique(wanted).tolist():
            ends = self._rows_before.searchsorted(self._rows_before[:-1] + rows) - 1
            right = x[ends[ends < len(x)]] if ends[0] < len(x) else x[-1:]
            left, chosen = x[: len(right)], np.flatnonzero(wanted == rows)
            query = at[chosen, 0]
            runs = np.clip((left + right).searchsorted(2 * query) - EITHER_SIDE, 0, len(right) - 1)
            radii[chosen] = np.maximum(query - left[runs], right[runs] - query).min(axis=0)
        return radii

    def fit(self, at: Array, tau: Array, variance: bool = False, omit: Indices | None = None) -> Fits:
        x, query, radius = self.points.x[:, 0], at[:, 0], self.radius(at, tau)
        edges = np.array(
            [x.searchsorted(query - radius), x.searchsorted(query), x.searchsorted(query + radius, "right")]
        )
        if omit is not None or not len(at):
            return self.fit_between(at, radius, edges[0], edges[2], omit)
        with np.errstate(all="ignore"):
            fits, trusted = self._by_running_sums(query, radius, edges, variance)
            rest = np.flatnonzero(~trusted)
            for some, width in _alike(edges[2, rest] - edges[0, rest]):
                some = rest[some]
                found, trusted[some] = self._row_by_row(query[some], radius[some], edges[0, some], width)
                fits.fill(some, found)
        if len(rest := np.flatnonzero(~trusted)):
            fits.fill(rest, self.fit_between(at[rest], radius[rest], edges[0, rest], edges[2, rest], None))
        return fits

    def _row_by_row(self, query: Array, radius: Array, first: Indices, width: int) -> tuple[Fits, np.ndarray]:
        """For windows whose rows huddle together. It is trusted where enough points have some weight."""
        near, points, p = first[:, None] + np.arange(width + 1), self.points, len(self.terms)
        x, count, total = (values.take(near, mode="clip") for values in (points.x[:, 0], points.count, points.total))
        w = tricube(np.abs(x - query[:, None]) / radius[:, None]) * (near < len(points.x))
        heaviest = np.take_along_axis(x, w.argmax(axis=1)[:, None], axis=1)
        lead = np.repeat(query[:, None] - heaviest, p, axis=1)
        fits, _ = orthogonal.fit(w, count, total, [x - heaviest for _ in range(p - 1)], lead, variance=True)
        return fits, (w > LEAST_WEIGHT * w.max(axis=1, keepdims=True)).sum(axis=1) >= p

    def _around(self, query: Array) -> slice:
        place = int(self.rows.x[:, 0].searchsorted(query[0]))
        return slice(max(place - 2, 0), place + 2)

    def distance(self, at: Array) -> Array:
        x = self.rows.x[:, 0]
        return np.abs(x.take(x.searchsorted(at[:, 0]) - EITHER_SIDE, mode="clip") - at[:, 0]).min(axis=0)

    def seconds(self, queries: int) -> float:
        return costs.windows(len(self.places), queries)

    def _by_running_sums(self, query: Array, radius: Array, edges: Indices, variance: bool) -> tuple[Fits, np.ndarray]:
        """`edges`, (3, q), has the first point of each window, the first right of its query, and the first beyond."""
        p, terms = len(self.terms), np.arange(len(self.terms))
        centre, scale, counts, totals = self._sums(query, radius, edges, (18 if variance else 9) + 2 * p - 1, 9 + p)
        own = (query - centre) / scale
        kernel = _kernel(3, scale / radius, own)
        gram = _weighted(kernel, counts, 2 * p - 1)[terms[:, None] + terms]
        at_query = own ** terms[:, None]
        (theta, z), pivots = _solve(gram, np.array([_weighted(kernel, totals, p), at_query]))
        sizes, deviation = np.sqrt(counts.whole[: 2 * p : 2]), self.points.y_deviation
        reach = (abs(z) * sizes).sum(axis=0)
        error = ROUNDING * reach * ((abs(theta) * sizes).sum(axis=0) + deviation * sizes[0])
        trusted = (error <= TOLERANCE * deviation) & (pivots > LEAST_PIVOT * sizes**2).all(axis=0)

        squares = np.zeros(len(query))
        if variance:
            squared = _weighted(_kernel(6, scale / radius, own), counts, 2 * p - 1)[terms[:, None] + terms]
            squares = np.einsum("iq,ijq,jq->q", z, squared, z)
            trusted &= ROUNDING * reach**2 < 1e-10 * squares
        theta = shifted(theta.T, self.terms, own[:, None]) / scale[:, None] ** terms
        return Fits(theta, (z * at_query).sum(axis=0), squares), trusted

    def _sums(
        self, query: Array, radius: Array, edges: Indices, count_powers: int, total_powers: int
    ) -> tuple[Array, Array, Sums, Sums]:
        """Each query's centre and scale, for t = (x − centre) / scale, and its sums of counts and of totals."""
        x = self.points.x[:, 0]
        scale = np.ldexp(0.5, np.frexp(radius)[1])  # the power of two at or below the radius
        group, centres, scales = _groups(query, scale)
        middles, widths = x.searchsorted(centres), np.zeros(len(centres), np.intp)
        steps = edges - middles[group]
        np.maximum.at(widths, group, np.abs(steps).max(axis=0))

        sums = [Sums(*np.empty((2, powers, len(query)))) for powers in (count_powers, total_powers)]
        for groups, width in _alike(widths):
            # Row g runs outwards from centre g, first to the right and then to the left, where sums count negative.
            outwards = np.array([np.arange(-1, width), -np.arange(width + 1)])
            points = middles[groups, None, None] + outwards
            t = (x.take(points, mode="clip") - centres[groups, None, None]) / scales[groups, None, None]
            signs = np.array([[1.0], [-1.0]]) * (np.arange(width + 1) > 0)
            row = np.full(len(centres), -1)
            row[groups] = np.arange(len(groups))
            some = np.flatnonzero(row[group] >= 0) if len(groups) < len(centres) else slice(None)
            places = (2 * row[group[some]] + (steps[:, some] < 0)) * (width + 1) + np.abs(steps[:, some])
            for weights, (whole, difference) in zip((self.points.count, self.points.total), sums, strict=True):
                term = weights.take(points, mode="clip") * signs
                for power in range(len(whole)):
                    left, middle, right = term.cumsum(axis=2).take(places)
                    whole[power, some], difference[power, some] = right - left, (right - middle) - (middle - left)
                    term *= t
        return centres[group], scale, sums[0], sums[1]


def _groups(query: Array, scale: Array) -> tuple[Indices, Array, Array]:
    """Queries with one scale, in one cell as wide as that, form a group. Its centre is then inside all their windows.

    Returns each query's group, and each group's centre and scale.
    """
    cell = np.floor(query / scale)
    order = np.lexsort([cell, scale])
    starts = np.r_[True, (np.diff(cell[order]) != 0) | (np.diff(scale[order]) != 0)]
    group, firsts = np.empty(len(query), np.intp), np.flatnonzero(starts)
    group[order] = starts.cumsum() - 1
    low, high = (extreme.reduceat(query[order], firsts) for extreme in (np.minimum, np.maximum))
    return group, (low + high) / 2, scale[order[firsts]]


def _alike(widths: Indices) -> Iterator[tuple[Indices, int]]:
    """Those of like width, a block at a time, with the width of the widest."""
    pending = np.argsort(-widths)
    while len(pending):
        width = int(widths[pending[0]])
        count = max(BLOCK // (2 * width + 2), 1)
        yield pending[:count], width
        pending = pending[count:]


def _kernel(power: int, stretch: Array, own: Array) -> Sums:
    """(1 − |u|³)^power for u = stretch · (t − own), as the coefficients of 1, t, t², ...

    Its even powers of u are the same on both sides and go with the whole sums. Its odd ones change sign at the query.
    """
    parts = np.zeros((2, 3 * power + 1, len(own)))
    series, shift = np.zeros_like(parts[0]), stretch * own
    series[0] = parts[0, 0] = 1
    for n in range(1, 3 * power + 1):  # From uⁿ⁻¹ to uⁿ.
        raised = stretch * series[:n]
        series[:n] *= -shift
        series[1 : n + 1] += raised
        if n % 3 == 0:
            parts[n % 2, : n + 1] += (-1) ** n * math.comb(power, n // 3) * series[: n + 1]
    return Sums(*parts)


def _weighted(kernel: Sums, sums: Sums, powers: int) -> Array:
    """Σ kernel · weight · tⁿ over each window, (powers, q)."""
    size = len(kernel.whole)
    return np.array(
        [
            np.einsum("iq,iq->q", kernel.whole, sums.whole[n : n + size])
            + np.einsum("iq,iq->q", kernel.difference, sums.difference[n : n + size])
            for n in range(powers)
        ]
    )


def _solve(gram: Array, right: Array) -> tuple[Array, Array]:
    """Gauss–Jordan for `gram`, (p, p, q), and some `right` sides, (sides, p, q). Returns the pivots too, (p, q)."""
    for j in range(len(gram)):
        multiple = gram[:, j] / gram[j, j]
        multiple[j] = 0
        gram = gram - multiple[:, None] * gram[j]
        right = right - multiple * right[:, j, None]
    pivots = gram.diagonal().T
    return right / pivots, pivots
