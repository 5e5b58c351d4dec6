"""The same problem in coordinates where Newton's equations are well conditioned.

Newton's iterates do not depend on the coordinates, but their rounding does: on Unix times, H cannot be solved at all.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..blocks import cached_blocks
from ..collinearity import independent_columns
from .problem import LogisticProblem
from .rows import Rows

# Features are made orthogonal when the earlier ones leave less than this share of one of them.
NEARLY_COLLINEAR = 1e-5
FAR_FROM_ZERO = 30  # A feature is centred when its middle lies this many of its spreads from zero.


@dataclass(frozen=True, eq=False)
class Coordinates:
    """`problem` is ℓ as a function of φ, where θ = to_theta @ φ and φ = from_theta @ θ.

    φ has an entry for each of the `free` entries of θ. The others belong to redundant columns, and are zero.
    """

    problem: LogisticProblem
    to_theta: Array
    from_theta: Array
    free: NDArray[np.intp]

    @property
    def kept(self) -> tuple[int, ...]:
        """The columns of X that are not redundant."""
        return tuple((self.free[1:] - 1).tolist())

    @classmethod
    def unchanged(cls, problem: LogisticProblem) -> "Coordinates":
        identity = np.eye(problem.n + 1)
        return cls(problem, identity, identity, np.arange(problem.n + 1))

    @classmethod
    def where_needed(cls, problem: LogisticProblem) -> "Coordinates":
        """The problem itself, unless a feature lies far from zero or is nearly a combination of others."""
        low, middle, high = _quartiles(problem.rows)
        near_zero = (np.abs(middle) <= FAR_FROM_ZERO * (high - low)).all()
        return cls.unchanged(problem) if near_zero and _well_apart(_gram(problem)) else cls.centred(problem)

    @classmethod
    def centred(cls, problem: LogisticProblem) -> "Coordinates":
        """With each feature measured from its middle and, if some are nearly collinear, all made orthogonal."""
        centre = _quartiles(problem.rows)[1]
        to_theta, from_theta = np.eye(problem.n + 1), np.eye(problem.n + 1)
        to_theta[0, 1:], from_theta[0, 1:] = -centre, centre
        moved = problem.on(_measured_from(centre, problem.rows), problem.penalty)
        coordinates, gram = cls(moved, to_theta, from_theta, np.arange(problem.n + 1)), _gram(moved)
        return coordinates if _well_apart(gram) else coordinates._orthogonalised(gram)

    def _orthogonalised(self, gram: Array) -> "Coordinates":
        """Overwrites this problem's rows. With gram = RᵀR on the free columns, the new coordinates are Rφ."""
        free, rows, penalty = independent_columns(gram), self.problem.rows, self.problem.penalty
        change = np.zeros((rows.size, len(free)))
        change[free] = np.triu(np.linalg.inv(np.linalg.cholesky(gram[np.ix_(free, free)], upper=True)))
        for block in cached_blocks(rows.count, rows.size, least=256):
            rows.signed[: len(free), block] = change.T @ rows.signed[:, block]
        penalty = None if penalty is None else change.T @ penalty @ change
        problem = self.problem.on(Rows(rows.signed[: len(free)], rows.weights), penalty)

        # A redundant column is a combination of the free ones, which take over its part of θᵀx.
        back = change.T @ gram
        back[:, free] = np.linalg.inv(change[free])
        return Coordinates(problem, self.to_theta @ change, back @ self.from_theta, free)


def _quartiles(rows: Rows) -> Array:
    """Of each feature, roughly, (3, n). One far row would drag a mean away from all the others."""
    sample = np.sort(rows.take(slice(None, None, rows.count // 32 + 1)).features(), axis=0)
    return sample[np.array([1, 2, 3]) * len(sample) // 4]


def _measured_from(centre: Array, rows: Rows) -> Rows:
    signed = np.empty((rows.size, rows.count))
    for block in cached_blocks(rows.count, rows.size, least=256):
        some = rows.take(block)
        signed[0, block] = some.signs()
        signed[1:, block] = (some.features().T - centre[:, None]) * some.signs()
    return Rows(signed, rows.weights)


def _gram(problem: LogisticProblem) -> Array:
    """Σ w x xᵀ + 4P, which is −4H at θ = 0."""
    return -4 * problem.hessian(np.zeros(problem.n + 1))


def _well_apart(gram: Array) -> bool:
    return len(independent_columns(gram, NEARLY_COLLINEAR)) == len(gram)
