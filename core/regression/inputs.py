"""Check the places and bandwidths at which a fitted model is asked for an answer."""

from numpy.typing import ArrayLike

from ..arrays import Array, finite
from ..errors import DataError


def queries(at: ArrayLike, n: int, name: str = "The query") -> Array:
    """`at` as (q, n). A vector is q queries when there is one feature, and one query otherwise."""
    array = finite(at, name)
    if array.ndim < 2:
        array = array.reshape((-1, 1) if n == 1 else (1, -1))
    if array.shape[1:] != (n,):
        raise DataError(f"{name} must have shape (q, {n}), one column for each feature, not {array.shape}.")
    return array


def bandwidths(taus: ArrayLike) -> Array:
    """`taus` as a vector of numbers above zero."""
    array = finite(taus, "τ")
    if array.ndim > 1 or (array <= 0).any():
        raise DataError("The values of τ must be a list of numbers above zero.")
    return array.reshape(-1)
