"""Weighted least squares that stays exact however unequal the weights are.

Far from the data, or with a tiny τ, the nearest row outweighs the next by more than a float can hold, yet the slope
depends on both. Gaussian elimination on the columns finds a basis in which each column is exactly 0 on the rows that
outweigh its pivot. Each normal equation can then be divided by its own pivot's weight, and none underflows.
"""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array

# What is left after this much cancellation is rounding: the row lies in the span of the pivots so far.
CANCELLED = 1e-11
LARGEST_EXPONENT = 600.0


def solve(design: Array, log_weight: Array) -> tuple[Array, Array]:
    """For `design`, (q, terms, rows), and finite `log_weight`, (q, rows): the matrix (XᵀWX)⁻¹XᵀW that takes y to θ,
    (q, terms, rows), and the log of the weakest pivot's weighted square, (q,).

    A term that the rows cannot tell from the earlier ones gets θ = 0, and makes that log −∞.
    """
    to_theta, weakest = _eliminate(design, log_weight)
    if (short := weakest == -np.inf).any():  # Left to the pivots, the choice of terms would hang on the units of x.
        to_theta[short], _ = _eliminate(design[short] * _independent(design[short])[..., None], log_weight[short])
    return to_theta, weakest


def _independent(design: Array) -> NDArray[np.bool_]:
    """Whether each term has anything left once the earlier ones are eliminated, (q, terms)."""
    left, each = design.copy(), np.arange(len(design))
    for j in range(design.shape[1]):
        row, later = np.abs(left[:, j]).argmax(axis=1), left[:, j + 1 :]
        pivot, size = left[each, j, row], np.abs(later)
        later -= later[each, :, row][:, :, None] * (left[:, j] / np.where(pivot == 0, np.inf, pivot)[:, None])[:, None]
        later[np.abs(later) <= CANCELLED * size] = 0
    return np.count_nonzero(left, axis=2) > 0


def _eliminate(design: Array, log_weight: Array) -> tuple[Array, Array]:
    q, p, _ = design.shape
    each = np.arange(q)
    left, recipe = design.copy(), np.tile(np.eye(p), (q, 1, 1))
    basis, recipes = np.empty_like(left), np.empty_like(recipe)
    pivot_weight, found, weakest = np.empty((q, p)), np.empty((q, p), dtype=bool), np.full(q, np.inf)
    for j in range(p):
        size = np.abs(left)
        with np.errstate(divide="ignore"):
            strength = log_weight + 2 * np.log(size.max(axis=1))
        row = strength.argmax(axis=1)
        column = size[each, :, row].argmax(axis=1)
        pivot = left[each, column, row]
        found[:, j], pivot_weight[:, j] = pivot != 0, log_weight[each, row]
        weakest = np.minimum(weakest, strength[each, row])
        pivot = np.where(found[:, j], pivot, np.inf)[:, None]
        basis[:, j], recipes[:, j] = left[each, column] / pivot, recipe[each, column] / pivot
        multiple = left[each, :, row][:, :, None]
        left -= multiple * basis[:, None, j]
        recipe -= multiple * recipes[:, None, j]
        left[np.abs(left) <= CANCELLED * size] = 0

    weighted = basis * np.exp(np.minimum(log_weight[:, None] - pivot_weight[:, :, None], LARGEST_EXPONENT))
    normal = weighted @ basis.mT + np.eye(p) * ~found[:, None]
    return recipes.mT @ _solve_in_order(normal, weighted), weakest


def _solve_in_order(A: Array, B: Array) -> Array:
    """A⁻¹B by Gauss–Jordan, overwriting both. A is positive definite but for the scale of its rows, so it needs no row
    swaps, and the ones that `np.linalg.solve` makes by size would mix light equations into heavy ones.
    """
    for j in range(A.shape[1]):
        multiple = A[:, :, j, None] / A[:, j, j, None, None]
        multiple[:, j] = 0
        A -= multiple * A[:, None, j]
        B -= multiple * B[:, None, j]
    return B / A.diagonal(axis1=1, axis2=2)[:, :, None]
