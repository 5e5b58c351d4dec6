"""What a rule is shown in order to say how its run has gone."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .problem import LogisticProblem

TAIL = 8  # the last steps, from which a run is judged
NOTICEABLE = 1e-9  # of |ℓ|, whose rounding grows with the terms of θᵀx, and they can be far larger than their sum


@dataclass(frozen=True, eq=False)
class Ending:
    """A run that has not converged. It has `stopped` if θ overflowed or no step could be taken."""

    problem: LogisticProblem
    thetas: Array
    last_step: int
    stopped: bool
    maximum: float | None  # of ℓ, or None if the classes are separated
    largest_alpha: Callable[[], float]  # with which ascent can settle

    def falls_at_the_end(self) -> bool:
        return self._falls(self.thetas[-TAIL:])

    def falls_on_the_way(self) -> bool:
        return self._falls(self.thetas[:: len(self.thetas) // 32 + 1])

    def ends_below_its_start(self) -> bool:
        return self._falls(self.thetas[[0, -1]])

    def ends_at(self, value: float) -> bool:
        return bool(self.problem.log_likelihood(self.thetas[-1]) >= value * (1 + NOTICEABLE))

    def _falls(self, thetas: Array) -> bool:
        values = self.problem.log_likelihoods(thetas)
        return bool((np.diff(values) < NOTICEABLE * values[1:]).any())
