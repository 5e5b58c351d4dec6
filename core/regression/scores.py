"""Training and leave-one-out error, without refitting for each row."""

import math
from dataclasses import dataclass

import numpy as np

from .. import progress
from ..arrays import Array
from .smoother import Smoother, pair_blocks

# Dividing by 1 − leverage magnifies rounding, so rows nearer to 1 than this are refitted without themselves.
REFIT_WITHIN = 1e-3


@dataclass(frozen=True)
class Errors:
    """With fitted values ŷ = Ly: the mean squared `training` and leave-one-out errors, `degrees_of_freedom` = tr L,
    and the noise, `sigma`² = Σ (y − ŷ)² / (m − 2 tr L + tr LᵀL).
    """

    training: float
    loo: float
    degrees_of_freedom: float
    sigma: float


def mean_squares(smoother: Smoother, taus: Array) -> Array:
    """Training and leave-one-out error, (2, taus)."""
    return _sums(smoother, taus, variance=False)[:2] / len(smoother.points.order)


def errors(smoother: Smoother, taus: Array) -> list[Errors]:
    m, results = len(smoother.points.order), []
    for training, loo, trace, variance in _sums(smoother, taus, variance=True).T.tolist():
        freedom = m - 2 * trace + variance
        # A curve through every row leaves no residual to judge the noise by; the leave-one-out error errs high.
        noise = training / freedom if freedom > 1e-6 else loo / m
        results.append(Errors(training / m, loo / m, trace, math.sqrt(noise)))
    return results


def _sums(smoother: Smoother, taus: Array, variance: bool) -> Array:
    """Σ (y − ŷ)², Σ ((y − ŷ) / (1 − leverage))², tr L and tr LᵀL, (4, taus)."""
    points, m = smoother.points, len(smoother.points.x)
    sums = np.zeros((4, len(taus)))
    for some, part in progress.each(pair_blocks(len(taus), m, smoother.batch)):
        fitted, leverage, variances = smoother.at_points(part, taus[some], variance)
        count = points.count[part]
        y = points.total[part] / count
        squares = points.scatter(part) + count * (y - fitted) ** 2
        left_out = squares / np.maximum(1 - leverage, REFIT_WITHIN) ** 2
        which, alone = np.nonzero(1 - leverage < REFIT_WITHIN)  # Never a tied row: its leverage is at most ½.
        if len(alone):
            left_out[which, alone] = (y[alone] - smoother.left_out(alone + part.start, taus[some][which])) ** 2
        sums[:, some] += [values.sum(axis=1) for values in (squares, left_out, count * leverage, count * variances)]
    return sums
