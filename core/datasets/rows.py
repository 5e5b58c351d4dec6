"""Which rows of a table can be fitted, with every other row counted once, under its first fault."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..errors import DataError
from ..table import Table
from ..wording import counted, quoted
from .transforms import Transform

_MOST_REASONS = 8


class RowSieve:
    """Starts with every row of the table, and keeps an account of those that it drops."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._usable = np.ones(table.length, bool)
        self._reasons: list[str] = []

    def drop_incomplete(self, name: str, numbers: Array, has_levels: bool = False) -> None:
        """Drop the rows where `numbers`, read from the column `name`, are not finite."""
        lost = np.flatnonzero(self._usable & ~np.isfinite(numbers))
        if not len(lost):
            return
        cells = self._table.columns[name].take(lost)
        absent = cells.missing if cells.labels is None else cells.missing | (cells.cells() == "")
        garbled = np.isin(lost, self._table.unreadable[name].index if name in self._table.unreadable else [])
        infinite = np.isinf(numbers[lost])
        foreign = ~absent & ~infinite
        faults = {
            "a missing value": absent & ~garbled,
            "an infinite value": infinite,
            "an unreadable value": garbled | (foreign & (not has_levels)),
            "a value that the training data lack": foreign & has_levels,
        }
        self.drop({f"{fault} in {quoted(name)}": hit for fault, hit in faults.items()}, among=lost)

    def drop_untransformable(self, name: str, numbers: Array, transform: Transform) -> None:
        if transform is not Transform.none:
            lost = np.flatnonzero(~np.isfinite(transform.apply(numbers)))
            self.drop({f"a value in {quoted(name)} that has no {transform.noun}": np.ones(len(lost), bool)}, among=lost)

    def drop(self, faults: Mapping[str, NDArray[np.bool_]], among: NDArray[np.intp]) -> None:
        """Each fault marks some of the rows `among`."""
        for fault, hit in faults.items():
            if lost := np.count_nonzero(self._usable[among[hit]]):
                self._reasons.append(f"{lost:,} with {fault}")
                self._usable[among[hit]] = False

    def rows(self) -> NDArray[np.intp]:
        """Those that are left. Raises DataError if there are none."""
        if not self._usable.any():
            account = self._account() or "the table is empty"
            raise DataError(f"No row can be used ({account}), so check those values or choose other columns.")
        return np.flatnonzero(self._usable)

    def notes(self) -> list[str]:
        lost = np.count_nonzero(~self._usable)
        return [f"Left out {lost:,} of {counted(len(self._usable), 'row')}: {self._account()}."] if lost else []

    def _account(self) -> str:
        return ", ".join(self._reasons[:_MOST_REASONS]) + (", and others" if self._reasons[_MOST_REASONS:] else "")
