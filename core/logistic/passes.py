"""ℓ and its derivatives at speed. `problem.py` has the same formulas in plain form, and the tests hold the two equal.

Each row is stored as a = ±(1, x), with + for class 1. Its margin t = θᵀa is then positive on the row's own side,
and both classes share one formula: ℓ = Σ log g(t), ∇ℓ = Σ g(−t) a and −H = Σ g(t) g(−t) a aᵀ.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..progress import report

BLOCK_CELLS = 32_768  # 256 kB of float64, so that a block's temporary arrays stay in the processor's cache
LARGEST_MARGIN = 700.0  # exp overflows just above this
_ONE = np.array(1.0)  # NumPy converts a Python float anew on every call


def blocks(count: int, width: int, least: int = 1) -> Iterator[slice]:
    """Slices that cover `count` items of `width` numbers each, a cache-sized block at a time."""
    size = max(BLOCK_CELLS // width, least)
    return (slice(first, first + size) for first in range(0, count, size))


def misses(margins: Array) -> tuple[Array, Array]:
    """g(−t), the probability given to the wrong class, and g(t) g(−t), both to full relative precision."""
    odds = np.minimum(margins, LARGEST_MARGIN)
    np.exp(odds, out=odds)
    miss = np.divide(_ONE, odds + _ONE)
    odds *= miss
    odds *= miss
    return miss, odds


def log_sigmoid(margins: Array) -> Array:
    """log g(t) = min(t, 0) − log(1 + e^−|t|)."""
    tail = np.copysign(margins, -1.0)
    np.log1p(np.exp(tail, out=tail), out=tail)
    return np.subtract(np.minimum(margins, 0.0), tail, out=tail)


def _summed_log_sigmoid(margins: Array) -> Array:
    """Along each row of `margins`. A sum of logs is the log of a product, which saves nearly all of the logs."""
    factors = np.abs(margins)
    np.exp(np.negative(factors, factors), factors)
    factors += _ONE
    whole = margins.shape[1] // 16 * 16
    products = factors[:, :whole].reshape(len(margins), 16, -1).prod(axis=1)
    sums = np.minimum(margins, 0.0).sum(axis=1) - np.log(products).sum(axis=1) - np.log(factors[:, whole:]).sum(axis=1)
    # Adding 1 rounds each term by 1e-16, which matters only if the terms are tiny, as under separation.
    if (tiny := sums > -0.01 * margins.shape[1]).any():
        sums[tiny] = log_sigmoid(margins[tiny]).sum(axis=1)
    return sums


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
                total[some] += _summed_log_sigmoid(flat[some] @ self.rows[:, block])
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

    def gradient(self, theta: Array) -> Array:
        """∇ℓ for one θ or a stack of them, in as few NumPy calls as there can be. An overflow in exp is harmless."""
        rows = self.rows
        if theta.size * rows.shape[1] > 8 * BLOCK_CELLS * len(rows):
            parts = blocks(rows.shape[1], theta.size // len(rows), least=1024)
            gradient = sum((_misses(theta @ rows[:, part]) @ rows[:, part].T for part in parts), np.zeros_like(theta))
        else:
            gradient = _misses(theta.dot(rows)).dot(rows.T)
        return gradient if self.penalty is None else gradient - theta.dot(self.penalty)


def _misses(margins: Array) -> Array:
    """g(−t) alone, in place."""
    np.exp(margins, margins)
    return np.divide(_ONE, np.add(margins, _ONE, margins), margins)
