"""Many columns that are smoothed against one x, such as spectra against their wavelengths."""

from dataclasses import replace

import numpy as np

from core import Roles, Table
from scenes.data.sources import Source
from scenes.work import remembered

FEWEST_PLACES = 50  # along the first line, for it to be taken as x


@remembered(need="data")
def series_of(source: Source, roles: Roles) -> tuple[str, ...]:
    """The target and every other column of numbers that has no role, or none unless x is one numeric column."""
    table = source.table()
    if len(roles.features) != 1 or roles.categories or table.column(roles.features[0]).labels is not None:
        return ()
    taken = {*roles.features, *roles.counts, roles.label}
    names = tuple(
        name
        for name, column in table.columns.items()
        if name not in taken and column.is_number and np.count_nonzero(~column.missing) > 1
    )
    return names if roles.target in names and len(names) > 1 else ()


def with_target(roles: Roles, column: str) -> Roles:
    """The column is transformed as the target was."""
    logs, roots = (
        tuple(column if name == roles.target else name for name in each) for each in (roles.logs, roles.roots)
    )
    return replace(roles, target=column, logs=logs, roots=roots)


def first_line_is_x(table: Table) -> bool:
    """Whether a table with no names starts with a long line that only rises or only falls, unlike the next one.

    A line that counts from 0 or 1 is more likely to number the columns.
    """
    if table.has_header or len(table.columns) < FEWEST_PLACES or table.length < 3:
        return False
    columns = list(table.columns.values())
    if not all(column.is_number for column in columns):
        return False
    first, second = np.array([column.values[:2] for column in columns]).T
    counts = first[0] in (0, 1) and (np.diff(first) == 1).all()
    return _one_way(first) and not _one_way(second) and not counts


def _one_way(values: np.ndarray) -> bool:
    return bool((np.diff(values) > 0).all() or (np.diff(values) < 0).all())
