"""Newton's method and gradient steps in one variable, from many starts at once."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..logistic import LogisticProblem
from ..logistic.halving import halved

HEADS, TOSSES = 14, 20
DIGITS = 14  # a float has no more that can be trusted
LEVEL = 1e-300  # a bend this small has underflowed
LONGEST = 1e15  # Halving starts from no longer a step, or its 60 tries would not be enough.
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
        return replace(
            self,
            value=lambda theta: -self.value(theta),
            slope=lambda theta: -self.slope(theta),
            bend=lambda theta: -self.bend(theta),
            sense=-self.sense,
        )

    def zero_crossing(self, theta: Array) -> Array:
        """Where the tangent to the slope meets zero: θ − f(θ) / f′(θ), with f the slope. NaN if it is level."""
        bend = self.bend(theta)
        return np.where(np.abs(bend) > LEVEL, theta - self.slope(theta) / bend, np.nan)

    def newton(self, start: Array, steps: int, halving: bool) -> Array:
        """Newton's iterates from each start, (starts, steps + 1). With `halving`, no step goes the wrong way."""

        def height(thetas: Array) -> Array:
            return self.sense * self.value(thetas[:, 0])

        thetas = [start[:, None]]
        for _ in range(steps):
            theta = thetas[-1]
            step = self.zero_crossing(theta[:, 0])[:, None] - theta
            thetas.append(theta + (halved(height, theta, step.clip(-LONGEST, LONGEST))[0] if halving else step))
        return np.hstack(thetas)

    def gradient_steps(self, start: Array, steps: int) -> Array:
        """Ascent or descent, by `sense`, (starts, steps + 1)."""
        thetas = [start]
        for _ in range(steps):
            thetas.append(thetas[-1] + self.sense * self.alpha * self.slope(thetas[-1]))
        return np.column_stack(thetas)

    def correct_digits(self, theta: Array) -> np.ndarray:
        """The decimal places that θ, written out, shares with the best θ."""
        best = f"{self.best:.{DIGITS}f}"
        shared = [_shared_characters(f"{each:.{DIGITS}f}", best) for each in theta.tolist()]
        return np.maximum(np.array(shared) - best.index(".") - 1, 0)


def _shared_characters(text: str, best: str) -> int:
    """How many they start with."""
    for place, (a, b) in enumerate(zip(text, best, strict=False)):
        if a != b:
            return place
    return len(best)


# Logistic regression with an intercept and nothing else, whose maximum is known exactly.
_TOSSES = LogisticProblem(np.empty((2, 0)), [1, 0], weights=[HEADS, TOSSES - HEADS])
_LIKELIHOOD = Goal(
    value=lambda theta: _TOSSES.log_likelihood(theta[:, None]),
    slope=lambda theta: _TOSSES.gradient(theta[:, None])[:, 0],
    bend=lambda theta: _TOSSES.hessian(theta[:, None])[:, 0, 0],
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
