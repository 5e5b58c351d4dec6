"""A fit's deviance and AIC, and the p of a likelihood-ratio test. With weights, y may be a share."""

import math

import numpy as np

from ..arrays import Array


def deviance(log_likelihood: float, y: Array, weights: Array | None = None) -> float:
    """Twice the gap to the ℓ of a model that matches every row. For labels that are 0 or 1, it is −2ℓ."""
    if weights is None:
        return -2 * log_likelihood
    shares = np.array([y, 1 - y])
    return max(2 * (float((weights * shares * np.log(np.where(shares > 0, shares, 1))).sum()) - log_likelihood), 0.0)


def log_orders(y: Array, trials: Array, frequencies: Array | float = 1.0) -> float:
    """Σ log C(trials, successes): in how many orders the trials could have come. R counts that in a binomial ℓ."""
    log_factorial = np.vectorize(lambda count: math.lgamma(count + 1), otypes=[float])
    each = log_factorial(trials) - log_factorial(trials * y) - log_factorial(trials * (1 - y))
    return float((frequencies * each).sum())


def aic(log_likelihood: float, parameters: int) -> float:
    return 2 * parameters - 2 * log_likelihood


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """P(χ² > statistic). Each two degrees of freedom add one term, xᵃ e⁻ˣ / Γ(a + 1) for x = statistic / 2."""
    if (x := statistic / 2) <= 0:
        return 1.0
    powers = np.arange(freedom % 2, freedom, 2) / 2
    terms = sum(math.exp(a * math.log(x) - x - math.lgamma(a + 1)) for a in powers.tolist())
    return min(terms + math.erfc(math.sqrt(x)) * (freedom % 2), 1.0)
