"""Wald tests and intervals for a logistic fit."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ..arrays import Array
from ..errors import DataError
from ..printing import Printable, Printout
from .result import LogisticFit
from .scores import logits
from .sigmoids import sigmoid


@dataclass(frozen=True, eq=False, repr=False)
class Wald(Printable):
    """z = θ / standard error, its two-sided p, the interval for θ, and e to the power of θ and of that interval."""

    z: Array
    p: Array
    low: Array
    high: Array
    odds_ratio: Array
    odds_low: Array
    odds_high: Array
    fit: LogisticFit
    level: float

    def printout(self) -> Printout:
        columns = {"Term": self.fit.terms, "z": self.z, "p": self.p, "Odds ratio": self.odds_ratio}
        ends = {"From": self.odds_low, "To": self.odds_high}
        return Printout(f"Wald's tests and {100 * self.level:g}% intervals", columns | ends, self.fit.verdict)


def _errors_either_side(level: float) -> float:
    if not 0 < level < 1:
        raise DataError(f"The level is a share between 0 and 1, such as 0.95, not {level}.")
    return NormalDist().inv_cdf((1 + level) / 2)


def wald(fit: LogisticFit, level: float = 0.95) -> Wald:
    """NaN wherever the fit has no standard error."""
    z = fit.theta / fit.standard_errors
    p = np.array([math.erfc(abs(value) / math.sqrt(2)) for value in z])
    reach = _errors_either_side(level) * fit.standard_errors
    low, high = fit.theta - reach, fit.theta + reach
    with np.errstate(over="ignore"):
        odds = np.exp(np.where(np.isnan(z), np.nan, fit.theta))
        return Wald(z, p, low, high, odds, np.exp(low), np.exp(high), fit, level)


def probability_interval(fit: LogisticFit, X: Array, level: float = 0.95) -> tuple[Array, Array]:
    """For P(y = 1) at each row of X, (m, n): Wald's interval for θᵀx, passed through the sigmoid."""
    z, errors = logits(X, fit.theta), np.linalg.norm(logits(X, fit.whitening.T), axis=0)
    reach = _errors_either_side(level) * errors
    return sigmoid(z - reach), sigmoid(z + reach)
