"""The training rows, sorted, with those that share an x gathered into one point."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..blocks import blocks

Indices = NDArray[np.integer]
BLOCK = 1 << 15


class Groups(NamedTuple):
    """Sets of rows that share an x, and the `unit` of weight that leave-one-out takes from each of them."""

    point: Indices | slice  # counted from the first point asked for
    weight: Array
    y: Array  # their mean
    scatter: Array | float  # Σ w (y − their mean)²
    unit: Array | float


class WeightedRows(NamedTuple):
    """The sorted rows. Those of point k run from `edges[k]` to `edges[k + 1]`."""

    edges: Indices
    weights: Array
    y: Array


@dataclass(frozen=True, eq=False)
class Points:
    """Each distinct x, (points, n), with its `count` of rows and their `total` of y − `y_mean`.

    The kernel gives tied rows equal weights, so a fit needs nothing more. A row of weight 3 counts as three rows.
    """

    x: Array
    count: Array
    total: Array
    order: Indices  # the caller's rows, sorted
    tied: Indices  # the points whose rows differ in y
    tied_scatter: Array
    y_mean: float
    y_deviation: float
    weight: float  # of all the rows
    lightest: float = 1.0  # No point has a smaller count.
    rows: WeightedRows | None = None

    @classmethod
    def of(cls, X: Array, y: Array, weights: Array | None = None) -> "Points":
        """Shares no memory with X, (m, n), y, (m,), or the `weights`, which must be above zero."""
        m = len(y)
        order, X = _sorted_rows(X)
        y = y.take(order, mode="clip")  # "clip" only skips the check of the indices
        order = order.astype(np.int32)
        new = np.r_[True, (X[1:] != X[:-1]).any(axis=1)]
        if weights is not None:
            return cls._of_weighted(X[new], y, weights[order], order, np.flatnonzero(np.r_[new, True]))
        y_mean = float(y.mean())
        y -= y_mean
        y_deviation = float(np.sqrt(np.einsum("i,i", y, y) / m))
        if new.all():
            return cls(X, np.broadcast_to(1.0, m), y, order, np.arange(0), np.empty(0), y_mean, y_deviation, m)
        X = X[new]
        count, total, tied, scatter = _gather_ties(y, np.flatnonzero(np.r_[new, True]))
        return cls(X, count, total, order, tied, scatter, y_mean, y_deviation, m)

    @classmethod
    def _of_weighted(cls, x: Array, y: Array, weights: Array, order: Indices, edges: Indices) -> "Points":
        weight, starts, sizes = float(weights.sum()), edges[:-1], np.diff(edges)
        y_mean = float(weights @ y / weight)
        y = y - y_mean
        y_deviation = float(np.sqrt(weights @ y**2 / weight))
        count, total = np.add.reduceat(weights, starts), np.add.reduceat(weights * y, starts)
        scatter = np.add.reduceat(weights * (y - np.repeat(total / count, sizes)) ** 2, starts)
        tied, rows = np.flatnonzero(sizes > 1), WeightedRows(edges, weights, y)
        return cls(x, count, total, order, tied, scatter[tied], y_mean, y_deviation, weight, float(count.min()), rows)

    @property
    def bookkeeping_bytes(self) -> int:
        return sum(array.nbytes for array in (self.order, self.tied, self.tied_scatter, *(self.rows or ())))

    def groups(self, points: slice, most: int) -> Iterator[Groups]:
        """The rows at these points. Each point is one group, unless some row weighs less than 1 and leaves whole.

        Then each row is a group, and they come `most` at a time.
        """
        rows = self.rows
        if rows is None or rows.weights[rows.edges[points.start] : rows.edges[points.stop]].min() >= 1:
            yield self.as_groups(np.arange(points.start, points.stop))
            return
        edges = rows.edges[points.start : points.stop + 1]
        point = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        weights, y = rows.weights[edges[0] : edges[-1]], rows.y[edges[0] : edges[-1]]
        for some in blocks(len(point), most):
            yield Groups(point[some], weights[some], y[some], 0.0, np.minimum(weights[some], 1))

    def as_groups(self, points: Indices) -> Groups:
        """One group for each of these points, which rise."""
        count, scatter = self.count[points], np.zeros(len(points))
        if len(self.tied):
            place = np.minimum(self.tied.searchsorted(points), len(self.tied) - 1)
            scatter = np.where(self.tied[place] == points, self.tied_scatter[place], 0)
        return Groups(slice(None), count, self.total[points] / count, scatter, 1.0)

    def of_rows(self) -> Indices:
        """The point that each of the caller's rows belongs to."""
        return self.in_row_order([(slice(0, len(self.x)), np.arange(len(self.x), dtype=float))]).astype(np.intp)

    def in_row_order(self, runs: Iterable[tuple[slice, Array]]) -> Array:
        """Give each of the caller's rows its point's value. `runs` has the values for successive slices of points."""
        rows, start = np.empty(len(self.order)), 0
        for points, values in runs:
            sizes = np.diff(self.rows.edges[points.start : points.stop + 1]) if self.rows else self.count[points]
            repeated = np.repeat(values, sizes.astype(np.intp))
            rows[self.order[start : start + len(repeated)]] = repeated
            start += len(repeated)
        return rows


def _gather_ties(y: Array, edges: Indices) -> tuple[Array, Array, Indices, Array]:
    """For the runs of y between `edges`: each one's count and total, then which have any scatter, and how much.

    Overwrites y, and works in blocks, because nearly every run may be a single row.
    """
    runs = len(edges) - 1
    count, tied, scatters = np.empty(runs), [], []
    for start in range(0, runs, BLOCK):
        bounds = edges[start : start + BLOCK + 1]
        rows, starts, sizes = y[bounds[0] : bounds[-1]], bounds[:-1] - bounds[0], np.diff(bounds)
        total = np.add.reduceat(rows, starts)
        rows -= np.repeat(total / sizes, sizes)
        scatter = np.add.reduceat(np.square(rows, out=rows), starts)
        y[start : start + len(sizes)], count[start : start + len(sizes)] = total, sizes
        tied.append(start + np.flatnonzero(scatter))
        scatters.append(scatter[scatter > 0])
    return count, y[:runs] if 2 * runs > len(y) else y[:runs].copy(), np.concatenate(tied), np.concatenate(scatters)


def _sorted_rows(X: Array) -> tuple[Indices, Array]:
    if X.shape[1] > 1:
        order = np.lexsort(X.T)
        return order, X[order]
    # Sorting numbers is several times quicker than `argsort`, so each row's index rides in the last bits of its x.
    x, mask = X[:, 0], (1 << len(X).bit_length()) - 1
    keys = x - np.median(x[:: len(x) // 15 + 1])
    bits = keys.view(np.int64)
    bits &= ~mask
    bits |= np.arange(len(x))
    keys.sort()
    order = bits & mask
    x = x.take(order, mode="clip")
    if (x[1:] < x[:-1]).any():  # Some rows differ only in the bits that were overwritten.
        bits &= ~mask
        same = keys[1:] == keys[:-1]
        del keys, bits
        rows = np.flatnonzero(np.r_[same, False] | np.r_[False, same])
        moves = rows[np.argsort(x[rows], kind="stable")]
        order[rows] = order[moves]
        x[rows] = x[moves]
    return order, x[:, None]
