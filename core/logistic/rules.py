"""What a step rule is, and Newton's. A new one is a class like that, and `optimise` runs it."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Array
from .ending import Ending
from .halving import MOST_HALVINGS, halved
from .outcome import Outcome
from .problem import LogisticProblem


@dataclass(slots=True, eq=False)
class Iterate:
    """All that a rule needs to go on from θ. `memory` is the rule's own, for such things as a velocity."""

    theta: Array
    gradient: Array
    memory: Any = None
    halvings: int = 0  # of the step that led here


class Rule(ABC):
    """A rule holds its settings, and never changes. Its state travels in the `Iterate`, so any run can be resumed."""

    steps_per_check: ClassVar[int] = 1  # Cheap steps are tested against the stop rule many at a time.
    ignores_coordinates: ClassVar[bool] = False  # If so, it may be handed the same problem in better ones.

    def start(self, problem: LogisticProblem, theta: Array) -> Iterate:
        return Iterate(theta, problem.gradient(theta))

    @abstractmethod
    def step(self, problem: LogisticProblem, here: Iterate) -> Iterate | None:
        """The next iterate, or None if no step can be taken."""

    def failure(self, ending: Ending) -> Outcome | None:
        """What has gone wrong with a run that has not converged, or None if nothing has."""
        return None

    def steps_per_pass(self, problem: LogisticProblem) -> int:
        """Over 1 for a rule that reads only some rows at each step. Its iterates then hold those rows' gradient."""
        return 1


@dataclass(frozen=True)
class Newton(Rule):
    """θ ← θ − H⁻¹∇ℓ(θ). With `step_halving`, a step that would lower ℓ is halved until it does not."""

    step_halving: bool = True

    ignores_coordinates: ClassVar[bool] = True

    def step(self, problem: LogisticProblem, here: Iterate) -> Iterate | None:
        step = newton_step(problem.hessian(here.theta), here.gradient)
        there = self.take(problem, here, step)
        return None if there is None or _lost_in_rounding(here, there, step) else there

    def take(self, problem: LogisticProblem, here: Iterate, step: Array) -> Iterate | None:
        """θ + step, or as much of that step as climbs."""
        if self.step_halving:
            return uphill(problem, here, step) or uphill(problem, here, _rescued_step(problem, here))
        return self.start(problem, here.theta + step) if np.isfinite(step).all() else None

    def failure(self, ending: Ending) -> Outcome | None:
        if self.step_halving:  # No step has lowered ℓ, so only rounding can have stopped the climb.
            return Outcome.stalled if ending.stopped and ending.maximum is not None else None
        if ending.maximum is None:
            return Outcome.diverged if ending.ends_below_its_start() else None
        if ending.stopped:
            return Outcome.stalled if ending.ends_at(ending.maximum) else Outcome.diverged
        return Outcome.diverged if ending.falls_at_the_end() else None


def newton_step(hessian: Array, gradient: Array) -> Array:
    """solve(−H, ∇ℓ), for one θ or a stack of them. It is NaN if H is singular."""
    try:
        return np.linalg.solve(-hessian, gradient[..., None])[..., 0]
    except np.linalg.LinAlgError:
        return np.full_like(gradient, np.nan)


def _lost_in_rounding(here: Iterate, there: Iterate, step: Array) -> bool:
    """So near the maximum, a step should leave next to nothing of the slope, unless that slope was only rounding."""
    slope = here.gradient.dot(step)
    return bool(0 <= slope < 1e-16 and abs(there.gradient.dot(step)) >= slope / 2)


def _rescued_step(problem: LogisticProblem, here: Iterate) -> Array:
    """Far from the data every h rounds to 0 or 1, and H vanishes. A trace of XᵀX = −4H(0) makes it solvable again."""
    at_zero = problem.hessian(np.zeros_like(here.theta))
    return newton_step(problem.hessian(here.theta) + 4e-12 * at_zero, here.gradient)


def uphill(problem: LogisticProblem, here: Iterate, step: Array) -> Iterate | None:
    """θ + step, halved until ℓ does not fall. None if no share of it helps."""
    if not 0 < here.gradient.dot(step) < math.inf:
        return None
    there = Iterate(here.theta + step, problem.gradient(here.theta + step))
    # ℓ is concave, so if it still rises at the end of the step, it rose all the way and need not be computed.
    if there.gradient.dot(step) >= 0:
        return there
    step, halvings = halved(problem.log_likelihood, here.theta, step)
    if halvings == 0:
        return there
    theta = here.theta + step
    return None if halvings == MOST_HALVINGS else Iterate(theta, problem.gradient(theta), halvings=int(halvings))
