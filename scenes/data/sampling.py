"""Which rows are drawn. What goes to the browser does not grow with the data."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array

MOST_POINTS = 1_500  # in a sample; up to twice as many rows are all drawn
MOVING_POINTS = 300  # rows that move in every frame cost far more than rows that stay
EXTREMES = 12
GOLDEN = (5**0.5 - 1) / 2


def drawn_rows(
    numbers: NDArray[np.intp], columns: Array, classes: Array | None = None, most: int = MOST_POINTS
) -> NDArray[np.intp]:
    """All rows of `columns`, (m, k), or a sample with the extremes of each column and some of each class.

    A row's own number decides its turn, so adding or removing one row leaves the rest of the sample as it was.
    Steps of the golden ratio spread the turns evenly, and rows that the visitor drew come first.
    """
    if len(numbers) <= 2 * most:
        return np.arange(len(numbers))
    turns = np.where(numbers < 0, -1.0, numbers * GOLDEN % 1)
    chosen = [_lowest(sign * column, EXTREMES) for column in columns.T for sign in (1, -1)]
    if classes is not None:
        for label in (0, 1):
            members = np.flatnonzero(classes == label)
            chosen.append(members[_lowest(turns[members], most // 20)])
    turns[np.concatenate(chosen)] = -1.0
    return np.sort(_lowest(turns, most))


def _lowest(values: Array, count: int) -> NDArray[np.intp]:
    return np.argpartition(values, count)[:count] if count < len(values) else np.arange(len(values))


def sampling_note(drawn: int, m: int) -> list[str]:
    note = f"The chart shows a sample of {drawn:,} rows that keeps the extremes; the fit uses all {m:,}."
    return [note] if drawn < m else []
