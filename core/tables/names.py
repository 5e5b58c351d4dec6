"""Match a header's names to the columns."""

import re
from collections.abc import Iterable

from ..wording import counted
from .cells import DATE, NUMBER, WORD, kind, tidy
from .dates import CLOCK
from .header import without_marker
from .survey import Row, Shape, cell, used_width

ROW_NAMES = "row"
_KEY_NAME = re.compile(r"id|no\.?|nr|index|row|obs|name|year|date|time|day", re.IGNORECASE)


def name_columns(header: Row, shape: Shape, quoted_row_names: bool) -> tuple[Row, bool, str | None]:
    """A name or "" for each column, whether names and fields were equal in number, and a note if they were not."""
    names = without_marker(header, shape.fields) or [""]
    named, used = used_width(names), max(map(used_width, shape.examples))
    if len(names) >= used:
        if shape.filled[0] == 0 and not names[0]:
            names[0] = index_name([row[0] for row in shape.examples if row[0]])
        fit = named <= shape.fields
        note = (
            f"The header has {named:,} names for {counted(shape.fields, 'field')}, so they were matched from the left."
        )
        return names + [""] * (shape.fields - len(names)), fit, None if fit else note
    for column, usual in shape.values.items():
        if (
            named == used - 1
            and usual == DATE
            and all(re.fullmatch(CLOCK, cell(row, column + 1)) for row in shape.examples)
        ):
            names.insert(column + 1, "time of day")
            return names, False, "The header is one name short, so the time beside the date became a column of its own."
    if named == used - 1 and _names_the_rows(shape, names[0], quoted_row_names):
        note = (
            "The header is one name short and the first field names the rows, so the names belong to the other fields."
        )
        return [ROW_NAMES, *names] + [""] * (shape.fields - len(names) - 1), False, note
    note = f"The header has {counted(named, 'name')} for {used:,} fields, so they were matched from the left."
    if all(re.fullmatch(r"-?\d+", text) for row in shape.examples for text in row[-2:]):
        note += " If commas mark decimals or thousands here, save the file with semicolons between the fields."
    return names + [""] * (shape.fields - len(names)), False, note


def index_name(texts: list[str]) -> str:
    """A name for a first column that has none, as pandas and R write their index. Measurements get none."""
    if texts and all(re.fullmatch(r"(?:18|19|20)\d\d", text) for text in texts):
        return "year"
    if 2 * sum(kind(text) == DATE for text in texts) > len(texts):
        return "date"
    return "" if any(kind(text) == NUMBER and not text.isdecimal() for text in texts) else ROW_NAMES


def _names_the_rows(shape: Shape, first_name: str, quoted: bool) -> bool:
    firsts = [cell(row, 0) for row in shape.examples]
    if len(set(firsts)) < len(firsts):
        return False
    if all(re.fullmatch(r"[0-9]{1,9}", text) for text in firsts):
        numbers = [int(text) for text in firsts]
        return quoted or (shape.fields > 2 and max(numbers) <= 2 * len(numbers) and not _KEY_NAME.fullmatch(first_name))
    mostly_words = 2 * sum(kind(text) == WORD for text in firsts) > len(firsts)
    return mostly_words and (quoted or not _KEY_NAME.fullmatch(first_name))


def unique_names(names: Iterable[str]) -> list[str]:
    """Tidy names, with "column 3" for an empty one and "x (2)" for a second "x"."""
    taken: dict[str, int] = {}
    for place, text in enumerate(names, start=1):
        name = base = tidy(text) or f"column {place}"
        while name in taken:
            taken[base] += 1
            name = f"{base} ({taken[base]})"
        taken[name] = 1
    return list(taken)
