"""Split a text file's lines into fields, all kept as text. Arrow takes the even stretches, and Python the rest."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute
from pyarrow import csv as arrow_csv

from .. import progress
from ..errors import DataError
from ..wording import counted, quoted_row
from .body import TEXT, Body, end_to_end, table_of
from .cells import COMMENT, FOOTNOTE, is_value
from .dialect import ALIGNED, SPACES, Dialect, delimited
from .layout import Layout
from .pace import on_threads, paced
from .survey import Row, cell, used_width

OPEN_QUOTE = "A quotation mark opens a field and is never closed, so remove it or add the closing one."
_BLOCK_BYTES = 1_000_000
# A line that follows each block. If it does not come back as a row, the block ends inside a quoted field.
_LAST_LINE = "\x1e"


class Piece(NamedTuple):
    fields: pa.Table
    trimmed: pa.Table


def split_fields(text: bytes, start: int, dialect: Dialect, layout: Layout) -> tuple[Body, list[str]]:
    """The rows from byte `start` on, with notes on those that do not fit."""
    width = len(layout.names)
    pieces, misfits = [], dict[int, Row]()
    length, unfinished, multiline = 0, b"", False
    delimiter = delimited("", dialect.separator)[1]

    def split_alone(block: bytes) -> tuple[bytes, Piece | None]:
        if dialect.separator in (SPACES, ALIGNED):
            block = delimited(block.decode(), dialect.separator)[0].encode()
        even = _split_even(block, delimiter, dialect.quote, width) if len(block) > 2 * _tail(width) else None
        return block, None if even is None else _piece(even, block, delimiter)

    for block, piece in on_threads(split_alone, _blocks(text, start, width)):
        if piece is None or unfinished:
            block = unfinished + block
            rows, unfinished = _split_any(block.decode(), delimiter, dialect.quote)
            multiline = multiline or len(rows) < block.count(b"\n") - unfinished.count(b"\n")
            odd = ((place, row) for place, row in enumerate(paced(rows), start=length) if len(row) != width)
            misfits |= {place: row for place, row in odd if _is_misfit(row, dialect, layout)}
            piece = _piece(_as_table(rows, width), block, delimiter)
        pieces.append(piece)
        length += piece.fields.num_rows
    if unfinished:
        raise DataError(OPEN_QUOTE)

    fields = pa.concat_tables(piece.fields for piece in pieces)
    texts = pa.concat_tables(piece.trimmed for piece in pieces)
    notes = []
    if misfits:
        texts = _blanked(texts, list(misfits))
        notes.append(
            f"Could not use {counted(len(misfits), 'row')} with another number of fields than the rest, such as "
            f"{quoted_row(next(iter(misfits.values())))}; look there for a lost value, or a separator inside one."
        )
    if multiline:
        notes.append(
            "Some quoted cells run over several lines; if that is unexpected, look for a stray quotation mark."
        )
    return Body(texts, lambda place: pd.Series(fields.column(place), dtype="str")), notes


def _piece(fields: pa.Table, block: bytes, delimiter: str) -> Piece:
    return Piece(fields, _trimmed(fields) if _may_be_padded(block, delimiter) else fields)


def _may_be_padded(block: bytes, delimiter: str) -> bool:
    """A space between two letters or digits, as between a date and its time, is not at the edge of a cell."""
    if not block.isascii() or (delimiter != "\t" and b"\t" in block):
        return True
    if delimiter == " " or b" " not in block:
        return False
    codes = np.frombuffer(block, np.uint8)
    spaces = np.flatnonzero(codes == ord(" "))
    return not (codes[spaces - 1].tobytes() + codes[spaces + 1].tobytes()).isalnum()


def _tail(width: int) -> int:
    """So few bytes are not worth Arrow's cost for each column."""
    return max(4_000, 200 * width)


def _blocks(text: bytes, start: int, width: int) -> Iterator[bytes]:
    """Whole lines, each with its end. The last few come apart, so that a footer slows nothing else."""
    tail = len(text) - _tail(width)
    while start < len(text):
        progress.report(0.5 * start / len(text))
        size = max(_BLOCK_BYTES, 5 * _tail(width))
        end = text.find(b"\n", min(start + size, tail)) + 1 if start + _tail(width) < tail else 0
        block = text[start : end or len(text)]
        yield block if block.endswith(b"\n") else block + b"\n"
        start += len(block)


def _split_even(block: bytes, delimiter: str, quote: str, width: int) -> pa.Table | None:
    """The fast way, for one row of `width` fields on each line. It cannot be trusted with any other."""
    has_quotes = quote.encode() in block
    last_line = block[block.rfind(b"\n", 0, -1) + 1 :]
    if has_quotes and (last_line.count(quote.encode()) % 2 or f"{delimiter} {quote}".encode() in block):
        return None
    names = list(map(str, range(width)))
    with suppress(pa.ArrowInvalid):
        piece = arrow_csv.read_csv(
            pa.BufferReader(block),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(block) + 1),
            arrow_csv.ParseOptions(delimiter=delimiter, quote_char=quote, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT), check_utf8=False),
        )
        if not has_quotes or piece.num_rows == block.count(b"\n"):
            return piece
    return None


def _split_any(block: str, delimiter: str, quote: str) -> tuple[list[Row], bytes]:
    """Rows of any length, and the lines of a last row whose quotation is still open."""
    lines = [*io.StringIO(block), _LAST_LINE]
    spaced = delimiter != " " and f"{delimiter} {quote}" in block
    reader = csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=spaced)
    rows, ends = [], [0]
    try:
        for row in paced(reader):
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error:
        raise DataError(OPEN_QUOTE) from None
    return rows[:-1], "".join(lines[ends[-2] : -1]).encode()


def _as_table(rows: list[Row], width: int) -> pa.Table:
    even = [row if len(row) == width else (row + [""] * width)[:width] for row in paced(rows)]
    cells = pa.array([text for row in paced(even) for text in row], TEXT)
    return _cut_into_columns(cells.take(np.arange(len(cells)).reshape(len(rows), width).T.ravel()), width)


def _trimmed(piece: pa.Table) -> pa.Table:
    """Without the spaces around its cells."""
    cells = end_to_end(piece.columns)
    trimmed = compute.utf8_trim_whitespace(cells)
    return piece if trimmed.equals(cells) else _cut_into_columns(trimmed.combine_chunks(), piece.num_columns)


def _cut_into_columns(cells: pa.Array, width: int) -> pa.Table:
    length = len(cells) // width
    return table_of([cells.slice(place * length, length) for place in range(width)])


def _is_misfit(row: Row, dialect: Dialect, layout: Layout) -> bool:
    """Whether a row of values that is too short or too long cannot be matched to the columns."""
    width, shape = len(layout.names), layout.shape
    if len(row) < width:
        # Between spaces, nothing shows which of a short row's cells is the empty one.
        shifted = dialect.separator in (SPACES, ALIGNED) and used_width(layout.names) <= shape.fields
    else:
        row = [text.strip() for text in row]
        last, extra = row[width - 1], "".join(row[width:])
        # Words after a complete row are a remark, and shift nothing.
        shifted = (not is_value(last) or is_value(row[width])) if extra else _pushed_out_a_gap(row, layout)
    return (
        shifted
        and any(re.match(r"[-+.]?\d", text) for text in row)
        and not re.match(COMMENT, row[0])
        and not FOOTNOTE.match(" ".join(row))
    )


def _pushed_out_a_gap(row: Row, layout: Layout) -> bool:
    """Whether a row's empty extra field is its own last cell, moved on by a separator inside a value such as 1,234."""
    last, shape = len(layout.names) - 1, layout.shape
    if not row[last] or all(cell(example, last) for example in shape.examples):
        return False
    thousands = any(re.fullmatch(r"\D?\d{1,3},\d{3}(?:\.\d+)?", f"{a},{b}") for a, b in pairwise(row))
    usual = {is_value(text) for example in shape.examples if (text := cell(example, last))}
    return thousands or is_value(row[last]) not in usual


def _blanked(texts: pa.Table, rows: list[int]) -> pa.Table:
    """With these rows marked as missing. They keep their place, for joining."""
    marked = np.zeros(texts.num_rows, bool)
    marked[rows] = True
    mask = pa.array(marked)
    return table_of([compute.if_else(mask, pa.scalar("?", TEXT), column) for column in paced(texts.columns)])
