"""Find numbers such as −999 that stand for a missing value."""

import numpy as np

from ..arrays import Array
from ..table import Question
from ..wording import listed
from .pace import in_batches, paced

_NINES = [float("9" * whole + "." + "9" * decimals) for whole in range(1, 13) for decimals in range(5)]
# 9 and 9.99 are too often real.
_PLACEHOLDERS = np.array([-nines for nines in _NINES if nines > 9.9] + [nines for nines in _NINES if nines >= 99])


def find_placeholders(columns: dict[str, Array]) -> dict[str, list[float]]:
    """The runs of nines that lie far outside a column's other values, for each column that has any."""
    suspects: list[str] = []
    for names in in_batches(list(columns), len(next(iter(columns.values()), ()))):
        block = np.array([columns[name] for name in names]) if len(names) > 1 else columns[names[0]][np.newaxis]
        ends = np.fmin.reduce(block, axis=1), np.fmax.reduce(block, axis=1)
        suspects += [names[int(place)] for place in np.flatnonzero(np.isin(ends, _PLACEHOLDERS).any(axis=0))]
    return {name: found for name in paced(suspects) if (found := _far_nines(columns[name]))}


def _far_nines(values: Array) -> list[float]:
    suspect = np.isin(values, _PLACEHOLDERS)
    others = values[np.isfinite(values) & ~suspect]
    if not len(others) or (low := float(others.min())) == (high := float(others.max())):
        return []

    def is_far(value: float) -> bool:
        if value > 0:
            return value > 3 * max(-low, high)
        return low >= 0 or (low - value > high - low and value < 2 * low)

    return [value for value in np.unique(values[suspect]).tolist() if is_far(value)]


def about_placeholders(found: dict[str, list[float]], kept: bool) -> Question:
    """`found` has the placeholders of each column that has any."""
    values = sorted({value for values in found.values() for value in values})
    shown = " and ".join(f"{value:.16g}".replace("-", "−") for value in values[:3])
    where = f"{shown} in {listed(list(found))}"
    text = (
        f"Kept {where} as written, though far from the other values."
        if kept
        else f"Took {where} to mean a missing value, being far from the other values."
    )
    return Question("keep_placeholders", text, tuple(found), (("As missing values", False), ("As numbers", True)))
