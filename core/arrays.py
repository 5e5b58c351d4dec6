"""Turn what callers pass into checked float64 arrays."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import DataError
from .limits import LIMITS
from .named_columns import Names, in_training_order

Array = NDArray[np.floating]


def finite(values: ArrayLike, name: str) -> Array:
    """`values` as floats, without a copy where they already are."""
    try:
        raw = np.asarray(values)
        if raw.dtype.kind in "cmM":
            raise TypeError
        array = raw.astype(np.float64, copy=False)
    except (TypeError, ValueError):
        raise DataError(f"{name} must hold real numbers only.") from None
    # The sum of squares is finite only if every entry is, and it takes one pass with no temporary array.
    flat = array.ravel(order="K")
    if not math.isfinite(np.vdot(flat, flat)):
        if bad := array.size - np.count_nonzero(np.isfinite(array)):
            raise DataError(f"{name} has NaN or infinite values ({bad:,} of {array.size:,}). Leave those rows out.")
        raise DataError(f"{name} has values too large to square (about 1e154). Rescale it.")
    return array


def matrix(X: ArrayLike, name: str = "X") -> Array:
    """`X` as (m, n). A vector is one feature."""
    array = finite(X, name)
    if array.ndim not in (1, 2):
        raise DataError(f"{name} must have shape (m,) or (m, n), not {array.shape}.")
    return array[:, None] if array.ndim == 1 else array


def queries(at: ArrayLike, n: int, names: Names, name: str = "The query") -> Array:
    """`at` as (q, n), for a model of n features with these `names`.

    A vector is q queries when there is one feature, and one query otherwise.
    """
    array = finite(in_training_order(at, names), name)
    if array.ndim < 2:
        array = array.reshape((-1, 1) if n == 1 else (1, -1))
    if array.shape[1:] != (n,):
        raise DataError(f"{name} must have shape (q, {n}), one column for each feature, not {array.shape}.")
    return array


def training_rows(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """`X` as (m, n) and `y` as (m,), with at least one row and within the limit on features."""
    X, y = matrix(X), finite(y, "y")
    if y.ndim != 1:
        raise DataError(f"y must have shape (m,), not {y.shape}.")
    if len(X) != len(y):
        raise DataError(f"X has {len(X):,} rows but y has {len(y):,}. They must match.")
    if len(y) == 0:
        raise DataError("There are no rows to fit.")
    if X.shape[1] > LIMITS.features:
        raise DataError(f"X has {X.shape[1]:,} features, and the limit is {LIMITS.features:,}.")
    return X, y


def labelled_rows(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> tuple[Array, Array, Array | None]:
    """Training rows whose labels are all 0 or 1 or, with `weights`, shares of that many trials."""
    X, y = training_rows(X, y)
    if weights is not None:
        if not 0 <= y.min() <= y.max() <= 1:
            raise DataError(f"With weights, y must be a share from 0 to 1, but it has {y[(y < 0) | (y > 1)][0]:g}.")
        return X, y, row_weights(weights, len(y))
    if np.count_nonzero(y == 1) != np.count_nonzero(y != 0):
        raise DataError(f"y must hold only the labels 0 and 1, but it has {y[(y != 0) & (y != 1)][0]:g}. Recode it.")
    return X, y, None


def row_weights(weights: ArrayLike, m: int) -> Array:
    """`weights` as (m,), none below zero and not all zero."""
    weights = finite(weights, "weights")
    if weights.shape != (m,):
        raise DataError(f"weights must have one number for each row, shape ({m},), not {weights.shape}.")
    if weights.min() < 0 or weights.max() == 0:
        raise DataError("weights must be zero or above, and not all zero.")
    return weights


def weighed_rows(X: Array, y: Array, weights: ArrayLike | None) -> tuple[Array, Array, Array | None]:
    """X, y and the checked `weights`, without the rows of weight zero."""
    if weights is None:
        return X, y, None
    weights = row_weights(weights, len(y))
    some = weights > 0
    return (X, y, weights) if some.all() else (X[some], y[some], weights[some])


def bandwidths(taus: ArrayLike) -> Array:
    """`taus` as a vector of numbers above zero."""
    array = finite(taus, "τ")
    if array.ndim > 1 or (array <= 0).any():
        raise DataError("The values of τ must be a list of numbers above zero.")
    return array.reshape(-1)


def not_negative(value: float, name: str) -> float:
    """`value` as a finite float, zero or above."""
    number = finite(value, name)
    if number.ndim != 0 or number < 0:
        raise DataError(f"{name} must be one number, zero or above, not {value}.")
    return float(number)


def positive(value: float, name: str) -> float:
    """`value` as a finite float above zero."""
    number = finite(value, name)
    if number.ndim != 0 or number <= 0:
        raise DataError(f"{name} must be one number above zero, not {value}.")
    return float(number)
