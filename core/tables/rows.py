"""Take out the rows that are not observations: empty ones, comments, repeated headers, totals and footnotes."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..wording import counted, quoted_row
from .cells import COMMENT, is_comment
from .header import is_header
from .layout import Layout
from .survey import Row, Shape, cell

Mask = NDArray[np.bool_]

_TOTALS = ("total", "totals", "grand total", "subtotal", "sub-total", "sum", "summe", "gesamt", "insgesamt", "totaal")
_TOTAL_SPELLINGS = [
    spell(word) + end
    for word in _TOTALS
    for spell in (str.lower, str.upper, str.title, str.capitalize)
    for end in ("", ":")
]
SUMMARY = re.compile(
    r"(?:.*\b(?:(?:sub)?totals?|totale|sum|summe|somme|suma|gesamt\w*|mean|average|avg|mittelwert|moyenne)\b.*"
    r"|median|std\.?(?: ?dev\.?)?|sd|variance|min(?:imum)?|max(?:imum)?|count|n"
    r"|all(?: \w+)?|overall|σ|∑|合计|合計|итого):?",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(
    r"(?:sources?|notes?|quelle) ?:|(?:generated|exported|printed|copyright)\b|[*†©]+ ?\w", re.IGNORECASE
)
# How many rows at the end, and how many gaps, are looked at one by one.
_CLOSE_LOOK = 200


@dataclass(frozen=True)
class Observations:
    """`keep` marks the rows of data. `empty` marks the empty rows among and directly after them."""

    keep: Mask
    empty: Mask
    notes: tuple[str, ...]


def find_observations(body: pd.DataFrame, layout: Layout) -> Observations:
    """`body` holds the text of every row below the header."""
    shape = layout.shape
    empty = _rows_equal_to(body, [""] * body.shape[1])
    end = _end_of_data(body, empty, layout)
    keep = ~empty
    notes = []

    def skip(rows: Mask, noun: str, where: str = "") -> None:
        if len(places := np.flatnonzero(rows & keep)):
            example = f"{':' if len(places) == 1 else ', starting with'} {quoted_row(_row(body, places[0]))}"
            notes.append(f"Skipped {counted(len(places), noun)}{where}{example}.")
            keep[places] = False

    for header in layout.header_rows:
        skip(_rows_equal_to(body, header), "repeated header")
    first = body.iloc[:, shape.filled[0]]
    skip(first.str.match(f"(?:{COMMENT})").to_numpy(), "comment")
    first_label = next((column for column in shape.filled if column not in shape.values), shape.filled[0])
    for column in {shape.filled[0], first_label} if shape.values else ():
        labels = body.iloc[:, column]
        totals = labels.isin(_TOTAL_SPELLINGS).to_numpy()
        if column not in shape.values:
            totals = totals | (labels.str.endswith(" Total") | labels.str.startswith("Subtotal")).to_numpy()
        if 3 * totals.sum() <= len(body):
            skip(totals, "row", " of totals")
    below = np.arange(len(body)) >= end
    skip(below, "line", " below the table")
    if keep.any() and (inside := int(empty[keep.argmax() : end].sum())):
        notes.append(f"Skipped {counted(inside, 'empty row')}.")
    return Observations(keep, empty, tuple(notes))


def _row(body: pd.DataFrame, place: int) -> Row:
    return body.iloc[place].tolist()


def _rows_equal_to(body: pd.DataFrame, row: Row) -> Mask:
    equal = np.ones(len(body), bool)
    for column in range(body.shape[1]):
        equal &= (body.iloc[:, column] == cell(row, column)).to_numpy()
        if not equal.any():
            break
    return equal


def _end_of_data(body: pd.DataFrame, empty: Mask, layout: Layout) -> int:
    """The place after the last observation."""
    shape, filled = layout.shape, np.flatnonzero(~empty)
    after_gaps = filled[1:][np.diff(filled) > 1]
    # Where most rows follow an empty line, the gaps are only spacing.
    if 2 * len(after_gaps) >= len(filled) - 1 > 2:
        after_gaps = after_gaps[:0]
    for place in after_gaps[:_CLOSE_LOOK]:
        if _starts_something_else(body.iloc[place : place + 3].to_numpy().tolist(), layout):
            filled = filled[filled < place]
            break
    for place in filled[::-1][:_CLOSE_LOOK]:
        if not _is_footer(_row(body, place), shape, apart=place in after_gaps):
            return int(place) + 1
    return int(filled[-1]) + 1 if len(filled) else 0


def _starts_something_else(rows: list[Row], layout: Layout) -> bool:
    """Whether the rows after a gap begin a second table, with or without a title, or a block of statistics."""
    shape = layout.shape
    if any(header[:2] == row[: len(header)][:2] for row in rows for header in layout.header_rows):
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
    if is_comment(row):
        return True
    if shape.repeats_a_label(row) or (not shape.values and shape.examples.count(row) > 1):
        return False
    if _FOOTNOTE.match(texts[0]):
        return True
    fitting, other = shape.tally(row)
    if len(shape.filled) == 1:
        return apart and not fitting and (other > 0 or " " in texts[0])
    label = next((place for place, text in enumerate(row) if SUMMARY.fullmatch(text)), None)
    if label is not None and shape.values and (apart or label in shape.values or len(texts) < len(shape.filled)):
        return True
    if fitting:
        return apart and other > 0
    return len(texts) < len(shape.filled) if other else len(texts) == 1 and (apart or " " in texts[0])


def ends_with_totals(frame: pd.DataFrame) -> bool:
    """Whether the arithmetic shows the last row to sum up the others, where its label alone did not."""
    if len(frame) < 4:
        return False
    last = frame.iloc[-1]
    labelled = any(isinstance(value, str) and SUMMARY.fullmatch(value) for value in last)
    sums = means = 0
    for name, value in last.items():
        if frame[name].dtype != np.float64 or not np.isfinite(value):
            continue
        above = frame[name].to_numpy()[:-1]
        above = above[np.isfinite(above)]
        with np.errstate(all="ignore"):
            total = above.sum()
            if value != 0 and np.count_nonzero(above) > 2 and abs(value - total) <= 1e-9 * abs(total):
                sums += 1
            elif len(above) and abs(value - total / len(above)) <= 5e-3 * abs(value):
                means += 1
            elif not labelled:
                return False
    return sums + means > 0 if labelled else sums > 1 or (sums == 1 and bool(last.isna().any()))
