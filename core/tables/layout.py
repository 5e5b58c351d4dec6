"""Find where the table starts, under whatever titles, comments and prose come first."""

from dataclasses import dataclass
from itertools import takewhile

from ..errors import DataError
from ..wording import counted, quoted_row
from .cells import EMPTY, is_comment, kind
from .header import has_loose_number, has_numbers_as_names, is_header, is_units
from .names import name_columns
from .survey import Row, Shape, cell, survey, used_width

# This many lines in a row that are neither data nor names end the search for more of the table.
_PROSE_LINES = 3


@dataclass(frozen=True)
class Layout:
    """The data begin at row `start`. `names` has an entry for every column, empty where the file gives none."""

    start: int
    names: Row
    shape: Shape
    # The rows of names and units as written, so that they can be recognised if they come again.
    header_rows: tuple[Row, ...] = ()
    names_fit: bool = False
    notes: tuple[str, ...] = ()


def find_layout(rows: list[Row], header: bool | None = None, quoted_row_names: bool = False) -> Layout:
    """`header` overrules the guess at whether the table's first row names its columns."""
    shape = survey(rows)
    if not shape.filled:
        raise DataError("The file has no rows of data, so check that it was saved completely.")
    top, names_at = _find_top(rows, shape) if shape.values else _find_top_of_text(rows, shape)
    notes = []
    if header is False and names_at is not None:
        top, names_at = min(top, names_at), None
    elif names_at is None and header is not False and (header or has_numbers_as_names(rows[top], shape)):
        names_at = top
        notes.append(f"Took the first row, {quoted_row(rows[top])}, as the column names.")

    if names_at is None:
        # Empty lines at the very top of a bare column may be missing values.
        start = top if any(map(any, rows[:top])) else 0
        notes.append("Found no column names, so the columns are numbered.")
        return Layout(start, [""] * shape.fields, shape, notes=(*_skipped(rows[:top]), *notes))

    start, header_rows = names_at + 1, [rows[names_at]]
    while start < len(rows) and is_comment(rows[start]):
        start += 1
    if (
        start < len(rows)
        and shape.values
        and not shape.tally(rows[start])[0]
        and is_units(rows[start])
        and shape.fields > 1
    ):
        notes.append(f"Skipped the row of units, {quoted_row(rows[start])}.")
        header_rows.append(rows[start])
        start += 1
    above = rows[names_at - 1] if names_at else []
    names, fit, note = name_columns(rows[names_at], above, shape, quoted_row_names)
    notes = [*_skipped(rows[:names_at]), *notes, *filter(None, [note])]
    return Layout(start, names, shape, tuple(header_rows), fit, tuple(notes))


def _skipped(rows: list[Row]) -> list[str]:
    if not (lines := [row for row in rows if any(row)]):
        return []
    return [f"Skipped {counted(len(lines), 'line')} above the table, starting with {quoted_row(lines[0])}."]


def _find_top(rows: list[Row], shape: Shape) -> tuple[int, int | None]:
    """The first row of data and the row of names, found by walking up from the longest run of data."""
    top, strays = _longest_run(rows, shape), 0
    for place in reversed(range(top)):
        row = rows[place]
        if not any(row):
            continue
        if is_header(row, shape) and not (is_comment(row) and _has_names_above(rows, place, shape)):
            if not _interrupts(rows, place, shape):
                return top, _names_over_units(rows, place, shape)
        elif _may_be_data(row, shape):
            top, strays = place, 0
        elif not is_comment(row) and (strays := strays + 1) > _PROSE_LINES:
            break
    return top, None


def _longest_run(rows: list[Row], shape: Shape) -> int:
    best, most, start, length = rows.index(shape.examples[0]), 0, 0, 0
    for place, row in enumerate(rows):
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


def _names_over_units(rows: list[Row], place: int, shape: Shape) -> int:
    """`place`, or the row above it if that has the names and this one holds units or a first row of junk."""
    if not place or not is_header(rows[place - 1], shape) or is_comment(rows[place - 1]):
        return place
    upper, lower = ([text for text in rows[at] if text] for at in (place - 1, place))
    if len(set(upper)) < max(len(upper), len(lower)) or len(rows[place - 1]) > len(rows[place]):
        return place
    spoilt_number = len(shape.values) == 1 < len(lower) and has_loose_number(lower) and not has_loose_number(upper)
    return place - 1 if is_units(rows[place]) or spoilt_number or len(set(lower)) == 1 < len(lower) else place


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
