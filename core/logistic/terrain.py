"""What is worked out once about a problem, for every run on it."""

import math

import numpy as np

from ..lazy import cached_property
from .coordinates import Coordinates
from .fit import best_fit
from .outcome import Outcome
from .problem import LogisticProblem


class Terrain:
    """`best` is the maximum, or the reason that there is none. The stop rule measures the distance to it."""

    def __init__(self, problem: LogisticProblem) -> None:
        self.problem, self.best = problem, best_fit(problem)

    @cached_property
    def curvatures(self) -> tuple[float, float]:
        """The least and the greatest eigenvalue of −H at the maximum or, if there is none, at θ = 0."""
        theta = self.best.theta if self.best.has_maximum else np.zeros_like(self.best.theta)
        # The least comes from the inverse, because rounding in a badly scaled H swamps it.
        least = 1 / np.linalg.eigvalsh(self.best.whitening.T @ self.best.whitening)[-1]
        return float(least), float(np.linalg.eigvalsh(-self.problem.hessian(theta))[-1])

    @property
    def largest_alpha(self) -> float:
        """Above 2/λmax(−H), ascent cannot settle on the maximum."""
        return 2 / self.curvatures[1]

    @cached_property
    def settling_alpha(self) -> float:
        """`largest_alpha` where the climb leads. Under separation only the rows on the boundary still bend ℓ there."""
        if self.best.has_maximum:
            return self.largest_alpha
        if self.best.outcome is Outcome.separated:
            return math.inf
        return float(2 / max(np.linalg.eigvalsh(-self.problem.hessian(self.best.theta))[-1], 1e-150))

    @cached_property
    def good_coordinates(self) -> Coordinates:
        return Coordinates.where_needed(self.problem)
