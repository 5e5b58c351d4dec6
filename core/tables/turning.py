"""Recognise data that run along rows: a few long series, or a table with years or dates across the top."""

import re
from itertools import pairwise

from ..table import ReadOptions
from .cells import WORD, is_comment, kind
from .dates import is_date
from .layout import Layout
from .survey import Row, used_width

TURNED = "The data run along rows, so each line became a column."
# As in 1995, X1995 from R, and "1995 [YR1995]" from the World Bank.
_YEAR = re.compile(r"(?:X|Y|YR|FY ?)?((?:1[6-9]|2[01])\d\d)(?: \[YR\d{4}\])?")
_FEWEST_TIMES = 5


def should_turn(rows: list[Row], layout: Layout, options: ReadOptions) -> bool:
    """Whether each line is a column. `rows` are all the file's rows, or none if there are many."""
    if times_across(layout.names):
        return False  # Only its rows of data are turned, once they are found.
    if options.along_rows is not None or options.chosen_header_rows or len(rows) >= 20:
        return bool(options.along_rows)
    lines = [row[: used_width(row)] for row in rows if used_width(row) > 1 and not is_comment(row)]
    if not 1 <= len(lines) <= 5 or any(kind(text) == WORD for row in lines for text in row[1:50]):
        return False
    labelled = len(lines) <= 3 and all(kind(row[0]) == WORD for row in lines)
    return min(map(len, lines)) >= (2 * len(lines) + 2 if labelled else 20)


def times_across(names: Row) -> dict[int, str]:
    """The year or date at the top of each column, if most columns have one."""
    if not any(_YEAR.fullmatch(name) or is_date(name) for name in names[len(names) // 2 :][:3]):
        return {}
    years = {place: found[1] for place, name in enumerate(names) if (found := _YEAR.fullmatch(name))}
    # Wavelengths and the like pass through the same numbers, but do not stay among them.
    if any(name.isdecimal() for place, name in enumerate(names) if place not in years):
        return {}
    if len({a < b for a, b in pairwise(years.values())}) > 1:
        return {}
    times = years or {place: name for place, name in enumerate(names) if is_date(name)}
    return times if len(set(times.values())) == len(times) >= max(_FEWEST_TIMES, len(names) / 2) else {}


def series_names(labels: list[Row], count: int) -> Row:
    """A name for each of `count` rows: from the first column of `labels` that tells them apart, or else from all."""
    telling = next((column for column in labels if all(column) and len(set(column)) == count), None)
    varying = [telling] if telling else [column for column in labels if len(set(column)) > 1]
    return [" ".join(column[row] for column in varying).strip() or f"series {row + 1}" for row in range(count)]
