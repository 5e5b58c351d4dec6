"""Read CSV and its relatives from UTF-8: the head shows the separator and the layout, and then the rest is split."""

import csv
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..errors import DataError
from ..limits import check_size, check_width
from ..table import Question, ReadOptions
from ..wording import quoted
from .cells import COMMENT
from .dialect import SEPARATORS, WHOLE_LINE, Dialect, choose_dialect, delimited, rows_of_cells
from .fields import OPEN_QUOTE, split_fields
from .grid import HEAD_ROWS, read_body, read_turned
from .layout import NO_ROWS, Layout, layout_under
from .reading import Reading
from .survey import Row
from .turning import should_turn

_HEAD_BYTES = 300_000
_LONGEST_LINE = 5_000_000
_PAIR_WAYS = {".": "Two columns of whole numbers", ",": "One column with a decimal comma"}


def read_text(text: bytes, options: ReadOptions) -> Reading:
    text, separators = _without_declaration(text)
    if not (marks := _marks_of_pairs(text, separators)):
        return _read(text, separators, options)
    decimal = options.decimal or marks[0]
    reading = _read(text, _pair_separators(decimal), replace(options, decimal=decimal))
    example = quoted(text.split(maxsplit=1)[0].decode())
    note = f"Lines such as {example} are ambiguous, and were read as {_PAIR_WAYS[decimal].lower()}."
    choices = tuple((_PAIR_WAYS[mark], mark) for mark in marks)
    return reading.asking(Question("decimal", note, tuple(reading.table.columns), choices))


def read_named_text(text: bytes, names: Row, options: ReadOptions) -> Reading:
    """Rows with commas, tabs or spaces between their fields, whose names were given elsewhere."""
    dialect = _find_dialect(text, (",", "\t", " "), header=False)
    shape = dialect.layout.shape
    layout = Layout(0, names + [""] * (shape.fields - len(names)), shape)
    return _read_rows(text, 0, dialect, layout, options).changed(has_header=True)


def top_of_text(text: bytes, options: ReadOptions, count: int) -> list[Row]:
    text, separators = _without_declaration(text)
    if marks := _marks_of_pairs(text, separators):
        separators = _pair_separators(options.decimal or marks[0])
    try:
        return _find_dialect(text, separators, options.header, count).rows[:count]
    except DataError:
        return [[line] for line in text[:_HEAD_BYTES].decode(errors="ignore").splitlines()[:count]]


def _without_declaration(text: bytes) -> tuple[bytes, tuple[str, ...]]:
    """The text after any first line such as "sep=;", and the separators that are possible."""
    declared = re.match(rb'"?sep=([\t;,|:~^])"?[,;]*\n', text, re.IGNORECASE)
    return (text[declared.end() :], (declared[1].decode(),)) if declared else (text, SEPARATORS)


def _marks_of_pairs(text: bytes, separators: tuple[str, ...]) -> str:
    """The decimal marks, the likelier first, if the lines are all like 1,5, which is one column or two."""
    head = text[: _after_lines(text, HEAD_ROWS[0])]
    if separators != SEPARATORS or not re.fullmatch(rb"(?:\s*+-?\d+,\d+[ \t]*\n)+\s*", head + b"\n"):
        return ""
    # A whole number is not written with a leading zero.
    return ",." if re.search(rb",0\d", text[:_HEAD_BYTES]) else ".,"


def _pair_separators(decimal: str) -> tuple[str]:
    return (WHOLE_LINE if decimal == "," else ",",)


def _find_dialect(text: bytes, separators: tuple[str, ...], header: bool | None, rows: int = 0) -> Dialect:
    """The dialect, with at least `rows` rows if the head has that many."""
    short, long = HEAD_ROWS
    head = _head(text, short)
    with suppress(DataError):
        dialect = choose_dialect(head.decode(), separators, header)
        shape = dialect.layout.shape
        is_table = shape.values and 2 * len(shape.examples) > len(dialect.rows)
        if (is_table and rows < len(dialect.rows)) or head == _head(text, long + rows):
            return dialect
    return choose_dialect(_head(text, long + rows).decode(), separators, header)


def _read(text: bytes, separators: tuple[str, ...], options: ReadOptions) -> Reading:
    chosen = options.chosen_header_rows
    dialect = _find_dialect(text, separators, options.header, max(chosen, default=0))
    layout = layout_under(dialect.rows, chosen, dialect.quoted_row_names) if chosen else dialect.layout
    is_whole = _after_lines(text, dialect.lines[-1]) == len(text)
    if should_turn(dialect.rows if is_whole else [], layout, options):
        return _read_along_rows(text, dialect, options)
    return _read_rows(text, _after_lines(text, dialect.lines[layout.start]), dialect, layout, options)


def _read_rows(text: bytes, start: int, dialect: Dialect, layout: Layout, options: ReadOptions) -> Reading:
    check_width(len(layout.names))
    check_size(_count_lines(text, start), len(layout.names))
    if start == len(text):
        raise DataError(OPEN_QUOTE if text.count(b'"') % 2 else NO_ROWS)
    body, notes = split_fields(text, start, dialect, layout)
    return read_body(body, replace(layout, notes=(*layout.notes, *notes)), options, dialect.separator)


def _read_along_rows(text: bytes, dialect: Dialect, options: ReadOptions) -> Reading:
    check_size(1, text.count(b"\n") + text.count(delimited("", dialect.separator)[1].encode()))
    try:
        rows, _ = rows_of_cells(text.decode(), dialect.separator, dialect.quote)
    except csv.Error:
        raise DataError(OPEN_QUOTE) from None
    return read_turned([row for row in rows if row and not re.match(COMMENT, row[0])], options, dialect.separator)


def _count_lines(text: bytes, start: int) -> int:
    """NumPy counts several times as fast as `text.count`, in pieces that fit the processor's cache."""
    pieces = np.array_split(np.frombuffer(text, np.uint8)[start:], len(text) // 250_000 + 1)
    return sum(int(np.count_nonzero(piece == ord("\n"))) for piece in pieces) + (not text.endswith(b"\n"))


def _after_lines(text: bytes, count: int) -> int:
    end = 0
    for _ in range(count):
        if (end := text.find(b"\n", end) + 1) == 0:
            return len(text)
    return end


def _head(text: bytes, count: int) -> bytes:
    """The first `count` lines, or fewer if they are long."""
    end = _after_lines(text, count)
    if end > _HEAD_BYTES:
        end = max(_after_lines(text, 6), text.rfind(b"\n", 0, _HEAD_BYTES) + 1)
    if end > _LONGEST_LINE:
        raise DataError("The file's lines are millions of characters long, so save it with one row to a line.")
    return text[:end]
