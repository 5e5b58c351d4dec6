"""Find the columns that add nothing to the ones before them.

A column is redundant when what the earlier ones leave of it is no more than rounding could have left. That is decided
by QR on the columns themselves. XᵀX has half as many good digits, so it is trusted only to say that all is well.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from .arrays import Array
from .blocks import blocks
from .polynomial import Term, term_values
from .progress import each
from .scaling import Scaling

BLOCK_ROWS = 4096
WELL_APART = 1e-6  # the least eigenvalue of XᵀX, for columns of length one, that needs no closer look
# How far a value may be off: a share of its size, as files often hold only 15 digits, and a share of its distance from
# the middle of its column, for the arithmetic here.
STORED_ROUNDING, COMPUTED_ROUNDING = 1e-14, 1e-13
MOST_ROUNDING = 1e-3  # of that distance, so that a column that varies only in its last digits still varies


def independent_terms(X: Array, terms: Sequence[Term], gram: Array | None = None) -> list[Term]:
    """The terms that are not combinations of earlier ones on the rows of X, (m, n). The first term is the 1.

    A caller that has the `gram` matrix of these terms, in any units, saves a pass over the rows by giving it.
    """
    if gram is None:
        gram = np.zeros((len(terms), len(terms)))
        for levelled, _ in _levelled_rows(X, Scaling.typical(X)):
            values = _levelled_terms(levelled, terms)
            gram += values.T @ values
    if well_apart(gram):
        return list(terms)
    return [terms[j] for j in independent_columns(*levelled_triangle(X, terms, Scaling.typical(X)))]


def well_apart(gram: Array) -> bool:
    """Whether the columns with this XᵀX are far from collinear."""
    return positive_definite(gram - WELL_APART * np.diag(gram.diagonal()))


def positive_definite(matrix: Array) -> bool:
    try:
        return bool(np.isfinite(np.linalg.cholesky(matrix)).all())
    except np.linalg.LinAlgError:
        return False


def triangle(parts: Iterable[Array]) -> Array:
    """The square R of A = QR, where A is `parts` one below another. Its columns have the lengths and angles of A's."""
    R = None
    for part in parts:
        above = np.zeros((part.shape[1],) * 2) if R is None else R
        R = np.linalg.qr(np.vstack([above, part]), mode="r")
    return np.asarray(R)


def row_blocks(m: int) -> Iterator[slice]:
    """Rows for one part of a `triangle` at a time, with progress."""
    return each(blocks(m, BLOCK_ROWS))


def levelled_triangle(X: Array, terms: Sequence[Term], scaling: Scaling) -> tuple[Array, Array]:
    """The `triangle` of the terms of the scaled and levelled rows, and the length of the rounding in each column."""
    squares = np.zeros(len(terms))

    def parts() -> Iterator[Array]:
        for levelled, sizes in _levelled_rows(X, scaling):
            distances = np.abs(levelled)
            doubt = np.minimum(STORED_ROUNDING * sizes, MOST_ROUNDING * distances) + COMPUTED_ROUNDING * distances
            values = _levelled_terms(levelled, terms)
            squares[:] += np.square(_levelled_terms(distances + doubt, terms) - np.abs(values)).sum(axis=0)
            yield values

    return triangle(parts()), np.sqrt(squares)


def independent_columns(R: Array, rounding: Array) -> NDArray[np.intp]:
    """The columns of a `triangle` to keep, chosen from left to right by Gram–Schmidt."""
    units, recipes = np.zeros_like(R), np.zeros_like(R)  # Unit vector k is R @ recipes[k].
    kept: list[int] = []
    for j in each(range(len(R))):
        k, end = len(kept), j + 1
        left, overlaps = R[:end, j].copy(), np.zeros(k)
        for _ in range(2):  # The second pass removes the rounding of the first.
            overlap = units[:k, :end] @ left
            left -= overlap @ units[:k, :end]
            overlaps += overlap
        recipe = np.r_[-overlaps @ recipes[:k, :j], 1.0]
        # What is left is a sum of multiples of columns, and each brings that multiple of its own rounding.
        if (length := np.linalg.norm(left)) > np.abs(recipe) @ rounding[:end]:
            units[k, :end], recipes[k, :end] = left / length, recipe / length
            kept.append(j)
    return np.array(kept, dtype=np.intp)


def _levelled_rows(X: Array, scaling: Scaling) -> Iterator[tuple[Array, Array]]:
    """Blocks of rows (scaled x, 1), each divided by its largest entry, and how large the raw x is in the same units.

    Dividing a row changes no column's redundancy, and one far row can no longer make the columns look alike.
    """
    for rows in row_blocks(len(X)):
        scaled = np.ones((len(X[rows]), X.shape[1] + 1), order="F")
        sizes = np.zeros_like(scaled)
        scaled[:, :-1], sizes[:, :-1] = scaling.apply(X[rows]), np.abs(X[rows]) / scaling.scale
        largest = np.abs(scaled).max(axis=1, keepdims=True)
        yield scaled / largest, sizes / largest


def _levelled_terms(levelled: Array, terms: Sequence[Term]) -> Array:
    """(rows, terms). Each term is filled up to the highest degree with the row's last entry, which stands for 1."""
    one, degree = levelled.shape[1] - 1, len(terms[-1])
    return term_values(levelled, [term + (one,) * (degree - len(term)) for term in terms]).T
