"""Choose τ by leave-one-out error: scan the whole range, then close in on each promising minimum."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import progress
from ..arrays import Array

Edge = Literal["low", "high"]
# How many local minima are followed, and how far above the lowest one may be.
RIVALS, RIVAL_MARGIN = 3, 1.1
HALVINGS, PARABOLAS = 2, 3
LARGEST_GRID = 64
# Each needless degree of freedom adds about 1/m to the error. Nearly as good is this many, but at most this share.
SPARE_FREEDOM, NEARLY_AS_GOOD = 6, 0.03


class Scan(NamedTuple):
    """The two errors at each τ, and whether they are estimates from a sample of the rows."""

    training: Array
    loo: Array
    estimated: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Search:
    """The `training` and `loo` error at every τ tried, in rising order of `taus`.

    `best` has the lowest leave-one-out error, and `edge` says if it is an end of the range. `start` is where to
    open: `best`, unless that is at an edge. At the high edge it is the smallest τ that is nearly as good. At the low
    edge, or where the fit is exact, it is a τ that shows the data's shape.

    On many rows, the errors are `estimated` at any τ that a sample of the rows shows to be worse than `best`.
    """

    taus: Array
    training: Array
    loo: Array
    best: float
    edge: Edge | None
    start: float
    estimated: NDArray[np.bool_]


def grid(tau_range: tuple[float, float], points: int) -> Array:
    """The first values to try. More points make the error a smoother function of τ, and each value dearer."""
    ratio = math.sqrt(2) if points <= 1_000 else 2 if points <= 30_000 else 4 if points <= 300_000 else 8
    low, high = tau_range
    return np.geomspace(low, high, min(math.ceil(math.log(high / low, ratio)) + 1, LARGEST_GRID))


def search(
    scan: Callable[[Array], Scan], score: Callable[[Array], Array], taus: Array, m: int, fallback: float, floor: float
) -> Search:
    """Start with a `scan` of `taus`. `score(taus)` is the exact errors, (2, taus); any below `floor` are rounding.

    There are m points. A τ has no error if its kernel leaves some row with no neighbour, and is then left out.
    """
    with progress.stretch(0, 0.7):
        first = scan(taus)
    guessed, table = taus[first.estimated], _in_order(np.vstack([taus, first.training, first.loo]))
    with progress.stretch(0.7, 1):
        for step in progress.each([_midpoints] * HALVINGS + [_vertex] * PARABOLAS):
            new = np.exp(step(np.log(table[0]), np.maximum(table[2], floor)))
            table = _in_order(np.hstack([table, np.vstack([new, score(new)])]))
    table.flags.writeable = False
    taus, training, loo = table
    as_good = loo <= max(loo.min() * (1 + 1e-9), floor)
    edge: Edge | None = "high" if as_good[-1] else "low" if as_good[0] else None
    best = float(taus[{"high": -1, "low": 0, None: int(loo.argmin())}[edge]])
    if edge == "high" and loo.min() > floor:
        start = float(taus[loo <= (1 + min(SPARE_FREEDOM / m, NEARLY_AS_GOOD)) * loo.min()][0])
    else:
        start = fallback if edge else best
    return Search(taus, training, loo, best, edge, start, np.isin(taus, guessed))


def _in_order(table: Array) -> Array:
    """The columns of τ, training error and leave-one-out error, without those that have no error."""
    table = table[:, ~np.isnan(table[2])]
    return table[:, np.argsort(table[0])]


def _midpoints(log_tau: Array, loo: Array) -> Array:
    """Halfway to each neighbour of the lowest few local minima."""
    walled = np.r_[np.inf, loo, np.inf]
    minima = np.flatnonzero((loo < walled[:-2]) & (loo <= walled[2:]) & (loo <= RIVAL_MARGIN * loo.min()))
    minima = minima[np.argsort(loo[minima])[:RIVALS]]
    gaps = np.intersect1d(np.r_[minima - 1, minima], np.arange(len(loo) - 1))
    return (log_tau[gaps] + log_tau[gaps + 1]) / 2


def _vertex(log_tau: Array, loo: Array) -> Array:
    """The bottom of the parabola through the lowest value and its neighbours, if that is somewhere new."""
    k = int(loo.argmin())
    if not 0 < k < len(loo) - 1:
        return np.empty(0)
    a, b, c = log_tau[k - 1 : k + 2]
    down, up = (loo[k - 1] - loo[k]) / (b - a), (loo[k + 1] - loo[k]) / (c - b)
    vertex = (a + b) / 2 + (c - a) / 2 * down / (down + up)
    return np.array([vertex] if abs(vertex - b) > 1e-4 else [])
