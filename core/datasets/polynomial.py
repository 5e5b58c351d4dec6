"""Polynomial features with cross terms."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, matrix
from ..errors import DataError
from ..limits import LIMITS

HIGHEST_DEGREE = 6


def polynomial_terms(n: int, degree: int) -> list[tuple[int, ...]]:
    """The columns multiplied in each term, in the order x₁, x₂, x₁², x₁x₂, x₂², ..."""
    if degree not in range(1, HIGHEST_DEGREE + 1):
        raise DataError(f"The degree must be a whole number from 1 to {HIGHEST_DEGREE}, not {degree}.")
    if (count := math.comb(n + degree, n) - 1) > LIMITS.features:
        raise DataError(
            f"Degree {degree} turns {n:,} features into {count:,}, and the limit is {LIMITS.features:,}. "
            "Lower the degree or use fewer features."
        )
    return [term for power in range(1, degree + 1) for term in combinations_with_replacement(range(n), power)]


def polynomial_features(X: ArrayLike, degree: int) -> Array:
    """Every product of up to `degree` columns of X, (m, n)."""
    X = matrix(X)
    terms = polynomial_terms(X.shape[1], degree)
    if degree == 1:
        return X
    if len(X) * len(terms) > LIMITS.cells:
        raise DataError(
            f"Degree {degree} would make {len(X) * len(terms):,} cells, and the limit is {LIMITS.cells:,}. "
            "Lower the degree or use fewer rows."
        )
    columns, place = np.empty((len(terms), len(X))), {term: j for j, term in enumerate(terms)}
    with np.errstate(over="ignore", invalid="ignore"):
        for j, term in enumerate(terms):
            columns[j] = X[:, term[-1]] * (columns[place[term[:-1]]] if len(term) > 1 else 1.0)
    return finite(columns.T, f"X to degree {degree}")


def polynomial_names(names: Sequence[str], degree: int) -> list[str]:
    powers = ["", "", "²", "³", "⁴", "⁵", "⁶"]
    terms = polynomial_terms(len(names), degree)
    return [" · ".join(names[j] + powers[power] for j, power in Counter(term).items()) for term in terms]
