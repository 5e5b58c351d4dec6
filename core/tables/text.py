"""Read CSV and its relatives: the layout comes from the head, and a compiled parser splits the rest."""

import csv
import io
import re
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from ..errors import DataError
from .cells import COMMENT, is_value
from .dialect import ALIGNED, SEPARATORS, SPACES, WHOLE_LINE, Dialect, choose_dialect, delimited, split_rows
from .grid import HEAD_ROWS, NO_ROWS, read_body, read_grid
from .layout import runs_along_rows
from .survey import used_width
from .table import Question, ReadOptions, Table, check_size, check_width
from .wording import counted, quoted_row

_HEAD_CHARACTERS = 300_000
_LONGEST_LINE = 5_000_000
_OPEN_QUOTE = 'A quotation mark (") opens a field and is never closed, so remove it or add the closing one.'


def read_text(text: str, options: ReadOptions) -> Table:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    separators: tuple[str, ...] = SEPARATORS
    if declared := re.match(r'"?sep=([\t;,|:~^])"?[,;]*\n', text, re.IGNORECASE):
        text, separators = text[declared.end() :], (declared[1],)
    elif re.fullmatch(r"(?:\s*-?\d+,\d+[ \t]*\n)+\s*", _head(text, HEAD_ROWS[0]) + "\n"):
        return _read_pairs(text, options)
    return _read(text, separators, options)


def _read_pairs(text: str, options: ReadOptions) -> Table:
    """Lines like 1,5 and nothing else are two columns of whole numbers, or one with a decimal comma."""
    # A whole number is not written with a leading zero.
    one_likelier = bool(re.search(r",0\d", text[:_HEAD_CHARACTERS]))
    ways = (("Two columns of whole numbers", "."), ("One column with a decimal comma", ","))
    choices = ways[::-1] if one_likelier else ways
    decimal = options.decimal or choices[0][1]
    table = _read(text, (WHOLE_LINE if decimal == "," else ",",), replace(options, decimal=decimal))
    note = f"Lines such as “{text.split(maxsplit=1)[0]}” are ambiguous, and were read as {ways[decimal == ','][0].lower()}."
    question = Question("decimal", note, tuple(table.frame.columns), choices)
    return replace(table, notes=(*table.notes, note), questions=(question,))


def _read(text: str, separators: tuple[str, ...], options: ReadOptions) -> Table:
    for count in HEAD_ROWS:
        head = _head(text, count)
        whole = len(head) == len(text)
        if whole or count == HEAD_ROWS[-1] or head.strip():
            dialect = choose_dialect(head, separators, options.header)
            shape = dialect.layout.shape
            if whole or (shape.values and 2 * len(shape.examples) > len(dialect.rows)):
                break
    layout, separator = dialect.layout, dialect.separator
    line_count = text.count("\n") + (not text.endswith("\n"))
    if options.along_rows or (options.along_rows is None and line_count < 20 and runs_along_rows(dialect.rows)):
        return _read_along_rows(text, line_count, separator, options)

    check_width(len(layout.names))
    skipped = dialect.lines[layout.start]
    check_size(line_count - skipped, len(layout.names))
    rest, delimiter = delimited(text[_after_lines(text, skipped) :], separator)
    if not rest or rest.isspace():
        raise DataError(_OPEN_QUOTE if head.count('"') % 2 else NO_ROWS)
    body, notes = _split(rest, delimiter, dialect)
    if len(body) < line_count - skipped - 1:
        notes.append(
            "Some quoted cells run over several lines; if that is unexpected, look for a stray quotation mark."
        )
    return read_body(body, replace(layout, notes=(*layout.notes, *notes)), options, separator)


def _read_along_rows(text: str, line_count: int, separator: str, options: ReadOptions) -> Table:
    check_size(1, line_count + text.count(delimited("", separator)[1]))
    try:
        rows, _ = split_rows(text, separator)
    except csv.Error:
        raise DataError(_OPEN_QUOTE) from None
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


def _split(text: str, delimiter: str, dialect: Dialect) -> tuple[pd.DataFrame, list[str]]:
    """Every line's fields as text, with notes on the lines that do not fit."""
    width = len(dialect.layout.names)
    body = _split_even(text, delimiter, width)
    if body is None:
        body = _split_ragged(text, delimiter, width)
    if any(space in text for space in " \t\xa0" if space != delimiter):
        body = pd.DataFrame({column: body[column].str.strip() for column in body}, copy=False)
    return _blank_misaligned(body, dialect) if body.shape[1] > width else (body, [])


def _split_even(text: str, delimiter: str, width: int) -> pd.DataFrame | None:
    """The fast way, for lines that all have `width` fields. It would not notice a quote that is never closed."""
    if '"' in text and (text.count('"') % 2 or f'{delimiter} "' in text):
        return None
    names = [str(column) for column in range(width)]
    with suppress(ValueError):
        body = pd.read_csv(
            io.BytesIO(f"{delimiter.join(names)}\n{text}".encode()),
            engine="pyarrow",
            sep=delimiter,
            dtype=dict.fromkeys(names, "str"),
            keep_default_na=False,
            skip_blank_lines=False,
        )
        return body.set_axis(range(width), axis="columns")
    return None


def _split_ragged(text: str, delimiter: str, width: int) -> pd.DataFrame:
    """Lines of any length, with one more column that shows which are too long."""
    names = delimiter.join(map(str, range(width + 1)))
    try:
        body = pd.read_csv(
            io.BytesIO(f"{names}\n{text}".encode()),
            sep=delimiter,
            usecols=range(width + 1),
            index_col=False,
            dtype="str",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=delimiter != " ",
        )
    except pd.errors.ParserError:
        raise DataError(_OPEN_QUOTE) from None
    return body.set_axis(range(width + 1), axis="columns")


def _blank_misaligned(body: pd.DataFrame, dialect: Dialect) -> tuple[pd.DataFrame, list[str]]:
    """Mark as unreadable the rows whose fields cannot be matched to columns. They keep their place, for joining."""
    shape = dialect.layout.shape
    extra = body.pop(body.columns[-1])
    last = body.iloc[:, -1]
    long = body[extra != ""]
    # Words after a complete row are a remark, and shift nothing.
    remark = [is_value(a) and not is_value(b) for a, b in zip(last[long.index], extra[long.index], strict=True)]
    suspects = long.index[~pd.array(remark, bool)]
    if dialect.separator in (SPACES, ALIGNED) and used_width(dialect.layout.names) <= shape.fields:
        # Between spaces, nothing shows which of a short row's cells is the empty one.
        suspects = suspects.union(body.index[(last == "") & (body[0] != "")])
    has_values = body.loc[suspects].iloc[:, 1:].apply(lambda texts: texts.str.match(r"[-+.]?\d")).any(axis="columns")
    first = body.loc[suspects, 0]
    rows = suspects[(has_values | first.str.match(r"[-+.]?\d")) & ~first.str.match(f"(?:{COMMENT})")]
    if not len(rows):
        return body, []
    example = quoted_row([*body.loc[rows[0]], extra[rows[0]]])
    body.loc[rows] = "?"
    return body, [
        f"Could not use {counted(len(rows), 'row')} with another number of fields than the rest, such as {example}; "
        "look there for a lost value, or a separator inside one."
    ]
