"""Rows that a visitor has drawn or removed. Either kind stays true when the split or the classes change."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core import Table
from core.column import Cell
from scenes.work import Key, Keyed


@dataclass(frozen=True)
class Added(Keyed):
    """A cell for each column in use."""

    cells: tuple[Cell, ...]

    private: ClassVar[bool] = True


@dataclass(frozen=True)
class Removed(Keyed):
    """A row of the source, by its number among rows of that `identity`, or a drawn row, which needs none."""

    number: int
    identity: Key | None

    private: ClassVar[bool] = True


Edit = Added | Removed


class NumberedRows(NamedTuple):
    """The columns in use. The source's rows are numbered from 1, and drawn ones −1, −2, ... by their edit."""

    table: Table
    numbers: NDArray[np.intp]

    def take(self, rows: np.ndarray) -> "NumberedRows":
        return NumberedRows(self.table.part(list(self.table.columns), rows), self.numbers[rows])


def with_added(rows: NumberedRows, edits: tuple[Edit, ...]) -> NumberedRows:
    added = {-place: edit.cells for place, edit in enumerate(edits, start=1) if isinstance(edit, Added)}
    columns = {
        name: column.extended([cells[j] for cells in added.values()])
        for j, (name, column) in enumerate(rows.table.columns.items())
    }
    return NumberedRows(Table(columns), np.r_[rows.numbers, list(added)].astype(np.intp))


def without_removed(rows: NumberedRows, edits: tuple[Edit, ...], identity: Key) -> NumberedRows:
    removed = [edit.number for edit in edits if isinstance(edit, Removed) and edit.identity in (None, identity)]
    return rows.take(~np.isin(rows.numbers, removed))
