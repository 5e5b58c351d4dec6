"""Coordinates in which Newton's equations are well conditioned.

Newton's iterates do not depend on the coordinates, but their rounding does: on Unix times, H cannot be solved at all.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..collinearity import independent_columns
from .passes import Likelihood, blocks

# Features are made orthogonal when the earlier ones leave less than this share of one of them.
NEARLY_COLLINEAR = 1e-5


@dataclass(frozen=True, eq=False)
class Basis:
    """ℓ as a function of φ, where θ = to_theta @ φ. Only the coordinates in `free` move; the rest are redundant."""

    likelihood: Likelihood
    to_theta: Array
    free: NDArray[np.intp]
    gram: Array  # Σ a aᵀ + 4P, which is −4H at φ = 0

    @classmethod
    def of(cls, X: Array, y: Array, l2: float) -> "Basis":
        m, n = X.shape
        # A rough median, because one far row would drag a mean away from all the others.
        sample = np.sort(X[:: m // 32 + 1], axis=0)
        centre = sample[len(sample) // 2]
        likelihood = Likelihood.of(X, y, l2, centre)
        to_theta = np.eye(n + 1)
        to_theta[0, 1:] = -centre
        gram = likelihood.rows @ likelihood.rows.T
        if likelihood.penalty is not None:
            gram += 4 * likelihood.penalty
        if len(free := independent_columns(gram, NEARLY_COLLINEAR)) == n + 1:
            return cls(likelihood, to_theta, free, gram)
        return cls(likelihood, to_theta, independent_columns(gram), gram)._orthogonalised()

    def _orthogonalised(self) -> "Basis":
        rows, penalty = self.likelihood.rows, self.likelihood.penalty
        free = np.ix_(self.free, self.free)
        change = np.eye(len(rows))
        change[free] = np.triu(np.linalg.inv(np.linalg.cholesky(self.gram[free], upper=True)))
        for block in blocks(rows.shape[1], len(rows), least=256):
            rows[:, block] = change.T @ rows[:, block]
        gram = rows @ rows.T
        if penalty is not None:
            penalty = change.T @ penalty @ change
            gram += 4 * penalty
        return Basis(Likelihood(rows, penalty), self.to_theta @ change, self.free, gram)

    def solve(self, matrix: Array, right: Array) -> Array:
        """matrix⁻¹ right in the free coordinates, and zero in the others."""
        if len(self.free) == len(matrix):
            return np.linalg.solve(matrix, right)
        solution = np.zeros_like(right)
        solution[self.free] = np.linalg.solve(matrix[np.ix_(self.free, self.free)], right[self.free])
        return solution

    def root_of_inverse(self, matrix: Array) -> Array:
        """R with RRᵀ = matrix⁻¹ in the free coordinates, carried to θ. For −H, RRᵀ is the covariance of θ."""
        factor = np.linalg.cholesky(matrix.take(self.free, 0).take(self.free, 1), upper=True)
        return self.to_theta.take(self.free, 1) @ np.linalg.inv(factor)
