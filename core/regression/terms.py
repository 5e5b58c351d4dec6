"""Which terms of a local polynomial the rows can tell apart."""

import numpy as np

from ..arrays import Array
from ..blocks import blocks
from ..collinearity import independent_columns
from ..polynomial import Term, term_values

BLOCK_ROWS = 4096


def typical_scale(X: Array) -> tuple[Array, Array]:
    """Each column's median, and the median distance from it of the rows that differ. An outlier moves neither."""
    centre = np.array([np.median(column) for column in X.T])
    distances = (np.abs(column[column != middle] - middle) for column, middle in zip(X.T, centre, strict=True))
    return centre, np.array([np.median(distance) if len(distance) else 1.0 for distance in distances])


def independent_terms(X: Array, terms: list[Term]) -> list[Term]:
    """The terms that are not combinations of earlier ones on the rows of X, (m, n)."""
    centre, scale = typical_scale(X)
    gram = np.zeros((len(terms), len(terms)))
    for rows in blocks(len(X), BLOCK_ROWS):
        block = term_values((X[rows] - centre) / scale, terms)
        block /= np.abs(block).max(axis=0)  # The rank stays, and one far row cannot make the columns look alike.
        gram += block @ block.T
    return [terms[j] for j in independent_columns(gram)]
