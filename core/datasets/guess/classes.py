"""The target of a classification in which each row has one class."""

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...errors import DataError
from ...table import Table
from ...wording import quoted
from .. import hints
from ..levels import levels, natural_positive, reads_as_yes_and_no
from ..roles import Roles
from .curve import measured_target
from .features import choose_features
from .relations import beyond_chance, steadiness
from .restating import classes_of, restates
from .survey import FEW_VALUES, Fault, Profile, Survey, named


def guess_classes(survey: Survey, columns: list[Profile], frequency: Profile | None) -> Roles:
    target = _target(columns, survey.table.has_header)
    holds_classes = target.distinct == 2 or (target.has_few_values and target.is_named(hints.TARGET))
    if target.whole.is_number and not holds_classes:
        roles = Roles(target.name, (), threshold=even_cut(survey.table, target.name))
    else:
        names = levels(survey.table, target.name)
        roles = Roles(target.name, (), positive=natural_positive(names) if names else None)
    y = classes_of(target, roles)
    wanted = {*columns, *(column for column in survey.having(Fault.row_number) if _class_follows(column, y))}
    candidates = [column for column in survey.columns.values() if column in wanted and column is not target]
    candidates = [column for column in candidates if not restates(column, survey, roles)] or candidates
    weights = np.ones(survey.rows) if frequency is None else frequency.values
    return replace(roles, features=choose_features(survey, candidates, y, weights))


def _target(columns: list[Profile], has_header: bool) -> Profile:
    numbers = [column for column in columns if column.whole.is_number]
    candidates = [column for column in columns if not column.whole.is_date and not column.like_years] or columns
    few = [column for column in candidates if column.has_few_values or column.is_text]
    if not few and not has_header:
        raise DataError("No column holds classes, so add the y file with the labels, or a header to split a column.")
    # A table ends with its classes, or else starts with them. Sex is more often a feature, wherever it stands.
    from_the_end = [column for column in reversed(few) if not column.is_named(hints.TRAIT)]
    two = [column for column in from_the_end if column.distinct == 2]
    ends = [column for column in (columns[-1], columns[0]) if column in from_the_end]
    depth = {column: (min(place, len(columns) - 1 - place), place) for place, column in enumerate(columns)}
    outermost = sorted(two, key=depth.__getitem__)
    # Among many flags, standing first says little, and the one column that is spelt out says more.
    texts = [column for column in columns if column.is_text]
    spelt_out = texts if len(two) > 2 and texts == columns[-1:] else []
    preferences = (
        named(hints.TARGET, two),
        named(hints.OUTCOME, two),
        named(hints.TARGET, from_the_end),
        [column for column in spelt_out if column in from_the_end],
        [column for column in ends if column in two or (not has_header and column is columns[-1])],
        [column for column in outermost if reads_as_yes_and_no(column.levels)],
        outermost,
        [column for column in ends if column.is_text and column is columns[-1]],
        [column for column in few if column.distinct == 2],
        [column for column in from_the_end if column.is_text],
        [column for column in ends if _may_number_classes(column, has_header)],
    )
    fallback = [measured_target(columns)] if numbers else candidates[::-1]
    return next(preferred[0] for preferred in (*preferences, fallback) if preferred)


def _may_number_classes(column: Profile, has_header: bool) -> bool:
    """Such as three cultivars numbered 1 to 3."""
    is_feature = column.is_named(hints.TIME) or column.is_named(hints.SETTING)
    is_small = column.is_whole and bool(column.finite.max() <= FEW_VALUES)
    return is_small and not is_feature and (column.distinct == 3 or not has_header)


def _class_follows(column: Profile, y: Array) -> bool:
    """1, 2, 3, … is a feature where the class follows it, unless the file is simply sorted by class."""
    changes_of_class = int(np.count_nonzero(np.diff(y[np.isfinite(y)])))
    strength = steadiness(column.values, y)
    return changes_of_class > 2 and strength > 0.4 and beyond_chance(strength, len(y))


def even_cut(table: Table, name: str) -> float:
    """The shortest number that splits the column most evenly into those below it and the rest."""
    values = table.column(name).numbers()
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    if len(distinct) < 2:
        raise DataError(f"The column {quoted(name)} has only one finite value, so choose another target.")
    place = np.abs(np.cumsum(counts)[:-1] - counts.sum() / 2).argmin()
    low, high = distinct[place : place + 2].tolist()
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18) for value in (low / 2 + high / 2, high))
    return next(value for value in rounded if low < value <= high)
