"""The rows themselves. What goes to the browser does not grow with the data."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from ui.figures.style import CLASS_MARKERS, Trace, dots

MOST_POINTS = 1_500  # in a sample; up to twice as many rows are all drawn
MOVING_POINTS = 300  # rows that move in every frame cost far more than rows that stay
EXTREMES = 12


def drawn_rows(columns: Array, classes: Array | None = None, most: int = MOST_POINTS) -> NDArray[np.intp]:
    """All rows of `columns`, (m, k), or a seeded sample with the extremes of each column and some of each class."""
    m, random = len(columns), np.random.RandomState(0)
    if m <= 2 * most:
        return np.arange(m)
    chosen = [np.argpartition(column, (EXTREMES, m - EXTREMES))[np.r_[:EXTREMES, -EXTREMES:0]] for column in columns.T]
    if classes is not None:
        chosen += [random.choice(np.flatnonzero(classes == label), most // 20) for label in np.unique(classes)]
    rest = most - sum(map(len, chosen))
    # One row from each of `rest` equal stretches, so that none is drawn twice.
    edges = np.arange(rest + 1) * m // rest
    chosen.append(random.randint(edges[:-1], edges[1:]))
    return np.unique(np.concatenate(chosen))


def sampling_note(drawn: int, m: int) -> list[str]:
    note = f"The chart shows a sample of {drawn:,} rows that keeps the extremes; the fit uses all {m:,}."
    return [note] if drawn < m else []


def marker_size(count: int) -> float:
    return 7 if count <= 300 else 5 if count <= 1_000 else 4


def class_points(x: Array, y: Array, labels: Array, names: tuple[str, str], shrink: float = 0) -> list[Trace]:
    size = marker_size(len(labels)) - shrink
    return [
        dots(colour, f"{colour}/0.85", name, x[labels == label], y[labels == label], size + label, symbol, hover=True)
        for label, ((colour, symbol), name) in enumerate(zip(CLASS_MARKERS, names, strict=True))
    ]
