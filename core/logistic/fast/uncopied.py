"""Rows that are read where the caller has them. For one fit, copying a large X would take as long as fitting it."""

from functools import reduce
from typing import Literal

import numpy as np

from ...arrays import Array
from ...blocks import blocks
from ...lazy import cached_property
from ..rows import Formula, Rows, one_class_each
from .reuse import ReusesOdds

BLOCK_NUMBERS = 1 << 19  # large enough for BLAS to use its threads, and small enough to be read from memory once


def rows_for_one_fit(X: Array, y: Array, weights: Array | None) -> Rows:
    if X.size <= BLOCK_NUMBERS:
        return ReusesOdds.of(X, y, weights)
    return UncopiedRows(*one_class_each(X, y, weights))


class UncopiedRows(ReusesOdds):
    """X is (m, n), with the signs and the leading 1 kept apart. It takes one θ at a time."""

    def __init__(self, X: Array, signs: Array, weights: Array | None) -> None:
        self.X, self._signs, self.weights = X, signs, weights
        self.count, self.size = len(X), X.shape[1] + 1

    def signs(self) -> Array:
        return self._signs

    def features(self) -> Array:
        return self.X

    def take(self, which: slice | np.ndarray) -> "UncopiedRows":
        return UncopiedRows(self.X[which], self._signs[which], None if self.weights is None else self.weights[which])

    def copied(self) -> "UncopiedRows":
        return UncopiedRows(np.ascontiguousarray(self.X), np.ascontiguousarray(self._signs), self.weights)

    @cached_property
    def _blocks(self) -> list["UncopiedRows"]:
        return [self.take(block) for block in blocks(self.count, min(max(BLOCK_NUMBERS // self.size, 2048), 16_384))]

    def add_up(self, formula: Formula, theta: Array, width: int = 1) -> Array:
        return reduce(np.add, (formula(block, theta) for block in self._blocks))

    def margins(self, theta: Array) -> Array:
        margins = self.X @ theta[1:]
        margins += theta[0]
        margins *= self._signs
        return margins

    def sum(self, values: Array) -> Array:
        signed = self.weighed(values) * self._signs
        total = np.empty(self.size)
        total[0], total[1:] = signed.sum(), signed @ self.X
        return total

    def squared_lengths(self, whitening: Array) -> Array:
        whitened = self.X @ whitening[1:]
        whitened += whitening[0]
        return np.einsum("ij,ij->i", whitened, whitened)

    def sum_of_squares(self, values: Array) -> Array:
        roots = np.sqrt(self.weighed(values))
        order: Literal["F", "C"] = "F" if self.size < 16 else "C"  # NumPy is slow along a short run of numbers.
        scaled = np.empty((self.count, self.size), order=order)
        scaled[:, 0] = roots
        np.multiply(self.X, roots[:, None], out=scaled[:, 1:], order=order)
        return scaled.T @ scaled
