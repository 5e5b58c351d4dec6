"""How one column becomes numbers, fixed on the training table so that any other is read the same way."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import DataError
from ..tables import ReadOptions, Table
from ..tables.columns import read_column
from ..tables.conventions import settle
from ..tables.wording import quoted
from .levels import as_codes, as_numbers, is_date, is_number, label


@dataclass(frozen=True)
class Encoding:
    """A column read as numbers, as dates, or as places among `levels`, of which the first is the reference."""

    name: str
    date: bool = False
    levels: tuple[str, ...] | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns of X that it fills."""
        if self.levels is None:
            return (self.name,)
        # A single level gives a column of ones, which the fits name and drop like any constant.
        return tuple(f"{self.name} = {level}" for level in self.levels[1:] or self.levels)

    def read(self, column: pd.Series, conventions: ReadOptions | None = None) -> Array:
        """One float a row, NaN where the value is missing, unreadable or not among the levels."""
        if self.levels is not None:
            codes, distinct = as_codes(column)
            return np.append(self._places([label(value) for value in distinct]), np.nan)[codes]
        if not is_number(column) and not is_date(column):
            column = _typed(self.name, column, conventions or ReadOptions())
        if is_date(column) if self.date else is_number(column):
            return as_numbers(column)
        return np.full(len(column), np.nan)

    def _places(self, names: list[str]) -> list[float]:
        exact = {level: float(place) for place, level in enumerate(self.levels or ())}
        loose = {_loosely(level): place for level, place in exact.items()}
        return [exact[name] if name in exact else loose.get(_loosely(name), np.nan) for name in names]

    def write(self, values: Array, out: Array) -> None:
        """Fill `out`, this column's part of X, from what `read` gave."""
        if self.levels is None:
            out[:, 0] = values
        else:
            np.equal(values[:, None], np.arange(len(self.levels))[-out.shape[1] :], out=out)


def _loosely(name: str) -> str:
    """The form in which " Male" is "male" and "2.0" is "2"."""
    try:
        return label(float(name))
    except ValueError:
        return name.strip().casefold()


def _typed(name: str, column: pd.Series, conventions: ReadOptions) -> pd.Series:
    """Text that a visitor typed, read as a file's would be."""
    texts = column.astype("str").fillna("").str.strip()
    return settle({name: read_column(name, texts)}, conventions).frame[name]


def match_columns(other: Table, wanted: list[str], original: tuple[str, ...], target: str) -> list[str]:
    """The column of `other` for each of `wanted`: by name, or by position among the `original` table's columns."""
    names = list(other.frame.columns)
    loose = {str(name).casefold(): name for name in names}
    found = [name if name in names else loose.get(name.casefold()) for name in wanted]
    numbered = all(name == f"column {place}" for place, name in enumerate(original, start=1))
    if not other.has_header or (numbered and None in found):
        without_target = [name for name in original if name != target]
        for order in (list(original), without_target, [name for name in original if name in wanted]):
            if len(order) == len(names) and set(wanted) <= set(order):
                return [names[order.index(name)] for name in wanted]
        if not other.has_header:
            raise DataError(
                f"The file has no header and its columns ({len(names):,}) do not match the training data's "
                f"({len(original):,}), so give it the same columns."
            )
    for name, match in zip(wanted, found, strict=True):
        if match is None:
            raise DataError(f"The file has no column {quoted(name)}, so give it the same columns as the training data.")
    return [match for match in found if match is not None]
