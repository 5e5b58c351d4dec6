"""What each column of a table is like, and what is wrong with it as an x or a y."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

import numpy as np

from ...arrays import Array
from ...column import Column
from ...lazy import cached_property
from ...table import Table
from .. import hints
from .relations import beyond_chance, steadiness

# Columns are judged on this many rows, drawn from the whole table.
JUDGED_ROWS = 5_000
# A column with no more values than this may be classes. A text feature may have somewhat more.
FEW_VALUES = 10
MOST_LEVELS = 15
# Text that is called the target may have this many, as one of them is set against the rest.
MOST_CLASSES = 50
# Only so many columns are compared with another, however wide the table is.
MOST_COMPARED = 50


class Fault(StrEnum):
    """Each reads well in brackets after a column's name."""

    empty = "empty"
    constant = "constant"
    id = "an id"
    many_levels = "too many levels"
    row_number = "a row number"
    code = "a code"
    mostly_empty = "mostly empty"
    partly_numbers = "only partly numbers"
    partly_dates = "only partly dates"


@dataclass(frozen=True, eq=False)
class Profile:
    """One column. `whole` has every row of the table, and `sample` the judged rows."""

    name: str
    whole: Column
    sample: Column
    unreadable: int

    @cached_property
    def words(self) -> str:
        return hints.words(self.name)

    def is_named(self, hint: hints.Hint) -> bool:
        return hint.pattern.fullmatch(self.words) is not None

    @cached_property
    def values(self) -> Array:
        """The judged rows as numbers."""
        return _tamed(self.sample.numbers())

    @cached_property
    def finite(self) -> Array:
        return self.values[np.isfinite(self.values)]

    @cached_property
    def coded(self) -> Column:
        """The judged rows as places among `levels`."""
        return self.sample.coded()

    @property
    def levels(self) -> tuple[str, ...]:
        return self.coded.labels or ()

    @cached_property
    def filled(self) -> int:
        return int(np.count_nonzero(~self.whole.missing))

    @cached_property
    def distinct(self) -> int:
        """Exact for text, and where one rare value would decide whether a column is constant or two-valued."""
        count = self.sample.count_distinct()
        exact = self.is_text or count <= 2
        return self.whole.count_distinct() if exact and len(self.sample) < len(self.whole) else count

    @cached_property
    def steps(self) -> Array:
        """The changes from row to row at the top of the table."""
        top = _tamed(self.whole.take(slice(JUDGED_ROWS)).numbers())
        return np.diff(top[np.isfinite(top)])

    @property
    def is_text(self) -> bool:
        return self.whole.labels is not None

    @cached_property
    def is_whole(self) -> bool:
        return self.whole.is_number and len(self.finite) > 0 and bool((self.finite == np.round(self.finite)).all())

    @property
    def is_count(self) -> bool:
        return self.is_whole and self.finite.min() >= 0 and 1 < self.finite.max() < 1e12

    @cached_property
    def like_years(self) -> bool:
        return self.whole.is_number and len(self.finite) > 0 and 1600 <= self.finite.min() <= self.finite.max() <= 2100

    @property
    def nearly_all_differ(self) -> bool:
        return self.distinct >= 0.9 * (self.filled if self.is_text else len(self.finite))

    @property
    def has_few_levels(self) -> bool:
        most = MOST_CLASSES if self.is_text and self.is_named(hints.TARGET) else MOST_LEVELS
        return self.distinct <= min(most, max(3, self.filled // 2))

    @property
    def has_few_values(self) -> bool:
        return self.distinct <= min(FEW_VALUES, max(2, len(self.sample) // 2))


def _tamed(values: Array) -> Array:
    """With NaN for infinities, and nothing so large that its square would overflow."""
    return np.where(np.isfinite(values), np.clip(values, -1e100, 1e100), np.nan)


class Survey:
    """The profile of every column, and the fault of those that have one."""

    def __init__(self, table: Table) -> None:
        self.table = table
        rows = np.arange(table.length)
        if table.length > JUDGED_ROWS:
            rows = np.sort(np.random.default_rng(0).choice(table.length, JUDGED_ROWS, replace=False))
        self.rows = len(rows)
        self.columns = {
            name: Profile(name, column, column.take(rows), len(table.unreadable.get(name, ())))
            for name, column in table.columns.items()
        }
        self.faults = {name: self._fault(column) for name, column in self.columns.items()}

    def having(self, *faults: Fault | None) -> list[Profile]:
        """The columns with any of these faults, in the table's order. None stands for no fault."""
        return [column for name, column in self.columns.items() if self.faults[name] in faults]

    def _fault(self, column: Profile) -> Fault | None:
        if column.distinct == 0:
            return Fault.empty
        # Numbers that are called the target are wanted, however few of their rows can be used.
        if column.is_text or not column.is_named(hints.TARGET):
            if 2 * (column.filled + column.unreadable) < self.table.length:
                return Fault.mostly_empty
            if column.unreadable > max(2, column.filled / 10):
                return Fault.partly_dates if column.whole.is_date else Fault.partly_numbers
        if column.distinct == 1:
            return Fault.constant
        return self._text_fault(column) if column.is_text else self._numbering_fault(column)

    def _text_fault(self, column: Profile) -> Fault | None:
        if column.distinct == 2:
            return None
        if column.nearly_all_differ:
            return Fault.id
        return None if column.has_few_levels else Fault.many_levels

    def _numbering_fault(self, column: Profile) -> Fault | None:
        """Whole numbers may stand for the rows, or for things, and measure nothing."""
        if not column.is_whole:
            return None
        rising = len(column.steps) > 1 and bool((column.steps > 0).all())
        # R's row numbers come back from a second reading under the name "X".
        may_number_rows = len(self.columns) > 2 and (column.is_named(hints.NUMBERING) or column.name == "X")
        if column.is_named(hints.ID) or (may_number_rows and rising and np.median(column.steps) == 1):
            return Fault.id
        if column.is_named(hints.CODE) and column.distinct > 2:
            return Fault.code
        if column.like_years or any(column.is_named(hint) for hint in (hints.SETTING, hints.TIME, hints.TARGET)):
            return None
        if rising and (column.steps == 1).all() and (len(column.steps) > 3 or column.finite[0] <= 1):
            return Fault.row_number
        return Fault.code if self._is_long_code(column) else None

    def _is_long_code(self, column: Profile) -> bool:
        """Six digits or more, as many in each row, neither rounded nor related to any other column of numbers."""
        low, high = column.finite.min(), column.finite.max()
        if low < 100_000 or len(f"{low:.0f}") != len(f"{high:.0f}") or (column.finite % 10 == 0).mean() > 0.5:
            return False
        if self.rows < 20 or column.is_named(hints.MEASUREMENT) or (column.steps >= 0).all():
            return False
        others = (other for other in self.columns.values() if other is not column and not other.is_text)
        return not any(
            beyond_chance(steadiness(column.values, other.values), self.rows) for other in islice(others, MOST_COMPARED)
        )


def named(hint: hints.Hint, columns: list[Profile]) -> list[Profile]:
    return [column for column in columns if column.is_named(hint)]
