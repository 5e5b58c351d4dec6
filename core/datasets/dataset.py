"""X and y from a table and the roles of its columns, with every row that was left out accounted for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..column import Column
from ..errors import DataError
from ..limits import LIMITS
from ..table import Table
from ..wording import quoted
from .counts import Counts, plan_counts
from .encoding import Encoding
from .other_columns import match_columns
from .roles import Roles, Task
from .rows import RowSieve
from .target import Target, plan_target


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` is (m, n) and `y` is (m,). Row i of both came from row `rows[i]` of the table.

    `weights`, (m,) or None, says how many observations each row stands for. With trials or failures, y is a share.
    """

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
    counts: Counts = field(repr=False)
    weights: Array | None = None

    @property
    def column_encodings(self) -> tuple[Encoding, ...]:
        """The one that fills each column of X."""
        return tuple(encoding for encoding in self.encodings for _ in encoding.columns)

    def columns_of(self, feature: str) -> list[int]:
        """The columns of X that one of `roles.features` fills. A category can have several."""
        return [j for j, encoding in enumerate(self.column_encodings) if encoding.name == feature]

    def columns_in(self, other: Table, with_target: bool = True) -> list[str]:
        """The columns of another table that stand for `roles.columns`, or without a target for the features."""
        wanted = [*self.roles.columns] if with_target else [*self.roles.features]
        return match_columns(other, wanted, self.table_columns, self.roles)

    def encode(self, other: Table, with_target: bool = True) -> "Dataset":
        """Another table, read with this data set's levels and classes. Without a target, y is NaN, with no weights."""
        encodings = [*self.encodings]
        if with_target:
            encodings += [*map(Encoding, self.roles.counts), self.outcome.encoding]
        sieve, values = RowSieve(other), {}
        for encoding, name in zip(encodings, self.columns_in(other, with_target), strict=True):
            values[encoding.name] = encoding.read(other.columns[name], other.conventions)
            sieve.drop_incomplete(name, values[encoding.name], has_levels=encoding.levels is not None)
            sieve.drop_untransformable(name, values[encoding.name], encoding.transform)
        rows = sieve.rows()
        y, weights = np.full(len(rows), np.nan), None
        if with_target:
            sieve.drop(self.counts.faults(_outcomes(values, self.roles, rows)), among=rows)
            rows = sieve.rows()
            y, weights = _y_and_weights(self.outcome, self.counts, _outcomes(values, self.roles, rows))
        X = _matrix(self.encodings, values, rows)
        return replace(self, X=X, y=y, weights=weights, rows=rows, notes=tuple(sieve.notes()))


def usable_rows(table: Table, roles: Roles, task: Task) -> tuple[NDArray[np.intp], list[str]]:
    """The rows with a sound value in every chosen column, and a note on the rest. Raises DataError for bad roles."""
    rows, notes, _ = _sift(table, roles, task)
    return rows, notes


def build_dataset(table: Table, roles: Roles, task: Task) -> Dataset:
    """Raises DataError where no fit could be made. Constant columns among others stay, for the fits to name."""
    rows, notes, counts = _sift(table, roles, task)
    encodings = tuple(_plan_feature(name, table.column(name), roles, rows) for name in roles.features)
    outcome = plan_target(table.column(roles.target).take(rows), roles, task)
    features = tuple(name for encoding in encodings for name in encoding.columns)
    _check_shape(len(rows), len(features))
    values = {
        encoding.name: encoding.read(table.column(encoding.name))
        for encoding in (*encodings, *map(Encoding, roles.counts), outcome.encoding)
    }
    X = _matrix(encodings, values, rows)
    # The last row nearly always differs from the first, which spares a look at the rest.
    if (X[0] == X[-1]).all() and (X[0] == X).all():
        which = f"{quoted(roles.features[0])} is" if len(encodings) == 1 else "Every feature is"
        raise DataError(f"{which} constant in the usable rows, so choose a column that varies.")
    y, weights = _y_and_weights(outcome, counts, _outcomes(values, roles, rows))
    if outcome.classes and (not y.any() or (y == 1).all()):
        raise DataError("Every trial in the usable rows has the same outcome, so add rows with the other.")

    for encoding in encodings:
        if encoding.levels and len(encoding.levels) > 1:
            notes.append(
                f"{quoted(encoding.name)} is a category, with {quoted(encoding.levels[0])} as its reference level."
            )
    if weights is not None:
        notes.append(counts.note(weights))
    if outcome.classes:
        notes.append(_positive_note(roles, outcome.classes[1], y, weights))
    return Dataset(
        X=X,
        y=y,
        features=features,
        target=outcome.encoding.transform.named(roles.target),
        dates=tuple(encoding.date for encoding in encodings for _ in encoding.columns),
        classes=outcome.classes,
        rows=rows,
        notes=tuple(notes),
        roles=roles,
        encodings=encodings,
        outcome=outcome,
        table_columns=tuple(table.columns),
        counts=counts,
        weights=weights,
    )


def _sift(table: Table, roles: Roles, task: Task) -> tuple[NDArray[np.intp], list[str], Counts]:
    """The usable rows, a note on the rest, and the reading of the counts by which they were judged."""
    _check_roles(roles)
    _check_numbers(table, roles, task)
    sieve = RowSieve(table)
    values = {name: table.column(name).numbers() for name in roles.columns}
    for name in roles.columns:
        sieve.drop_incomplete(name, values[name])
        sieve.drop_untransformable(name, values[name], roles.transform(name))
    complete = sieve.rows()
    outcomes = _outcomes(values, roles, complete)
    counts = plan_counts(roles, outcomes)
    sieve.drop(counts.faults(outcomes), among=complete)
    rows = sieve.rows()
    if len(rows) == 1:
        raise DataError(" ".join(["Only one row can be used, and a fit needs at least two.", *sieve.notes()]))
    return rows, sieve.notes(), counts


def _outcomes(values: Mapping[str, Array], roles: Roles, rows: NDArray[np.intp]) -> dict[str, Array]:
    """The target and the counts in some rows."""
    return {name: values[name][rows] for name in (*roles.counts, roles.target)}


def _y_and_weights(outcome: Target, counts: Counts, values: Mapping[str, Array]) -> tuple[Array, Array | None]:
    target = counts.shares(values) if counts.roles.grouped else values[counts.roles.target]
    return outcome.y(target), counts.weights(values)


def _positive_note(roles: Roles, positive: str, y: Array, weights: Array | None) -> str:
    if weights is None:
        how_many = f"{int(y.sum()):,} of {len(y):,} rows"
    else:
        unit = "trials" if roles.grouped else "observations"
        how_many = f"{round(float(y @ weights), 1):,.10g} of {weights.sum():,.10g} {unit}"
    of_target = "" if roles.grouped else f" of {quoted(roles.target)}"
    return f"The positive class (y = 1){of_target} is {quoted(positive)}, in {how_many}."


def _check_roles(roles: Roles) -> None:
    if not roles.features:
        raise DataError("No feature is chosen, so choose at least one column as x.")
    if roles.target in roles.features:
        raise DataError(
            f"{quoted(roles.target)} is the same column as both x and y, so choose another for one of them."
        )
    if len(set(roles.features)) < len(roles.features):
        raise DataError("A column is chosen twice as a feature, so remove the repeat.")
    if roles.trials is not None and roles.failures is not None:
        raise DataError("Both trials and failures are chosen, and either gives the other, so keep only one of them.")
    for name in roles.counts:
        if roles.columns.count(name) > 1:
            raise DataError(f"{quoted(name)} is chosen as a count and has another role too, so give it only one.")


def _check_numbers(table: Table, roles: Roles, task: Task) -> None:
    needs = dict.fromkeys(roles.counts, "Counts must be numbers")
    if roles.grouped:
        needs[roles.target] = "Successes must be numbers"
    elif task == Task.regression:
        needs[roles.target] = "Regression needs numbers as y"
    fitted = (*roles.features, roles.target) if task == Task.regression else roles.features
    for name in (*roles.logs, *roles.roots):
        if name in roles.categories or name not in fitted:
            raise DataError(f"{quoted(name)} is not fitted as a number, so it has no {roles.transform(name).noun}.")
        needs[name] = f"A {roles.transform(name).noun} needs numbers"
    for name, need in needs.items():
        if not table.column(name).is_number:
            what = "dates" if table.column(name).is_date else "text"
            raise DataError(f"{need}, but {quoted(name)} holds {what}, so choose another column.")


def _check_shape(rows: int, features: int) -> None:
    if features > LIMITS.features:
        raise DataError(
            f"That makes {features:,} features and the limit is {LIMITS.features:,}, so choose fewer columns."
        )
    if features > rows:
        raise DataError(f"There are more features ({features:,}) than usable rows ({rows:,}), so choose fewer columns.")


def _plan_feature(name: str, column: Column, roles: Roles, rows: NDArray[np.intp]) -> Encoding:
    if name not in roles.categories and column.labels is None:
        return Encoding(name, date=column.is_date, transform=roles.transform(name))
    used = column.take(rows)
    if (distinct := used.count_distinct()) - 1 > LIMITS.features:
        raise DataError(
            f"{quoted(name)} has {distinct:,} different values and would pass the limit of "
            f"{LIMITS.features:,} features, so leave it out."
        )
    reference = dict(roles.references).get(name)
    return Encoding(name, levels=tuple(sorted(used.levels(), key=lambda level: level != reference)))


def _matrix(encodings: Sequence[Encoding], values: Mapping[str, Array], rows: NDArray[np.intp]) -> Array:
    edges = np.cumsum([0, *(len(encoding.columns) for encoding in encodings)])
    if len(rows) * edges[-1] > LIMITS.cells:
        raise DataError(
            f"{len(rows):,} rows of {edges[-1]:,} features would pass the limit of {LIMITS.cells:,} cells, "
            "so leave out a column with many levels."
        )
    X = np.empty((len(rows), edges[-1]))
    for place, encoding in enumerate(encodings):
        encoding.write(values[encoding.name][rows], X[:, edges[place] : edges[place + 1]])
    return X
