"""The sigmoid g, its inverse and its logarithm, in forms that cannot overflow."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array


def sigmoid(z: ArrayLike) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ)."""
    z = np.asarray(z, dtype=float)
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def logit(p: ArrayLike) -> Array:
    """The z at which g(z) = p."""
    p = np.asarray(p, dtype=float)
    with np.errstate(divide="ignore"):  # 0 and 1 give −∞ and ∞.
        return np.log(p / (1 - p))


def log_sigmoid(z: Array) -> Array:
    """log g(z) = min(z, 0) − log(1 + e^−|z|)."""
    tail = np.copysign(z, -1.0)
    np.log1p(np.exp(tail, out=tail), out=tail)
    return np.subtract(np.minimum(z, 0.0), tail, out=tail)


def summed_log_sigmoid(z: Array, weights: Array | None = None) -> Array:
    """Σ w log g(z) along the last axis. Without weights, the log of a product saves nearly all of the logs."""
    if weights is not None:
        return np.vecdot(log_sigmoid(z), weights)
    if z.size < 2_000:
        return log_sigmoid(z).sum(axis=-1)
    # log g(z) = min(z, 0) − log(1 + e^−|z|). These factors lie between 1 and 2, and 16 of them share one log.
    m, lines = z.shape[-1], np.atleast_2d(z)
    factors = np.abs(lines)
    np.exp(np.negative(factors, factors), factors)
    factors += 1.0
    whole = m // 16 * 16
    products = factors[:, :whole].reshape(len(lines), 16, whole // 16).prod(axis=1)
    sums = np.minimum(lines, 0.0).sum(axis=1) - np.log(products).sum(axis=1) - np.log(factors[:, whole:]).sum(axis=1)
    # Adding 1 rounds each term by 1e-16, which matters only if the terms are tiny, as under separation.
    if (tiny := sums > -0.01 * m).any():
        sums[tiny] = log_sigmoid(lines[tiny]).sum(axis=1)
    return sums.reshape(z.shape[:-1])
