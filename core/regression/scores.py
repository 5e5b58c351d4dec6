"""Training and leave-one-out error, without refitting for each row."""

import math
from dataclasses import dataclass

import numpy as np

from .. import progress
from ..arrays import Array
from ..blocks import blocks
from .points import Groups, Indices
from .smoother import Smoother, pair_blocks

# Dividing by 1 − leverage magnifies rounding, so rows nearer to 1 than this are refitted without themselves.
REFIT_WITHIN = 1e-3
# A row that leaves less than this share of its point's weight behind takes the whole point with it.
REMNANT = 1e-6


@dataclass(frozen=True)
class Errors:
    """With fitted values ŷ = Ly: the mean squared `training` and leave-one-out errors, `degrees_of_freedom` = tr L,
    and the noise, `sigma`² = Σ (y − ŷ)² / (m − 2 tr L + tr LᵀL). A row of weight 3 counts as three rows.
    """

    training: float
    loo: float
    degrees_of_freedom: float
    sigma: float


def mean_squares(smoother: Smoother, taus: Array) -> Array:
    """Training and leave-one-out error, and the degrees of freedom, (3, taus)."""
    m = smoother.points.weight
    return _sums(smoother, taus, variance=False)[:3] / np.array([[m], [m], [1.0]])


def errors(smoother: Smoother, taus: Array) -> list[Errors]:
    m, results = smoother.points.weight, []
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
        sums[2:, some] += [(count * leverage).sum(axis=1), (count * variances).sum(axis=1)]
        for groups in points.groups(part, smoother.batch // len(fitted)):
            here = np.s_[:, groups.point]
            numbers = np.arange(part.start, part.stop)[groups.point]
            squares = _squared_errors(smoother, numbers, groups, taus[some], fitted[here], leverage[here])
            sums[:2, some] += np.sum(squares, axis=2)
    return sums


def squares_at(smoother: Smoother, points: Indices, tau: float) -> Array:
    """The squared training and leave-one-out errors at each of these points, (2, points). No row may weigh under 1."""
    squares, taus = np.empty((2, 1, len(points))), np.array([tau])
    for part in progress.each(blocks(len(points), smoother.batch)):
        some = points[part]
        fitted, leverage, _ = smoother.at_points(some, taus)
        squares[:, :, part] = _squared_errors(smoother, some, smoother.points.as_groups(some), taus, fitted, leverage)
    return squares[:, 0]


def _squared_errors(
    smoother: Smoother, points: Indices, groups: Groups, taus: Array, fitted: Array, leverage: Array
) -> list[Array]:
    """The training and the leave-one-out squares of the groups at `points`. Like `fitted`, each is (taus, groups).

    Taking weight u from a row divides its residual by 1 − u · leverage.
    """
    squares = groups.scatter + groups.weight * (groups.y - fitted) ** 2
    rest = 1 - groups.unit * leverage
    left_out = squares / np.maximum(rest, REMNANT) ** 2
    which, group = np.nonzero(rest < REFIT_WITHIN)
    if len(group):
        point = points[group]
        alone = np.minimum(groups.weight[group], 1) >= (1 - REMNANT) * smoother.points.count[point]
        which, group, point = which[alone], group[alone], point[alone]
    if len(group):
        residuals = groups.y[group] - smoother.left_out(point, taus[which])
        left_out[which, group] = groups.weight[group] * residuals**2
    return [squares, left_out]
