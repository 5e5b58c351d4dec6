"""Newton's method and gradient steps in one variable, from many starts at once."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..logistic import sigmoid
from ..logistic.newton_rule import MOST_HALVINGS, ROUNDING
from ..logistic.passes import log_sigmoid

HEADS, TOSSES = 14, 20
DIGITS = 14  # a float has no more that can be trusted
Function = Callable[[Array], Array]


@dataclass(frozen=True)
class Goal:
    """A function of θ with its two derivatives. `sense` is +1 to maximise it and −1 to minimise it."""

    value: Function
    slope: Function
    bend: Function
    best: float
    alpha: float
    sense: int = 1

    def negated(self) -> "Goal":
        value, slope, bend = (lambda theta, f=f: -f(theta) for f in (self.value, self.slope, self.bend))
        return Goal(value, slope, bend, self.best, self.alpha, -self.sense)

    def zero_crossing(self, theta: Array) -> Array:
        """Where the tangent to the slope meets zero: θ − f(θ) / f′(θ), with f the slope."""
        with np.errstate(divide="ignore", over="ignore"):
            return np.clip(theta - self.slope(theta) / self.bend(theta), -1e15, 1e15)

    def newton(self, start: Array, steps: int, halving: bool) -> Array:
        """(starts, steps + 1)."""
        thetas = [start]
        for _ in range(steps):
            theta, height = thetas[-1], self.sense * self.value(thetas[-1])
            step = self.zero_crossing(theta) - theta
            for _ in range(MOST_HALVINGS * halving):
                if not (worse := self.sense * self.value(theta + step) < height - ROUNDING * np.abs(height)).any():
                    break
                step = np.where(worse, step / 2, step)
            thetas.append(theta + step)
        return np.column_stack(thetas)

    def gradient_steps(self, start: Array, steps: int) -> Array:
        """Ascent or descent, by `sense`, (starts, steps + 1)."""
        thetas = [start]
        for _ in range(steps):
            thetas.append(thetas[-1] + self.sense * self.alpha * self.slope(thetas[-1]))
        return np.column_stack(thetas)

    def correct_digits(self, theta: Array) -> np.ndarray:
        """The decimal places to which θ is right."""
        error = np.maximum(np.abs(theta - self.best), 10.0 ** -(DIGITS + 1))
        return np.clip(np.floor(-np.log10(error)), 0, DIGITS).astype(int)


# Logistic regression with an intercept and nothing else, whose maximum is known exactly.
_LIKELIHOOD = Goal(
    value=lambda theta: HEADS * log_sigmoid(theta) + (TOSSES - HEADS) * log_sigmoid(-theta),
    slope=lambda theta: HEADS - TOSSES * sigmoid(theta),
    bend=lambda theta: -TOSSES * sigmoid(theta) * sigmoid(-theta),
    best=math.log(HEADS / (TOSSES - HEADS)),
    alpha=2 / TOSSES,
)
_SQUARES = Goal(
    value=lambda theta: (HEADS * (1 - theta) ** 2 + (TOSSES - HEADS) * theta**2) / 2,
    slope=lambda theta: TOSSES * theta - HEADS,
    bend=lambda theta: np.full_like(theta, TOSSES),
    best=HEADS / TOSSES,
    alpha=0.5 / TOSSES,
    sense=-1,
)
GOALS = {"likelihood": _LIKELIHOOD, "loss": _LIKELIHOOD.negated(), "squares": _SQUARES}
