"""What the reader of each format gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ..table import Table


@dataclass(frozen=True)
class Reading:
    """A table, and a way to get the same rows as the file has them, which costs nothing until it is called."""

    table: Table
    written: Callable[[], pd.DataFrame]

    def changed(self, **fields: Any) -> "Reading":
        return replace(self, table=replace(self.table, **fields))


def as_stored(cells: Sequence[Any]) -> pd.Series:
    """Python values, left as they are. A workbook holds every number as a float, so whole ones become integers."""
    whole = [int(cell) if type(cell) is float and cell.is_integer() and abs(cell) < 2**63 else cell for cell in cells]
    # A spreadsheet error keeps its text, such as #DIV/0!, in `value`.
    return pd.Series([getattr(cell, "value", cell) for cell in whole], dtype=object)
