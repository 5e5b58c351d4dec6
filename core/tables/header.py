"""Recognise a row of column names, and a row of units."""

import re
from itertools import pairwise

from .cells import NUMBER, WORD, is_comment, is_value, kind
from .survey import Row, Shape, cell, used_width

_MEASURE = (
    r"[kMGcdmµμun]?(?:m|g|s|l|L|Hz|Pa|W|Wh|V|A|J|N|mol|bar|B)|°\s?[CFK]?|deg\s?[CF]?|K|h|hrs?|min|sec|ms|t|ha|ft|in|mi"
    r"|lbs?|oz|mph|kph|rpm|pp[mb]|psi|hPa|dB|mmHg|k?cal|rad|yrs?|%|‰|[$€£¥]|USD|EUR|GBP|CHF|pcs"
    r"|(?i:(?:year|month|week|day|hour|minute|second|degree|unit|count|dollar|euro|point|(?:kilo)?gram|volt)s?"
    r"|(?:kilo|centi|milli)?met(?:er|re)s?|inches|feet|percent|celsius|kelvin|thousands|millions|text)"
)
_POWER = rf"(?:{_MEASURE})(?:\^?-?[123²³])?"
_UNIT = re.compile(rf"\(.*\)|\[.*\]|(?:in )?(?:1|{_POWER})(?:[ /·*]{_POWER})*|(?i:[ymd]{{2,4}}(?:[-/.][ymd]{{2,4}})+)")


def is_units(row: Row) -> bool:
    words = [text for text in row if text not in ("", "-")]
    return any(row) and 2 * sum(bool(_UNIT.fullmatch(text)) for text in words) >= len(words)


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


def is_header(row: Row, shape: Shape) -> bool:
    """Whether the row has words where the data have values, and names about as many columns as there are."""
    names = without_marker(row, shape.fields)
    fitting, other = shape.tally(names)
    named = sum(bool(cell(names, column)) for column in shape.filled)
    one_short, unnamed_first = named == len(shape.filled) - 1, not cell(names, shape.filled[0])
    if one_short and len(names) == shape.fields - 1 and not any(map(is_value, names)):
        # R leaves out the name of the first column. A lone name of several words is more likely a title.
        enough = named > 1 or (named == 1 and " " not in names[0])
    else:
        enough = (
            not fitting and other > 0 and (named > 1 or named == len(shape.filled) or (one_short and unnamed_first))
        )
    if not enough or used_width(names) > 2 * shape.fields or shape.repeats_a_label(names):
        return False
    if names[0] == "#":
        return all(example[0].isdecimal() for example in shape.examples) and len(names) == shape.fields
    return not is_comment(row) or (not is_comment(names) and used_width(names) == max(map(used_width, shape.examples)))


def has_numbers_as_names(row: Row, shape: Shape) -> bool:
    """Whether a first row with numbers in it is a header: years, 0 1 2 as pandas writes, or numbers among words."""
    fitting, other = shape.tally(row)
    if other:
        short = all(len(text) <= 4 for text in row if kind(text) == NUMBER)
        return other > fitting or (short and not has_loose_number(row))
    columns = [column for column in shape.values if cell(row, column)]
    if len(columns) < 2 or not all(re.fullmatch(r"[0-9]{1,4}", row[column]) for column in columns):
        return False
    numbers = [int(row[column]) for column in columns]
    below = [cell(example, column) for example in shape.examples if example is not row for column in columns]
    if numbers == list(range(len(numbers))):
        return 2 * sum("." in text for text in below) > len(below)
    steps = [b - a for a, b in pairwise(numbers)]
    years = min(numbers) >= 1800 and max(numbers) <= 2100 and (min(steps) > 0 or max(steps) < 0)
    return years and 4 * sum(bool(re.fullmatch(r"(18|19|20)\d\d", text)) for text in below) < len(below)


def has_loose_number(row: Row) -> bool:
    """Whether a word has a number beside it, as in "about 12" or "<0.5"."""
    return any(kind(text) == WORD and re.search(r"(?:^|[ <>~≈])-?\d", text) for text in row)
