"""Gradient ascent and Newton's method: two step rules for the one loop in `loop.py`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, positive
from .loop import TOLERANCE, Steps, Trace, climb
from .newton_rule import newton_iterates
from .problem import LogisticProblem


def gradient_ascent(
    problem: LogisticProblem,
    alpha: float,
    iterations: int = 1000,
    start: ArrayLike | None = None,
    tolerance: float = TOLERANCE,
) -> Trace:
    """θ ← θ + α ∇ℓ(θ), where ∇ℓ = Σ (y − h(x)) x is summed over the rows, not averaged."""
    alpha = positive(alpha, "alpha")
    theta = _start(problem, start)
    steps = _ascent_steps(problem, theta, np.full_like(theta, alpha))
    return climb(problem, steps, [alpha], iterations, tolerance)[0]


def gradient_ascents(
    problem: LogisticProblem,
    alphas: Sequence[float],
    keep: Sequence[int],
    start: ArrayLike | None = None,
    tolerance: float = TOLERANCE,
) -> list[Trace]:
    """One trace for each α, run together as a matrix of θ up to the last step in `keep`. Other steps are not kept."""
    alphas = [positive(alpha, "alpha") for alpha in alphas]
    thetas = np.tile(_start(problem, start), (len(alphas), 1))
    steps = _ascent_steps(problem, thetas, np.array(alphas)[:, None])
    return climb(problem, steps, alphas, max(keep), tolerance, keep)


def newton(
    problem: LogisticProblem,
    iterations: int = 100,
    start: ArrayLike | None = None,
    step_halving: bool = True,
    tolerance: float = TOLERANCE,
) -> Trace:
    """θ ← θ − H⁻¹∇ℓ(θ). With `step_halving`, a step that would lower ℓ is halved until it does not."""
    steps = _newton_steps(problem, _start(problem, start), step_halving)
    return climb(problem, steps, [None], iterations, tolerance)[0]


def _ascent_steps(problem: LogisticProblem, theta: Array, alpha: Array) -> Steps:
    gradient_at = problem.fast.gradient
    while True:
        gradient = gradient_at(theta)
        yield theta, gradient, 0
        theta = theta + alpha * gradient


def _newton_steps(problem: LogisticProblem, start: Array, step_halving: bool) -> Steps:
    basis = problem.basis
    from_theta = np.linalg.inv(basis.to_theta)
    for k, here in enumerate(newton_iterates(basis, from_theta @ start, step_halving)):
        yield basis.to_theta @ here.phi if k else start, here.gradient @ from_theta, here.halvings


def _start(problem: LogisticProblem, start: ArrayLike | None) -> Array:
    return np.zeros(problem.n + 1) if start is None else problem.checked(start)
