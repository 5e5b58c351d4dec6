"""X and y from a table and the roles of its columns, with every row that was left out accounted for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..column import Column
from ..errors import DataError
from ..limits import LIMITS
from ..table import Table
from ..wording import counted, quoted
from .encoding import Encoding, match_columns
from .roles import Roles, Task
from .target import Target, plan_target


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` is (m, n) and `y` is (m,). Row i of both came from row `rows[i]` of the table."""

    X: Array
    y: Array
    features: tuple[str, ...]
    target: str
    dates: tuple[bool, ...]
    classes: tuple[str, str] | None
    rows: NDArray[np.intp]
    notes: tuple[str, ...]
    roles: Roles
    encodings: tuple[Encoding, ...] = field(repr=False)
    outcome: Target = field(repr=False)
    table_columns: tuple[str, ...] = field(repr=False)

    def columns_in(self, other: Table, with_target: bool = True) -> list[str]:
        """The columns of another table that stand for the features and the target."""
        wanted = [*self.roles.columns] if with_target else [*self.roles.features]
        return list(match_columns(other, wanted, self.table_columns, self.target))

    def encode(self, other: Table, with_target: bool = True) -> "Dataset":
        """Another table, read with this data set's levels and classes. Without a target, y is NaN."""
        encodings = [*self.encodings, self.outcome.encoding] if with_target else [*self.encodings]
        names = self.columns_in(other, with_target)
        values = [
            encoding.read(other.columns[name], other.conventions)
            for encoding, name in zip(encodings, names, strict=True)
        ]
        rows, notes = _complete_rows(other, names, values, [encoding.levels is not None for encoding in encodings])
        y = self.outcome.y(values[-1][rows]) if with_target else np.full(len(rows), np.nan)
        return replace(self, X=_matrix(self.encodings, values, rows), y=y, rows=rows, notes=tuple(notes))


def usable_rows(table: Table, roles: Roles, task: Task) -> tuple[NDArray[np.intp], list[str]]:
    """The rows with a value in every chosen column, and a note on the rest. Raises DataError for bad roles."""
    _check_roles(roles)
    *columns, target = map(table.column, roles.columns)
    if task == Task.regression and not target.is_number:
        what = "dates" if target.is_date else "text"
        raise DataError(
            f"Regression needs numbers as y, but {quoted(roles.target)} holds {what}, so choose another column."
        )
    values = [column.numbers() for column in (*columns, target)]
    rows, notes = _complete_rows(table, roles.columns, values, [False] * len(values))
    if len(rows) == 1:
        raise DataError("Only one row has a value in every chosen column, and a fit needs at least two.")
    return rows, notes


def build_dataset(table: Table, roles: Roles, task: Task) -> Dataset:
    """Raises DataError where no fit could be made. Constant columns among others stay, for the fits to name."""
    rows, notes = usable_rows(table, roles, task)
    *columns, target = map(table.column, roles.columns)
    encodings = tuple(
        _plan_feature(name, column, name in roles.categories, rows)
        for name, column in zip(roles.features, columns, strict=True)
    )
    outcome = plan_target(target.take(rows), roles, task)
    features = tuple(name for encoding in encodings for name in encoding.columns)
    _check_shape(len(rows), len(features))
    X = _matrix(encodings, [encoding.read(column) for encoding, column in zip(encodings, columns, strict=True)], rows)
    if (X[0] == X[-1]).all() and (X[0] == X).all():
        which = f"{quoted(roles.features[0])} is" if len(encodings) == 1 else "Every feature is"
        raise DataError(f"{which} constant in the usable rows, so choose a column that varies.")
    y = outcome.y(outcome.encoding.read(target)[rows])

    for encoding in encodings:
        if encoding.levels and len(encoding.levels) > 1:
            notes.append(
                f"{quoted(encoding.name)} is a category, with {quoted(encoding.levels[0])} as its reference level."
            )
    if outcome.classes:
        notes.append(
            f"The positive class (y = 1) of {quoted(roles.target)} is {quoted(outcome.classes[1])}, "
            f"in {int(y.sum()):,} of {len(y):,} rows."
        )
    dates = tuple(encoding.date for encoding in encodings for _ in encoding.columns)
    table_columns = tuple(table.columns)
    return Dataset(
        X,
        y,
        features,
        roles.target,
        dates,
        outcome.classes,
        rows,
        tuple(notes),
        roles,
        encodings,
        outcome,
        table_columns,
    )


def _check_roles(roles: Roles) -> None:
    if not roles.features:
        raise DataError("No feature is chosen, so choose at least one column as x.")
    if roles.target in roles.features:
        raise DataError(
            f"{quoted(roles.target)} is the same column as both x and y, so choose another for one of them."
        )
    if len(set(roles.features)) < len(roles.features):
        raise DataError("A column is chosen twice as a feature, so remove the repeat.")


def _check_shape(rows: int, features: int) -> None:
    if features > LIMITS.features:
        raise DataError(
            f"That makes {features:,} features and the limit is {LIMITS.features:,}, so choose fewer columns."
        )
    if features > rows:
        raise DataError(f"There are more features ({features:,}) than usable rows ({rows:,}), so choose fewer columns.")


def _plan_feature(name: str, column: Column, category: bool, rows: NDArray[np.intp]) -> Encoding:
    if not category and column.labels is None:
        return Encoding(name, date=column.is_date)
    used = column.take(rows)
    if (distinct := used.count_distinct()) - 1 > LIMITS.features:
        raise DataError(
            f"{quoted(name)} has {distinct:,} different values and would pass the limit of "
            f"{LIMITS.features:,} features, so leave it out."
        )
    return Encoding(name, levels=used.levels())


def _matrix(encodings: Sequence[Encoding], values: Sequence[Array], rows: NDArray[np.intp]) -> Array:
    edges = np.cumsum([0, *(len(encoding.columns) for encoding in encodings)])
    if len(rows) * edges[-1] > LIMITS.cells:
        raise DataError(
            f"{len(rows):,} rows of {edges[-1]:,} features would pass the limit of {LIMITS.cells:,} cells, "
            "so leave out a column with many levels."
        )
    X = np.empty((len(rows), edges[-1]))
    for place, encoding in enumerate(encodings):
        encoding.write(values[place][rows], X[:, edges[place] : edges[place + 1]])
    return X


def _complete_rows(
    table: Table, names: Sequence[str], values: Sequence[Array], has_levels: Sequence[bool]
) -> tuple[NDArray[np.intp], list[str]]:
    """The rows where all `values` are finite, and a note that counts each other row once, under its first fault."""
    usable = np.ones(table.length, bool)
    reasons = []
    for name, numbers, labelled in zip(names, values, has_levels, strict=True):
        lost = np.flatnonzero(usable & ~np.isfinite(numbers))
        if not len(lost):
            continue
        usable[lost] = False
        cells = table.columns[name].take(lost)
        absent = cells.missing if cells.labels is None else cells.missing | (cells.cells() == "")
        garbled = np.isin(lost, table.unreadable[name].index if name in table.unreadable else [])
        infinite = np.isinf(numbers[lost])
        foreign = ~absent & ~infinite
        faults = {
            "a missing value": absent & ~garbled,
            "an infinite value": infinite,
            "an unreadable value": garbled | (foreign & (not labelled)),
            "a value that the training data lack": foreign & labelled,
        }
        reasons += [f"{hit.sum():,} with {fault} in {quoted(name)}" for fault, hit in faults.items() if hit.any()]
    rows = np.flatnonzero(usable)
    account = ", ".join(reasons[:8]) + (", and others" if len(reasons) > 8 else "")
    if not len(rows):
        raise DataError(
            f"No row can be used ({account or 'the table is empty'}), so check those values or choose other columns."
        )
    left_out = len(usable) - len(rows)
    return rows, [f"Left out {left_out:,} of {counted(len(usable), 'row')}: {account}."] if left_out else []
