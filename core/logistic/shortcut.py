"""The quick way to the maximum of an ordinary problem, without copying X.

A Hessian costs many gradients, so most steps use an estimate of H⁻¹ that starts from a fit to every 17th row and
learns from each step (BFGS). Nothing on the way is trusted: the answer counts only if an exact Newton step from it is
negligible, which also proves that a maximum exists. Anything else is left to the careful way in `fit.py`.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..progress import report
from .passes import misses

THINNING = 17  # a prime, so that rows in a repeating order are still sampled fairly
MOST_PASSES = 40
BLOCK_CELLS = 1 << 19  # large enough for BLAS to use its threads, and small enough to be read from memory once
NEGLIGIBLE = 1e-5  # change in any row's θᵀx, which bounds the relative error of H, and so of the standard errors
WELL_CONDITIONED = 1e-5  # the least share of a column of H that the earlier ones may leave unexplained


class Maximum(NamedTuple):
    theta: Array
    log_likelihood: float
    whitening: Array  # R with RRᵀ = (−H)⁻¹


def find_maximum(X: Array, y: Array, l2: float) -> Maximum | None:
    with np.errstate(all="ignore"):
        try:
            return _find(X, y * 2.0 - 1.0, l2)
        except np.linalg.LinAlgError:
            return None


def _find(X: Array, signs: Array, l2: float) -> Maximum | None:
    found = _approach(X, signs, l2, goal=1e-13 * len(X))
    for _ in range(3 if found else 0):
        assert found
        theta = found[0]
        gradient, curvature, value = _pass(X, signs, l2, theta, exact=True, valued=True)
        factor = np.linalg.cholesky(curvature, upper=True)
        if not (factor.diagonal() ** 2 > WELL_CONDITIONED * curvature.diagonal()).all():
            return None
        whitening = np.linalg.inv(factor)
        step = whitening.dot(gradient.dot(whitening))
        moves = X @ step[1:]
        if max(moves.max() + step[0], -moves.min() - step[0]) < NEGLIGIBLE and math.isfinite(value):
            return Maximum(theta + step, value + gradient.dot(step) / 2, whitening)
        found = theta + step, whitening
    return None


def _approach(X: Array, signs: Array, l2: float, goal: float) -> tuple[Array, Array] | None:
    """A θ that has about `goal` or less of ∇ℓᵀ(−H)⁻¹∇ℓ left to gain, and the estimate of (−H)⁻¹ there."""
    m, n = X.shape
    # How many passes for the gradient alone cost as much as one that forms H too.
    price = (3e4 + m * (14 + 1.7 * n + 0.013 * n * n)) / (2e4 + m * (8 + 0.55 * n))
    theta: Array = np.zeros(n + 1)
    inverse: Array | None = None
    warm = m >= THINNING * (100 + 20 * n)
    if warm:
        sample = np.ascontiguousarray(X[::THINNING]), signs[::THINNING], l2 / THINNING
        if not (rough := _approach(*sample, goal=1.0)):
            return None
        gradient, curvature, _ = _pass(*sample, rough[0], exact=True)
        inverse = np.linalg.inv(curvature)
        theta, inverse = rough[0] + inverse.dot(gradient), inverse / THINNING
    elif price > 4:
        inverse = _diagonal_guess(X, l2)

    exact, gain, step, before = inverse is None, math.inf, theta, theta
    for count in range(MOST_PASSES):
        report(count / (count + 4))
        gradient, curvature, _ = _pass(X, signs, l2, theta, exact)
        if exact or inverse is None:
            inverse = np.linalg.inv(curvature)
        elif count:
            inverse = _learn(inverse, step, before - gradient, rescale=not warm)
        step, before = inverse.dot(gradient), gradient
        earlier, gain = gain, gradient.dot(step)
        if not 0 <= gain < 10 * m or (exact and count > 14):
            return None
        if count == 0 and not warm:
            # The first step is the least-squares fit, which falls short by about the share that it leaves unexplained.
            step = step / max(1 - gain / m, 0.5)
        theta = theta + step
        # The next step should gain as much less as this one did, and far less after an exact one.
        shrinking = gain / earlier if count else 1.0
        if gain * (shrinking**1.5 if exact else shrinking) <= goal:
            return theta, inverse
        left = math.log(goal / gain) / math.log(shrinking) if shrinking < 1 else math.inf
        exact = price < 1.8 or (not exact and count >= (1 if warm else 3) and left > 1.5 * price + 1)
    return None


def _diagonal_guess(X: Array, l2: float) -> Array:
    """(−H)⁻¹ at θ = 0 if the features were uncorrelated."""
    sample = X[:: len(X) // 1000 + 1]
    centre = np.r_[-1.0, sample.mean(axis=0)]
    spread = np.r_[np.inf, sample.var(axis=0) + 4 * l2 / len(X)]
    slopes = np.eye(len(centre))
    slopes[0] = -centre
    inverse = (slopes / spread) @ slopes.T
    inverse[0, 0] += 1
    return inverse * (4 / len(X))


def _learn(inverse: Array, step: Array, change: Array, rescale: bool) -> Array:
    """The BFGS update, after which `inverse` turns the `change` in −∇ℓ into the `step` that caused it."""
    bend, image = step.dot(change), inverse.dot(change)
    if rescale and (factor := bend / change.dot(image)) > 1:  # ℓ flattens on the way out from zero, in every direction.
        inverse, image = inverse * factor, image * factor
    half = ((1 + change.dot(image) / bend) / 2 * step - image) / bend
    return inverse + np.array([half, step]).T.dot(np.array([step, half]))


def _pass(
    X: Array, signs: Array, l2: float, theta: Array, exact: bool, valued: bool = False
) -> tuple[Array, Array, float]:
    """∇ℓ, with −H if `exact` and ℓ if `valued`."""
    m, n = X.shape
    gradient, curvature, value = np.zeros(n + 1), np.zeros((n + 1, n + 1) if exact else 0), 0.0
    size = min(max(BLOCK_CELLS // (n + 1), 2048), 16_384)
    weighted = np.empty((min(m, size), n + 1) if exact else 0)
    for first in range(0, m, size):
        rows, sign = X[first : first + size], signs[first : first + size]
        margins = rows @ theta[1:]
        margins += theta[0]
        margins *= sign
        miss, weight = misses(margins)
        if valued:
            value += np.log(weight / miss).sum()
        miss *= sign
        gradient[0] += miss.sum()
        gradient[1:] += miss @ rows
        if exact:
            block = weighted[: len(rows)]
            block[:, 0] = np.sqrt(weight, out=weight)
            np.multiply(rows, weight[:, None], out=block[:, 1:])
            curvature += block.T @ block
    if l2:
        gradient[1:] -= l2 * theta[1:]
        value -= l2 / 2 * theta[1:].dot(theta[1:])
        if exact:
            curvature.flat[n + 2 :: n + 2] += l2
    return gradient, curvature, float(value)
