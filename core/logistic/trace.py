"""The record of a run, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array
from ..lazy import cached_property
from ..printing import Printable, Printout
from .coordinates import Coordinates
from .ending import Ending
from .outcome import Outcome
from .rules import Iterate, Rule
from .terrain import Terrain

# The stop rule is √(∇ℓᵀ (−H)⁻¹ ∇ℓ) ≤ tolerance, with H taken at the maximum. That is the distance left to go, counted
# in standard errors, so it does not depend on the features' units.
TOLERANCE = 1e-6
NEAR = 0.01  # standard errors. A run that the rule on ‖Δθ‖ ends further off than this has not converged.
RUNAWAY = 1e100  # A run ends when an entry of θ passes this.


@dataclass(frozen=True, eq=False)
class Run:
    """A rule at work on a problem, with the tolerance at which it stops.

    With a `norm` of 1 or 2, it stops when ‖Δθ‖ is below the tolerance. A rule that reads a few rows at a time cannot
    use that, as one step says little. Its distance is measured after each pass over the rows.
    """

    terrain: Terrain
    rule: Rule
    tolerance: float
    norm: int | None = None

    @cached_property
    def coordinates(self) -> Coordinates | None:
        """Those in which the rule works, if they are not the problem's own."""
        better = self.terrain.good_coordinates if self.rule.ignores_coordinates else None
        return better if better and better.problem is not self.terrain.problem else None

    @cached_property
    def steps_per_pass(self) -> int:
        return self.rule.steps_per_pass(self.terrain.problem)

    @property
    def stops_on_movement(self) -> bool:
        return self.norm is not None and self.steps_per_pass == 1

    def distance(self, gradients: Array) -> Array:
        """To the maximum, in standard errors."""
        parts = gradients @ self.terrain.best.whitening
        return np.sqrt(np.vecdot(parts, parts))

    @np.errstate(over="ignore", invalid="ignore")
    def settled(self, steps: NDArray[np.intp], before: Array, thetas: Array, gradients: Array) -> NDArray[np.bool_]:
        """The stop rule, for each of some steps that follow the θ `before`."""
        if self.stops_on_movement:
            return np.linalg.norm(np.diff(thetas, axis=0, prepend=before[None]), self.norm, axis=-1) < self.tolerance
        if self.steps_per_pass == 1:
            return self.distance(gradients) <= self.tolerance
        settled, ends_a_pass = np.zeros(thetas.shape[:-1], bool), steps % self.steps_per_pass == 0
        settled[ends_a_pass] = self.distance(self.terrain.problem.gradients(thetas[ends_a_pass])) <= self.tolerance
        return settled


@dataclass(frozen=True, eq=False)
class Steps:
    """Row k of each array belongs to step `steps[k]`: step k, unless some were skipped."""

    steps: NDArray[np.intp]
    thetas: Array
    gradients: Array
    halvings: NDArray[np.intp]
    seconds: Array  # spent in the rule so far
    settled: NDArray[np.bool_]  # by the stop rule

    def ends(self) -> NDArray[np.bool_]:
        """For each step, whether the run goes no further."""
        return self.settled | ~(np.abs(self.thetas) < RUNAWAY).all(axis=-1)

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


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Printable, Steps):
    """The steps of a run. `state` is what the rule needs to go on, or None if more iterations would add nothing."""

    run: Run
    state: Iterate | None

    @classmethod
    def of(cls, steps: Steps, run: Run, state: Iterate | None) -> "Trace":
        if len(steps.steps) > 1 and not np.abs(steps.thetas[-1]).max() < 1e150:  # too large to square
            steps = steps.take(slice(-1))
        return cls(steps.steps, steps.thetas, steps.gradients, steps.halvings, steps.seconds, steps.settled, run, state)

    def printout(self) -> Printout:
        columns = {"Term": ["Intercept", *self.run.terrain.problem.design.terms], "θ": self.thetas[-1]}
        return Printout(repr(self.run.rule), columns, f"At step {self.last_step:,} the outcome is “{self.outcome}”.")

    @property
    def stopped(self) -> bool:
        return self.state is None

    @cached_property
    def log_likelihoods(self) -> Array:
        """ℓ at each θ. It is left until it is asked for, as it costs more than the steps themselves."""
        return self.run.terrain.problem.log_likelihoods(self.thetas)

    def whole_gradients(self, rows: slice | np.ndarray) -> Array:
        """∇ℓ over all the rows of the data, at these rows of the trace."""
        problem = self.run.terrain.problem
        return self.gradients[rows] if self.run.steps_per_pass == 1 else problem.gradients(self.thetas[rows])

    @cached_property
    def passes(self) -> Array:
        """How often the rows have been read, up to each step. Each halving reads them again."""
        return self.steps / self.run.steps_per_pass + self.halvings.cumsum()

    @cached_property
    def outcome(self) -> Outcome:
        terrain, best = self.run.terrain, self.run.terrain.best
        by_movement = self.settled[-1] and self.run.stops_on_movement
        if best.has_maximum and self.settled[-1]:
            return Outcome.halted if by_movement and self.run.distance(self.gradients[-1]) > NEAR else Outcome.converged
        maximum = best.log_likelihood if best.has_maximum else None
        ending = Ending(terrain.problem, self.thetas, self.steps, self.stopped, maximum, lambda: terrain.settling_alpha)
        return self.run.rule.failure(ending) or (Outcome.unfinished if best.has_maximum else best.outcome)
