"""Polynomials in several features. A term lists the features that it multiplies: () is 1, and (0, 0, 1) is x₀² x₁."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite, matrix
from .errors import DataError
from .limits import LIMITS

Term = tuple[int, ...]
HIGHEST_DEGREE = 6


def all_terms(n: int, degree: int) -> list[Term]:
    """In the order 1, x₁, x₂, x₁², x₁x₂, x₂², ..."""
    return [term for power in range(degree + 1) for term in combinations_with_replacement(range(n), power)]


def term_values(X: Array, terms: Sequence[Term]) -> Array:
    """The value of each term, (terms, ...), for X of shape (..., n)."""
    values = np.ones((len(terms), *X.shape[:-1]))
    for value, term in zip(values, terms, strict=True):
        for feature in term:
            value *= X[..., feature]
    return values


def shifted(theta: Array, terms: Sequence[Term], shift: Array) -> Array:
    """The same polynomial in powers of x − shift. θ is (..., terms) on both sides, and `shift` is (..., n).

    This is Horner's scheme, for one feature after another: each pass divides by x − shift once more.
    """
    coefficients = defaultdict(float, zip(terms, np.moveaxis(theta, -1, 0), strict=True))
    holding: dict[int, list[Term]] = defaultdict(list)
    for term in reversed(terms):
        for feature in set(term):
            holding[feature].append(term)
    for feature, highest_first in holding.items():
        for power in range(1, len(terms[-1]) + 1):
            for term in (term for term in highest_first if term.count(feature) >= power):
                place = term.index(feature)
                lower = term[:place] + term[place + 1 :]
                coefficients[lower] = coefficients[lower] + shift[..., feature] * coefficients[term]
    return np.stack(np.broadcast_arrays(*(coefficients[term] for term in terms)), axis=-1)


def count_terms(n: int, degree: int, extra: Sequence[Term] = ()) -> int:
    """How many `feature_terms` there are, even if that is too many to list."""
    return math.comb(n + degree, n) - 1 + sum(len(term) > degree for term in extra)


def feature_terms(n: int, degree: int, extra: Sequence[Term] = ()) -> list[Term]:
    """Those that become features: all but the 1, then any `extra` ones."""
    if degree not in range(1, HIGHEST_DEGREE + 1):
        raise DataError(f"The degree must be a whole number from 1 to {HIGHEST_DEGREE}, not {degree}.")
    if (count := count_terms(n, degree, extra)) > LIMITS.features:
        raise DataError(
            f"Degree {degree} turns {n:,} features into {count:,}, and the limit is {LIMITS.features:,}. "
            "Lower the degree or use fewer features."
        )
    return all_terms(n, degree)[1:] + [term for term in extra if len(term) > degree]


def polynomial_features(X: ArrayLike, degree: int, extra: Sequence[Term] = ()) -> Array:
    """Every product of up to `degree` columns of X, (m, n), and then the `extra` terms."""
    X = matrix(X)
    terms = feature_terms(X.shape[1], degree, extra)
    if len(terms) == X.shape[1]:
        return X
    if len(X) * len(terms) > LIMITS.cells:
        raise DataError(
            f"Degree {degree} would make {len(X) * len(terms):,} cells, and the limit is {LIMITS.cells:,}. "
            "Lower the degree or use fewer rows."
        )
    with np.errstate(over="ignore", invalid="ignore"):
        columns = term_values(np.asfortranarray(X), terms)
    return finite(columns.T, f"X to degree {degree}")


def polynomial_names(names: Sequence[str], degree: int, extra: Sequence[Term] = ()) -> list[str]:
    return [term_name(names, term) for term in feature_terms(len(names), degree, extra)]


def term_name(names: Sequence[str], term: Term) -> str:
    """Such as "a² · b". Columns with the same name count as one."""
    powers = ["", "", "²", "³", "⁴", "⁵", "⁶"]
    return " · ".join(name + powers[power] for name, power in Counter(names[j] for j in term).items())
