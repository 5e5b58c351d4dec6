"""A column seen as labels, or as numbers."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Array
from ..errors import DataError
from ..tables import Table
from ..tables.wording import listed, quoted

_NEGATIVE = re.compile(
    r"(?:no|n|false|f|neg(?:ative)?|fail(?:ed|ure)?|absent|control|healthy|normal|benign|off|low|bad|lost?|ham|nein"
    r"|reject(?:ed)?|denied|none|-)|(?:not?|non)[ _-].*|<.*",
    re.IGNORECASE,
)


def column_of(table: Table, name: str) -> pd.Series:
    if name not in table.frame.columns:
        names = [str(column) for column in table.frame.columns] or ["nothing"]
        raise DataError(f"The table has no column {quoted(str(name))}, so choose from {listed(names, most=8)}.")
    return table.frame[name]


def is_date(column: pd.Series) -> bool:
    return column.dtype.kind == "M"


def is_number(column: pd.Series) -> bool:
    return column.dtype.kind in "fiu"


def as_numbers(column: pd.Series) -> Array:
    """Floats, with NaN for what is missing. Dates count days since 1970."""
    if is_date(column):
        return (column.to_numpy("datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "D")
    return column.to_numpy(np.float64, na_value=np.nan)


def label(value: object) -> str:
    """A value as it is shown: 1 and not 1.0, and a date without its midnight."""
    if isinstance(value, float | np.floating):
        return repr(float(value) + 0.0).removesuffix(".0")
    return str(value).removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else str(value)


def as_codes(column: pd.Series) -> tuple[NDArray[np.intp], pd.Index]:
    """The sorted distinct values, and each row's place among them, or -1 if it is missing or infinite."""
    if is_number(column):
        column = column.where(np.isfinite(as_numbers(column)))
    elif column.dtype == object:
        column = column.astype("str")
    return pd.factorize(column, sort=True)


def levels(table: Table, column: str, most: int = 50) -> tuple[str, ...]:
    """The column's distinct values as text, sorted, or () if there are more than `most`."""
    values = column_of(table, column)
    # The start of a long column usually settles that it has too many. Two of them could be infinite.
    if values.iloc[: 20 * most].nunique() > most + 2:
        return ()
    distinct = as_codes(values.drop_duplicates())[1]
    return tuple(map(label, distinct)) if len(distinct) <= most else ()


def natural_positive(names: Sequence[str]) -> str:
    """Of sorted levels, the last that does not read as a "no"."""
    return next((name for name in reversed(names) if not _NEGATIVE.fullmatch(name)), names[-1])
