"""ℓ and its derivatives at speed. `problem.py` has the same formulas in plain form, and the tests hold the two equal.

Each row is stored as a = ±(1, x), with + for class 1. Its margin t = θᵀa is then positive on the row's own side,
and both classes share one formula: ℓ = Σ log g(t), ∇ℓ = Σ g(−t) a and −H = Σ g(t) g(−t) a aᵀ.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..progress import report

BLOCK_CELLS = 32_768  # 256 kB of float64, so that a block's temporary arrays stay in the processor's cache
LARGEST_MARGIN = 700.0  # exp overflows just above this


def blocks(count: int, width: int, least: int = 1) -> Iterator[slice]:
    """Slices that cover `count` items of `width` numbers each, a cache-sized block at a time."""
    size = max(BLOCK_CELLS // width, least)
    return (slice(first, first + size) for first in range(0, count, size))


def misses(margins: Array) -> tuple[Array, Array]:
    """g(−t), the probability given to the wrong class, and g(t) g(−t), both to full relative precision."""
    odds = np.minimum(margins, LARGEST_MARGIN)
    np.exp(odds, out=odds)
    miss = np.reciprocal(odds + 1.0)
    odds *= miss
    odds *= miss
    return miss, odds


def log_sigmoid(margins: Array) -> Array:
    """log g(t) = min(t, 0) − log(1 + e^−|t|)."""
    tail = np.copysign(margins, -1.0)
    np.log1p(np.exp(tail, out=tail), out=tail)
    return np.subtract(np.minimum(margins, 0.0), tail, out=tail)


@dataclass(frozen=True, eq=False)
class Likelihood:
    """ℓ(θ) = Σ log g(θᵀa) − θᵀPθ/2, with a column of `rows`, (n + 1, m), for each a. `penalty` is P, or None."""

    rows: Array
    penalty: Array | None

    @classmethod
    def of(cls, X: Array, y: Array, l2: float, centre: Array | None = None) -> "Likelihood":
        m, n = X.shape
        rows = np.empty((n + 1, m))
        for block in blocks(m, n + 1, least=256):
            signs, features = rows[0, block], rows[1:, block]
            np.subtract(y[block] * 2.0, 1.0, out=signs)
            features[...] = X[block].T
            if centre is not None:
                features -= centre[:, None]
            features *= signs
        return cls(rows, np.diag(np.r_[0.0, np.full(n, l2)]) if l2 else None)

    def values(self, thetas: Array) -> Array:
        """ℓ at each θ: (..., n + 1) to (...)."""
        flat = thetas.reshape(-1, len(self.rows))
        m = self.rows.shape[1]
        total = np.zeros(len(flat)) if self.penalty is None else np.vecdot(flat @ self.penalty, flat) / -2
        for some in blocks(len(flat), m, least=8):
            for block in blocks(m, len(flat[some])):
                total[some] += log_sigmoid(flat[some] @ self.rows[:, block]).sum(axis=1)
            report(some.start / len(flat))
        return total.reshape(thetas.shape[:-1])

    def derivatives(self, theta: Array) -> tuple[Array, Array]:
        """∇ℓ and −H in one pass with one exp. −H is formed as WWᵀ, for which BLAS does half the work."""
        size, m = self.rows.shape
        gradient, curvature = np.zeros(size), np.zeros((size, size))
        if self.penalty is not None:
            gradient -= self.penalty @ theta
            curvature += self.penalty
        for block in blocks(m, size, least=2048):
            rows = self.rows[:, block]
            miss, weight = misses(theta @ rows)
            gradient += rows @ miss
            weighted = rows * np.sqrt(weight, out=weight)
            curvature += weighted @ weighted.T
        return gradient, curvature

    @cached_property
    def gradient_function(self) -> Callable[[Array], Array]:
        """∇ℓ for one θ or a stack of them. As g(−t) = ½ − ½ tanh(t/2), it takes two products and one tanh."""
        half, penalty = self.rows / 2, self.penalty
        total, transposed = half.sum(axis=1), half.T

        def gradient(theta: Array) -> Array:
            margins = theta.dot(half)
            unpenalised = total - np.tanh(margins, margins).dot(transposed)
            return unpenalised if penalty is None else unpenalised - theta * penalty.diagonal()

        return gradient
