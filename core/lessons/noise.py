"""A line under Gaussian or Laplace noise: the noise decides which error the likelihood punishes."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Array
from ..regression import least_squares


def noisy_line() -> tuple[Array, Array]:
    x = np.linspace(-3, 3, 24)
    return x, 2 + 0.7 * x + 0.8 * np.random.RandomState(6).standard_normal(len(x))


@dataclass(frozen=True)
class Noise:
    """p(ε) = exp(−|ε|^power / width) / height, with standard deviation σ. Power 2 is Gaussian and power 1 Laplace."""

    power: int

    def width(self, sigma: Array) -> Array:
        return 2 * sigma**2 if self.power == 2 else sigma / math.sqrt(2)

    def height(self, sigma: Array) -> Array:
        return math.sqrt(2 * math.pi if self.power == 2 else 2) * sigma

    def density(self, residuals: Array, sigma: Array) -> Array:
        return np.exp(-(np.abs(residuals) ** self.power) / self.width(sigma)) / self.height(sigma)

    def error(self, x: Array, y: Array, intercept: Array, slope: Array) -> Array:
        """Σ |y − θᵀx|^power, for any shape of intercepts and slopes."""
        return (np.abs(y - intercept[..., None] - slope[..., None] * x) ** self.power).sum(axis=-1)

    def log_likelihood(self, error: Array, m: int, sigma: Array) -> Array:
        """θ enters only through the error, so whatever σ is, the least error is the greatest ℓ."""
        return -m * np.log(self.height(sigma)) - error / self.width(sigma)

    def best_line(self, x: Array, y: Array) -> Array:
        if self.power == 2:
            return least_squares(x, y).theta
        # Some line of least absolute error passes through two of the points.
        i, j = np.array(list(combinations(range(len(x)), 2))).T
        slopes = (y[j] - y[i]) / (x[j] - x[i])
        lines = np.column_stack([y[i] - slopes * x[i], slopes])
        return lines[self.error(x, y, *lines.T).argmin()]

    def best_slope(self, x: Array, y: Array, intercept: Array) -> Array:
        """For each intercept. No x may be zero."""
        rises = y - intercept[:, None]
        if self.power == 2:
            return rises @ x / (x @ x)
        # The best line from that intercept passes through one of the points.
        slopes = rises / x
        best = self.error(x, y, intercept[:, None], slopes).argmin(axis=1)
        return slopes[np.arange(len(slopes)), best]


NOISES = {"gaussian": Noise(2), "laplace": Noise(1)}
