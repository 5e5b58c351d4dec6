"""Tests and intervals from ℓ itself: refit with something held, and see how far ℓ falls."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from .. import progress
from ..arrays import Array
from .coordinates import Coordinates
from .firth import FirthProblem
from .fit import best_fit
from .problem import LogisticProblem
from .restricted import SETTLED, best_holding, climb
from .separation import can_grow

Z_95 = NormalDist().inv_cdf(0.975)  # An interval ends where ℓ has fallen by Z_95² / 2 = 1.9207.
MOST_TRIALS = 200


class Profile:
    """For a problem with no λ. With `firth`, ℓ includes his penalty, which always uses every column."""

    def __init__(self, problem: LogisticProblem, firth: bool = False) -> None:
        self.coordinates = Coordinates.whitened(problem)
        self.problem = (FirthProblem if firth else LogisticProblem).on(self.coordinates.problem.rows, None)
        self.has_maximum = firth or best_fit(problem).has_maximum
        zero = np.zeros(self.problem.n + 1)
        best = climb(self.problem, zero)
        self.top = float(self.problem.log_likelihood(best))
        # Under separation, searches start from a θ that is nearly as good but not yet huge.
        self.start = best if self.has_maximum else climb(self.problem, zero, settled=0.1)
        self.covariance = np.linalg.pinv(-self.problem.hessian(self.start), hermitian=True)

    def statistic(self, contrasts: Array) -> float:
        """Twice what ℓ loses when contrasts @ θ must be zero. `contrasts` is (k, n + 1)."""
        best = best_holding(self.problem, 0 * self.start, contrasts @ self.coordinates.to_theta)
        fall = self.top - float(self.problem.log_likelihood(best))
        return 2 * fall if fall > SETTLED else 0.0  # Less is only where the climb stopped.

    def intervals(self, contrasts: Array) -> Array:
        """The 95% interval of each entry of contrasts @ θ, (k, 2). It is NaN for what only redundant columns decide."""
        ends = np.full((len(contrasts), 2), np.nan)
        for k, contrast in enumerate(contrasts @ self.coordinates.to_theta):
            with progress.stretch(k / len(ends), (k + 1) / len(ends)):
                if size := np.linalg.norm(contrast):
                    ends[k] = -size * self._highest(-contrast / size), size * self._highest(contrast / size)
        return ends

    def _highest(self, contrast: Array) -> float:
        """Of contrast @ θ. This is Newton's method on √(2 · fall), which is nearly straight, kept within a bracket."""
        if not self.has_maximum and can_grow(self.coordinates, contrast):
            return math.inf
        # The first trial is the end of Wald's interval. `along` moves θ so that contrast @ θ grows by 1 at least cost.
        spread = self.covariance @ contrast
        along, error = spread / (contrast @ spread), math.sqrt(contrast @ spread)
        inside, low, high = self.start, float(contrast @ self.start), math.inf
        first, value = low, low + Z_95 * error
        for _ in range(MOST_TRIALS):
            theta = best_holding(self.problem, inside + along * (value - contrast @ inside), contrast[None])
            root = math.sqrt(max(2 * (self.top - float(self.problem.log_likelihood(theta))), 0))
            slope = -float(self.problem.gradient(theta) @ along)
            if root < Z_95:
                low = value
                if self.has_maximum:  # Otherwise θ may have grown huge, and would be a poor start.
                    inside = theta
            else:
                high = value
            guess = value + (Z_95 - root) * root / slope if slope > 0 else math.nan
            if abs(root - Z_95) < 1e-5 and slope > 0:
                return guess
            furthest = min(high, first + 3 * (value - first))
            value = guess if low < guess < furthest else (low + furthest) / 2
            if high - low < 1e-10 * error:
                break
        return value


def profile_intervals(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None, firth: bool = False) -> Array:
    """The 95% profile interval of each entry of θ, (n + 1, 2). Under separation an end may be infinite."""
    problem = LogisticProblem(X, y, weights=weights)
    problem.check_classes()
    return Profile(problem, firth).intervals(np.eye(problem.n + 1))
