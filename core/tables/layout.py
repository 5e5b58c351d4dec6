"""Find where the table starts, under whatever titles, comments and prose come first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ..errors import DataError
from ..wording import counted, quoted_row
from .cells import EMPTY, is_comment, kind
from .header import has_numbers_as_names, is_header, is_units
from .names import name_columns
from .pace import paced
from .stacked import choose_name_rows, joined_names, rows_about_columns
from .survey import Row, Shape, cell, survey, used_width

NO_NAMES = "Found no column names, so the columns are numbered."
NO_ROWS = "The file has no rows of data under its first line, so check that it was saved completely."
# This many lines in a row that are neither data nor names end the search for more of the table.
_PROSE_LINES = 3


@dataclass(frozen=True)
class Layout:
    """The data begin at row `start`. `names` has an entry for every column, empty where the file gives none."""

    start: int
    names: Row
    shape: Shape
    # The rows that the names came from, counted from 1.
    header_rows: tuple[int, ...] = ()
    # The rows of names and units as written, so that they can be recognised if they come again.
    header: tuple[Row, ...] = ()
    names_fit: bool = False
    notes: tuple[str, ...] = ()


def find_layout(rows: list[Row], header: bool | None = None, quoted_row_names: bool = False) -> Layout:
    """`header` overrules the guess at whether the table's first row names its columns."""
    shape = survey(rows)
    if not shape.filled:
        raise DataError("The file has no rows of data, so check that it was saved completely.")
    top, lowest = _find_top(rows, shape) if shape.values else _find_top_of_text(rows, shape)
    places = [] if lowest is None else choose_name_rows(rows, lowest, shape)
    if places and header is not False:
        return _layout(rows, places, shape, quoted_row_names)
    if header or (header is None and has_numbers_as_names(rows[top], shape)):
        layout = _layout(rows, [top], shape, quoted_row_names)
        note = f"Took the first row, {quoted_row(rows[top])}, as the column names."
        return replace(layout, notes=(*layout.notes, note))
    top = min([top, *places])
    # Empty lines at the very top of a bare column may be missing values.
    start = top if any(map(any, rows[:top])) else 0
    notes = (*_skipped(rows[:top]), NO_NAMES)
    return Layout(start, [""] * shape.fields, shape, notes=notes)


def layout_under(rows: list[Row], header_rows: Sequence[int], quoted_row_names: bool = False) -> Layout:
    """The layout whose names are in `header_rows`, which are in order and counted from 1."""
    shape = survey(rows[header_rows[-1] :])
    if not shape.filled:
        raise DataError(f"The file has no rows of data under row {header_rows[-1]:,}, so choose another header.")
    return _layout(rows, [number - 1 for number in header_rows], shape, quoted_row_names)


def _layout(rows: list[Row], places: list[int], shape: Shape, quoted_row_names: bool) -> Layout:
    """The layout with its names in the rows at `places`, and its data under any further rows about the columns."""
    written = joined_names([rows[place] for place in places])
    start = places[-1] + 1
    while start < len(rows) and is_comment(rows[start]):
        start += 1
    about = rows_about_columns(rows[start:], written, shape)
    between = [rows[place] for place in range(places[0], places[-1]) if place not in places and any(rows[place])]
    notes = _skipped(rows[: places[0]])
    for row in [*between, *about]:
        notes.append(f"Skipped {'the row of units' if is_units(row) else 'a row of the header'}, {quoted_row(row)}.")
    names, fit, note = name_columns(written, shape, quoted_row_names)
    header = (*(rows[place] for place in places), *between, *about)
    numbers = tuple(place + 1 for place in places)
    return Layout(start + len(about), names, shape, numbers, header, fit, (*notes, *filter(None, [note])))


def _skipped(rows: list[Row]) -> list[str]:
    if not (lines := [row for row in rows if any(row)]):
        return []
    return [f"Skipped {counted(len(lines), 'line')} above the table, starting with {quoted_row(lines[0])}."]


def _find_top(rows: list[Row], shape: Shape) -> tuple[int, int | None]:
    """The first row of data and the lowest row of the header, found by walking up from the longest run of data."""
    top, strays = _longest_run(rows, shape), 0
    for place in paced(reversed(range(top))):
        row = rows[place]
        if not any(row):
            continue
        if is_header(row, shape) and not (is_comment(row) and _has_names_above(rows, place, shape)):
            if not _interrupts(rows, place, shape):
                return top, place
        elif _may_be_data(row, shape):
            top, strays = place, 0
        elif not is_comment(row) and (strays := strays + 1) > _PROSE_LINES:
            break
    return top, None


def _longest_run(rows: list[Row], shape: Shape) -> int:
    best, most, start, length = rows.index(shape.examples[0]), 0, 0, 0
    for place, row in enumerate(paced(rows)):
        if shape.is_data(row):
            start, length = start if length else place, length + 1
            if length > most:
                best, most = start, length
        elif any(row):
            length = 0
    return best


def _has_names_above(rows: list[Row], place: int, shape: Shape) -> bool:
    above = next((row for row in reversed(rows[:place]) if any(row) and not is_comment(row)), [])
    return len(above) == shape.fields and (shape.is_data(above) or is_header(above, shape))


def _interrupts(rows: list[Row], place: int, shape: Shape) -> bool:
    """Whether a row that could be the header is a repeat of it, or junk with more of the table right above it."""
    if rows[place] in rows[:place]:
        return True
    data = 0
    for row in takewhile(any, reversed(rows[:place])):
        if data and is_header(row, shape):
            return True
        data += shape.is_data(row)
    # Beside one column of values, a few lines such as "Version,3" look just like data.
    return data > (5 if len(shape.values) == 1 < len(shape.filled) else 1)


def _may_be_data(row: Row, shape: Shape) -> bool:
    fitting, other = shape.tally(row)
    all_marked_missing = not other and any(cell(row, column) for column in shape.values)
    in_full = shape.fields <= len(row) and used_width(row) <= shape.fields
    labelled = row[0].endswith(":")
    return in_full and (fitting > 0 or all_marked_missing) and not labelled and not is_comment(row)


def _find_top_of_text(rows: list[Row], shape: Shape) -> tuple[int, int | None]:
    """With no numbers to go by, the first full row is the header unless its labels come again below."""
    full = (place for place, row in enumerate(rows) if len(row) == shape.fields and not is_comment(row))
    top = next((place for place in full if 2 * sum(map(bool, rows[place])) > len(shape.filled)), 0)
    row = rows[top]
    again = rows.count(row) > 1 or shape.repeats_a_label(row)
    return top, None if again or all(kind(text) == EMPTY for text in row) else top
