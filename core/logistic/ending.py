"""What a rule is shown in order to say how its run has gone."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .problem import LogisticProblem

TAIL = 8  # the last steps, from which a run is judged
SAMPLED = 19  # steps at which ℓ is computed, to judge a part of a long run
NOTICEABLE = 1e-9  # of |ℓ|, whose rounding grows with the terms of θᵀx, and they can be far larger than their sum


@dataclass(frozen=True, eq=False)
class Ending:
    """A run that has not converged. It has `stopped` if θ overflowed or no step could be taken."""

    problem: LogisticProblem
    thetas: Array
    steps: np.ndarray  # at which they were, since some may have been skipped
    stopped: bool
    maximum: float | None  # of ℓ, or None if the classes are separated
    largest_alpha: Callable[[], float]  # with which ascent can settle

    @property
    def last_step(self) -> int:
        return int(self.steps[-1])

    def falls_at_the_end(self) -> bool:
        return self._falls(self.thetas[-TAIL:])

    def falls_on_the_way(self) -> bool:
        return self._falls(self.thetas[:: len(self.thetas) // 32 + 1])

    def ends_below_its_start(self) -> bool:
        return self._falls(self.thetas[[0, -1]])

    def ends_at(self, value: float) -> bool:
        return bool(self.problem.log_likelihood(self.thetas[-1]) >= value * (1 + NOTICEABLE))

    def wanders(self) -> bool:
        """Whether, in the second half of the run, ℓ falls nearly as often as it rises."""
        return bool((np.diff(self._between(0.5, 1)) < 0).mean() >= 0.2)

    def gets_no_closer(self) -> bool:
        """Whether the last third of the run was hardly better than the third before, and was not level either."""
        top = self.maximum or 0.0
        earlier, later = top - self._between(1 / 3, 2 / 3), top - self._between(2 / 3, 1)
        return bool(np.median(later) > 0.9 * np.median(earlier) and (np.diff(later) > -NOTICEABLE * top).any())

    def stays_worse_than_zero(self) -> bool:
        """Whether θ = 0 is better than most of the second half of the run."""
        return bool(np.median(self._between(0.5, 1)) < self.problem.log_likelihood(0 * self.thetas[0]))

    def _between(self, start: float, end: float) -> Array:
        """ℓ at some steps between those shares of the run. They are uneven, so as not to keep time with a cycle."""
        wanted = np.geomspace(start * self.last_step, end * self.last_step, SAMPLED)
        return self.problem.log_likelihoods(self.thetas[np.unique(np.searchsorted(self.steps, wanted, "right") - 1)])

    def _falls(self, thetas: Array) -> bool:
        values = self.problem.log_likelihoods(thetas)
        return bool((np.diff(values) < NOTICEABLE * values[1:]).any())
