"""Have pandas split a text file's lines into fields, all kept as text."""

import io
from contextlib import suppress

import numpy as np
import pandas as pd

from ..errors import DataError
from ..wording import counted, quoted_row
from .cells import COMMENT, is_value
from .dialect import ALIGNED, SPACES, Dialect
from .survey import used_width

OPEN_QUOTE = 'A quotation mark (") opens a field and is never closed, so remove it or add the closing one.'


def count_lines(text: str) -> int:
    return text.count("\n") + (not text.endswith("\n"))


def split_fields(text: str, delimiter: str, width: int) -> pd.DataFrame:
    """Every line's fields as text."""
    body = _split_even(text, delimiter, width)
    return _split_ragged(text, delimiter, width) if body is None else body


def tidy_fields(fields: pd.DataFrame, text: str, delimiter: str, dialect: Dialect) -> tuple[pd.DataFrame, list[str]]:
    """The fields without their padding, with notes on the lines that do not fit."""
    body, width = fields.copy(deep=False), len(dialect.layout.names)
    if any(space in text for space in " \t\xa0" if space != delimiter):
        body = pd.DataFrame({column: body[column].str.strip() for column in body}, copy=False)
    return _blank_misaligned(body, dialect) if body.shape[1] > width else (body, [])


def _split_even(text: str, delimiter: str, width: int) -> pd.DataFrame | None:
    """The fast way, for one row of `width` fields on each line. It cannot be trusted with any other."""
    has_quotes = '"' in text
    if has_quotes and (text.count('"') % 2 or f'{delimiter} "' in text):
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
        if not has_quotes or len(body) == count_lines(text):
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
        raise DataError(OPEN_QUOTE) from None
    return body.set_axis(range(width + 1), axis="columns")


def _blank_misaligned(body: pd.DataFrame, dialect: Dialect) -> tuple[pd.DataFrame, list[str]]:
    """Mark as unreadable the rows whose fields cannot be matched to columns. They keep their place, for joining."""
    shape = dialect.layout.shape
    extra = body.pop(body.columns[-1])
    last = body.iloc[:, -1]
    long = body[extra != ""]
    # Words after a complete row are a remark, and shift nothing.
    remark = [is_value(a) and not is_value(b) for a, b in zip(last[long.index], extra[long.index], strict=True)]
    suspects = long.index[~np.array(remark, bool)]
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
