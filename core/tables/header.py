"""Match a header's names to the columns."""

import re
from collections.abc import Iterable

from .cells import WORD, kind, tidy
from .survey import Row, Shape, cell, used_width
from .wording import counted

ROW_NAMES = "row"

_MEASURE = (
    r"[kMGcdmµμun]?(?:m|g|s|l|L|Hz|Pa|W|Wh|V|A|J|N|mol|bar|B)|°\s?[CFK]?|deg\s?[CF]?|K|h|hrs?|min|sec|ms|t|ha|ft|in|mi"
    r"|lbs?|oz|mph|kph|rpm|pp[mb]|psi|hPa|dB|mmHg|k?cal|rad|yrs?|%|‰|[$€£¥]|USD|EUR|GBP|CHF|pcs"
    r"|(?i:(?:year|month|week|day|hour|minute|second|degree|unit|count|dollar|euro|point|(?:kilo)?gram|volt)s?"
    r"|(?:kilo|centi|milli)?met(?:er|re)s?|inches|feet|percent|celsius|kelvin|thousands|millions|text)"
)
_POWER = rf"(?:{_MEASURE})(?:\^?-?[123²³])?"
_UNIT = re.compile(rf"\(.*\)|\[.*\]|(?:in )?(?:1|{_POWER})(?:[ /·*]{_POWER})*|(?i:[ymd]{{2,4}}(?:[-/.][ymd]{{2,4}})+)")
_KEY_NAME = re.compile(r"id|no\.?|nr|index|row|obs|name|year|date|time|day", re.IGNORECASE)


def is_units(row: Row) -> bool:
    words = [text for text in row if text not in ("", "-")]
    return bool(words) and 2 * sum(bool(_UNIT.fullmatch(text)) for text in words) >= len(words)


def without_marker(row: Row, fields: int) -> Row:
    """The names without the "#" or "Data:" before them, and with "Temp (C)" whole again if spaces split it."""
    names = list(row)
    if len(names) > fields and re.fullmatch(r"[#%]+|.*:", names[0]) and names[-1]:
        del names[0]
    elif names:
        names[0] = re.sub(r"^(?:#+ *|% +)(?=[^\W\d])(?!of )", "", names[0])
    for place in reversed(range(1, len(names))):
        if len(names) > fields and re.fullmatch(r"\(.*\)|\[.*\]", names[place]):
            names[place - 1 : place + 1] = [f"{names[place - 1]} {names[place]}"]
    return names


def name_columns(header: Row, above: Row, shape: Shape, quoted_row_names: bool) -> tuple[Row, bool, str | None]:
    """A name or "" for each column, whether names and fields were equal in number, and a note if they were not."""
    names = without_marker(header, shape.fields)
    if len(above) == len(names) and sum(map(bool, above)) > 1:
        names = _with_group_names(names, above)
    named, used = used_width(names), max(map(used_width, shape.examples))
    if len(names) >= used:
        if shape.filled[0] == 0 and not names[0]:
            names[0] = ROW_NAMES
        fit = named <= shape.fields
        note = (
            f"The header has {named:,} names for {counted(shape.fields, 'field')}, so they were matched from the left."
        )
        return names + [""] * (shape.fields - len(names)), fit, None if fit else note
    if named == used - 1 and _names_the_rows(shape, names[0], quoted_row_names):
        note = (
            "The header is one name short and the first field names the rows, so the names belong to the other fields."
        )
        return [ROW_NAMES, *names] + [""] * (shape.fields - len(names) - 1), False, note
    note = f"The header has {counted(named, 'name')} for {used:,} fields, so they were matched from the left."
    if all(re.fullmatch(r"-?\d+", text) for row in shape.examples for text in row[-2:]):
        note += " If commas mark decimals or thousands here, save the file with semicolons between the fields."
    return names + [""] * (shape.fields - len(names)), False, note


def _with_group_names(names: Row, groups: Row) -> Row:
    """Use the upper row of a two-row header where the lower has no name, or the same name twice."""
    result, group = [], ""
    for name, upper in zip(names, groups, strict=True):
        group = upper or group
        result.append(f"{group} {name}".strip() if name and names.count(name) > 1 else name or upper)
    return result


def _names_the_rows(shape: Shape, first_name: str, quoted: bool) -> bool:
    firsts = [cell(row, 0) for row in shape.examples]
    if len(set(firsts)) < len(firsts):
        return False
    if all(re.fullmatch(r"[0-9]{1,9}", text) for text in firsts):
        numbers = [int(text) for text in firsts]
        return quoted or (max(numbers) <= 2 * len(numbers) and not _KEY_NAME.fullmatch(first_name))
    return 2 * sum(kind(text) == WORD for text in firsts) > len(firsts) and (
        quoted or not _KEY_NAME.fullmatch(first_name)
    )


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
