"""Decide whether a boundary separates the classes, in which case ℓ has no maximum.

The classes are separated when some direction d has dᵀa ≥ 0 for every signed row a, and dᵀa > 0 for at least one:
ℓ then rises along d for ever. The separation is complete when dᵀa > 0 for all rows.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..progress import report
from .coordinates import Coordinates
from .outcome import Outcome
from .rows import Rows

ON_BOUNDARY = 1e-12  # margins this near zero, for rows of length one, are rounding
OFF_BOUNDARY = 1e-7  # the linear program's own tolerance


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


def find_separation(coordinates: Coordinates, phi: Array) -> Separation | None:
    """Ask a linear program, starting from the rows nearest the boundary of the iterate `phi`."""
    margins = coordinates.problem.rows.margins(phi)
    count = min(len(margins), 200 + 4 * len(phi))
    active = np.zeros(len(margins), dtype=bool)
    active[np.argpartition(margins, count - 1)[:count]] = True

    # Scaling a row or a column changes no sign, and makes the tolerances mean the same on any data.
    scale = np.array([_typical_size(column) for column in coordinates.problem.rows.signed])
    rows = coordinates.problem.rows.signed / scale[:, None]
    rows /= np.sqrt(np.einsum("ji,ji->i", rows, rows))

    undecided = np.ones(len(margins), dtype=bool)
    unbounded = np.zeros(len(coordinates.to_theta) - 1, dtype=bool)
    while undecided.any():
        direction = _widest_direction(rows, rows @ undecided, active)
        margins = direction @ rows
        if margins.min() < -ON_BOUNDARY or margins[undecided].max() < OFF_BOUNDARY:
            break
        undecided &= margins < OFF_BOUNDARY
        terms = coordinates.to_theta[1:] / scale
        unbounded |= np.abs(terms @ direction) > OFF_BOUNDARY * np.abs(terms).sum(axis=1)
    if undecided.all():
        return None
    outcome = Outcome.quasi_separated if undecided.any() else Outcome.separated
    return Separation(outcome, tuple(np.flatnonzero(unbounded).tolist()))


def _typical_size(column: Array) -> float:
    sizes = np.abs(column[column != 0])
    return float(np.median(sizes[:: len(sizes) // 1000 + 1])) if len(sizes) else 1.0


def _widest_direction(rows: Array, objective: Array, active: np.ndarray) -> Array:
    """Maximise objectiveᵀd with every dᵀa ≥ 0 and |dⱼ| ≤ 1. Only violated rows join `active`, which keeps it small."""
    from scipy.optimize import linprog

    while True:
        report(0.5)
        constraints = -rows[:, active].T
        solved = linprog(-objective, A_ub=constraints, b_ub=np.zeros(len(constraints)), bounds=(-1, 1))
        direction = np.zeros(len(rows)) if solved.x is None else solved.x
        margins = direction @ rows
        violated = np.flatnonzero((margins < -ON_BOUNDARY) & ~active)
        if len(violated) == 0:
            return direction
        active[violated[np.argsort(margins[violated])[: len(constraints)]]] = True
