"""The first guess at the roles: survey the columns, choose among the sound ones, and name what is missing."""

from dataclasses import replace

from ...errors import DataError
from ...table import Table
from ...wording import quoted
from .. import hints
from ..roles import Roles, Task
from .classes import guess_classes
from .curve import guess_curve
from .frequencies import find_frequency
from .groups import guess_groups
from .survey import Fault, Profile, Survey, named

# The faults that are put up with, one after another, while there are too few columns for a fit.
_BEARABLE = (Fault.row_number, Fault.partly_numbers, Fault.partly_dates, Fault.mostly_empty, Fault.code)


def guess_roles(table: Table, task: Task) -> Roles:
    """The roles that a person would most likely choose. Raises DataError if there are none to be had."""
    if len(table.columns) == 1:
        raise DataError(
            "The table has only one column, and a fit needs both x and y. If they are in two files, add the other one."
        )
    if table.length < 2:
        raise DataError("The table has only one row, and a fit needs at least two.")
    survey = Survey(table)
    if all(column.is_text and column.nearly_all_differ for column in survey.columns.values() if column.distinct):
        raise DataError("The table has no numeric column, so check its separator and header, or choose another file.")
    roles = guess_groups(survey) if task == Task.classification else None
    if roles is None:
        columns = _usable_columns(survey, task)
        frequency = find_frequency(survey, columns, task)
        columns = [column for column in columns if column is not frequency]
        roles = guess_curve(survey, columns) if task == Task.regression else guess_classes(survey, columns, frequency)
        roles = replace(roles, weight=frequency.name if frequency else None)
    return replace(roles, label=_label(survey, roles))


def _usable_columns(survey: Survey, task: Task) -> list[Profile]:
    for borne in range(len(_BEARABLE) + 1):
        columns = [
            column
            for column in survey.having(None, *_BEARABLE[:borne])
            if column.distinct > 1 and (column.has_few_levels or not column.is_text)
        ]
        if _are_enough(columns, task):
            break
    if len(columns) < 2:
        raise DataError(_why_too_few(survey, columns, task))
    return columns


def _are_enough(columns: list[Profile], task: Task) -> bool:
    """Whether there are two, of which one is more than a part of the date."""
    fitted = [column for column in columns if task == Task.classification or not column.is_text]
    undated = [column for column in fitted if not column.whole.is_date and not column.is_named(hints.TIME)]
    return len(fitted) >= 2 and len(undated) >= 1


def _why_too_few(survey: Survey, usable: list[Profile], task: Task) -> str:
    unused = [column for column in survey.columns.values() if column not in usable]
    column = next((column for column in reversed(unused) if column.distinct == 1), unused[-1])
    name = quoted(column.name)
    if column.distinct == 0:
        return f"The column {name} is empty, and a fit needs two columns with values."
    if column.distinct > 1:
        return f"The column {name} only names or numbers the rows, so add a file or a column with x or y."
    if task == Task.classification and (column.name == list(survey.columns)[-1] or column.is_named(hints.TARGET)):
        return f"The column {name} has only one class, so add rows of the other class."
    return f"The column {name} is constant, and a fit needs an x and a y that both vary."


def _label(survey: Survey, roles: Roles) -> str | None:
    """A text column that tells the rows apart. A name is better than a code."""
    texts = [
        column
        for column in survey.having(Fault.id, Fault.many_levels)
        if column.is_text and column.name not in roles.columns and column.distinct > 0.7 * survey.table.length
    ]
    not_ids = [column for column in texts if not column.is_named(hints.ID) and not column.is_named(hints.CODE)]
    return next((column.name for column in named(hints.NAME, texts) + not_ids + texts), None)
