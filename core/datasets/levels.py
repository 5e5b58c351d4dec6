"""The distinct values of a column, and which of them reads as the positive class."""

import re
from collections.abc import Sequence

from ..table import Table

_NEGATIVE = re.compile(
    r"(?:no|n|false|f|neg(?:ative)?|fail(?:ed|ure)?|absent|control|healthy|normal|benign|off|low|bad|lost?|ham|nein"
    r"|reject(?:ed)?|denied|none|-)|(?:not?|non)[ _-].*|<.*",
    re.IGNORECASE,
)


def levels(table: Table, column: str, most: int = 50) -> tuple[str, ...]:
    """The column's distinct values as text, sorted, or () if there are more than `most`."""
    values = table.column(column)
    # The start of a long column usually settles that it has too many. Two of them could be infinite.
    if values.take(slice(20 * most)).count_distinct() > most + 2 or values.count_distinct() > most + 2:
        return ()
    names = values.levels()
    return names if len(names) <= most else ()


def natural_positive(names: Sequence[str]) -> str:
    """Of sorted levels, the last that does not read as a "no"."""
    return next((name for name in reversed(names) if not _NEGATIVE.fullmatch(name)), names[-1])


def reads_as_yes_and_no(names: Sequence[str]) -> bool:
    """Whether two levels are 0 and 1, or one of them reads as a "no"."""
    return len(names) == 2 and sum(name == "0" or bool(_NEGATIVE.fullmatch(name)) for name in names) == 1
