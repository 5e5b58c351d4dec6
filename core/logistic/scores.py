"""How well a logistic fit classifies. A row is called positive when h(x) ≥ the threshold, which is ½ unless given.

Wherever there are `weights`, a row of weight 3 counts as three rows, and y may be a share of that many trials.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..blocks import cached_blocks
from .sigmoids import log_sigmoid, logit, sigmoid


def logits(X: Array, theta: Array) -> Array:
    """θᵀx for X, (m, n) with no column of ones, and θ, (..., n + 1). The result is (..., m)."""
    return theta[..., 1:] @ X.T + theta[..., :1]


def accuracy(X: Array, y: Array, thetas: Array, threshold: ArrayLike = 0.5, weights: Array | None = None) -> Array:
    """The share of rows called right, for each of `thetas`, (k, n + 1), with one threshold or one each."""
    cut, right = logit(threshold).reshape(-1, 1), np.zeros(1)
    for block in cached_blocks(len(y), len(thetas), least=256):
        called = logits(X[block], thetas) >= cut
        if weights is None:
            right = right + np.count_nonzero(called == (y[block] == 1), axis=1)
        else:
            right = right + np.where(called, y[block], 1 - y[block]) @ weights[block]
    return right / _total(y, weights)


def row_log_likelihoods(z: Array, y: Array, weights: Array | None = None) -> Array:
    """Each row's term of ℓ, w (y log h + (1 − y) log(1 − h)), from z = θᵀx."""
    if weights is None:
        return log_sigmoid(z * (2 * y - 1))
    return weights * (y * log_sigmoid(z) + (1 - y) * log_sigmoid(-z))


def mean_loss(z: Array, y: Array, weights: Array | None = None) -> float:
    """−ℓ/m with no penalty, which many courses call the cost J(θ)."""
    return float(-row_log_likelihoods(z, y, weights).sum() / _total(y, weights))


def brier_score(z: Array, y: Array, weights: Array | None = None) -> float:
    """The mean of (y − h)² over the observations, from z = θᵀx."""
    return float(np.average(y * sigmoid(-z) ** 2 + (1 - y) * sigmoid(z) ** 2, weights=weights))


def _total(y: Array, weights: Array | None) -> float:
    return len(y) if weights is None else float(weights.sum())


@dataclass(frozen=True, eq=False)
class Ranking:
    """The sorted θᵀx of each class, from which any threshold's counts are one search away."""

    negatives: Array
    positives: Array
    running_weights: tuple[Array, Array] | None = None  # for each class, the weight of its first 0, 1, 2, ... rows

    @classmethod
    def of(cls, z: Array, y: Array, weights: Array | None = None) -> "Ranking":
        if weights is None:
            return cls(np.sort(z[y == 0]), np.sort(z[y == 1]))
        order = np.argsort(z)
        z, zeros, ones = z[order], (weights * (1 - y))[order], (weights * y)[order]
        running = np.r_[0, zeros[zeros > 0].cumsum()], np.r_[0, ones[ones > 0].cumsum()]
        return cls(z[zeros > 0], z[ones > 0], running)

    @property
    def totals(self) -> np.ndarray:
        """How many negative and positive rows there are."""
        return np.array([self._below(label, np.inf, "right") for label in (0, 1)])

    def confusion(self, cuts: ArrayLike) -> np.ndarray:
        """Counts [..., actual, called] when rows with θᵀx ≥ cut are called positive. With weights they are floats."""
        below = np.stack([self._below(label, cuts) for label in (0, 1)], axis=-1)
        return np.stack([below, self.totals - below], axis=-1)

    def rates(self, cuts: ArrayLike) -> tuple[Array, Array]:
        """The false and the true positive rate at each cut."""
        rates = self.confusion(cuts)[..., 1] / self.totals
        return rates[..., 0], rates[..., 1]

    def roc(self, most: int = 500) -> tuple[Array, Array]:
        """The ROC curve from (0, 0) to (1, 1), through at most about `most` of its corners."""
        cuts = np.concatenate([self._spaced(label, most) for label in (0, 1)])
        return self.rates(np.r_[np.inf, np.unique(cuts)[::-1], -np.inf])

    @property
    def area(self) -> float:
        """The area under the ROC curve: the chance that a positive row outranks a negative one, ties counting half."""
        ranks = self._below(0, self.positives, "left") + self._below(0, self.positives, "right")
        pairs = ranks.sum() if self.running_weights is None else ranks @ np.diff(self.running_weights[1])
        return float(pairs / (2 * self.totals.prod()))

    def _below(self, label: int, cuts: ArrayLike, side: Literal["left", "right"] = "left") -> np.ndarray:
        """How many rows of one class lie below each cut or, with "right", at it too."""
        rows = np.searchsorted((self.negatives, self.positives)[label], np.asarray(cuts), side)
        return rows if self.running_weights is None else self.running_weights[label][rows]

    def _spaced(self, label: int, most: int) -> Array:
        """At most about `most` / 2 of one class's θᵀx, with equal weight between one and the next."""
        z = (self.negatives, self.positives)[label]
        if self.running_weights is None or 2 * len(z) < most:
            return z[:: 2 * len(z) // most + 1]
        running = self.running_weights[label]
        return z[running[1:].searchsorted(np.linspace(0, running[-1], most // 2))]
