"""The best θ on a plane, which likelihood-ratio tests and profile intervals compare with the best of all."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..progress import report
from .problem import LogisticProblem
from .rules import Iterate, Newton, newton_step

MOST_STEPS = 2_000  # Firth's H is not exact, so on few rows his steps shrink only steadily.
SETTLED = 1e-12  # ∇ℓᵀ(−H)⁻¹∇ℓ, twice the rise that is left


class Plane(LogisticProblem):
    """`whole` as a function of φ, at θ = origin + directions @ φ."""

    def __init__(self, whole: LogisticProblem, origin: Array, directions: Array) -> None:
        self.whole, self.origin, self.directions = whole, origin, directions
        self._last = np.zeros(0), origin

    def theta(self, phi: ArrayLike) -> Array:
        """The very same array for the same φ, so that the problem can reuse its work."""
        if phi is not self._last[0]:
            self._last = np.asarray(phi), self.origin + self.directions @ np.asarray(phi)
        return self._last[1]

    def log_likelihood(self, theta: ArrayLike) -> Array:
        return self.whole.log_likelihood(self.theta(theta))

    def gradient(self, theta: ArrayLike) -> Array:
        return self.whole.gradient(self.theta(theta)) @ self.directions

    def hessian(self, theta: ArrayLike) -> Array:
        return self.directions.T @ self.whole.hessian(self.theta(theta)) @ self.directions


@np.errstate(over="ignore", invalid="ignore")
def climb(problem: LogisticProblem, start: Array, settled: float = SETTLED) -> Array:
    """Newton's method, until ℓ has no more to gain. Under separation θ is then large, and ℓ is at its limit."""
    rule = Newton()
    here: Iterate = rule.start(problem, start)
    for steps in range(MOST_STEPS):
        report(steps / (steps + 8))
        step = newton_step(problem.hessian(here.theta), here.gradient)
        if 0 <= here.gradient.dot(step) < settled:
            return here.theta + step
        there = rule.take(problem, here, step)
        if there is None or abs(here.gradient.dot(there.theta - here.theta)) < settled / 100:
            break
        here = there
    return here.theta


def best_holding(problem: LogisticProblem, start: Array, held: Array) -> Array:
    """The best θ with held @ θ as it is at `start`. `held` is (k, n + 1), with independent rows."""
    directions = np.linalg.qr(held.T, mode="complete").Q[:, len(held) :]
    if directions.shape[1] == 0:
        return start
    plane = Plane(problem, start, directions)
    return plane.theta(climb(plane, np.zeros(directions.shape[1])))
