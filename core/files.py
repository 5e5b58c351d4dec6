"""Reading files. The reader needs pandas, which the mathematics does not, so it is imported at the first call."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .table import ReadOptions, Table

if TYPE_CHECKING:
    import pandas as pd


def read_table(raw: bytes, filename: str, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    """The table in a file. Its contents decide the format, since names are often wrong. Raises DataError."""
    from .tables import read

    return read.read_table(raw, filename, options)


def cells_as_written(raw: bytes, filename: str, options: ReadOptions = ReadOptions()) -> "pd.DataFrame":  # noqa: B008
    """The rows and the file's own columns that `read_table` gives, with each cell as the file has it: 02139, YES."""
    from .tables import read

    return read.cells_as_written(raw, filename, options)


def top_of_file(raw: bytes, filename: str, options: ReadOptions = ReadOptions(), rows: int = 30) -> list[list[str]]:  # noqa: B008
    """The first rows as they were split into cells, with nothing skipped. Empty if the format carries its own names."""
    from .tables import read

    return read.top_of_file(raw, filename, options, rows)


def join_tables(tables: Sequence[Table], names: Sequence[str]) -> Table:
    """X and y files as one table, with the y file's columns last whichever came first."""
    from .tables import join

    return join.join_tables(tables, names)
