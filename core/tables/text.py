"""Read CSV and its relatives: the layout comes from the head, and a compiled parser splits the rest."""

import csv
import re
from contextlib import suppress
from dataclasses import replace

from ..errors import DataError
from ..table import Question, ReadOptions, check_size, check_width
from ..wording import quoted
from .cells import COMMENT
from .dialect import SEPARATORS, WHOLE_LINE, Dialect, choose_dialect, delimited, rows_of_cells
from .fields import OPEN_QUOTE, count_lines, split_fields, tidy_fields
from .grid import HEAD_ROWS, NO_ROWS, read_body, read_grid, runs_along_rows
from .reading import Reading

_HEAD_CHARACTERS = 300_000
_LONGEST_LINE = 5_000_000


def read_text(text: str, options: ReadOptions) -> Reading:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    separators: tuple[str, ...] = SEPARATORS
    if declared := re.match(r'"?sep=([\t;,|:~^])"?[,;]*\n', text, re.IGNORECASE):
        text, separators = text[declared.end() :], (declared[1],)
    elif re.fullmatch(r"(?:\s*-?\d+,\d+[ \t]*\n)+\s*", _head(text, HEAD_ROWS[0]) + "\n"):
        return _read_pairs(text, options)
    return _read(text, separators, options)


def _read_pairs(text: str, options: ReadOptions) -> Reading:
    """Lines like 1,5 and nothing else are two columns of whole numbers, or one with a decimal comma."""
    # A whole number is not written with a leading zero.
    one_likelier = bool(re.search(r",0\d", text[:_HEAD_CHARACTERS]))
    ways = (("Two columns of whole numbers", "."), ("One column with a decimal comma", ","))
    choices = ways[::-1] if one_likelier else ways
    decimal = options.decimal or choices[0][1]
    reading = _read(text, (WHOLE_LINE if decimal == "," else ",",), replace(options, decimal=decimal))
    example, way = quoted(text.split(maxsplit=1)[0]), ways[decimal == ","][0].lower()
    note = f"Lines such as {example} are ambiguous, and were read as {way}."
    question = Question("decimal", note, tuple(reading.table.columns), choices)
    return reading.changed(notes=(*reading.table.notes, note), questions=(question,))


def _find_dialect(text: str, separators: tuple[str, ...], header: bool | None) -> Dialect:
    short, long = HEAD_ROWS
    with suppress(DataError):
        dialect = choose_dialect(head := _head(text, short), separators, header)
        shape = dialect.layout.shape
        if len(head) == len(text) or (shape.values and 2 * len(shape.examples) > len(dialect.rows)):
            return dialect
    return choose_dialect(_head(text, long), separators, header)


def _read(text: str, separators: tuple[str, ...], options: ReadOptions) -> Reading:
    dialect = _find_dialect(text, separators, options.header)
    layout, separator = dialect.layout, dialect.separator
    line_count = count_lines(text)
    if options.along_rows or (options.along_rows is None and line_count < 20 and runs_along_rows(dialect.rows)):
        return _read_along_rows(text, line_count, separator, options)

    check_width(len(layout.names))
    skipped = dialect.lines[layout.start]
    check_size(line_count - skipped, len(layout.names))
    rest, delimiter = delimited(text[_after_lines(text, skipped) :], separator)
    if not rest or rest.isspace():
        raise DataError(OPEN_QUOTE if text.count('"') % 2 else NO_ROWS)
    fields = split_fields(rest, delimiter, len(layout.names))
    body, notes = tidy_fields(fields, rest, delimiter, dialect)
    if '"' in rest and len(body) < count_lines(rest):
        notes.append(
            "Some quoted cells run over several lines; if that is unexpected, look for a stray quotation mark."
        )
    layout = replace(layout, notes=(*layout.notes, *notes))
    return read_body(body, lambda place: fields[place], layout, options, separator)


def _read_along_rows(text: str, line_count: int, separator: str, options: ReadOptions) -> Reading:
    check_size(1, line_count + text.count(delimited("", separator)[1]))
    try:
        rows, _ = rows_of_cells(text, separator)
    except csv.Error:
        raise DataError(OPEN_QUOTE) from None
    return read_grid(
        [row for row in rows if row and not re.match(COMMENT, row[0])], replace(options, along_rows=True), separator
    )


def _after_lines(text: str, count: int) -> int:
    end = 0
    for _ in range(count):
        end = text.find("\n", end) + 1 or len(text)
    return end


def _head(text: str, count: int) -> str:
    """The first `count` lines, or fewer if they are long."""
    end = min(_after_lines(text, count), max(_after_lines(text, 6), text.rfind("\n", 0, _HEAD_CHARACTERS) + 1))
    if end > _LONGEST_LINE:
        raise DataError("The file's lines are millions of characters long, so save it with one row to a line.")
    return text[:end]
