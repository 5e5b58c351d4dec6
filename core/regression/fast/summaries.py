"""Stand-ins for crowds of points, so that the cost of a fit does not grow with the number of rows.

A fit needs only sums Σ count f(x) and Σ total f(x), where f is the weight times a polynomial. Across a stretch of a
few τ, f equals its interpolating polynomial to rounding, so any number of points there can be replaced by ORDER
Chebyshev nodes whose counts and totals give the same sums.

A bundle is ORDER points, real or stand-in. A level is a list of bundles that covers the data once, from left to right.
Level 0 is the data; each later level merges the bundles that share a cell, and the cells double in width.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...arrays import Array
from ...blocks import keep_temporaries
from ..points import Indices, Points
from .chebyshev import NODES, ORDER, TO_POWERS, TO_SERIES, power_sums

BLOCK_BUNDLES = 900
OVERHANG = 0.25  # how far a bundle may reach past its cell
# On [−1, 1], the least mean square that u, and then u², must keep after lower powers are fitted to it. Below that,
# the points huddle in one or two spots, and the stand-ins would blur the spread that a slope or a bend rests on.
LEAST_SPREAD = (1e-2, 1e-3)


class Summaries:
    """Bundle t has points at `base[t] + offset[t]`, between `low[t]` and `high[t]`, with their `count` and `total`.

    The two parts of a position are kept apart so that a large x, such as a timestamp, does not round the nodes.
    """

    def __init__(self, X: Array, y: Array, degree: int, weights: Array | None = None) -> None:
        keep_temporaries(8 * len(y))
        points = Points.of(X, y, weights)
        m = len(points.x)
        self.real = real = -(-m // ORDER)
        # On large data, waiting for a bigger crowd keeps the stand-ins to a quarter of the data's size.
        crowd = min(max(real // 256, 2), 8)
        room = real + 2 * real // crowd + 1
        self.blank = room - 1
        stores = []
        for field in ("x", "count", "total"):  # The points move in one array at a time, so only one is held twice.
            stores.append(np.zeros((room, ORDER)))
            view = stores[-1].reshape(-1)[:m].reshape(getattr(points, field).shape)
            view[:] = getattr(points, field)
            points = replace(points, **{field: view})  # type: ignore[arg-type]
        self.points, (self.offset, self.count, self.total) = points, stores
        self.offset.reshape(-1)[m : real * ORDER] = points.x[-1]
        self.base, self.low, self.high = np.zeros(room), self.offset[:, 0].copy(), self.offset[:, -1].copy()

        self._made, self._degree = real, degree
        levels: list[Indices] = [np.arange(real, dtype=np.int32)]
        widths = [0.0]
        self.last_level = np.zeros(real, dtype=np.int16)  # The last one in which each real bundle appears.
        for width in self._cell_widths(crowd):
            made = self._made
            level = self._coarsen(levels[-1], width, crowd)
            if self._made > made:
                self.last_level[level[level < real]] = len(levels)
                levels.append(level)
                widths.append(max(widths[-1], (self.high[made : self._made] - self.low[made : self._made]).max()))
        self.widths = np.array(widths)  # Of the widest stand-in at each level.
        self._starts = np.cumsum([0, *map(len, levels)])
        self.listed = np.concatenate(levels)

    def between(self, left: Array, right: Array, level: Indices) -> tuple[Indices, Indices]:
        """Where each interval's bundles start in `listed`, and how many there are."""
        first, stop = np.empty_like(level), np.empty_like(level)
        for k in np.flatnonzero(np.bincount(level)):
            chosen, start = np.flatnonzero(level == k), self._starts[k]
            bundles = self.listed[start : self._starts[k + 1]]
            first[chosen] = start + self.high.take(bundles).searchsorted(left[chosen])
            stop[chosen] = start + self.low.take(bundles).searchsorted(right[chosen], side="right")
        return first, stop - first

    def side_by_side(
        self, listed: Indices, firsts: Indices, sizes: Indices, most: int
    ) -> Iterator[tuple[Indices, Indices]]:
        """Runs of `listed` as the rows of arrays of about `most` bundles, filled out with the blank bundle.

        Runs of like length go together. Each array comes after the numbers of its runs.
        """
        pending = np.argsort(-sizes.astype(np.int32), kind="stable")
        while len(pending):
            steps = np.arange(sizes[pending[0]])
            count = max(most // len(steps), 1)
            runs, pending = pending[:count], pending[count:]
            bundles = listed.take(firsts[runs, None] + steps, mode="clip")
            yield runs, np.where(steps < sizes[runs, None], bundles, np.intp(self.blank))

    @property
    def nbytes(self) -> int:
        arrays = (self.offset, self.count, self.total, self.base, self.low, self.high, self.listed, self.last_level)
        return sum(array.nbytes for array in arrays) + self.points.bookkeeping_bytes

    def _cell_widths(self, crowd: int) -> list[float]:
        """Powers of two, from the tightest crowd to the whole of the data."""
        if self.real < crowd:
            return []
        low, high = self.low[: self.real], self.high[: self.real]
        span = high[-1] - low[0]
        tightest = max((high[crowd - 1 :] - low[: self.real - crowd + 1]).min(), 1e-30 * span)
        return [2.0**k for k in range(math.ceil(math.log2(tightest)), math.ceil(math.log2(span)) + 2)]

    def _coarsen(self, bundles: Indices, width: float, crowd: int) -> Indices:
        """The next level: merge in each cell that holds a crowd of real bundles, or two stand-ins."""
        cell = np.floor(self.low.take(bundles) / width)
        opens = self.high.take(bundles) / width - cell > 1 + OVERHANG
        opens[1:] |= cell[1:] != cell[:-1]
        opens[0] = True
        starts = np.flatnonzero(opens)
        sizes, stand_ins = np.diff(starts, append=len(bundles)), np.add.reduceat(bundles >= self.real, starts)
        crowded = (stand_ins >= 2) | (sizes - stand_ins >= crowd)
        if not crowded.any():
            return bundles
        low, high = self.low[bundles[starts[crowded]]], self.high[bundles[(starts + sizes - 1)[crowded]]]
        moments = self._moments(bundles[np.repeat(crowded, sizes)], sizes[crowded], low, high)
        spread = _spread_out(moments[:, 0], self._degree)
        crowded[crowded] = spread
        low, high, moments = low[spread], high[spread], moments[spread]

        new = slice(self._made, self._made + len(low))
        self._made = new.stop
        self.base[new], self.low[new], self.high[new] = low, low, high
        self.offset[new] = np.outer((high - low) / 2, NODES + 1)
        self.count[new] = moments[:, 0] @ TO_POWERS.T @ TO_SERIES.T
        self.total[new] = moments[:, 1] @ TO_POWERS.T @ TO_SERIES.T
        bundles = bundles.copy()
        bundles[starts[crowded]] = np.arange(new.start, new.stop)
        return bundles[opens | ~np.repeat(crowded, sizes)]

    def _moments(self, bundles: Indices, sizes: Indices, low: Array, high: Array) -> Array:
        """Σ count uᵏ and Σ total uᵏ, (groups, 2, ORDER), for runs of `sizes` bundles. u is ±1 at each end."""
        moments, firsts = np.empty((len(sizes), 2, ORDER)), np.cumsum(sizes) - sizes
        for groups, some in self.side_by_side(bundles, firsts, sizes, BLOCK_BUNDLES):
            u = self.offset.take(some, axis=0)
            u += (self.base.take(some) - low[groups, None])[..., None]
            u = u.reshape(len(groups), -1)
            u *= (2 / (high[groups] - low[groups]))[:, None]
            u -= 1
            weights = (values.take(some, axis=0).reshape(u.shape) for values in (self.count, self.total))
            moments[groups] = power_sums(u.clip(-1, 1, out=u), *weights)  # The blank bundle may lie anywhere.
        return moments


def _spread_out(moments: Array, degree: int) -> NDArray[np.bool_]:
    """Whether each group, given as Σ count uᵏ, passes `LEAST_SPREAD`."""
    m1, m2, m3, m4 = moments[:, 1:5].T / moments[:, 0]
    variance = m2 - m1**2
    spread = variance > LEAST_SPREAD[0]
    if degree == 2:
        spread &= (m4 - m2**2 - LEAST_SPREAD[1]) * variance > (m3 - m1 * m2) ** 2
    return spread
