"""Convert columns of plain numbers or ISO dates in one step. This short cut gives what reading each cell would."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from .body import TEXT, end_to_end
from .dates import ISO
from .numbers import EITHER_WAY
from .pace import on_threads

_SAMPLE = 100
# Each call to Arrow has a fixed cost, so short columns go together, up to this many cells.
_BATCH_CELLS = 50_000
_COMMON_MISSING = pa.array(["", "NA", "N/A", "n/a", "null", "NULL", "None", "?", "-", "."], TEXT)
_PLAIN = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"


class Clean(NamedTuple):
    """`shows_point` if some value, such as 1.5, proves that the decimal mark is a point."""

    values: np.ndarray
    shows_point: bool


def read_clean(columns: Sequence[pa.ChunkedArray], points: bool) -> Iterator[Clean | None]:
    """The values of each of some equally long columns, or None where it needs a closer look."""
    size = _BATCH_CELLS // (len(columns[0]) + 1) + 1 if columns else 1
    for start in range(0, len(columns), size):
        yield from _read_batch(columns[start : start + size], points)


def _read_batch(columns: Sequence[pa.ChunkedArray], points: bool) -> list[Clean | None]:
    """The top of each column says which conversion to try, and the conversion checks the rest."""
    depth = min(len(columns[0]), _SAMPLE)
    tops = end_to_end([column.slice(0, depth) for column in columns] if depth == _SAMPLE else columns).combine_chunks()

    def by_column(found: pa.BooleanArray) -> NDArray[np.bool_]:
        return np.array(found).reshape(len(columns), depth)

    def matching(pattern: str) -> NDArray[np.bool_]:
        return by_column(compute.match_substring_regex(tops, f"^(?:{pattern})$"))

    missing = by_column(compute.is_in(tops, _COMMON_MISSING))
    plain = (missing | matching(_PLAIN)).all(axis=1)
    dated = ~plain if plain.all() else ~plain & (missing | matching(ISO)).all(axis=1)
    shows_point = (by_column(compute.match_substring(tops, ".")) & ~missing & ~matching(EITHER_WAY)).any(axis=1) & plain

    read: list[Clean | None] = [None] * len(columns)
    for chosen, kind in ((plain, pa.float64()), (dated, pa.timestamp("us"))):
        places = np.flatnonzero(chosen).tolist()
        converted = _converted([columns[place] for place in places], kind, bool(missing[chosen].any()))
        for place, values in zip(places, converted, strict=True):
            read[place] = None if values is None else Clean(values, bool(shows_point[place]))
    # Unless `points` rules it out, 1.234 could be 1234.
    if not points and len(unsure := np.flatnonzero(plain & ~shows_point)):
        dotted = compute.match_substring(_without_missing(end_to_end([columns[place] for place in unsure])), ".")
        for place in unsure[np.array(dotted.fill_null(False)).reshape(len(unsure), len(columns[0])).any(axis=1)]:
            read[place] = None
    return read


def _converted(columns: list[pa.ChunkedArray], kind: pa.DataType, has_missing: bool) -> list[np.ndarray | None]:
    """Looking for missing cells costs as much as converting, so it waits until the top or a failure shows some."""
    if not columns:
        return []

    def convert(texts: pa.Array) -> pa.Array:
        return (_without_missing(texts) if has_missing else texts).cast(kind)

    cells = end_to_end(columns)
    with suppress(pa.ArrowInvalid):
        pieces = on_threads(convert, cells.chunks if len(columns) == 1 else [cells.combine_chunks()])
        return list(pa.chunked_array(pieces, kind).to_numpy().reshape(len(columns), len(columns[0])))
    if not has_missing:
        return _converted(columns, kind, True)
    return [None] if len(columns) == 1 else [_converted([column], kind, True)[0] for column in columns]


def _without_missing(texts: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return compute.if_else(compute.is_in(texts, _COMMON_MISSING), pa.scalar(None, TEXT), texts)
