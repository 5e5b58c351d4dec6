"""Find a direction that puts no row on the wrong side, which is the linear program behind separation.

The directions d with dᵀa ≥ 0 for every row a form a cone. The point of that cone nearest to a goal c is d = c + Σ λ a,
for the λ ≥ 0 that make d shortest, and Lawson and Hanson's active-set method finds them. Unlike a general solver, it
meets the constraints to rounding, and it works a row at a time, so it can report progress and be stopped.
"""

import numpy as np

from ..arrays import Array
from ..progress import report
from .updated_qr import UpdatedQR

ON_BOUNDARY = 1e-12  # margins this near zero, for a row and a direction of length one, are rounding
OFF_BOUNDARY = 1e-7  # and a row is clear of the boundary when its margin is above this
MOST_STEPS_PER_COLUMN = 30  # About 3 are needed, unless rounding sends the method round in a circle.


def rows_set_apart(rows: Array, rounding: float) -> tuple[Array, np.ndarray]:
    """A direction with no negative margin, and which rows it puts clear of the boundary: none only if none can be.

    `rows` is (m, k). Each has length one, and is known to within `rounding`.
    """
    held = _HeldRows(rows.sum(axis=0))
    for steps in range(MOST_STEPS_PER_COLUMN * rows.shape[1]):
        report(steps / (steps + rows.shape[1]))
        direction = held.rows.remainder(held.goal)
        # No direction of length one in the cone has margins that add up to more than this length.
        if (length := np.linalg.norm(direction)) < OFF_BOUNDARY:
            break
        margins = rows @ (direction / length)
        worst, shortfall = rows[margins.argmin()], max(-margins.min(), 0)
        # A combination of held rows is on the boundary too, but for the rounding that each of them brings.
        if shortfall <= max(ON_BOUNDARY, rounding * np.linalg.norm(held.rows.solve(worst))):
            return direction / length, margins > OFF_BOUNDARY + 100 * shortfall
        held.add(worst)
    return np.zeros(rows.shape[1]), np.zeros(len(rows), dtype=bool)


class _HeldRows:
    """The rows that are held on the boundary, each with its multiplier λ > 0."""

    def __init__(self, goal: Array) -> None:
        self.goal, self.rows = goal, UpdatedQR(len(goal))
        self.multipliers: Array = np.empty(0)

    def add(self, row: Array) -> None:
        """Hold one more row. Move the multipliers to their best values, and let go of any row whose λ reaches zero."""
        self.rows.append(row)
        self.multipliers = np.r_[self.multipliers, 0.0]
        while len(negative := np.flatnonzero((best := self.rows.solve(-self.goal)) < 0)):
            shares = self.multipliers[negative] / (self.multipliers[negative] - best[negative])
            first = int(negative[shares.argmin()])
            moved = self.multipliers + shares.min() * (best - self.multipliers)
            self.multipliers = np.delete(np.maximum(moved, 0), first)
            self.rows.remove(first)
        self.multipliers = best
