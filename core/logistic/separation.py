"""Decide whether a boundary separates the classes, in which case ℓ has no maximum.

The classes are separated when some direction d has dᵀa ≥ 0 for every signed row a, and dᵀa > 0 for at least one:
ℓ then rises along d for ever. The separation is complete when dᵀa > 0 for all rows.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .cone import OFF_BOUNDARY, rows_set_apart
from .coordinates import Coordinates
from .outcome import Outcome
from .rows import Rows

ROUNDING = 1e-15  # of each entry of a row, before any change of coordinates


class Separation(NamedTuple):
    outcome: Outcome
    columns: tuple[int, ...]  # of X, which separate the classes


def complete_separation(rows: Rows, columns: tuple[int, ...]) -> Separation:
    """For classes known to be completely separated by `columns`: one that does it alone, or all of them together."""
    X, ones = rows.features(), rows.signs() > 0
    for j in columns:
        one, zero = X[:, j][ones], X[:, j][~ones]
        if one.min() > zero.max() or one.max() < zero.min():
            return Separation(Outcome.separated, (j,))
    return Separation(Outcome.separated, columns)


def can_grow(coordinates: Coordinates, contrast: Array) -> bool:
    """Whether ℓ rises for ever along some direction in which contrast @ φ grows. The contrast is tried as a row."""
    undecided = _unit_rows(np.column_stack([coordinates.problem.rows.signed, contrast]))
    while True:
        _, apart = rows_set_apart(undecided, ROUNDING * coordinates.amplification)
        if apart[-1] or not apart.any():
            return bool(apart[-1])
        undecided = undecided[~apart]


def _unit_rows(signed: Array) -> Array:
    return (signed / np.sqrt(np.einsum("ij,ij->j", signed, signed))).T


def find_separation(coordinates: Coordinates) -> Separation | None:
    """Set rows apart until no more can be. In orthogonal `coordinates` the tolerances mean the same on any data.

    Rows that one direction has set apart need no further thought: enough of it, added to the next, keeps them so.
    """
    signed, slopes = coordinates.problem.rows.signed, coordinates.to_theta[1:]
    undecided = _unit_rows(signed)
    unbounded = np.zeros(len(slopes), dtype=bool)
    while len(undecided):
        direction, apart = rows_set_apart(undecided, ROUNDING * coordinates.amplification)
        if not apart.any():
            break
        undecided = np.compress(~apart, undecided.T, axis=1).T
        unbounded |= np.abs(slopes @ direction) > OFF_BOUNDARY * np.linalg.norm(slopes, axis=1)
    if len(undecided) == signed.shape[1]:
        return None
    outcome = Outcome.quasi_separated if len(undecided) else Outcome.separated
    return Separation(outcome, tuple(np.flatnonzero(unbounded).tolist()))
