"""Ordinary least squares: the θ that minimises Σ (y − θᵀx)², which also maximises the Gaussian likelihood."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, training_rows
from ..blocks import blocks
from ..collinearity import independent_columns
from ..errors import DataError
from ..scaling import Scaling
from .inputs import queries

BLOCK_ROWS = 8192


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """`theta` and `standard_errors` are (n + 1,), intercept first, in the data's units.

    `sigma` divides by m − n − 1, and is NaN when that is 0. `log_likelihood` uses the maximum-likelihood σ, and is
    infinite when no residual is left. A `redundant` column has θ = 0 and a NaN standard error, and is not counted in n.
    """

    theta: Array
    standard_errors: Array
    sigma: float
    log_likelihood: float
    r_squared: float
    redundant: tuple[int, ...]

    def predict(self, X: ArrayLike) -> Array:
        """θᵀx for each row of X."""
        return self.theta[0] + queries(X, len(self.theta) - 1, "X") @ self.theta[1:]


def least_squares(X: ArrayLike, y: ArrayLike) -> LeastSquares:
    """Solve XᵀX θ = Xᵀy for X of shape (m,) or (m, n), with no column of ones.

    With X = QR this is Rθ = Qᵀy, which loses half as many digits as forming XᵀX does.
    """
    X, y = training_rows(X, y)
    m, n = X.shape
    if m < 2:
        raise DataError("A line needs at least two rows.")
    scaling, y_mean = Scaling.of(X), Scaling.of(y[:, None]).centre[0]
    R = _triangle(X, y - y_mean, scaling)
    kept = independent_columns(R[1:, 1:-1].T @ R[1:, 1:-1])
    if len(kept) == 0:
        raise DataError("Every feature is constant, so there is no line to fit. Choose a column that varies.")
    terms = np.r_[0, kept + 1]
    R = _r_factor(R[:, np.r_[terms, -1]])
    R, Qy, p = R[:-1, :-1], R[:, -1], len(terms)

    squared_error, total = float(Qy[-1] ** 2) if m > p else 0.0, float(Qy[1:] @ Qy[1:])
    sigma = math.sqrt(squared_error / (m - p)) if m > p else math.nan
    theta, root = np.zeros(n + 1), np.zeros((p, n + 1))
    theta[terms] = np.linalg.solve(R, Qy[:-1])
    theta[0] += y_mean
    root[:, terms] = np.linalg.solve(R.T, np.eye(p))  # Cov θ = σ² rootᵀ root.
    standard_errors = np.full(n + 1, np.nan)
    standard_errors[terms] = sigma * np.linalg.norm(scaling.to_data_units(root), axis=0)[terms]
    return LeastSquares(
        theta=scaling.to_data_units(theta),
        standard_errors=standard_errors,
        sigma=sigma,
        log_likelihood=-m / 2 * (math.log(2 * math.pi * squared_error / m) + 1) if squared_error else math.inf,
        r_squared=1 - squared_error / total if total else math.nan,
        redundant=tuple(np.setdiff1d(np.arange(n), kept).tolist()),
    )


def _triangle(X: Array, y: Array, scaling: Scaling) -> Array:
    """The R of [1, scaled X, y] = QR, (n + 2, n + 2), taken a block of rows at a time."""
    R: Array = np.zeros((X.shape[1] + 2,) * 2)
    for rows in blocks(len(y), BLOCK_ROWS):
        block = np.column_stack([np.ones(len(y[rows])), scaling.apply(X[rows]), y[rows]])
        R = _r_factor(np.vstack([R, block]))
    return R


def _r_factor(A: Array) -> Array:
    return np.asarray(np.linalg.qr(A, mode="r"))
