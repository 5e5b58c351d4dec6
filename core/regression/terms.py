"""The terms of a polynomial in n features. A term lists the features it multiplies: () is 1, (0, 0) is x₀²."""

from itertools import combinations_with_replacement

import numpy as np

from ..arrays import Array
from ..collinearity import independent_columns

Term = tuple[int, ...]
BLOCK_ROWS = 4096


def all_terms(n: int, degree: int) -> list[Term]:
    """1, then each xⱼ, then each xⱼxₖ with j ≤ k."""
    return [term for power in range(degree + 1) for term in combinations_with_replacement(range(n), power)]


def design(X: Array, terms: list[Term]) -> Array:
    """The value of each term, (terms, ...), for X of shape (..., n)."""
    values = np.ones((len(terms), *X.shape[:-1]))
    for value, term in zip(values, terms, strict=True):
        for feature in term:
            value *= X[..., feature]
    return values


def recentre(theta: Array, terms: list[Term], shift: Array) -> Array:
    """Turn θ, (q, terms), in powers of u into θ in powers of u − shift, for shift (q, n) and degree up to 2."""
    moved, column = theta.copy(), {term: j for j, term in enumerate(terms)}
    moved[:, 0] = np.vecdot(theta, design(shift, terms).T)
    for j, term in enumerate(terms):
        if len(term) == 2:
            for a, b in (term, term[::-1]):
                if (a,) in column:
                    moved[:, column[a,]] += theta[:, j] * shift[:, b]
    return moved


def typical_scale(X: Array) -> tuple[Array, Array]:
    """Each column's median, and the median distance from it of the rows that differ. An outlier moves neither."""
    centre = np.array([np.median(column) for column in X.T])
    distances = (np.abs(column[column != middle] - middle) for column, middle in zip(X.T, centre, strict=True))
    return centre, np.array([np.median(distance) if len(distance) else 1.0 for distance in distances])


def independent_terms(X: Array, terms: list[Term]) -> list[Term]:
    """The terms that are not combinations of earlier ones on the rows of X, (m, n)."""
    centre, scale = typical_scale(X)
    gram = np.zeros((len(terms), len(terms)))
    for start in range(0, len(X), BLOCK_ROWS):
        block = design((X[start : start + BLOCK_ROWS] - centre) / scale, terms)
        block /= np.abs(block).max(axis=0)  # The rank stays, and one far row cannot make the columns look alike.
        gram += block @ block.T
    return [terms[j] for j in independent_columns(gram)]
