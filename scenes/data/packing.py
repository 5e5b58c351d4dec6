"""Tables inside a link: JSON, deflated, in URL-safe base 64. Numbers and dates come back exactly."""

import base64
import json
import zlib
from collections.abc import Mapping

import numpy as np

from core import LIMITS, DataError, Table
from core.column import DATES, Column

PARTS = ("training", "validation", "test")
MOST_BYTES = 500_000


def pack(tables: Mapping[str, Table]) -> str | None:
    """None if the tables are far too large for a link. They have no missing values."""
    if sum(table.length * len(table.columns) for table in tables.values()) > MOST_BYTES // 2:
        return None
    parts = {
        part: [[name, *_written(column)] for name, column in table.columns.items()] for part, table in tables.items()
    }
    text = json.dumps(parts, separators=(",", ":")).encode()
    return base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=") if len(text) <= MOST_BYTES else None


def _written(column: Column) -> tuple[str, list]:
    if column.is_date:
        return "date", column.values.astype(np.int64).tolist()
    return "number" if column.is_number else "text", column.cells().tolist()


def unpack(packed: str) -> dict[str, Table]:
    """The tables by part. However far they were compressed, no more than MOST_BYTES are ever inflated."""
    try:
        if len(packed) > LIMITS.link_characters:
            raise ValueError
        inflater = zlib.decompressobj()
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_BYTES + 1)
        parts = json.loads(text)
        if not inflater.eof or "training" not in parts:
            raise ValueError
        return {part: _table(parts[part]) for part in PARTS if part in parts}
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, zlib.error):
        raise DataError("its data are damaged or too large, and were ignored") from None


def _table(columns: list) -> Table:
    if not 2 <= len(columns) <= LIMITS.features + 1 or len({len(values) for *_, values in columns}) != 1:
        raise ValueError
    return Table({_whole_text(name): _column(kind, values) for name, kind, values in columns})


def _column(kind: str, values: list) -> Column:
    if kind == "text":
        return Column.of_text([_whole_text(value) for value in values])
    if kind not in ("number", "date") or not all(isinstance(value, int | float) for value in values):
        raise ValueError
    return Column(np.array(values, np.int64).astype(DATES) if kind == "date" else np.array(values, float))


def _whole_text(text: str) -> str:
    """JSON can spell half a character, which is not text."""
    return str.encode(text).decode()
