"""ℓ over a plane through one θ, for contours and surfaces."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .problem import LogisticProblem
from .rows import Rows

MOST_ROWS = 3_000


@dataclass(frozen=True, eq=False)
class Slice:
    """The coefficients numbered `axes` vary, and the others stay as they are in `centre`."""

    problem: LogisticProblem
    centre: Array
    axes: tuple[int, int]

    @property
    def sampled(self) -> bool:
        return self.problem.rows.count > MOST_ROWS

    def thetas(self, points: Array) -> Array:
        """(..., 2) to (..., n + 1)."""
        thetas = np.tile(self.centre, (*points.shape[:-1], 1))
        thetas[..., self.axes] = points
        return thetas

    def values(self, points: Array) -> Array:
        """ℓ at points, (..., 2). On many rows it is a sample's, shifted and tilted to be exact at the centre."""
        exact, thetas = self.problem, self.thetas(points)
        if not self.sampled:
            return exact.log_likelihoods(thetas)
        share = MOST_ROWS / exact.rows.total_weight
        rows = _sample(exact.rows)
        sample = LogisticProblem.on(rows, None if exact.penalty is None else share * exact.penalty)
        rise = (sample.log_likelihoods(thetas) - sample.log_likelihood(self.centre)) / share
        tilt = exact.gradient(self.centre) - sample.gradient(self.centre) / share
        return exact.log_likelihood(self.centre) + rise + (thetas - self.centre) @ tilt

    def rings(self, corners: Array) -> Array:
        """A grid, (rings, spokes, 2), out to `corners`, shaped like the contours so that it can follow a thin ridge."""
        middle = self.centre[list(self.axes)]
        curvature = -self.problem.hessian(self.centre)[np.ix_(self.axes, self.axes)]
        unit = np.sqrt(curvature.diagonal()) + 1e-150
        sizes, directions = np.linalg.eigh(curvature / unit / unit[:, None])
        shape = directions / np.sqrt(np.maximum(sizes, 1e-12)) / unit[:, None]
        reach = np.linalg.norm(np.linalg.solve(shape, (corners - middle).T), axis=0).max()
        angles = np.linspace(0, 2 * np.pi, 81)
        spokes = np.column_stack([np.cos(angles), np.sin(angles)]) @ shape.T
        return middle + np.r_[0, np.geomspace(min(reach / 100, 0.3), 1.05 * reach, 30)][:, None, None] * spokes


def _sample(rows: Rows) -> Rows:
    """MOST_ROWS rows of weight 1, each drawn with a chance in proportion to its weight."""
    chances = None if rows.weights is None else rows.weights / rows.total_weight
    drawn = np.random.RandomState(0).choice(rows.count, MOST_ROWS, p=chances)
    return Rows(rows.signed[:, drawn]).copied()
