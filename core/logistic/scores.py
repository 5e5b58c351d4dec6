"""How well a logistic fit classifies. A row is called positive when h(x) ≥ the threshold, which is ½ unless given."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array
from ..blocks import cached_blocks
from .sigmoids import log_sigmoid, logit


def logits(X: Array, theta: Array) -> Array:
    """θᵀx for X, (m, n) with no column of ones, and θ, (..., n + 1). The result is (..., m)."""
    return theta[..., 1:] @ X.T + theta[..., :1]


def accuracy(X: Array, y: Array, thetas: Array, threshold: ArrayLike = 0.5) -> Array:
    """The share of rows called right, for each of `thetas`, (k, n + 1), with one threshold or one each."""
    cut, right = logit(threshold).reshape(-1, 1), 0
    for block in cached_blocks(len(y), len(thetas), least=256):
        right += np.count_nonzero((logits(X[block], thetas) >= cut) == (y[block] == 1), axis=1)
    return np.asarray(right) / len(y)


def row_log_likelihoods(z: Array, y: Array) -> Array:
    """Each row's term of ℓ, y log h + (1 − y) log(1 − h), from z = θᵀx."""
    return log_sigmoid(z * (2 * y - 1))


def mean_loss(z: Array, y: Array) -> float:
    """−ℓ/m with no penalty, which many courses call the cost J(θ)."""
    return float(-row_log_likelihoods(z, y).mean())


@dataclass(frozen=True, eq=False)
class Ranking:
    """The sorted θᵀx of each class, from which any threshold's counts are one search away."""

    negatives: Array
    positives: Array

    @classmethod
    def of(cls, z: Array, y: Array) -> "Ranking":
        return cls(np.sort(z[y == 0]), np.sort(z[y == 1]))

    def confusion(self, cuts: ArrayLike) -> NDArray[np.intp]:
        """Counts [..., actual, called] when rows with θᵀx ≥ cut are called positive."""
        below = np.stack([np.searchsorted(z, np.asarray(cuts)) for z in (self.negatives, self.positives)], axis=-1)
        return np.stack([below, [len(self.negatives), len(self.positives)] - below], axis=-1)

    def rates(self, cuts: ArrayLike) -> tuple[Array, Array]:
        """The false and the true positive rate at each cut."""
        called = self.confusion(cuts)[..., 1]
        return called[..., 0] / len(self.negatives), called[..., 1] / len(self.positives)

    def roc(self, most: int = 500) -> tuple[Array, Array]:
        """The ROC curve from (0, 0) to (1, 1), through at most about `most` of its corners."""
        cuts = np.concatenate([z[:: 2 * len(z) // most + 1] for z in (self.negatives, self.positives)])
        return self.rates(np.r_[np.inf, np.unique(cuts)[::-1], -np.inf])

    @property
    def area(self) -> float:
        """The area under the ROC curve: the chance that a positive row outranks a negative one, ties counting half."""
        ranks = sum(np.searchsorted(self.negatives, self.positives, side).sum() for side in ("left", "right"))
        return float(ranks / (2 * len(self.negatives) * len(self.positives)))
