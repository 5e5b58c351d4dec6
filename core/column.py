"""One column of a table, as plain NumPy arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .arrays import Array

Cell = float | str | np.datetime64
DATES = "datetime64[us]"


@dataclass(frozen=True, eq=False)
class Column:
    """Floats, with NaN for what is missing; dates, with NaT; or text, as each row's place among `labels`, or −1."""

    values: np.ndarray
    labels: tuple[str, ...] | None = None

    @classmethod
    def of_text(cls, cells: Sequence[str | None]) -> "Column":
        labels = sorted({cell for cell in cells if cell is not None})
        place: dict[str | None, int] = {text: k for k, text in enumerate(labels)}
        return cls(np.array([place.get(cell, -1) for cell in cells], dtype=np.intp), tuple(labels))

    def __len__(self) -> int:
        return len(self.values)

    @property
    def is_date(self) -> bool:
        return self.values.dtype.kind == "M"

    @property
    def is_number(self) -> bool:
        return self.labels is None and not self.is_date

    @property
    def missing(self) -> NDArray[np.bool_]:
        return np.isnan(self.values) if self.labels is None else self.values < 0

    def numbers(self) -> Array:
        """Floats, with NaN for what is missing. Dates count days since 1970, and text gives its label's place."""
        if self.is_date:
            return (self.values - np.datetime64(0, "us")) / np.timedelta64(1, "D")
        return self.values if self.labels is None else np.where(self.missing, np.nan, self.values)

    def count_distinct(self) -> int:
        filled = self.values[~self.missing]
        return len(np.unique(filled)) if self.labels is None else int(np.count_nonzero(np.bincount(filled)))

    def levels(self) -> tuple[str, ...]:
        """The distinct values as they are shown, in sorted order. Missing and infinite ones are left out."""
        return self._shown(self._distinct())

    def coded(self) -> "Column":
        """The same column as text, whose labels are its `levels`."""
        distinct = self._distinct()
        places = np.where(np.isfinite(self.numbers()), distinct.searchsorted(self.values), -1)
        return Column(places, self._shown(distinct))

    def _distinct(self) -> np.ndarray:
        return np.unique(self.values[np.isfinite(self.numbers())])

    def _shown(self, values: np.ndarray) -> tuple[str, ...]:
        return tuple(label(cell) for cell in Column(values, self.labels).cells())

    def cells(self) -> np.ndarray:
        """The values themselves, with None for missing text."""
        return self.values if self.labels is None else np.array([*self.labels, None], dtype=object)[self.values]

    def cell(self, row: int) -> Cell:
        """The value in a row that has one."""
        if self.labels is not None:
            return self.labels[self.values[row]]
        return self.values[row] if self.is_date else self.values[row].item()

    def take(self, rows: slice | np.ndarray) -> "Column":
        return Column(self.values[rows], self.labels)

    def extended(self, cells: Sequence[Cell]) -> "Column":
        """With more rows at the end. Text must be among the labels."""
        if self.labels is None:
            return Column(np.concatenate([self.values, np.array(cells, dtype=DATES if self.is_date else float)]))
        return Column(np.r_[self.values, [self.labels.index(str(cell)) for cell in cells]].astype(np.intp), self.labels)


def label(value: object) -> str:
    """A value as it is shown: 1 and not 1.0, and a date without its midnight."""
    if isinstance(value, float | np.floating):
        return repr(float(value) + 0.0).removesuffix(".0")
    if isinstance(value, np.datetime64):
        return str(value.astype(DATES)).replace("T", " ").removesuffix(".000000").removesuffix(" 00:00:00")
    return str(value)
