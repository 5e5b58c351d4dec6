"""A student's run: the real rules in the real loop, on a problem or with a rule that differs in some small way."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..blocks import blocks
from ..logistic import Ascent, Iterate, LogisticProblem, Newton, Rule, sigmoid
from ..logistic.fast.reuse import ReusesOdds
from ..logistic.loop import take_steps
from ..progress import report
from ..scaling import Scaling

NUMBERS_BETWEEN_REPORTS = 500_000


@dataclass(frozen=True)
class Replay:
    """The defaults give the right run."""

    sign: int = 1
    intercept: Literal["first", "last"] | None = "first"
    lower_label: int = 0
    sigmoid: bool = True
    start: float = 0.0
    standardised: int | None = None  # what is taken from m in the variance, as programs differ in that
    penalised_intercept: bool = False
    mean_gradient: Literal["all", "rows"] | None = None  # whether the penalty is divided by m too
    in_place: bool = False
    mean_hessian: bool = False
    hessian_weights: Literal["h (1 - h)", "h", "1"] = "h (1 - h)"
    diagonal_hessian: bool = False

    @np.errstate(all="ignore")
    def thetas(self, X: Array, y: Array, l2: float, alpha: float | None, steps: int) -> Array:
        """As the student's program would print them, (steps + 1, size). They are NaN once it has failed."""
        problem = _Mistaken(self, X, y, l2)
        rule: Rule = Newton(step_halving=False) if alpha is None else (_InPlace if self.in_place else Ascent)(alpha)
        start = rule.start(problem, np.full(problem.n + 1, self.start))
        iterates = [start]
        for stretch in blocks(steps, NUMBERS_BETWEEN_REPORTS // problem.X.size):
            report(0.0)  # How far the whole search is cannot be told from here, but it can be stopped here.
            iterates += take_steps(rule, problem, iterates[-1], stretch.stop - stretch.start)
            if len(iterates) <= stretch.stop:
                break
        # Newton's rule takes no step from the maximum, and none where H is singular.
        arrived = np.abs(iterates[-1].gradient).max() < 1e-6 * np.abs(start.gradient).max()
        rest = np.tile(iterates[-1].theta if arrived else np.nan * start.theta, (steps + 1 - len(iterates), 1))
        return np.vstack([[each.theta for each in iterates], rest])

    def in_our_terms(self, thetas: Array, X: Array) -> Array:
        """With the intercept first, and in the data's units."""
        if self.intercept != "first":
            thetas = np.roll(thetas, 1, axis=-1) if self.intercept else np.insert(thetas, 0, 0.0, axis=-1)
        return thetas if self.standardised is None else self.scaling(X).to_data_units(thetas)

    def scaling(self, X: Array) -> Scaling:
        usual = Scaling.of(X)
        return Scaling(usual.centre, usual.scale * np.sqrt(len(X) / (len(X) - (self.standardised or 0))))


class _InPlace(Ascent):
    def step(self, problem: LogisticProblem, here: Iterate) -> Iterate:
        for j in range(len(here.theta)):
            theta = here.theta.copy()
            theta[j] += self.alpha * here.gradient[j]
            here = Iterate(theta, problem.gradient(theta))
        return here


class _Mistaken(LogisticProblem):
    """The real ∇ℓ and H, and then whatever the student's program does differently."""

    def __init__(self, replay: Replay, X: Array, y: Array, l2: float) -> None:
        X = X if replay.standardised is None else replay.scaling(X).apply(X)
        ones, free = np.ones((len(y), 1)), np.full(X.shape[1], True)
        columns = {"first": [ones, X], "last": [X, ones], None: [X]}[replay.intercept]
        self.replay, self.X, self.y = replay, np.hstack(columns), y
        self.rows = ReusesOdds(np.ascontiguousarray(self.X.T * (2 * y - 1)))
        penalised = np.hstack([free if part is X else [replay.penalised_intercept] for part in columns])
        self.penalty = np.diag(penalised * l2 * (len(y) if replay.mean_gradient == "rows" else 1.0)) if l2 else None
        self.from_the_labels = replay.lower_label * (1 - y) @ self.X
        self.factor = replay.sign / (len(y) if replay.mean_gradient else 1)

    def gradient(self, theta: ArrayLike) -> Array:
        theta = self.checked(theta)
        if self.replay.sigmoid:
            gradient = super().gradient(theta)
        else:
            gradient = (self.y - self.X @ theta) @ self.X - (0 if self.penalty is None else theta @ self.penalty)
        return self.factor * (gradient + self.from_the_labels)

    def hessian(self, theta: ArrayLike) -> Array:
        if self.replay.hessian_weights == "h (1 - h)":
            H = super().hessian(theta)
        else:
            weights = sigmoid(self.X @ theta) if self.replay.hessian_weights == "h" else 1.0
            H = -(self.X.T * weights) @ self.X - (0 if self.penalty is None else self.penalty)
        H = np.diag(H.diagonal()) if self.replay.diagonal_hessian else H
        return H / len(self.y) if self.replay.mean_hessian else H
