"""Find the column that says how many times each row occurs."""

import math

import numpy as np

from .. import hints
from ..levels import reads_as_yes_and_no
from ..roles import Task
from .survey import Profile, Survey, named
from .times import is_time


def find_frequency(survey: Survey, columns: list[Profile], task: Task) -> Profile | None:
    """A table of frequencies lists each combination of its other columns once, and counts it."""
    for count in named(hints.COUNT, columns)[-3:] + columns[-1:]:
        others = [column for column in columns if column is not count]
        if count.is_count and _leaves_a_fit(others, task):
            listed = _share_of_combinations(others, survey.rows)
            is_frequency = _counts_measurements if task == Task.regression else _counts_classes
            if is_frequency(count, others, listed, count is columns[-1]):
                return count
    return None


def _counts_classes(count: Profile, others: list[Profile], listed: float, is_last: bool) -> bool:
    """The more combinations the rows list, the less the name has to say."""
    if count.is_named(hints.FREQUENCY):
        return listed > 0 or (is_last and any(map(_is_outcome, others)))
    if count.is_named(hints.COUNT):
        return listed > 0.2
    is_named = any(count.is_named(hint) for hint in (hints.TARGET, hints.MEASUREMENT, hints.SETTING, hints.TIME))
    return listed == 1 and not is_named and any(map(_is_outcome, others))


def _counts_measurements(count: Profile, others: list[Profile], listed: float, is_last: bool) -> bool:
    """A count for every pair of settings, or for every month, is itself the y, and so is a frequency in hertz."""
    if count.is_named(hints.FREQUENCY):
        return is_last and count.finite.min() <= 3 and not count.nearly_all_differ
    return count.is_named(hints.COUNT) and 0.1 < listed < 0.9 and not any(map(is_time, others))


def _leaves_a_fit(others: list[Profile], task: Task) -> bool:
    if task == Task.regression:
        return sum(column.whole.is_number for column in others) >= 2
    return len(others) >= 2 and any(column.has_few_values for column in others)


def _share_of_combinations(columns: list[Profile], rows: int) -> float:
    """The share of all combinations of their values that the rows list, or 0 if the rows are no such list."""
    share = rows / math.prod(column.distinct for column in columns)
    if not 0.01 < share <= 1 or any(column.distinct > 0.7 * rows for column in columns):
        return 0.0
    combinations = np.unique(np.column_stack([column.values for column in columns]), axis=0)
    return share if len(combinations) == rows else 0.0


def _is_outcome(column: Profile) -> bool:
    if column.distinct != 2:
        return False
    levels = column.levels
    is_named = column.is_named(hints.TARGET) or any(map(hints.OUTCOME.fits, (column.name, *levels)))
    return is_named or reads_as_yes_and_no(levels)
