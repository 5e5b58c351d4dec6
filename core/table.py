"""A table of named columns, with an account of how it was read. Only `Table.frame` needs pandas."""

import codecs
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from .column import DATES, Column
from .errors import DataError
from .lazy import cached_property
from .wording import listed, quoted

if TYPE_CHECKING:
    import pandas as pd

# The encodings to offer in a list, by Python's name for each. Any other that Python knows is accepted too.
ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
}
# Python counts these as encodings, but they are ways to escape text, and no table is saved in them.
_ESCAPES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7")


@dataclass(frozen=True)
class ReadOptions:
    """The visitor's choices. None means: decide from the file."""

    sheet: str | None = None
    header: bool | None = None
    along_rows: bool | None = None
    decimal: str | None = None
    day_first: bool | None = None
    encoding: str | None = None
    # Whether −999 and the like stay numbers.
    keep_placeholders: bool | None = None
    # The rows that hold the names, counted from 1 as `top_of_file` shows them.
    header_rows: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise DataError(f"The decimal mark must be a point or a comma, not {self.decimal!r}.")
        if self.encoding is not None and not _is_encoding(self.encoding):
            raise DataError(f"There is no encoding {quoted(str(self.encoding))}, so choose one such as cp1252.")
        if not all(isinstance(row, int) and row >= 1 for row in self.header_rows or ()):
            raise DataError(f"The header's rows are counted from 1, so they cannot be {self.header_rows}.")

    @property
    def chosen_header_rows(self) -> tuple[int, ...]:
        """`header_rows` in order, or none if there is to be no header."""
        return () if self.header is False else tuple(sorted(set(self.header_rows or ())))


def _is_encoding(name: str) -> bool:
    try:
        b"data".decode(name, errors="replace")
    except (LookupError, TypeError, ValueError):
        return False
    return codecs.lookup(name).name not in _ESCAPES


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open. `choices` pairs labels with values of `option`, the likelier first."""

    option: str
    text: str
    columns: tuple[str, ...]
    choices: tuple[tuple[str, str | bool], ...]


class FrameColumns(Mapping[str, Column]):
    """The columns of a pandas frame. Each becomes plain arrays only when it is asked for, as most never are."""

    def __init__(self, frame: "pd.DataFrame") -> None:
        self.frame, self._made = frame, dict[str, Column]()

    def __iter__(self) -> Iterator[str]:
        return iter(self.frame.columns)

    def __len__(self) -> int:
        return self.frame.shape[1]

    def __contains__(self, name: object) -> bool:
        return name in self.frame.columns

    def __getitem__(self, name: str) -> Column:
        if name not in self._made:
            self._made[name] = plain_column(self.frame[name])
        return self._made[name]


def plain_column(series: "pd.Series") -> Column:
    if series.dtype.kind == "M":
        return Column(series.to_numpy(DATES))
    if series.dtype.kind in "fiu":
        return Column(series.to_numpy(np.float64, na_value=np.nan))
    places, labels = series.astype("str").factorize(sort=True)
    return Column(places, tuple(map(str, labels.tolist())))


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of numbers, dates or text, with an account of how they were read."""

    columns: Mapping[str, Column]
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    questions: tuple[Question, ...] = ()
    has_header: bool = True
    # By column, the text of each cell that is NaN because it made no sense there, indexed by its row.
    unreadable: Mapping[str, "pd.Series"] = field(default_factory=dict)
    # For each empty row that was dropped, how many of the frame's rows came before it. Joining needs them.
    gaps: tuple[int, ...] = ()
    # The decimal mark and order of dates that it was read with, by which a file that goes with it should be read.
    conventions: ReadOptions = ReadOptions()
    # The rows that the names came from, counted from 1 as `top_of_file` shows them.
    header_rows: tuple[int, ...] = ()

    @cached_property
    def frame(self) -> "pd.DataFrame":
        if isinstance(self.columns, FrameColumns):
            return self.columns.frame
        import pandas as pd

        return pd.DataFrame({name: column.cells() for name, column in self.columns.items()})

    @property
    def length(self) -> int:
        if isinstance(self.columns, FrameColumns):
            return len(self.columns.frame)
        return len(next(iter(self.columns.values()), ()))

    def column(self, name: str) -> Column:
        if name not in self.columns:
            names = [str(each) for each in self.columns] or ["nothing"]
            raise DataError(f"The table has no column {quoted(str(name))}, so choose from {listed(names, most=8)}.")
        return self.columns[name]

    def part(self, names: Sequence[str], rows: slice | np.ndarray) -> "Table":
        """Some rows of some columns, as a plain table."""
        return Table({name: self.column(name).take(rows) for name in names})
