"""How one column becomes numbers, fixed on the training table so that any other is read the same way."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..column import Column, label
from ..table import ReadOptions
from .transforms import Transform


@dataclass(frozen=True)
class Encoding:
    """A column read as numbers, as dates, or as places among `levels`, of which the first is the reference."""

    name: str
    date: bool = False
    levels: tuple[str, ...] | None = None
    transform: Transform = Transform.none

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns of X that it fills."""
        if self.levels is None:
            return (self.transform.named(self.name),)
        # A single level gives a column of ones, which the fits name and drop like any constant.
        return tuple(f"{self.name} = {level}" for level in self.levels[1:] or self.levels)

    def read(self, column: Column, conventions: ReadOptions | None = None) -> Array:
        """One float a row, NaN where the value is missing, unreadable or not among the levels."""
        if self.levels is not None:
            coded = column.coded()
            return np.append(self._places(coded.labels or ()), np.nan)[coded.values]
        if column.labels is not None:
            from ..tables.conventions import read_as_cells  # Only text needs the file reader, and so pandas.

            column = read_as_cells(self.name, column, conventions or ReadOptions())
        if column.is_date if self.date else column.is_number:
            return column.numbers()
        return np.full(len(column), np.nan)

    def _places(self, names: tuple[str, ...]) -> list[float]:
        exact = {level: float(place) for place, level in enumerate(self.levels or ())}
        loose = {_loosely(level): place for level, place in exact.items()}
        return [exact[name] if name in exact else loose.get(_loosely(name), np.nan) for name in names]

    def level_in(self, row: Array) -> str:
        """The level that one row of this category's columns of X stands for."""
        levels = self.levels or (self.name,)
        return levels[-len(row) :][int(row.argmax())] if row.any() else levels[0]

    def write(self, values: Array, out: Array) -> None:
        """Fill `out`, this column's part of X, from what `read` gave."""
        if self.levels is None:
            out[:, 0] = self.transform.apply(values)
        else:
            np.equal(values[:, None], np.arange(len(self.levels))[-out.shape[1] :], out=out)


def _loosely(name: str) -> str:
    """The form in which " Male" is "male" and "2.0" is "2"."""
    try:
        return label(float(name))
    except ValueError:
        return name.strip().casefold()
