"""Convert columns of plain numbers or ISO dates in one step. This short cut gives what reading each cell would."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import compute

from .body import TEXT, end_to_end
from .dates import ISO
from .numbers import EITHER_WAY
from .pace import on_threads

_SAMPLE = 100
_COMMON_MISSING = pa.array(["", "NA", "N/A", "n/a", "null", "NULL", "None", "?", "-", "."], TEXT)
_PLAIN_WITH_POINT = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_PLAIN_WITH_COMMA = r"[-+]?[0-9]+(?:,[0-9]+)?"


class Clean(NamedTuple):
    """`decimal` is the mark that some value proves, as 1.5 does and 1.234 does not."""

    values: np.ndarray
    decimal: str | None


class Batch(NamedTuple):
    """The `cells` of `width` equally long columns, end to end, so that one call to Arrow serves them all."""

    cells: pa.ChunkedArray
    width: int

    def by_column(self, found: pa.ChunkedArray) -> np.ndarray:
        return found.to_numpy().reshape(self.width, len(self.cells) // self.width)

    def missing(self) -> np.ndarray:
        return self.by_column(compute.is_in(self.cells, _COMMON_MISSING))

    def matching(self, pattern: str) -> np.ndarray:
        return self.by_column(compute.match_substring_regex(self.cells, f"^(?:{pattern})$"))

    def containing(self, mark: str) -> np.ndarray:
        return self.by_column(compute.match_substring(self.cells, mark))

    def only(self, chosen: np.ndarray) -> "Batch":
        if chosen.all():
            return self
        return Batch(self.cells.filter(chosen.repeat(len(self.cells) // self.width)), int(chosen.sum()))

    def top(self) -> "Batch":
        length = len(self.cells) // self.width
        if self.width == 1 or length <= _SAMPLE:
            return Batch(self.cells.slice(0, self.width * _SAMPLE), self.width)
        return Batch(self.cells.filter(np.tile(np.arange(length) < _SAMPLE, self.width)), self.width)


def read_clean(columns: Sequence[pa.ChunkedArray], points: bool) -> dict[int, Clean]:
    """Those of the columns that need no closer look, by place. `points` rules out 1.234 = 1234."""
    cells = columns[0] if len(columns) == 1 else pa.chunked_array([end_to_end(columns).combine_chunks()])
    batch = Batch(cells, len(columns))
    # The top of each column says which conversion to try, and the conversion checks the rest.
    top = batch.top()
    missing = top.missing()
    telling = ~missing & ~top.matching(EITHER_WAY)
    read = {}

    def convert(chosen: Any, kind: pa.DataType, mark: str | None = None) -> None:
        if chosen.any():
            converted = _converted(batch.only(chosen), kind, mark, bool(missing[chosen].any()))
            for place, values in zip(np.flatnonzero(chosen).tolist(), converted, strict=True):
                if values is not None:
                    read[place] = Clean(values, mark)

    plain = (missing | top.matching(_PLAIN_WITH_POINT)).all(axis=1)
    shows_point = (top.containing(".") & telling).any(axis=1)
    convert(plain & shows_point, pa.float64(), ".")
    unproven = plain & ~shows_point
    if not points and unproven.any():
        unproven &= ~(batch.containing(".") & ~batch.missing()).any(axis=1)
    convert(unproven, pa.float64())
    if not plain.all():
        convert(~plain & (missing | top.matching(ISO)).all(axis=1), pa.timestamp("us"))
        commas = (missing | top.matching(_PLAIN_WITH_COMMA)).all(axis=1) & (top.containing(",") & telling).any(axis=1)
        if commas.any():
            convert(commas & (batch.missing() | batch.matching(_PLAIN_WITH_COMMA)).all(axis=1), pa.float64(), ",")
    return read


def _converted(batch: Batch, kind: pa.DataType, mark: str | None, has_missing: bool) -> list[np.ndarray | None]:
    """Looking for missing cells costs as much as converting, so it waits until the top or a failure shows some."""

    def convert(texts: pa.Array) -> pa.Array:
        if has_missing:
            texts = compute.if_else(compute.is_in(texts, _COMMON_MISSING), pa.scalar(None, TEXT), texts)
        return (compute.replace_substring(texts, ",", ".") if mark == "," else texts).cast(kind)

    length = len(batch.cells) // batch.width
    with suppress(pa.ArrowInvalid):
        values = pa.chunked_array(on_threads(convert, batch.cells.chunks), kind).to_numpy()
        return list(values.reshape(batch.width, length))
    if not has_missing:
        return _converted(batch, kind, mark, True)
    if batch.width == 1:
        return [None]
    alone = (Batch(batch.cells.slice(place * length, length), 1) for place in range(batch.width))
    return [_converted(column, kind, mark, True)[0] for column in alone]
