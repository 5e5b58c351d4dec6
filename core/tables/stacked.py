"""Make one name for each column out of a header of several rows."""

import re
from itertools import zip_longest

from .cells import WORD, is_comment, kind
from .header import has_loose_number, is_header, is_units
from .survey import SURVEYED_COLUMNS, Row, Shape, used_width

_MOST_HEADER_ROWS = 5
# Questions, code, and units that could not also be names.
_NO_NAME = re.compile(r"[?{]|^[%°(\[]|^\w{1,3}/\w{1,3}$|^[Dd]eg ?[A-Z]?$")


def joined_names(header: list[Row]) -> Row:
    """Each column's words from top to bottom. A name in an upper row also covers the empty cells to its right."""
    if len(header) == 1:
        return header[0]
    if used_width(header[-1]) == 1:
        # pandas gives the name of its index a row of its own.
        return [header[-1][0], *joined_names(header[:-1])[1:]]
    names, groups = [], [""] * len(header)
    for cells in zip_longest(*header, fillvalue=""):
        first = next((level for level, text in enumerate(cells) if text), len(cells))
        groups = [*groups[:first], *cells[first:]]
        names.append(" ".join(dict.fromkeys(filter(None, groups))) if any(cells) else "")
    return names


def choose_name_rows(rows: list[Row], lowest: int, shape: Shape) -> list[int]:
    """The rows that hold the names, in a header that reaches down to row `lowest`, or to a name for its index."""
    stack = [lowest]
    while len(stack) < _MOST_HEADER_ROWS and stack[-1] and _is_stacked(rows[stack[-1] - 1], rows[lowest], shape):
        stack.append(stack[-1] - 1)
    best = max(stack, key=lambda place: _count_names(rows[place]))
    if _is_spoilt_data(rows[best], rows[stack[-1]], shape):
        best = stack[-1]

    # A neighbour joins in if it tells more columns apart.
    chosen = [best]
    for place in (best - 1, best + 1, best - 2, best + 2):
        beside = place >= 0 and (place + 1 in chosen or place - 1 in chosen) and place <= lowest
        if beside and len(rows[place]) == len(rows[best]) and any(rows[place][1:]):
            more = sorted([*chosen, place])
            if _count_distinct([rows[at] for at in more]) > _count_distinct([rows[at] for at in chosen]):
                chosen = more
    if lowest + 1 < len(rows) and _names_the_index(rows[lowest + 1], rows[best], shape):
        chosen.append(lowest + 1)
    return chosen


def rows_about_columns(rows: list[Row], names: Row, shape: Shape) -> list[Row]:
    """The first of the `rows` under the names that say more about the columns, such as units, questions or types."""
    about: list[Row] = []
    for row in rows[:_MOST_HEADER_ROWS] if shape.fields > 1 else ():
        if not any(row) or shape.tally(row)[0] or (not shape.values and shape.examples.count(row) > 1):
            break
        # Once a header has begun to describe its columns, a further row may mark only one or two of them.
        goes_on = bool(about) and not is_units(about[-1]) and not shape.repeats_a_label(row)
        if not goes_on and not _describes_columns(row, names, shape):
            break
        about.append(row)
    return about


def _describes_columns(row: Row, names: Row, shape: Shape) -> bool:
    if shape.values:
        return is_units(row) or (is_header(row, shape) and not _is_spoilt_data(row, names, shape))
    # In a table of a few labels that come again and again, an observation shares one with some other row.
    few_labels = all(4 * len(set(column)) < len(column) for column in zip(*shape.examples, strict=True))
    return few_labels and all(row) and not shape.repeats_a_label(row)


def _is_stacked(upper: Row, lower: Row, shape: Shape) -> bool:
    return bool(shape.values) and is_header(upper, shape) and not is_comment(upper) and len(upper) <= len(lower)


def _is_spoilt_data(row: Row, names: Row, shape: Shape) -> bool:
    """Whether a row such as "Ann, about 12" is the first of the data, though it has no clean value."""
    return len(shape.values) == 1 < sum(map(bool, row)) and has_loose_number(row) and not has_loose_number(names)


def _count_names(row: Row) -> int:
    """How many different cells read as names, and not as units, sentences or code."""
    row = row[:SURVEYED_COLUMNS]
    return 0 if is_units(row) else len({text for text in row if text and len(text) <= 40 and not _NO_NAME.search(text)})


def _count_distinct(header: list[Row]) -> int:
    return len(set(joined_names(header)) - {""})


def _names_the_index(row: Row, names: Row, shape: Shape) -> bool:
    alone = used_width(row) == 1 < len(row) and kind(row[0]) == WORD and not is_comment(row)
    return alone and (0 in shape.values or not names[0]) and len(row[0].split()) <= 2
