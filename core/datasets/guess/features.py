"""The features of a classification: as many as the rows can carry, without losing many of those rows."""

import numpy as np

from ...arrays import Array
from ...limits import LIMITS
from .. import hints
from .relations import correlation, steadiness
from .survey import JUDGED_ROWS, Profile, Survey

# The features may together cost this share of the rows that have a target.
MOST_LOST = 1 / 3
_OBSERVATIONS_A_FEATURE = 4


def choose_features(survey: Survey, candidates: list[Profile], y: Array, weights: Array) -> tuple[str, ...]:
    """`y` holds the class or the share of each judged row, and `weights` how many observations it stands for."""
    # When a row was recorded is seldom meant as a feature beside real measurements.
    undated = [column for column in candidates if not column.whole.is_date and not column.is_named(hints.YEAR)]
    candidates = _without_repeats(undated or [max(candidates, key=lambda column: column.distinct)])
    usable = np.isfinite(y) & np.isfinite(weights) & (weights > 0)
    room = _room(y[usable], weights[usable], survey.table.length)
    if sum(map(_width, candidates)) > room:
        # Those that explain the most for each column of X that they take come first.
        in_turn = sorted(candidates, key=lambda column: -(_strength(column, y) ** 2) / _width(column))
    else:
        in_turn = sorted(candidates, key=lambda column: -column.filled)

    chosen: set[str] = set()
    fewest_rows, classes = round(usable.sum() * (1 - MOST_LOST)), _span(y[usable])
    for column in in_turn:
        left = usable & np.isfinite(column.values)
        if _width(column) <= room and left.sum() >= fewest_rows and _span(y[left]) >= classes / 2:
            chosen.add(column.name)
            usable, room = left, room - _width(column)
    return tuple(column.name for column in candidates if column.name in chosen) or (in_turn[0].name,)


def _span(y: Array) -> float:
    """Zero where only one class is left."""
    return float(np.ptp(y)) if len(y) else 0.0


def _room(y: Array, weights: Array, table_rows: int) -> float:
    """How many columns X may have. With more, the classes would be separated by luck."""
    sampled = min(1.0, JUDGED_ROWS / table_rows)
    rarer_class = max(1.0, min(float(y @ weights), float((1 - y) @ weights))) / sampled
    carried = max(3, min(weights.sum() / _OBSERVATIONS_A_FEATURE, rarer_class))
    return float(min(carried, len(y) - 1, LIMITS.features, LIMITS.cells // table_rows))


def _width(column: Profile) -> int:
    return max(1, column.distinct - 1) if column.is_text else 1


def _strength(column: Profile, y: Array) -> float:
    """From 0 to 1, how much one column says about y: for text, how much its most telling level says."""
    if not column.is_text:
        return steadiness(column.values, y)
    return max((abs(correlation(1.0 * (column.values == level), y)) for level in np.unique(column.finite)), default=0)


def _without_repeats(columns: list[Profile]) -> list[Profile]:
    """Leave out text that groups the rows exactly as another column does, such as a port's name beside its letter."""
    texts = [column for column in columns if column.is_text]
    if not texts:
        return columns
    first_with: dict[bytes, Profile] = {}
    for column in [column for column in columns if not column.is_text and column.has_few_levels] + texts:
        _, first_rows, places = np.unique(column.values, return_index=True, return_inverse=True)
        first_with.setdefault(first_rows[places].tobytes(), column)
    kept = set(first_with.values())
    return [column for column in columns if not column.is_text or column in kept]
