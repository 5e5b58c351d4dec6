"""Locally weighted regression as the lecture writes it. The tests hold `LocalRegression` to this."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, matrix, positive, training_rows
from ..errors import DataError


def weights(x: ArrayLike, query: ArrayLike, tau: float) -> Array:
    """wᵢ = exp(−‖xᵢ − q‖² / (2τ²)), (m,), for x of shape (m,) or (m, n) and one query q."""
    X, q, tau = matrix(x, "x"), finite(query, "The query").ravel(), positive(tau, "τ")
    if len(q) != X.shape[1]:
        raise DataError(f"The query needs one number for each feature: {X.shape[1]}, not {len(q)}.")
    with np.errstate(over="ignore"):  # An infinite distance gives the right weight, 0.
        return np.exp(-(((X - q) / tau) ** 2).sum(axis=1) / 2)


def predict(x: ArrayLike, y: ArrayLike, query: ArrayLike, tau: float) -> float:
    """θᵀq for the θ that minimises Σ wᵢ (yᵢ − θᵀxᵢ)², from the normal equation XᵀWX θ = XᵀWy.

    It reads every row for every query, and fails where the weights underflow.
    """
    x, y = training_rows(x, y)
    w = weights(x, query, tau)
    X = np.column_stack([np.ones(len(y)), x - np.ravel(query)])  # Measured from q, so that θᵀq is θ₀.
    theta = np.linalg.solve((X.T * w) @ X, (X.T * w) @ y)
    return float(theta[0])


def about_zero(theta: Array, query: Array) -> Array:
    """Polynomials in (x − query), (k, degree + 1) for degree up to 2, as polynomials in x."""
    c0, c1, c2 = np.pad(theta, ((0, 0), (0, 3 - theta.shape[1]))).T
    return np.column_stack([c0 - c1 * query + c2 * query**2, c1 - 2 * c2 * query, c2])[:, : theta.shape[1]]
