"""The cells below a header, as text, before anything is decided about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..arrays import Array
from .cells import as_text
from .pace import paced

TEXT = pa.large_string()
_CELLS_AT_A_TIME = 500


@dataclass(frozen=True)
class Cells:
    """One column's texts, and what the file holds as true numbers, with NaN for its other cells."""

    texts: pa.ChunkedArray
    stored: Array


@dataclass(frozen=True)
class Body:
    """A table of trimmed `texts`. `original(place)` gives a column as the file has it, and `stored` its numbers."""

    texts: pa.Table
    original: Callable[[int], pd.Series]
    stored: Sequence[Array] = ()


def cells_of(values: Sequence[Any]) -> Cells:
    """The cells of a workbook or a JSON file, which are text or other Python values."""
    texts, stored = [], np.empty(len(values))
    for start in paced(range(0, len(values), _CELLS_AT_A_TIME)):
        some = values[start : start + _CELLS_AT_A_TIME]
        texts.append(pa.array(list(map(as_text, some)), TEXT))
        stored[start : start + len(some)] = [cell if type(cell) in (int, float) else np.nan for cell in some]
    return Cells(pa.chunked_array(texts, TEXT), stored)


def joined(pieces: Sequence[Cells]) -> Cells:
    return Cells(end_to_end([piece.texts for piece in pieces]), np.concatenate([piece.stored for piece in pieces]))


def body_of(rows: Sequence[Sequence[Any]], width: int) -> Body:
    """Rows of Python values, made `width` long."""

    def column(place: int) -> list[Any]:
        return [row[place] if place < len(row) else "" for row in rows]

    cells = [cells_of(column(place)) for place in paced(range(width))]
    texts = table_of([each.texts for each in cells])
    return Body(texts, lambda place: as_stored(column(place)), [each.stored for each in cells])


def end_to_end(columns: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    """The texts of all the columns, so that one call to Arrow can serve thousands of them."""
    return pa.chunked_array([column.chunk(k) for column in columns for k in range(column.num_chunks)], TEXT)


def table_of(columns: Sequence[pa.Array | pa.ChunkedArray]) -> pa.Table:
    return pa.Table.from_arrays(columns, names=list(map(str, range(len(columns)))))


def as_stored(cells: Sequence[Any]) -> pd.Series:
    """Python values, left as they are. A workbook holds every number as a float, so whole ones become integers."""
    whole = [
        int(cell) if type(cell) is float and cell.is_integer() and abs(cell) < 2**63 else cell for cell in paced(cells)
    ]
    return pd.Series(whole, dtype=object)
