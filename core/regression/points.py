"""The training rows, sorted, with those that share an x gathered into one point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Points:
    """Each distinct x, (points, n), with its `count` of rows, their `total` of y − `y_mean`, and their `scatter`,
    Σ (y − their own mean)². Tied rows always have equal weights, so a fit needs nothing more.
    """

    x: Array
    count: Array
    total: Array
    scatter: Array
    order: NDArray[np.unsignedinteger]
    y_mean: float
    y_deviation: float

    @classmethod
    def of(cls, X: Array, y: Array) -> "Points":
        """Shares no memory with X, (m, n), or y, (m,)."""
        m = len(y)
        order, X = _sorted_rows(X)
        y = y.take(order)
        order = order.astype(np.min_scalar_type(m))
        y_mean = float(y.mean())
        y -= y_mean
        y_deviation = float(np.sqrt(np.einsum("i,i", y, y) / m))
        new = np.r_[True, (X[1:] != X[:-1]).any(axis=1)]
        if new.all():
            return cls(X, np.broadcast_to(1.0, m), y, np.broadcast_to(0.0, m), order, y_mean, y_deviation)
        starts = np.flatnonzero(new)
        X, total = X[starts], np.add.reduceat(y, starts)
        count = np.diff(starts, append=m).astype(order.dtype)
        y -= np.repeat(total / count, count)
        y *= y
        return cls(X, count, total, np.add.reduceat(y, starts), order, y_mean, y_deviation)

    def in_row_order(self, values: Array) -> Array:
        """One value for each point, as one for each of the caller's rows."""
        rows = np.empty(len(self.order))
        rows[self.order] = values if len(values) == len(rows) else np.repeat(values, self.count.astype(np.intp))
        return rows


def _sorted_rows(X: Array) -> tuple[NDArray[np.integer], Array]:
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
    x = x.take(order)
    if (x[1:] < x[:-1]).any():  # Some rows differ only in the bits that were overwritten.
        bits &= ~mask
        same = keys[1:] == keys[:-1]
        del keys, bits
        rows = np.flatnonzero(np.r_[same, False] | np.r_[False, same])
        moves = rows[np.argsort(x[rows], kind="stable")]
        order[rows] = order[moves]
        x[rows] = x[moves]
    return order, x[:, None]
