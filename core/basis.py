"""Orthogonal columns that span the same fits as 1 and the columns of X, for when those are nearly collinear."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .arrays import Array
from .collinearity import independent_columns, levelled_triangle, row_blocks, triangle
from .polynomial import all_terms
from .scaling import Scaling

NEGLIGIBLE = 1e-14  # of a row's largest entry


@dataclass(frozen=True, eq=False)
class Basis:
    """The k new columns are (1, x − centre) @ `change`, and a fit to them has coefficients φ.

    They are orthogonal both on the rows as they are and on the rows levelled to one size. So a far row lies along one
    column alone, and the columns stay apart whether or not a fit gives that row any weight.
    """

    centre: Array
    free: NDArray[np.intp]  # the k entries of θ that do not belong to redundant columns
    change: Array  # (n + 1, k)
    back: Array  # (k, n + 1). A redundant column is a combination of the free ones, which take over its part of θᵀx.
    amplification: float  # how many times larger rounding is in the new columns than in the old

    @classmethod
    def of(cls, X: Array, weights: Array | None = None, ridge: Array | None = None) -> "Basis":
        """For X, (m, n). `ridge`, (n + 1,), is added to the diagonal of XᵀWX, as a penalty does."""
        scaling, size = Scaling.typical(X), X.shape[1] + 1
        scale = np.r_[1.0, scaling.scale]
        ridge_rows = np.empty((0, size)) if ridge is None else np.diag(np.sqrt(ridge))

        R, rounding = levelled_triangle(X, all_terms(X.shape[1], 1), scaling)
        if ridge is not None:
            R = triangle([R, ridge_rows / scale])
        free = independent_columns(R, rounding)
        Q, square = np.linalg.qr(R[:, free])
        inverse = np.zeros((size, len(free)))
        inverse[free] = np.triu(np.linalg.inv(square))
        amplification = float(np.linalg.norm(np.linalg.norm(R, axis=0)[:, None] * inverse))
        levelled = cls(scaling.centre, free, inverse / scale[:, None], Q.T @ R * scale, amplification)

        # Any rotation keeps those columns orthonormal on the levelled rows. This one suits the real rows as well.
        roots = np.ones(len(X)) if weights is None else np.sqrt(weights)
        parts = (levelled.apply(X[rows]) * roots[rows, None] for rows in row_blocks(len(X)))
        rotation = np.linalg.svd(triangle(chain(parts, [ridge_rows @ levelled.change]))).Vh
        return cls(scaling.centre, free, levelled.change @ rotation.T, rotation @ levelled.back, amplification)

    def apply(self, X: Array) -> Array:
        """The new columns, (m, k). The rounding in a far row would outweigh all the other rows, so it is cleared."""
        columns = self.change[0] + (X - self.centre) @ self.change[1:]
        sizes = np.abs(columns)
        columns[sizes < NEGLIGIBLE * sizes.max(axis=1, keepdims=True)] = 0
        return columns

    @property
    def to_theta(self) -> Array:
        """θ = to_theta @ φ."""
        return np.vstack([self.change[0] - self.centre @ self.change[1:], self.change[1:]])

    @property
    def from_theta(self) -> Array:
        """φ = from_theta @ θ."""
        return self.back + np.outer(self.back[:, 0], np.r_[0.0, self.centre])
