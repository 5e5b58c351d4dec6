"""The logistic model and its log-likelihood, as the lecture writes them."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, labelled_rows, not_negative
from ..errors import DataError
from .basis import Basis
from .fit import LogisticFit, best_fit
from .passes import Likelihood


def sigmoid(z: ArrayLike) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ), in a form that cannot overflow."""
    z = np.asarray(z, dtype=float)
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


class LogisticProblem:
    """Maximise ℓ(θ) for h(x) = g(θᵀx). X is (m, n) with no column of ones, y is 0/1, and θ has the intercept first.

    `l2` is λ in the penalty (λ/2) Σ θⱼ², which leaves the intercept free.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> None:
        X, y = labelled_rows(X, y)
        self.m, self.n = X.shape
        self.X = np.column_stack([np.ones(self.m), X])
        self.y = y.copy()
        self.l2 = not_negative(l2, "l2")
        self.penalty = np.r_[0.0, np.full(self.n, self.l2)]

    def log_likelihood(self, theta: ArrayLike) -> float:
        """ℓ(θ) = Σ y log h + (1 − y) log(1 − h) − penalty. The logs come from z, so h may round to 0 or 1."""
        theta = self.checked(theta)
        z = self.X @ theta
        log_h, log_1_minus_h = -np.logaddexp(0, -z), -np.logaddexp(0, z)
        return float(self.y @ log_h + (1 - self.y) @ log_1_minus_h - self.penalty * theta @ theta / 2)

    def gradient(self, theta: ArrayLike) -> Array:
        """∇ℓ = Σ (y − h) x − λθ, shape (n + 1,)."""
        theta = self.checked(theta)
        h = sigmoid(self.X @ theta)
        return (self.y - h) @ self.X - self.penalty * theta

    def hessian(self, theta: ArrayLike) -> Array:
        """H = −Σ h (1 − h) x xᵀ − λI, shape (n + 1, n + 1)."""
        z = self.X @ self.checked(theta)
        return -(self.X.T * sigmoid(z) * sigmoid(-z)) @ self.X - np.diag(self.penalty)

    def checked(self, theta: ArrayLike) -> Array:
        theta = finite(theta, "θ")
        if theta.shape != (self.n + 1,):
            raise DataError(f"θ needs {self.n + 1} numbers, the intercept first, but it has shape {theta.shape}.")
        return theta

    @cached_property
    def safe_alpha(self) -> float:
        """Ascent is stable from any start below 2/L, where L = λmax(XᵀX)/4 + λ bounds the curvature of ℓ."""
        return float(2 / (np.linalg.eigvalsh(self.X.T @ self.X)[-1] / 4 + self.l2))

    @cached_property
    def curvatures(self) -> tuple[float, float]:
        """The least and the greatest eigenvalue of −H at the maximum or, if there is none, at θ = 0."""
        theta = self.best.theta if self.best.has_maximum else np.zeros(self.n + 1)
        # The least comes from the inverse, because rounding in a badly scaled H swamps it.
        least = 1 / np.linalg.eigvalsh(self.best.whitening.T @ self.best.whitening)[-1]
        return float(least), float(np.linalg.eigvalsh(-self.hessian(theta))[-1])

    @property
    def largest_alpha(self) -> float:
        """Above 2/λmax(−H), ascent cannot settle on the maximum."""
        return 2 / self.curvatures[1]

    @cached_property
    def fast(self) -> Likelihood:
        """The same ℓ, arranged for speed."""
        return Likelihood.of(self.X[:, 1:], self.y, self.l2)

    @cached_property
    def basis(self) -> Basis:
        """The same ℓ, in coordinates where Newton's equations can be solved accurately."""
        return Basis.of(self.X[:, 1:], self.y, self.l2)

    @cached_property
    def best(self) -> LogisticFit:
        """The maximum, or the reason that there is none."""
        return best_fit(self.X[:, 1:], self.y, self.l2)
