"""The quick way to the maximum of an ordinary problem.

A Hessian costs many gradients, so most steps use an estimate of (−H)⁻¹ that starts from a fit to every 17th row and
learns from each step (BFGS). Nothing on the way is trusted: the answer counts only if an exact Newton step from it is
negligible, which also proves that a maximum exists. Anything else is left to the careful way in `careful.py`.
"""

import math
from typing import NamedTuple

import numpy as np

from ... import costs
from ...arrays import Array
from ...progress import report
from ..bfgs import learned
from ..problem import LogisticProblem

THINNING = 17  # a prime, so that rows in a repeating order are still sampled fairly
MOST_STEPS, MOST_EXACT_STEPS, MOST_CHECKS = 40, 15, 3
NEGLIGIBLE = 1e-5  # change in any row's θᵀx, which bounds the relative error of H, and so of the standard errors
WELL_CONDITIONED = 1e-5  # the least share of a column of H that the earlier ones may leave unexplained


class Maximum(NamedTuple):
    theta: Array
    log_likelihood: float
    whitening: Array  # R with RRᵀ = (−H)⁻¹


class NotOrdinary(Exception):
    """The problem needs the careful way."""


@np.errstate(all="ignore")
def find_maximum(problem: LogisticProblem) -> Maximum | None:
    try:
        return _confirmed(problem, approach(problem, goal=1e-13 * problem.rows.total_weight))
    except (NotOrdinary, np.linalg.LinAlgError):
        return None


def _confirmed(problem: LogisticProblem, theta: Array) -> Maximum:
    """Take exact Newton steps until one is negligible."""
    for _ in range(MOST_CHECKS):
        gradient, whitening = problem.gradient(theta), whitening_of(-problem.hessian(theta))
        step = whitening.dot(gradient.dot(whitening))
        theta, moves = theta + step, problem.rows.margins(step)
        if max(moves.max(), -moves.min()) < NEGLIGIBLE:
            return Maximum(theta, float(problem.log_likelihood(theta)), whitening)
    raise NotOrdinary


def whitening_of(curvature: Array) -> Array:
    """R with RRᵀ = curvature⁻¹, if that is well conditioned."""
    factor = np.linalg.cholesky(curvature, upper=True)
    if not (factor.diagonal() ** 2 > WELL_CONDITIONED * curvature.diagonal()).all():
        raise NotOrdinary
    return np.linalg.inv(factor)


def approach(problem: LogisticProblem, goal: float) -> Array:
    """A θ with about `goal` or less left to gain, where the gain is ∇ℓᵀ(−H)⁻¹∇ℓ."""
    weight, price = problem.rows.total_weight, costs.gradients_per_hessian(problem.rows.count, problem.n)
    warm = problem.rows.count >= THINNING * (100 + 20 * problem.n)
    theta, inverse = _start_from_a_sample(problem) if warm else _start_from_zero(problem, price)
    gradient, exact, gains = problem.gradient(theta), inverse is None, list[float]()

    for count in range(MOST_STEPS):
        report(count / (count + 4))
        if inverse is None:
            inverse = np.linalg.inv(-problem.hessian(theta))
        step = inverse.dot(gradient)
        gains.append(gradient.dot(step))
        if not 0 <= gains[-1] < 10 * weight or (exact and count >= MOST_EXACT_STEPS):
            break
        if count == 0 and not warm:
            # The first step is the least-squares fit, which falls short by about the share that it leaves unexplained.
            step = step / max(1 - gains[0] / weight, 0.5)
        theta = theta + step
        if _next_gain(gains, exact) <= goal:
            return theta

        before, gradient = gradient, problem.gradient(theta)
        learned_enough = not exact and count >= (1 if warm else 3)
        exact = price < 1.8 or (learned_enough and _steps_left(gains, goal) > 1.5 * price + 1)
        inverse = None if exact else _learn(inverse, step, before - gradient, rescale=not warm)
    raise NotOrdinary


def _next_gain(gains: list[float], exact: bool) -> float:
    """The next step should gain as much less as the last one did, and far less after an exact one."""
    shrinking = gains[-1] / gains[-2] if len(gains) > 1 else 1.0
    return gains[-1] * (shrinking**1.5 if exact else shrinking)


def _steps_left(gains: list[float], goal: float) -> float:
    """If the gains go on shrinking as they just did."""
    shrinking = gains[-1] / gains[-2]
    return math.log(goal / gains[-1]) / math.log(shrinking) if shrinking < 1 else math.inf


def _start_from_a_sample(problem: LogisticProblem) -> tuple[Array, Array | None]:
    """The θ that fits every 17th row, and the (−H)⁻¹ that those rows suggest for all of them."""
    rows = problem.rows.take(slice(None, None, THINNING)).copied()
    sample = problem.on(rows, None if problem.penalty is None else problem.penalty / THINNING)
    theta = approach(sample, goal=rows.total_weight / rows.count)
    inverse = np.linalg.inv(-sample.hessian(theta))
    return theta + inverse.dot(sample.gradient(theta)), inverse / THINNING


def _start_from_zero(problem: LogisticProblem, price: float) -> tuple[Array, Array | None]:
    """Where the exact H is expensive, also a guess at (−H)⁻¹: what it would be if the features were uncorrelated."""
    zero, weight = np.zeros(problem.n + 1), problem.rows.total_weight
    if price <= 4:
        return zero, None
    sample = problem.rows.take(slice(None, None, problem.rows.count // 1000 + 1)).features()
    penalty = 0.0 if problem.penalty is None else problem.penalty.diagonal()[1:]
    spread = np.r_[np.inf, sample.var(axis=0) + 4 * penalty / weight]
    slopes = np.eye(len(zero))
    slopes[0, 1:] = -sample.mean(axis=0)
    inverse = (slopes / spread) @ slopes.T
    inverse[0, 0] += 1
    return zero, inverse * (4 / weight)


def _learn(inverse: Array, step: Array, change: Array, rescale: bool) -> Array:
    """ℓ flattens on the way out from zero, in every direction, so a first guess may need to `rescale` as well."""
    if rescale and (factor := step.dot(change) / change.dot(inverse.dot(change))) > 1:
        inverse = inverse * factor
    return learned(inverse, step, change)
