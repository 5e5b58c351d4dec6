"""What reading takes and gives, and the sizes that it refuses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from ..errors import DataError
from ..limits import LIMITS


@dataclass(frozen=True)
class ReadOptions:
    """The visitor's choices. None means: decide from the file."""

    sheet: str | None = None
    header: bool | None = None
    along_rows: bool | None = None
    decimal: str | None = None
    day_first: bool | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise DataError(f"The decimal mark must be a point or a comma, not {self.decimal!r}.")


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open. `choices` pairs labels with values of `option`, the likelier first."""

    option: str
    text: str
    columns: tuple[str, ...]
    choices: tuple[tuple[str, str | bool], ...]


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of numbers, dates or text, with an account of how they were read."""

    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    questions: tuple[Question, ...] = ()
    has_header: bool = True
    # By column, the text of each cell that is NaN because it made no sense there, indexed by its row.
    unreadable: Mapping[str, pd.Series] = field(default_factory=dict)
    # For each empty row that was dropped, how many of the frame's rows came before it. Joining needs them.
    gaps: tuple[int, ...] = ()
    # The decimal mark and order of dates that it was read with, by which a file that goes with it should be read.
    conventions: ReadOptions = ReadOptions()


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is too large, before it is allocated."""
    if rows * columns > LIMITS.cells:
        raise DataError(
            f"The table has about {rows * columns:,} cells and the limit is {LIMITS.cells:,}, "
            "so keep only the rows and columns that you need."
        )


def check_width(columns: int) -> None:
    """Refuse far more columns than could be features, since each has a fixed cost however short it is."""
    if columns > (most := 5 * LIMITS.features):
        raise DataError(
            f"The table has {columns:,} columns and the limit is {most:,}, "
            "so remove some, or say that the data run along rows."
        )
