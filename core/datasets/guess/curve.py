"""The x and y of a regression."""

from collections.abc import Callable

import numpy as np

from ...errors import DataError
from .. import hints
from ..roles import Roles
from .features import MOST_LOST
from .relations import beyond_chance, closeness, same_quantity
from .survey import MOST_COMPARED, Fault, Profile, Survey, named
from .times import finest_time, is_calendar_part, is_time


def guess_curve(survey: Survey, columns: list[Profile]) -> Roles:
    axes = [column for column in columns if not column.is_text]
    if len(axes) < 2 or not any(column.whole.is_number for column in axes):
        raise DataError("Regression needs a numeric y and a numeric or date x, so add a column or try classification.")
    target = measured_target(columns)
    others = [column for column in _without_places(axes) if column is not target]
    plain_x = next((column for column in others if column.words == "x"), None)
    feature = plain_x or finest_time(others) or _closest(survey, others, target)
    return Roles(target.name, (feature.name,))


def measured_target(columns: list[Profile]) -> Profile:
    """The column of numbers that the others are most likely there to explain."""
    numbers = _without_places([column for column in columns if column.whole.is_number])
    # A curve needs many values, so codes and classes come last.
    several = _narrowed(
        numbers,
        lambda column: column.words != "x",
        lambda column: not is_time(column),
        lambda column: not column.is_named(hints.POSITION),
        lambda column: not column.is_named(hints.UNCERTAINTY),
        lambda column: column.distinct > 2,
    )
    many = _narrowed(
        several,
        lambda column: not column.has_few_values,
        lambda column: column.filled >= (1 - MOST_LOST) * len(column.whole),
    )
    holds_classes = [column for column in named(hints.CLASSES, several) if column.has_few_values]
    if by_name := [column for column in named(hints.TARGET, several) if column not in holds_classes]:
        return by_name[0]
    by_name = named(hints.MEASUREMENT, several)
    if finest_time(columns):
        # A series gives its main reading first, and then corrections, errors and flags.
        return (by_name or _narrowed(many, lambda column: not is_calendar_part(column)))[0]
    if by_name:
        return by_name[-1]
    many = _narrowed(many, lambda column: not column.is_named(hints.CAUSE))
    return many[0] if _starts_with_target(columns, many) else many[-1]


def _narrowed(columns: list[Profile], *wishes: Callable[[Profile], bool]) -> list[Profile]:
    """Those that meet each wish in turn. A wish that none of them meets is passed over."""
    for wish in wishes:
        columns = [column for column in columns if wish(column)] or columns
    return columns


def _without_places(columns: list[Profile]) -> list[Profile]:
    """Among many measurements, x and y say where something is, or how large."""
    places = named(hints.COORDINATE, columns)
    return [column for column in columns if column not in places] if len(places) == 2 and len(columns) > 5 else columns


def _starts_with_target(columns: list[Profile], many: list[Profile]) -> bool:
    """A table mostly ends with its y. It starts with it if it ends with codes, or with what nothing explains."""
    first, middle, last = many[0], many[1:-1], many[-1]
    if not middle or first is not columns[0] or first.is_named(hints.SETTING):
        return False
    if last is not columns[-1]:
        return columns[-1].whole.is_number and columns[-1].distinct > 2
    explained = [max(closeness(x.values, y.values) for x in middle[:MOST_COMPARED]) for y in (first, last)]
    return explained[0] > explained[1] + 0.3


def _closest(survey: Survey, others: list[Profile], target: Profile) -> Profile:
    """The column that the target follows most closely, of those that keep most rows and do not restate it."""
    has_target = np.isfinite(target.values)
    others = _narrowed(
        others[:MOST_COMPARED],
        lambda x: np.isfinite(x.values[has_target]).sum() >= (1 - MOST_LOST) * has_target.sum(),
        lambda x: x.sample.take(has_target).count_distinct() > 1,
        lambda x: x.distinct > 2,
        lambda x: x.is_named(hints.SETTING) or not same_quantity(x.values, target.values),
        lambda x: x.is_named(hints.SETTING) or not x.has_few_values,
    )
    # 1, 2, 3, … is a real x, and no row number, where the target follows it.
    counters = [
        x
        for x in survey.having(Fault.row_number)
        if x is not target and beyond_chance(closeness(x.values, target.values), survey.rows)
    ]
    return max(counters + others, key=lambda x: closeness(x.values, target.values))
