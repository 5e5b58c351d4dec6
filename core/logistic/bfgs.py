"""BFGS: Newton's rule with an estimate of (−H)⁻¹ that learns from each step, and so never forms or solves H."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .ending import Ending
from .outcome import Outcome
from .problem import LogisticProblem
from .rules import Iterate, Rule, uphill


def learned(inverse: Array, step: Array, change: Array) -> Array:
    """The nearest matrix to `inverse` that turns the `change` in −∇ℓ into the `step` that caused it.

    For B, y and s in that order, it is B + (1 + yᵀBy / sᵀy) ssᵀ / sᵀy − (By sᵀ + s yᵀB) / sᵀy. All that is added to B
    can be written as u sᵀ + s uᵀ, which is one matrix product. `half` is that u.
    """
    bend, image = step.dot(change), inverse.dot(change)
    half = ((1 + change.dot(image) / bend) / 2 * step - image) / bend
    return inverse + np.array([half, step]).T.dot(np.array([step, half]))


@dataclass(frozen=True)
class BFGS(Rule):
    """θ ← θ + B ∇ℓ(θ), halved until ℓ does not fall. The `Iterate` remembers B.

    The first step has length one. B then starts as the identity, scaled to the curvature that this step met.
    """

    def step(self, problem: LogisticProblem, here: Iterate) -> Iterate | None:
        B = here.memory
        direction = here.gradient / np.linalg.norm(here.gradient) if B is None else B.dot(here.gradient)
        if (there := uphill(problem, here, direction)) is None:
            return None
        step, change = there.theta - here.theta, here.gradient - there.gradient
        if not step.any():
            return None
        if (bend := step.dot(change)) > 0:  # ℓ is concave, so only rounding can make it otherwise.
            B = learned(np.eye(len(step)) * (bend / change.dot(change)) if B is None else B, step, change)
        return Iterate(there.theta, there.gradient, B, there.halvings)

    def failure(self, ending: Ending) -> Outcome | None:
        return Outcome.stalled if ending.stopped and ending.maximum is not None else None
