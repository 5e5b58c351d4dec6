"""Take out the rows that are not observations: empty ones, comments, repeated headers, totals and footnotes."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from ..wording import counted, quoted_row
from .body import TEXT
from .cells import COMMENT, FOOTNOTE, is_comment
from .header import is_header
from .layout import Layout
from .pace import on_threads, paced
from .survey import SURVEYED_COLUMNS, Row, Shape, cell

Mask = NDArray[np.bool_]

_TOTAL = r"^(?i:totals?|grand total|sub-?total|sum|summe|gesamt|insgesamt|totaal):?$"
_TOTAL_OF_GROUP = f"{_TOTAL}|^Subtotal| Total$"
SUMMARY = re.compile(
    r"(?:.*\b(?:(?:sub)?totals?|totale|sum|summe|somme|suma|gesamt\w*|mean|average|avg|mittelwert|moyenne)\b.*"
    r"|median|std\.?(?: ?dev\.?)?|sd|variance|min(?:imum)?|max(?:imum)?|count|n"
    r"|all(?: \w+)?|overall|σ|∑|合计|合計|итого):?",
    re.IGNORECASE,
)
# How many rows at the end, and how many gaps, are looked at one by one.
_CLOSE_LOOK = 200


@dataclass(frozen=True)
class Observations:
    """`keep` marks the rows of data. `empty` marks the empty rows among and directly after them."""

    keep: Mask
    empty: Mask
    notes: tuple[str, ...]


def find_observations(body: pa.Table, layout: Layout) -> Observations:
    """`body` holds the text of every row below the header."""
    shape = layout.shape
    empty = _rows_equal_to(body, [])
    end = _end_of_data(body, empty, layout)
    keep = ~empty
    notes = []

    def skip(rows: Mask, noun: str, where: str = "") -> None:
        if len(places := np.flatnonzero(rows & keep)):
            example = f"{':' if len(places) == 1 else ', starting with'} {quoted_row(row_of(body, places[0]))}"
            notes.append(f"Skipped {counted(len(places), noun)}{where}{example}.")
            keep[places] = False

    for header in layout.header:
        skip(_rows_equal_to(body, header), "repeated header")
    first_label = next((column for column in shape.filled if column not in shape.values), shape.filled[0])
    words = {column: _words_in(body.column(column)) for column in {shape.filled[0], first_label}}

    def matching(column: int, pattern: str) -> Mask:
        found = words[column].filter(compute.match_substring_regex(words[column], pattern))
        return compute.is_in(body.column(column), found).to_numpy() if len(found) else np.zeros(len(body), bool)

    skip(matching(shape.filled[0], f"^(?:{COMMENT})"), "comment")
    for column in words if shape.values else ():
        totals = matching(column, _TOTAL if column in shape.values else _TOTAL_OF_GROUP)
        if 3 * np.count_nonzero(totals) <= len(body):
            skip(totals, "row", " of totals")
    below = np.zeros(len(body), bool)
    below[end:] = True
    skip(below, "line", " below the table")
    if keep.any() and (inside := int(empty[keep.argmax() : end].sum())):
        notes.append(f"Skipped {counted(inside, 'empty row')}.")
    return Observations(keep, empty, tuple(notes))


def row_of(body: pa.Table, place: int) -> Row:
    """As much of a row as the survey looked at."""
    return [body.column(column)[place].as_py() for column in range(min(body.num_columns, SURVEYED_COLUMNS))]


def _words_in(texts: pa.ChunkedArray) -> pa.Array:
    """The distinct cells that do not start as a number does. Only those can mark a comment or a total."""

    def among(some: pa.LargeStringArray) -> pa.Array:
        numbers = _starts_as_number(some)
        return (some.filter(~numbers) if numbers.any() else some).unique()

    return pa.concat_arrays(list(on_threads(among, texts.chunks)))


def _starts_as_number(texts: pa.LargeStringArray) -> Mask:
    """Read from Arrow's own layout, all the bytes in a row with the start of each text, which is ten times as quick."""
    _, starts, data = texts.buffers()
    if not data:
        return np.zeros(len(texts), bool)
    places = np.frombuffer(starts, np.int64, len(texts), offset=8 * texts.offset)
    first = np.frombuffer(data, np.uint8).take(places, mode="clip")
    return ((first >= ord("0")) & (first <= ord("9"))) | (first == ord("-"))


def _rows_equal_to(body: pa.Table, row: Row) -> Mask:
    """The first few columns rule out nearly every row. The others are compared as whole lines."""
    equal = np.ones(len(body), bool)
    for column in range(min(body.num_columns, 5)):
        equal &= compute.equal(body.column(column), cell(row, column)).to_numpy()
        if not equal.any():
            return equal
    lines = compute.binary_join_element_wise(*body.filter(equal).columns, pa.scalar("\0", TEXT))
    equal[equal] = compute.equal(lines, "\0".join(cell(row, column) for column in range(body.num_columns))).to_numpy()
    return equal


def _end_of_data(body: pa.Table, empty: Mask, layout: Layout) -> int:
    """The place after the last observation."""
    shape, filled = layout.shape, np.flatnonzero(~empty)
    after_gaps = filled[1:][np.diff(filled) > 1] if empty.any() else filled[:0]
    # Where most rows follow an empty line, the gaps are only spacing.
    if 2 * len(after_gaps) >= len(filled) - 1 > 2:
        after_gaps = after_gaps[:0]
    for place in paced(after_gaps[:_CLOSE_LOOK]):
        if _starts_something_else([row_of(body, at) for at in range(place, min(place + 3, len(body)))], layout):
            filled = filled[filled < place]
            break
    for place in paced(filled[::-1][:_CLOSE_LOOK]):
        if not _is_footer(row_of(body, place), shape, apart=place in after_gaps):
            return int(place) + 1
    return int(filled[-1]) + 1 if len(filled) else 0


def _starts_something_else(rows: list[Row], layout: Layout) -> bool:
    """Whether the rows after a gap begin a second table, with or without a title, or a block of statistics."""
    shape = layout.shape
    if any(header[:2] == row[: len(header)][:2] for row in rows for header in layout.header):
        return False
    if re.fullmatch(r"(?i)(?:summary|statistics|summary statistics|notes?):?", "".join(rows[0])):
        return True
    for row in rows:
        if shape.tally(row)[0]:
            return False
        if is_header(row, shape) and len({cell(row, column) for column in shape.values} - {""}) > 1:
            return True
    return False


def _is_footer(row: Row, shape: Shape, apart: bool) -> bool:
    """Whether a last row, perhaps set `apart` by an empty one, is a remark or a statistic."""
    texts = [text for text in row if text]
    if not texts or is_comment(row):
        return bool(texts)
    if shape.repeats_a_label(row) or (not shape.values and shape.examples.count(row) > 1):
        return False
    if FOOTNOTE.match(texts[0]):
        return True
    fitting, other = shape.tally(row)
    if len(shape.filled) == 1:
        return apart and not fitting and (other > 0 or " " in texts[0])
    label = next((place for place, text in enumerate(row) if SUMMARY.fullmatch(text)), None)
    if label is not None and shape.values and (apart or label in shape.values or len(texts) < len(shape.filled)):
        return True
    if fitting:
        numbered_remark = len(texts) == 2 < len(shape.filled) and texts[1].count(" ") > 1
        return numbered_remark or (apart and other > 0)
    if other:
        return len(texts) < len(shape.filled) or any(cell(row, column).count(" ") > 1 for column in shape.values)
    return len(texts) == 1 and (apart or " " in texts[0])


def ends_with_totals(frame: pd.DataFrame, last: Row) -> bool:
    """Whether the arithmetic shows the last row to sum up the others, where its label alone did not."""
    if len(frame) < 4:
        return False
    labelled = any(map(SUMMARY.fullmatch, last))
    sums = means = 0
    for _, column in paced(frame.items()):
        if column.dtype != np.float64 or not np.isfinite(value := column.iloc[-1]):
            continue
        above = column.to_numpy()[:-1]
        above = above[np.isfinite(above)]
        with np.errstate(all="ignore"):
            total = above.sum()
            if value != 0 and np.count_nonzero(above) > 2 and abs(value - total) <= 1e-9 * abs(total):
                sums += 1
            elif len(above) and abs(value - total / len(above)) <= 5e-3 * abs(value):
                means += 1
            elif not labelled:
                return False
    return sums + means > 0 if labelled else sums > 1 or (sums == 1 and bool(frame.iloc[-1].isna().any()))
