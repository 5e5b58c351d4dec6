"""The quick way through a large, clean CSV: judge its two ends with care, and let pandas type the rest as it parses."""

import io
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..errors import DataError
from ..table import FrameColumns, Table, check_size
from .rows import ends_with_totals

LARGE_BYTES = 1_000_000
HEAD_LINES, TAIL_LINES = 60, 10
_COUNTED_BYTES = 1 << 18


def read_clean(raw: bytes, read_carefully: Callable[[bytes], Table]) -> Table | None:
    """None at the first sign of anything that the careful reader would have to decide or remark on."""
    if len(raw) < LARGE_BYTES:
        return None
    head, tail = raw[:200_000].split(b"\n")[:-1][:HEAD_LINES], raw[-100_000:].rstrip().split(b"\n")[1:][-TAIL_LINES:]
    if len(head) < 10 or not tail:
        return None
    try:
        ends = read_carefully(b"\n".join([*head, *tail]))
        if ends.notes or ends.unreadable or ends.gaps or len(ends.frame) != len(head) + len(tail) - ends.has_header:
            return None
        frame = _parse(raw, head[-1], ends)
    except (DataError, ValueError, TypeError):
        return None
    if frame is None or ends_with_totals(frame):
        return None
    same_ends = pd.concat([frame.head(len(head) - ends.has_header), frame.tail(len(tail))], ignore_index=True)
    return replace(ends, columns=FrameColumns(frame)) if same_ends.equals(ends.frame) else None


def _parse(raw: bytes, line: bytes, ends: Table) -> pd.DataFrame | None:
    width = ends.frame.shape[1]
    separator = next((mark for mark in ",;\t" if line.count(mark.encode()) == width - 1), None)
    if separator is None or width == 1:
        return None
    data = np.frombuffer(raw, np.uint8)
    starts = range(0, len(data), _COUNTED_BYTES)
    lines = sum(int(np.count_nonzero(data[start : start + _COUNTED_BYTES] == ord("\n"))) for start in starts)
    lines += not raw.endswith(b"\n")
    check_size(lines, width)
    header = 0 if ends.has_header else None
    parsed = pd.read_csv(io.BytesIO(raw), sep=separator, header=header, engine="pyarrow", dtype_backend="pyarrow")
    if parsed.shape != (lines - ends.has_header, width):
        return None
    columns = {name: _typed(parsed.iloc[:, j], ends.frame[name]) for j, name in enumerate(ends.frame)}
    if any(column is None for column in columns.values()) or _has_empty_row(parsed):
        return None
    return pd.DataFrame(columns, copy=False)


def _typed(column: pd.Series, like: pd.Series) -> pd.Series | np.ndarray | None:
    """`column` in the type of `like`, if it holds nothing of a kind that `like` does not."""
    import pyarrow as pa

    values = pa.chunked_array(pa.array(column))
    kind = values.type
    if like.dtype.kind == "f" and pa.types.is_integer(kind):
        return values.to_numpy().astype(float)
    if like.dtype.kind == "f" and pa.types.is_floating(kind):
        # After whole numbers only, a point could mark thousands.
        return values.to_numpy() if (like % 1 > 0).any() else None
    if like.dtype.kind == "M" and (pa.types.is_date(kind) or (pa.types.is_timestamp(kind) and kind.tz is None)):
        return values.cast(pa.timestamp("us")).to_numpy()
    if pa.types.is_string(kind) and set(values.unique().drop_null().to_pylist()) <= set(like):
        return column.astype("str")
    return None


def _has_empty_row(parsed: pd.DataFrame) -> bool:
    return all(parsed.iloc[:, j].hasnans for j in range(parsed.shape[1])) and bool(parsed.isna().all(axis=1).any())
