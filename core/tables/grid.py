"""From a grid of cells, wherever it came from, to a table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from .. import progress
from ..errors import DataError
from ..limits import MOST_COLUMNS, check_size, check_width
from ..table import Question, ReadOptions
from ..wording import listed, quoted
from .body import Body, body_of
from .cells import as_text
from .columns import read_columns
from .conventions import settle
from .date_parts import with_joined_date
from .layout import NO_ROWS, Layout, find_layout, layout_under
from .names import unique_names
from .pace import paced
from .reading import Reading
from .rows import ends_with_totals, find_observations, row_of
from .survey import Row, cell
from .turning import TURNED, series_names, should_turn, times_across

# The layout is sought in the first rows, and in many more if those hold little of a table.
HEAD_ROWS = (120, 3_000)
Grid = Sequence[Sequence[Any]]


def texts_of(rows: Grid) -> list[Row]:
    return [[as_text(value) for value in row] for row in paced(rows)]


def read_grid(rows: Grid, options: ReadOptions, separator: str = "") -> Reading:
    """The table in `rows`, whose cells are text or Python values."""
    width, chosen = max(map(len, rows), default=0), options.chosen_header_rows
    check_size(len(rows), width)
    for count in HEAD_ROWS:
        head = texts_of(rows[: count + max(chosen, default=0)])
        if len(rows) <= count or 2 * sum(any(map(str.isdigit, "".join(row))) for row in head) > count:
            break
    layout = layout_under(head, chosen) if chosen else find_layout(head, options.header)
    if should_turn(head, layout, options):
        return read_turned(rows, options, separator)
    check_width(width)
    return read_body(body_of(rows[layout.start :], max(width, len(layout.names))), layout, options, separator)


def read_turned(rows: Grid, options: ReadOptions, separator: str) -> Reading:
    """The table in which each of `rows` is a column. A row with one cell is a title."""
    lengths = [sum(value not in ("", None) for value in row) for row in paced(rows)]
    shortest = 2 if max(lengths, default=0) > 1 else 1
    series = [row for row, length in zip(rows, lengths, strict=True) if length >= shortest]
    check_size(len(series), max(map(len, series), default=0))
    check_width(len(series))
    turned = list(paced(zip_longest(*series, fillvalue="")))
    reading = read_grid(turned, replace(options, along_rows=False, header_rows=None), separator)
    return reading.noting(TURNED).changed(header_rows=())


def read_body(body: Body, layout: Layout, options: ReadOptions, separator: str) -> Reading:
    """The table whose rows below the header are `body`."""
    _check_split(layout)
    if not len(body.texts):
        raise DataError(NO_ROWS)
    observations = find_observations(body.texts, layout)
    rows = np.flatnonzero(observations.keep)
    if not len(rows):
        raise DataError(NO_ROWS)
    # In a plain CSV file, 1.234 needs no second thought.
    commas = options.decimal == "," or any("," in "".join(row) for row in layout.shape.examples)
    points = separator == "," and not commas

    times = times_across(layout.names) if len(rows) < MOST_COLUMNS else {}
    if times and options.along_rows is not False:
        turned, names = _one_series_a_row(body, rows, layout, times)
        reading = _read_columns(turned, np.arange(len(times)), names, options, separator, points)
    else:
        reading = _read_columns(body, rows, layout.names, options, separator, points)
        if ends_with_totals(reading.table.frame, row_of(body.texts, rows[-1])):
            reading = _read_columns(body, rows[:-1], layout.names, options, separator, points)
            reading = reading.noting("Skipped the last row, which holds the totals or means of the rows above it.")
        gaps = np.minimum(rows.searchsorted(np.flatnonzero(observations.empty)), reading.table.length)
        reading = reading.changed(gaps=tuple(gaps.tolist()))
    if times:
        reading = reading.asking(_about_times_across(turned=options.along_rows is not False))
    reading = reading.noting(*layout.notes, *observations.notes)
    return reading.changed(has_header=bool(layout.header_rows), header_rows=layout.header_rows)


def _read_columns(
    body: Body, rows: NDArray[np.intp], header: Row, options: ReadOptions, separator: str, points: bool
) -> Reading:
    """Type these rows of every column that has a name or a value."""
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    texts = (body.texts.slice(rows[0], len(rows)) if unbroken else body.texts.take(rows)).columns
    given = header + [""] * (len(texts) - len(header))
    places = [place for place, column in enumerate(paced(texts)) if given[place] or _is_filled(column)]
    names = dict(zip(unique_names(given[place] for place in places), places, strict=True))
    stored = {name: body.stored[place][rows] for name, place in paced(names.items())} if body.stored else {}
    with progress.stretch(0.5, 1):
        columns = read_columns({name: texts[place] for name, place in names.items()}, stored, points)

    def written() -> dict[str, pd.Series]:
        return {name: body.original(place).iloc[rows].reset_index(drop=True) for name, place in paced(names.items())}

    reading = Reading(with_joined_date(settle(columns, options, separator), columns), written)
    if twice := [name for name, count in Counter(header).items() if name and count > 1]:
        return reading.noting(f"More than one column is called {listed(twice)}, so the later ones are numbered.")
    return reading


def _is_filled(texts: pa.ChunkedArray) -> bool:
    return bool(compute.max(compute.binary_length(texts)).as_py())


def _one_series_a_row(body: Body, rows: NDArray[np.intp], layout: Layout, times: dict[int, str]) -> tuple[Body, Row]:
    """A table with a row for each of the `times` and a column for each of the `rows`, and its names."""
    others = [place for place in range(len(layout.names)) if place not in times]
    words = [place for place in others if place not in layout.shape.values] or others
    labels = [body.texts.column(place).take(rows).to_pylist() for place in words]
    turned = [[time, *body.original(place).iloc[rows]] for place, time in paced(times.items())]
    first = "year" if all(time.isdecimal() for time in times.values()) else "date"
    return body_of(turned, len(rows) + 1), [first, *series_names(labels, len(rows))]


def _about_times_across(turned: bool) -> Question:
    outcome = "so each row was read as a series" if turned else "and the table was left as it is"
    choices = (("Rows as series", True), ("The table as it was saved", False))
    return Question("along_rows", f"Years or dates run across the top, {outcome}.", (), choices)


def _check_split(layout: Layout) -> None:
    """Refuse a CSV file that a spreadsheet opened with the wrong separator and saved again as one column."""
    if len(layout.shape.filled) > 1:
        return
    column = layout.shape.filled[0]
    name = cell(layout.names, column)
    for mark in ",;":
        if mark in name.replace(f"{mark} ", "") and all(
            row[column].count(mark) == name.count(mark) for row in layout.shape.examples
        ):
            raise DataError(
                f"Each row sits in a single cell, as in {quoted(name)}, so split them with Text to Columns."
            )
