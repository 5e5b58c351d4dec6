"""A straight line and a sigmoid on 0/1 labels, with one correctly labelled row far from the rest."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..logistic import fit_logistic, logits, row_log_likelihoods
from ..regression import least_squares

# One pair overlaps, so that the logistic fit has a finite maximum.
NEAR_X = np.array([0.4, 1.0, 1.7, 2.3, 3.0, 3.6, 4.3, 4.9, 6.5, 6.0, 6.9, 7.6, 8.3, 9.0, 9.6])
LABELS = np.r_[np.zeros(9), np.ones(7)]


@dataclass(frozen=True, eq=False)
class Classifier:
    """It calls a row positive past `threshold`, the x at which h = ½. `wrong` marks the rows that it gets wrong."""

    theta: Array
    threshold: float
    wrong: np.ndarray


@dataclass(frozen=True, eq=False)
class FarPoint:
    x: Array
    line: Classifier
    sigmoid: Classifier
    z: Array
    terms: Array  # each row's part of ℓ


def with_far_point(far: float) -> FarPoint:
    x = np.r_[NEAR_X, far]

    def classifier(theta: Array, half: float) -> Classifier:
        wrong = (logits(x[:, None], theta) >= half) != LABELS
        return Classifier(theta, float((half - theta[0]) / theta[1]), wrong)

    theta = fit_logistic(x, LABELS).theta
    z = logits(x[:, None], theta)
    line = classifier(least_squares(x, LABELS).theta, 0.5)
    return FarPoint(x, line, classifier(theta, 0.0), z, row_log_likelihoods(z, LABELS))
