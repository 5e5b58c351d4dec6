"""The training rows, laid out so that sums over them are quick and keep their digits.

Each row is stored as a = ±(1, x), with + for class 1. Its margin t = θᵀa is then positive on the row's own side, and
both classes share one formula. The model gives the wrong class the probability g(−t) = |y − h|, which is called the
miss. Working from that, and not from h, loses nothing where h rounds to 0 or 1.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np

from ..arrays import Array
from ..blocks import CACHED_NUMBERS, cached_blocks

LARGEST_MARGIN = np.array(700.0)  # exp overflows just above this
UNBLOCKED_NUMBERS = 4 * CACHED_NUMBERS
Formula = Callable[["Rows", Array], Array]


class Rows:
    """`signed` is (n + 1, m), with a column for each a. `weights` is (m,), or None if all are 1.

    Every method takes one θ, (n + 1,), or a stack of them, (k, n + 1). Values for each row are (m,) or (k, m) to match.
    """

    def __init__(self, signed: Array, weights: Array | None = None) -> None:
        self.signed, self.weights = signed, weights
        self.size, self.count = signed.shape

    @classmethod
    def of(cls, X: Array, y: Array, weights: Array | None = None) -> "Rows":
        X, signs, weights = one_class_each(X, y, weights)
        signed = np.empty((X.shape[1] + 1, len(X)))
        signed[0] = signs
        for block in cached_blocks(len(X), len(signed), least=256):
            np.multiply(X[block].T, signs[block], out=signed[1:, block])
        return cls(signed, weights)

    @property
    def total_weight(self) -> float:
        return self.count if self.weights is None else float(self.weights.sum())

    def signs(self) -> Array:
        return self.signed[0]

    def features(self) -> Array:
        """X, (m, n)."""
        return (self.signed[1:] * self.signed[0]).T

    def take(self, which: slice | np.ndarray) -> "Rows":
        return Rows(self.signed[:, which], None if self.weights is None else self.weights[..., which])

    def copied(self) -> "Rows":
        """The same rows, side by side in memory."""
        return Rows(np.ascontiguousarray(self.signed), self.weights)

    def add_up(self, formula: Formula, theta: Array, width: int = 1) -> Array:
        """A sum over the rows, in blocks if that is quicker. It makes `width` numbers for each row and each θ."""
        if theta.ndim > 1:
            width *= len(theta)
        if width * self.count <= UNBLOCKED_NUMBERS:
            return formula(self, theta)
        blocks = cached_blocks(self.count, width, least=2048)
        return reduce(np.add, (formula(self.take(block), theta) for block in blocks))

    def margins(self, theta: Array) -> Array:
        """t = θᵀa for each row."""
        return theta.dot(self.signed)

    def odds(self, theta: Array) -> Array:
        """eᵗ, the odds that the model gives to each row's own class."""
        margins = self.margins(theta)
        return np.exp(np.minimum(margins, LARGEST_MARGIN, out=margins), margins)

    def weighed(self, values: Array) -> Array:
        return values if self.weights is None else values * self.weights

    def sum(self, values: Array) -> Array:
        """Σ w · value · a."""
        return self.weighed(values).dot(self.signed.T)

    def sum_of_squares(self, values: Array) -> Array:
        """Σ w · value · a aᵀ, for values of zero or more. It is formed as BBᵀ, for which BLAS does half the work."""
        roots = np.sqrt(self.weighed(values))
        scaled = self.signed * roots[..., None, :]
        return scaled @ scaled.mT

    def squared_lengths(self, whitening: Array) -> Array:
        """‖Rᵀa‖² for each row."""
        whitened = whitening.T @ self.signed
        return np.einsum("ij,ij->j", whitened, whitened)


def one_class_each(X: Array, y: Array, weights: Array | None) -> tuple[Array, Array, Array | None]:
    """X, each row's sign and its weight. A share y of w trials becomes a row of weight wy and one of w(1 − y)."""
    if weights is None:
        return X, y * 2.0 - 1.0, None
    by_class = np.column_stack([weights * (1 - y), weights * y])
    rows, classes = np.nonzero(by_class)
    unchanged = np.array_equal(rows, np.arange(len(X)))
    return X if unchanged else X[rows], classes * 2.0 - 1.0, by_class[rows, classes]
