"""From a grid of cells, wherever it came from, to a table."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import DataError
from ..table import ReadOptions, Table, check_size, check_width
from ..wording import listed, quoted
from .cells import WORD, as_text, is_comment, kind
from .columns import read_column
from .conventions import settle
from .layout import Layout, find_layout
from .names import unique_names
from .reading import Reading, as_stored
from .rows import ends_with_totals, find_observations
from .survey import Row, used_width

# The layout is sought in the first rows, and in many more if those hold little of a table.
HEAD_ROWS = (120, 3_000)
NO_ROWS = "The file has no rows of data under its first line, so check that it was saved completely."


def texts_of(rows: Sequence[Sequence[Any]]) -> list[Row]:
    return [[as_text(cell) for cell in row] for row in rows]


def stored_numbers(cells: Sequence[Any]) -> Array | None:
    """The cells that a file holds as true numbers, NaN for the others, or None if there are none."""
    numbers = np.array([cell if type(cell) in (int, float) else np.nan for cell in cells], np.float64)
    return None if np.isnan(numbers).all() else numbers


def runs_along_rows(rows: list[Row]) -> bool:
    """Whether these, all the rows of a file, are plainly a few long series and not a few observations."""
    lines = [row[: used_width(row)] for row in rows if used_width(row) > 1 and not is_comment(row)]
    if not 1 <= len(lines) <= 5 or any(kind(text) == WORD for row in lines for text in row[1:50]):
        return False
    labelled = len(lines) <= 3 and all(kind(row[0]) == WORD for row in lines)
    return min(map(len, lines)) >= (2 * len(lines) + 2 if labelled else 20)


def read_grid(rows: Sequence[Sequence[Any]], options: ReadOptions, separator: str = "") -> Reading:
    """The table in `rows`, whose cells are text or Python values."""
    width = max(map(len, rows), default=0)
    check_size(len(rows), width)
    notes = []
    if options.along_rows or (options.along_rows is None and len(rows) < 20 and runs_along_rows(texts_of(rows))):
        lengths = [sum(cell not in ("", None) for cell in row) for row in rows]
        shortest = min(2, max(lengths, default=0))
        series = [row for row, length in zip(rows, lengths, strict=True) if length >= max(1, shortest)]
        rows, width = list(zip_longest(*series, fillvalue="")), len(series)
        notes.append("The data run along rows, so each line became a column.")
    check_width(width)
    for count in HEAD_ROWS:
        head = texts_of(rows[:count])
        if len(rows) <= count or 2 * sum(any(map(str.isdigit, "".join(row))) for row in head) > count:
            break
    layout = find_layout(head, options.header)
    columns = list(zip_longest(*rows[layout.start :], fillvalue=""))
    columns += [("",) * len(rows[layout.start :])] * (len(layout.names) - len(columns))
    body = pd.DataFrame({place: pd.array(list(map(as_text, cells)), "str") for place, cells in enumerate(columns)})
    layout = replace(layout, notes=(*notes, *layout.notes))
    stored = [stored_numbers(cells) for cells in columns]
    return read_body(body, lambda place: as_stored(columns[place]), layout, options, separator, stored)


def read_body(
    body: pd.DataFrame,
    original: Callable[[int], pd.Series],
    layout: Layout,
    options: ReadOptions,
    separator: str,
    stored: Sequence[Array | None] = (),
) -> Reading:
    """The table whose rows below the header have the texts `body`, and perhaps some `stored` numbers by column."""
    _check_split(layout)
    rows = find_observations(body, layout)
    if not rows.keep.any():
        raise DataError(NO_ROWS)
    if not rows.keep.all():
        body = body[rows.keep]
    given = dict(zip_longest(body.columns, layout.names, fillvalue=""))
    places = [place for place in body.columns if given[place] or (body[place] != "").any()]
    names = unique_names(given[place] for place in places)
    notes = [*layout.notes, *rows.notes]
    if twice := [name for name, count in Counter(layout.names).items() if name and count > 1]:
        notes.append(f"More than one column is called {listed(twice)}, so the later ones are numbered.")

    # In a plain CSV file, 1.234 needs no second thought.
    commas = options.decimal == "," or any("," in text for row in layout.shape.examples for text in row)
    points = separator == "," and not commas

    def typed(count: int) -> Table:
        columns = {}
        for name, place in zip(names, places, strict=True):
            numbers = stored[int(place)] if stored else None
            kept = None if numbers is None else numbers[rows.keep][:count]
            columns[name] = read_column(name, body[place].iloc[:count], kept, points)
        return settle(columns, options, separator)

    table = typed(len(body))
    if ends_with_totals(table.frame):
        table = typed(len(body) - 1)
        notes.append("Skipped the last row, which holds the totals or means of the rows above it.")
    gaps = np.minimum(np.cumsum(rows.keep)[rows.empty], len(table.frame)) if rows.empty.any() else np.empty(0, int)

    def written() -> pd.DataFrame:
        kept = np.flatnonzero(rows.keep)[: table.length]
        columns = {name: original(int(place)).iloc[kept] for name, place in zip(names, places, strict=True)}
        return pd.DataFrame(columns).reset_index(drop=True)

    return Reading(table, written).changed(
        notes=(*notes, *table.notes), has_header=bool(layout.header_rows), gaps=tuple(gaps.tolist())
    )


def _check_split(layout: Layout) -> None:
    """Refuse a CSV file that a spreadsheet opened with the wrong separator and saved again as one column."""
    if len(layout.shape.filled) > 1:
        return
    column = layout.shape.filled[0]
    name = layout.names[column]
    for mark in ",;":
        if mark in name.replace(f"{mark} ", "") and all(
            row[column].count(mark) == name.count(mark) for row in layout.shape.examples
        ):
            raise DataError(
                f"Each row sits in a single cell, as in {quoted(name)}, so split them with Text to Columns."
            )
