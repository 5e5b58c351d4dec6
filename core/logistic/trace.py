"""The record of a run, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array
from ..lazy import cached_property
from .coordinates import Coordinates
from .ending import Ending
from .outcome import Outcome
from .rules import Iterate, Rule
from .terrain import Terrain

# The stop rule is √(∇ℓᵀ (−H)⁻¹ ∇ℓ) ≤ tolerance, with H taken at the maximum. That is the distance left to go, counted
# in standard errors, so it does not depend on the features' units.
TOLERANCE = 1e-6
RUNAWAY = 1e100  # A run ends when an entry of θ passes this.


@dataclass(frozen=True, eq=False)
class Run:
    """A rule at work on a problem, with the tolerance at which it stops."""

    terrain: Terrain
    rule: Rule
    tolerance: float

    @cached_property
    def coordinates(self) -> Coordinates | None:
        """Those in which the rule works, if they are not the problem's own."""
        better = self.terrain.good_coordinates if self.rule.ignores_coordinates else None
        return better if better and better.problem is not self.terrain.problem else None

    def settled(self, gradients: Array) -> NDArray[np.bool_]:
        with np.errstate(over="ignore", invalid="ignore"):
            distances = gradients @ self.terrain.best.whitening
            return np.sqrt(np.vecdot(distances, distances)) <= self.tolerance

    def ends(self, steps: "Steps") -> NDArray[np.bool_]:
        """For each step, whether the run goes no further."""
        return self.settled(steps.gradients) | ~(np.abs(steps.thetas) < RUNAWAY).all(axis=-1)


@dataclass(frozen=True, eq=False)
class Steps:
    """Row k of each array belongs to step `steps[k]`: step k, unless some were skipped."""

    steps: NDArray[np.intp]
    thetas: Array
    gradients: Array
    halvings: NDArray[np.intp]
    seconds: Array  # spent in the rule so far

    @property
    def last_step(self) -> int:
        return int(self.steps[-1])

    def rows(self, steps: ArrayLike) -> NDArray[np.intp]:
        """The row of each step. Steps past the end get the last row."""
        return np.searchsorted(self.steps, np.asarray(steps), side="right") - 1

    def arrays(self) -> list[np.ndarray]:
        return [getattr(self, field.name) for field in fields(Steps)]

    def take(self, rows: slice | np.ndarray) -> "Steps":
        return Steps(*(array[rows] for array in self.arrays()))

    @staticmethod
    def joined(parts: Sequence["Steps"]) -> "Steps":
        return Steps(*map(np.concatenate, zip(*(part.arrays() for part in parts), strict=True)))


@dataclass(frozen=True, eq=False)
class Trace(Steps):
    """The steps of a run. `state` is what the rule needs to go on, or None if more iterations would add nothing."""

    run: Run
    state: Iterate | None

    @classmethod
    def of(cls, steps: Steps, run: Run, state: Iterate | None) -> "Trace":
        if len(steps.steps) > 1 and not np.abs(steps.thetas[-1]).max() < 1e150:  # too large to square
            steps = steps.take(slice(-1))
        return cls(steps.steps, steps.thetas, steps.gradients, steps.halvings, steps.seconds, run, state)

    @property
    def stopped(self) -> bool:
        return self.state is None

    @cached_property
    def log_likelihoods(self) -> Array:
        """ℓ at each θ. It is left until it is asked for, as it costs more than the steps themselves."""
        return self.run.terrain.problem.log_likelihoods(self.thetas)

    @cached_property
    def outcome(self) -> Outcome:
        terrain, best = self.run.terrain, self.run.terrain.best
        if best.has_maximum and self.run.settled(self.gradients[-1]):
            return Outcome.converged
        maximum = best.log_likelihood if best.has_maximum else None
        ending = Ending(
            terrain.problem, self.thetas, self.last_step, self.stopped, maximum, lambda: terrain.settling_alpha
        )
        return self.run.rule.failure(ending) or (Outcome.unfinished if best.has_maximum else best.outcome)
