"""Ordinary least squares: the θ that minimises Σ (y − θᵀx)², which also maximises the Gaussian likelihood."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, training_rows, weighed_rows
from ..basis import Basis
from ..collinearity import row_blocks, triangle, well_apart
from ..design import Design
from ..errors import DataError
from ..printing import Printable, Printout, redundancy
from ..scaling import Scaling


@dataclass(frozen=True, eq=False, repr=False)
class LeastSquares(Printable):
    """`theta` and `standard_errors` are (n + 1,), intercept first, in the data's units.

    `sigma` divides by m − n − 1, and is NaN unless that is above 0. `log_likelihood` uses the maximum-likelihood σ,
    and is infinite when no residual is left. A `redundant` column has θ = 0 and a NaN standard error, and is not
    counted in n.
    """

    theta: Array
    standard_errors: Array
    sigma: float
    log_likelihood: float
    r_squared: float
    redundant: tuple[int, ...]
    design: Design

    @property
    def terms(self) -> list[str]:
        """The name of each entry of θ."""
        return ["Intercept", *self.design.terms]

    def predict(self, X: ArrayLike) -> Array:
        """θᵀx for each row of X."""
        return self.theta[0] + self.design.apply(X) @ self.theta[1:]

    def printout(self) -> Printout:
        columns = {"Term": self.terms, "θ": self.theta, "Standard error": self.standard_errors}
        verdict = f"σ = {self.sigma:.4g} and R² = {self.r_squared:.4g}.{redundancy(self.design.terms, self.redundant)}"
        return Printout("Least squares", columns, verdict)


def least_squares(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> LeastSquares:
    """Solve XᵀX θ = Xᵀy for X of shape (m,) or (m, n), with no column of ones.

    With X = QR this is Rθ = Qᵀy, which loses half as many digits as forming XᵀX does. A row of weight 3 counts
    as three rows, so with `weights`, m is their sum. A data frame's columns may hold text.
    """
    design, X = Design.learn(X)
    X, y, weights = weighed_rows(*training_rows(X, y), weights)
    m, n = len(y) if weights is None else float(weights.sum()), X.shape[1]
    if len(y) < 2:
        raise DataError("A line needs at least two rows.")
    scaling, y_mean = Scaling.of(X, weights), Scaling.of(y[:, None], weights).centre[0]
    R = _triangle(lambda some: np.column_stack([np.ones(len(some)), scaling.apply(some)]), X, y - y_mean, weights)
    to_theta, free = scaling.to_data_units(np.eye(n + 1)).T, np.arange(n + 1)
    if not well_apart(R[:, :-1].T @ R[:, :-1]):
        basis = Basis.of(X, weights)
        R, to_theta, free = _triangle(basis.apply, X, y - y_mean, weights), basis.to_theta, basis.free
    if (p := len(free)) == 1:
        raise DataError("Every feature is constant, so there is no line to fit. Choose a column that varies.")
    R, Qy = R[:-1, :-1], R[:, -1]

    squared_error, total = float(Qy[-1] ** 2) if len(y) > p else 0.0, float(Qy @ Qy)
    sigma = math.sqrt(squared_error / (m - p)) if m > p else math.nan
    theta = to_theta @ np.linalg.solve(R, Qy[:-1])
    theta[0] += y_mean
    root = to_theta @ np.linalg.inv(R)  # Cov θ = σ² root rootᵀ.
    standard_errors = np.full(n + 1, np.nan)
    standard_errors[free] = sigma * np.linalg.norm(root[free], axis=1)
    return LeastSquares(
        theta=theta,
        standard_errors=standard_errors,
        sigma=sigma,
        log_likelihood=-m / 2 * (math.log(2 * math.pi * squared_error / m) + 1) if squared_error else math.inf,
        r_squared=1 - squared_error / total if total else math.nan,
        redundant=tuple(np.setdiff1d(np.arange(n), free - 1).tolist()),
        design=design.or_numbered(n),
    )


def _triangle(columns: Callable[[Array], Array], X: Array, y: Array, weights: Array | None) -> Array:
    """The R of √w [columns(X), y] = QR, taken a block of rows at a time."""

    def part(rows: slice) -> Array:
        block = np.column_stack([columns(X[rows]), y[rows]])
        return block if weights is None else block * np.sqrt(weights[rows, None])

    return triangle(map(part, row_blocks(len(y))))
