"""The same problem in coordinates where Newton's equations are well conditioned.

Newton's iterates do not depend on the coordinates, but their rounding does: on Unix times, H cannot be solved at all.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..basis import Basis
from ..blocks import cached_blocks
from ..collinearity import row_blocks, well_apart
from .problem import LogisticProblem
from .rows import Rows

FAR_FROM_ZERO = 30  # A feature is centred when its middle lies this many of its spreads from zero.
FAR_ROW = 1e3  # times the length of a typical row


@dataclass(frozen=True, eq=False)
class Coordinates:
    """`problem` is ℓ as a function of φ, where θ = to_theta @ φ and φ = from_theta @ θ.

    φ has an entry for each of the `free` entries of θ. The others belong to redundant columns, and are zero.
    """

    problem: LogisticProblem
    to_theta: Array
    from_theta: Array
    free: NDArray[np.intp]
    amplification: float = 1.0  # how many times larger rounding is in these rows than in the data
    is_orthogonal: bool = False

    @property
    def kept(self) -> tuple[int, ...]:
        """The columns of X that are not redundant."""
        return tuple((self.free[1:] - 1).tolist())

    @property
    def redundant(self) -> tuple[int, ...]:
        return tuple(sorted(set(range(len(self.to_theta) - 1)) - set(self.kept)))

    @classmethod
    def unchanged(cls, problem: LogisticProblem) -> "Coordinates":
        identity = np.eye(problem.n + 1)
        return cls(problem, identity, identity, np.arange(problem.n + 1))

    @classmethod
    def where_needed(cls, problem: LogisticProblem) -> "Coordinates":
        """The problem itself, unless a feature lies far from zero or is nearly a combination of others."""
        low, middle, high = _quartiles(problem.rows)
        near_zero = (np.abs(middle) <= FAR_FROM_ZERO * (high - low)).all()
        return cls.unchanged(problem) if near_zero and well_apart(_gram(problem)) else cls.centred(problem)

    @classmethod
    def centred(cls, problem: LogisticProblem) -> "Coordinates":
        """With each feature measured from its middle and, if some are nearly collinear, all made orthogonal."""
        centre = _quartiles(problem.rows)[1]
        moved = problem.on(_measured_from(centre, problem.rows), problem.penalty)
        if not well_apart(_gram(moved)):
            del moved  # It is as large as the data.
            return cls.orthogonal(problem)
        to_theta, from_theta = np.eye(problem.n + 1), np.eye(problem.n + 1)
        to_theta[0, 1:], from_theta[0, 1:] = -centre, centre
        return cls(moved, to_theta, from_theta, np.arange(problem.n + 1))

    @classmethod
    def orthogonal(cls, problem: LogisticProblem) -> "Coordinates":
        """In a `Basis`, which leaves out the redundant columns."""
        rows, penalty = problem.rows, problem.penalty
        X, signs = rows.features(), rows.signs()
        basis = Basis.of(X, rows.weights, ridge=None if penalty is None else 4 * penalty.diagonal())
        signed = np.empty((len(basis.free), rows.count))
        for block in row_blocks(rows.count):
            signed[:, block] = basis.apply(X[block]).T * signs[block]
        to_theta = basis.to_theta
        moved = problem.on(Rows(signed, rows.weights), None if penalty is None else to_theta.T @ penalty @ to_theta)
        return cls(moved, to_theta, basis.from_theta, basis.free, basis.amplification, is_orthogonal=True)

    @classmethod
    def whitened(cls, problem: LogisticProblem) -> "Coordinates":
        """Orthogonal ones for any problem without a penalty, made in the quickest way that suits it."""
        centred = cls.centred(problem)
        return centred.made_orthogonal(problem, _gram(centred.problem))

    def made_orthogonal(self, original: LogisticProblem, gram: Array) -> "Coordinates":
        """From `centred` ones without a penalty. Their `gram` matrix does it quickly, unless a far row swamps that."""
        if self.is_orthogonal:
            return self
        change = np.linalg.inv(np.linalg.cholesky(gram, upper=True))
        rows = Rows(change.T @ self.problem.rows.signed, self.problem.rows.weights)
        lengths = np.sqrt(np.einsum("ij,ij->j", rows.signed, rows.signed))
        if lengths.max() > FAR_ROW * np.median(lengths[:: rows.count // 1000 + 1]):
            return self.orthogonal(original)
        amplification = float(np.linalg.norm(np.sqrt(gram.diagonal())[:, None] * change))
        back = np.linalg.solve(change, self.from_theta)
        moved = self.problem.on(rows, None)
        return Coordinates(moved, self.to_theta @ change, back, self.free, amplification, is_orthogonal=True)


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
