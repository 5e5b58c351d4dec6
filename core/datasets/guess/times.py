"""Which columns tell the time, and which of them tells it most finely."""

import numpy as np

from .. import hints
from .survey import Profile


def is_time(column: Profile) -> bool:
    """Dates, years, or numbers named as a time that put the rows in order, which the time for a race does not."""
    if column.whole.is_date or (column.like_years and column.is_named(hints.YEAR)) or _is_unnamed_axis(column):
        return True
    if column.is_text or not (column.like_years or column.is_named(hints.TIME)):
        return False
    if not len(changes := column.steps[column.steps != 0]):
        return False
    if column.is_named(hints.TIME):
        return bool(max((changes > 0).mean(), (changes < 0).mean()) > 0.7)
    # Unnamed years advance evenly, unlike a measurement that happens to be of their size.
    usual = np.median(changes)
    return bool(abs(usual) <= 10 and np.isclose(changes, usual, rtol=0.15).mean() > 0.7)


def _is_unnamed_axis(column: Profile) -> bool:
    """An instrument writes first what it stepped through, and then its readings and their errors."""
    if column.name != "column 1" or column.is_text or _restarts(column):
        return False
    changes = column.steps[column.steps != 0]
    # A column of classes by which the file is sorted also moves in even steps, but seldom.
    moves_on = len(changes) >= max(5, len(column.steps) / 2)
    return moves_on and bool(np.isclose(changes, np.median(changes), rtol=0.01).mean() > 0.7)


def is_calendar_part(column: Profile) -> bool:
    """Named as one, or going round in even steps as months and days do."""
    if column.is_named(hints.TIME):
        return True
    changes = column.steps[column.steps != 0]
    return column.is_whole and _restarts(column) and bool((changes == np.median(changes)).mean() > 0.7)


def finest_time(columns: list[Profile]) -> Profile | None:
    """The time with the most values, if any has enough for a series. Of two that are as fine, a date reads better."""
    times = [column for column in columns if is_time(column)]
    if len(times) > 1:
        times = [time for time in times if not _is_part_of_another(time)]
    series = [time for time in times if _makes_a_series(time)]
    return max(series, key=lambda time: time.distinct * (1.1 if time.whole.is_date else 1), default=None)


def _is_part_of_another(time: Profile) -> bool:
    """It keeps starting again, like the day of the month."""
    return _restarts(time) and not time.whole.is_date and not time.like_years


def _restarts(column: Profile) -> bool:
    return bool((column.steps > 0).any() and (column.steps < 0).any())


def _makes_a_series(time: Profile) -> bool:
    """A few years, each with a long run of rows, are only batches."""
    moves_on = np.count_nonzero(time.steps) > len(time.steps) / 2
    return time.distinct > 2 and (time.distinct**2 >= len(time.sample) or bool(moves_on and time.distinct > 5))
