"""Match a header to columns by where its words stand, in a table that is lined up with spaces."""

import re

from .cells import is_comment
from .header import without_marker
from .survey import Row, Shape

Span = tuple[int, int]
_MOST_LINES = 3
# How many characters a name may stand beside its column.
_SLACK = 3


def names_by_position(lines: list[str], rows: list[Row], start: int, shape: Shape) -> dict[int, Row]:
    """The lines above row `start` that name the columns by position and not by count, each split into its names."""
    below = zip(lines[start:], rows[start:], strict=False)
    spans = _column_spans([line for line, row in below if len(row) == shape.fields and shape.is_data(row)][:50])
    above = [place for place in range(start) if not _is_rule(rows[place])][::-1][:_MOST_LINES]
    if len(spans) != shape.fields or not above or _fits_by_count(rows[above[0]], shape):
        return {}
    found = {}
    for place in above:
        if shape.is_data(rows[place]) or not (names := _place_names(lines[place], spans)):
            break
        found[place] = names
    named = sum(any(column) for column in zip(*found.values(), strict=True))
    return found if 2 * named >= shape.fields else {}


def _is_rule(row: Row) -> bool:
    return is_comment(row) and "--" in "".join(row) and not any(map(str.isalnum, "".join(row)))


def _fits_by_count(row: Row, shape: Shape) -> bool:
    names = without_marker(row, shape.fields)
    return len(names) == shape.fields and names[0] not in ("#", "%")


def _column_spans(lines: list[str]) -> list[Span]:
    """Where each column starts and ends: between the places that are blank in every line."""
    if len(lines) < 2 or not any("  " in line for line in lines) or max(map(len, lines)) > 1_000:
        return []
    used = {place for line in lines for place, character in enumerate(line) if character != " "}
    marks = "".join("x" if place in used else " " for place in range(max(used) + 1))
    return [found.span() for found in re.finditer("x+", marks)]


def _place_names(line: str, spans: list[Span]) -> Row:
    """A name or "" for each column, or nothing if the line is not lined up with them."""
    line = re.sub(r"^[#%]+", lambda marker: " " * len(marker[0]), line)
    if "  " not in line.rstrip():
        return []
    names = [""] * len(spans)
    for phrase in re.finditer(r"\S+(?: \S+)*", line):
        gaps = [_gap(phrase.span(), span) for span in spans]
        under = [column for column, gap in enumerate(gaps) if gap < 0] or [gaps.index(min(gaps))]
        if min(gaps) > _SLACK or names[under[0]]:
            return []
        # Names that are one space apart look like one name over several columns. Each ends or starts with its column.
        flush_right = phrase.end() == spans[under[-1]][1]
        for word in re.compile(r"\S+").finditer(line, *phrase.span()):
            if flush_right:
                column = next((column for column in under if word.start() < spans[column][1]), under[-1])
            else:
                column = next((column for column in reversed(under) if word.end() > spans[column][0]), under[0])
            names[column] = f"{names[column]} {word[0]}".strip()
    return names if sum(map(bool, names)) > 1 else []


def _gap(a: Span, b: Span) -> int:
    """The characters between two spans, negative where they overlap."""
    return max(a[0], b[0]) - min(a[1], b[1])
