"""Standardising features, and carrying θ back to the data's own units."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, row_weights

NARROW = 8  # columns


@dataclass(frozen=True, eq=False)
class Scaling:
    """u = (x − centre) / scale for each of n features. Every θ here is (..., n + 1), intercept first."""

    centre: Array
    scale: Array

    @classmethod
    def of(cls, X: Array, weights: ArrayLike | None = None) -> "Scaling":
        """The mean and standard deviation of each column of X, (m, n). A constant column maps to exact zeros.

        A row of weight 3 counts as three rows.
        """
        if X.shape[1] < NARROW:  # NumPy is slow along a short run of numbers.
            X = np.asfortranarray(X)
        if weights is None:
            mean, deviation = X.mean(axis=0), X.std(axis=0)
        else:
            weights = row_weights(weights, len(X))
            X, shares = X[weights > 0], weights[weights > 0] / weights.sum()
            mean = shares @ X
            deviation = np.sqrt(shares @ (X - mean) ** 2)
        constant = X.min(axis=0) == X.max(axis=0)
        return cls(np.where(constant, X[0], mean), np.where(constant, 1.0, deviation))

    @classmethod
    def typical(cls, X: Array) -> "Scaling":
        """Each column's median, and the median distance from it of the rows that differ. An outlier moves neither."""
        centre = np.array([np.median(column) for column in X.T])
        distances = (np.abs(column[column != middle] - middle) for column, middle in zip(X.T, centre, strict=True))
        return cls(centre, np.array([np.median(distance) if len(distance) else 1.0 for distance in distances]))

    @classmethod
    def identity(cls, n: int) -> "Scaling":
        return cls(np.zeros(n), np.ones(n))

    def apply(self, X: Array) -> Array:
        scaled = X - self.centre
        scaled /= self.scale
        return scaled

    def to_data_units(self, theta: Array) -> Array:
        """The θ that gives the same θᵀx on raw features."""
        slopes = theta[..., 1:] / self.scale
        return np.concatenate([theta[..., :1] - (slopes @ self.centre)[..., None], slopes], axis=-1)
