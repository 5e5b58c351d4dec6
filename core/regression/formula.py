"""Locally weighted regression as the lecture writes it: weigh the rows, then solve a weighted least-squares problem."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, matrix, positive
from ..errors import DataError
from ..named_columns import column_names, in_training_order
from ..polynomial import Term, shifted, term_values
from . import elimination

Kernel = Callable[[Array], Array]  # from distances, in units of τ, to weights


def gaussian(u: Array) -> Array:
    """exp(−u² / 2), for u = ‖x − q‖ / τ."""
    with np.errstate(over="ignore"):  # An infinite distance gives the right weight, 0.
        return np.exp(-(u**2) / 2)


def tricube(u: Array) -> Array:
    """(1 − u³)³ up to u = 1, and 0 beyond."""
    rest = np.maximum(1 - u * u * u, 0)
    return rest * rest * rest


def weights(x: ArrayLike, query: ArrayLike, tau: float) -> Array:
    """wᵢ = exp(−‖xᵢ − q‖² / (2τ²)), (m,), for x of shape (m,) or (m, n) and one query q."""
    query = in_training_order(query, column_names(x))
    X, q, tau = matrix(x, "x"), finite(query, "The query").ravel(), positive(tau, "τ")
    if len(q) != X.shape[1]:
        raise DataError(f"The query needs one number for each feature: {X.shape[1]}, not {len(q)}.")
    return gaussian(np.linalg.norm(X - q, axis=1) / tau)


class LocalFits(NamedTuple):
    """One weighted fit for each of q queries. A query whose rows all have no weight gets NaN."""

    theta: Array  # (q, terms), or (q, terms, k) for k columns of y, in powers of x − query
    shares: Array  # (q, m): the prediction is Σ shareᵢ yᵢ
    weakest: Array  # (q,): the log of the least weighted square that the fit rests on


def local_fits(
    X: Array,
    y: Array,
    at: Array,
    tau: Array,
    terms: Sequence[Term],
    kernel: Kernel = gaussian,
    row_weights: Array | float = 1.0,
) -> LocalFits:
    """For each query, the θ that minimises Σ wᵢ (yᵢ − θᵀxᵢ)², with wᵢ = row weight · kernel(‖xᵢ − q‖ / τ).

    X is (m, n), and y is (m,) or (m, k). `at` is (q, n), with a τ for each, (q,). `row_weights` is (m,) or (q, m).
    """
    distances = np.linalg.norm(X - at[:, None], axis=2)
    w = row_weights * kernel(distances / tau[:, None])
    with np.errstate(divide="ignore"):
        return weighted_fits(X[None], y[None], np.log(w), at, terms)


def weighted_fits(X: Array, y: Array, log_w: Array, at: Array, terms: Sequence[Term]) -> LocalFits:
    """Solve XᵀWX θ = XᵀWy for each query. X is (q, m, n) and y is (q, m) or (q, m, k); a first axis of 1 serves all.

    The weights come as logs, (q, m), because those that matter may be too small for a float.
    """
    X = np.broadcast_to(X, (*log_w.shape, X.shape[-1]))
    weighed = log_w > -np.inf
    # Measured from the heaviest row, every term but the 1 is exactly zero there, so that row cannot drown the others.
    origin = X[np.arange(len(at)), log_w.argmax(axis=1)]
    design = (term_values(X - origin[:, None], terms) * weighed).transpose(1, 0, 2)
    to_theta, weakest = elimination.solve(design, np.where(weighed, log_w, 0.0))
    to_theta[~weighed.any(axis=1)] = np.nan

    about_origin = to_theta @ np.atleast_3d(y)
    theta = shifted(about_origin.mT, terms, (at - origin)[:, None]).mT
    shares = np.vecmat(term_values(at - origin, terms).T, to_theta)
    return LocalFits(theta if y.ndim == 3 else theta[..., 0], shares, weakest)
