"""Tables inside a link: JSON, deflated, in URL-safe base 64. Numbers and dates come back exactly."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from core import LIMITS, DataError

PARTS = ("training", "validation", "test")
MOST_BYTES = 500_000
_DTYPES: dict[str, Any] = {"number": "float64", "date": "datetime64[us]", "text": "str"}


def pack(frames: Mapping[str, pd.DataFrame]) -> str | None:
    """None if the tables are far too large for a link."""
    if sum(frame.size for frame in frames.values()) > MOST_BYTES // 2:
        return None
    parts = {part: [[name, *_column(frame[name])] for name in frame.columns] for part, frame in frames.items()}
    text = json.dumps(parts, separators=(",", ":")).encode()
    return base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=") if len(text) <= MOST_BYTES else None


def _column(values: pd.Series) -> tuple[str, list]:
    if values.dtype.kind == "M":
        return "date", values.to_numpy(_DTYPES["date"]).astype(np.int64).tolist()
    return ("number", values.tolist()) if values.dtype.kind in "fiu" else ("text", values.astype(str).tolist())


def unpack(packed: str) -> dict[str, pd.DataFrame]:
    """The tables by part. However far they were compressed, no more than MOST_BYTES are ever inflated."""
    try:
        if len(packed) > LIMITS.link_characters:
            raise ValueError
        inflater = zlib.decompressobj()
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_BYTES + 1)
        parts = json.loads(text)
        if not inflater.eof or "training" not in parts:
            raise ValueError
        return {part: _frame(parts[part]) for part in PARTS if part in parts}
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, zlib.error):
        raise DataError("its data are damaged or too large, and were ignored") from None


def _frame(columns: list) -> pd.DataFrame:
    if not 2 <= len(columns) <= LIMITS.features + 1 or len({len(values) for *_, values in columns}) != 1:
        raise ValueError
    frame = {}
    for name, kind, values in columns:
        if not all(isinstance(value, str if kind == "text" else int | float) for value in values):
            raise ValueError
        str.encode(
            name + "".join(values if kind == "text" else ())
        )  # JSON can spell half a character, which is not text
        frame[name] = pd.Series(np.array(values, np.int64) if kind == "date" else values).astype(_DTYPES[kind])
    return pd.DataFrame(frame)
