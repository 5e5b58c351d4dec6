"""Robust passes: discount the rows that the fit misses by far, and fit again."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .. import progress
from ..arrays import Array
from ..blocks import blocks
from .scores import REFIT_WITHIN, REMNANT, Errors
from .smoother import Smoother

MOST_PASSES = 10
EXACT = 1e-9  # of y's deviation. A smaller residual is only rounding, even if most are smaller still.


class TrainingRows(NamedTuple):
    X: Array
    y: Array
    weights: Array

    def weighed_by(self, robustness: Array) -> "TrainingRows":
        kept = robustness > 0
        return TrainingRows(self.X[kept], self.y[kept], (self.weights * robustness)[kept])


class RobustFit(NamedTuple):
    """`smoother` has each row's weight multiplied by its `robustness`, (m,), and lacks the rows where that is 0."""

    smoother: Smoother
    robustness: Array


def robustness(residuals: Array, weights: Array, least: float) -> Array:
    """(1 − (r / (6 median |r|))²)², or 0 beyond that. The scale is no smaller than `least`."""
    sizes = np.abs(residuals)
    return (1 - np.minimum(sizes / max(6 * _median(sizes, weights), least, 1e-300), 1) ** 2) ** 2


def _median(values: Array, weights: Array) -> float:
    order = np.argsort(values)
    below = weights[order].cumsum()
    middle = below.searchsorted(below[-1] / 2 * np.array([1 - 1e-12, 1 + 1e-12]))
    return float(values[order[middle]].mean())


def robust_fit(
    rows: TrainingRows, smoother: Smoother, refit: Callable[[TrainingRows], Smoother], tau: float, passes: int
) -> RobustFit:
    """From the ordinary `smoother` of all the rows. `refit` makes one of other rows and weights."""
    fit = RobustFit(smoother, np.ones(len(rows.y)))
    for _ in range(passes):
        fitted, _ = at_rows(rows, fit, tau)
        factors = robustness(rows.y - fitted, rows.weights, EXACT * fit.smoother.points.y_deviation)
        kept = rows.weighed_by(factors)
        if not np.ptp(kept.X, axis=0).any():  # There would be no curve left to fit.
            break
        fit = RobustFit(refit(kept), factors)
    return fit


def at_rows(rows: TrainingRows, fit: RobustFit, tau: float) -> tuple[Array, Array]:
    """Each row's fitted value, and the leverage that one unit of its weight has, both (m,)."""
    smoother, points, taus = fit.smoother, fit.smoother.points, np.array([tau])
    values, kept = np.zeros((2, len(rows.y))), fit.robustness > 0
    others = np.flatnonzero(~kept)
    if smoother.seconds(len(kept)) < smoother.seconds_at_points(tau) + smoother.seconds(len(others)):
        others = np.arange(len(kept))  # One run over all the rows is quicker than two.
    else:
        parts = progress.each(blocks(len(points.x), smoother.batch))
        values[:, kept] = np.hstack([smoother.at_points(part, taus)[:2, 0] for part in parts])[:, points.of_rows()]
    for part in progress.each(blocks(len(others), smoother.batch)):
        fits = smoother.fit(rows.X[others[part]], taus.repeat(len(others[part])))
        values[:, others[part]] = fits.theta[:, 0], fits.leverage
    return values[0] + points.y_mean, values[1] * fit.robustness


def errors(rows: TrainingRows, fit: RobustFit, tau: float, tau_without_a_row: float) -> Errors:
    """Mean absolute errors, since a few outliers would decide a mean of squares. The discounts are held as they are."""
    fitted, leverage = at_rows(rows, fit, tau)
    training, freedom = np.average(np.abs(rows.y - fitted), weights=rows.weights), rows.weights @ leverage
    if tau_without_a_row != tau:
        fitted, leverage = at_rows(rows, fit, tau_without_a_row)
    rest = 1 - np.minimum(rows.weights, 1) * leverage
    left_out = (rows.y - fitted) / np.maximum(rest, REMNANT)

    points, kept = fit.smoother.points, np.flatnonzero(fit.robustness)
    point = points.of_rows()
    alone = (rest[kept] < REFIT_WITHIN) & (np.bincount(point)[point] == 1) & (rows.weights[kept] <= 1)
    if alone.any():
        refitted = fit.smoother.left_out(point[alone], np.full(alone.sum(), tau_without_a_row))
        left_out[kept[alone]] = rows.y[kept[alone]] - points.y_mean - refitted
    return Errors(float(training), float(np.average(np.abs(left_out), weights=rows.weights)), float(freedom), np.nan)
