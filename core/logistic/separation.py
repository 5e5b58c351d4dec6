"""Decide whether a boundary separates the classes, in which case ℓ has no maximum.

The classes are separated when some direction d has dᵀa ≥ 0 for every signed row a, and dᵀa > 0 for at least one:
ℓ then rises along d for ever. The separation is complete when dᵀa > 0 for all rows.
"""

import numpy as np

from ..arrays import Array
from ..progress import report
from .basis import Basis
from .outcome import Outcome

Verdict = tuple[Outcome, tuple[int, ...]]  # with the columns of X that separate the classes

ON_BOUNDARY = 1e-12  # margins this near zero, for rows of length one, are rounding
OFF_BOUNDARY = 1e-7  # the linear program's own tolerance


def complete_separation(basis: Basis, X: Array, y: Array) -> Verdict:
    """The verdict on classes known to be completely separated: one feature that does it alone, or all together."""
    features = tuple(int(j) - 1 for j in basis.free[1:])
    ones = y == 1
    for j in features:
        one, zero = X[:, j][ones], X[:, j][~ones]
        if one.min() > zero.max() or one.max() < zero.min():
            return Outcome.separated, (j,)
    return Outcome.separated, features


def find_separation(basis: Basis, phi: Array) -> Verdict | None:
    """Ask a linear program, starting from the rows nearest the boundary of the iterate `phi`."""
    margins = phi @ basis.likelihood.rows
    count = min(len(margins), 200 + 4 * len(phi))
    active = np.zeros(len(margins), dtype=bool)
    active[np.argpartition(margins, count - 1)[:count]] = True

    # Scaling a row or a column changes no sign, and makes the tolerances mean the same on any data.
    rows = basis.likelihood.rows[basis.free]
    scale = np.array([_typical_size(column) for column in rows])
    rows /= scale[:, None]
    rows /= np.sqrt(np.einsum("ji,ji->i", rows, rows))

    undecided = np.ones(len(margins), dtype=bool)
    unbounded = np.zeros(len(phi) - 1, dtype=bool)
    while undecided.any():
        direction = _widest_direction(rows, rows @ undecided, active)
        margins = direction @ rows
        if margins.min() < -ON_BOUNDARY or margins[undecided].max() < OFF_BOUNDARY:
            break
        undecided &= margins < OFF_BOUNDARY
        terms = basis.to_theta[1:, basis.free] / scale
        unbounded |= np.abs(terms @ direction) > OFF_BOUNDARY * np.abs(terms).sum(axis=1)
    if undecided.all():
        return None
    outcome = Outcome.quasi_separated if undecided.any() else Outcome.separated
    return outcome, tuple(np.flatnonzero(unbounded).tolist())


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
