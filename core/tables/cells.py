"""What one cell holds, judged without its neighbours."""

import datetime
import re
import unicodedata

from .dates import CLOCK, is_date
from .numbers import BELOW, is_symbol, split_number

# These mean "no value" in any column. The further ones could be real labels, so they count only among values.
MISSING_LABELS = frozenset(
    {"", "na", "n/a", "n.a.", "n.a", "#n/a", "#na", "<na>", "nan", "nat", "null", "\\n", "?", ".", "..", "...", "…"}
    | {"-", "--", "---", "–", "—"}
)
MISSING = MISSING_LABELS | {
    "none",
    "nil",
    "missing",
    "unknown",
    "nd",
    "n.d.",
    "n/d",
    "k.a.",
    "-nan",
    "*",
    ":",
    "(blank)",
}

SPREADSHEET_ERROR = r"#[A-Z/0]+[!?]"
COMMENT = r"#{1,3}(?:\s|$)|##[^#]|%\s|//|```"
FOOTNOTE = re.compile(
    r"(?:sources?|(?:foot)?notes?|quelle) ?(?::|$)|(?:generated|exported|printed|copyright)\b|[*†‡©]+ ?\w"
    r"|(?:\(?\w\)|\[\w\]) \w+ \w",
    re.IGNORECASE,
)
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_RULE = re.compile(r"[-=_:+|~*\s]*")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\ufeff]")

EMPTY, WORD, NUMBER, DATE = "<empty>", "<word>", "<number>", "<date>"


def kind(text: str) -> str:
    """EMPTY, WORD, NUMBER or DATE, or the unit of a number that has one, such as "kg"."""
    if _PLAIN_NUMBER.fullmatch(text):
        return NUMBER
    if text.lower() in MISSING or re.fullmatch(SPREADSHEET_ERROR, text):
        return EMPTY
    if len(text) > 60:
        return WORD
    number = split_number(re.sub(f"^{BELOW}", "", text))
    if (number and is_symbol(number[1])) or re.fullmatch(CLOCK, text):
        return NUMBER
    if is_date(text):
        return DATE
    return number[1] if number else WORD


def is_value(text: str) -> bool:
    return kind(text) not in (EMPTY, WORD)


def is_comment(row: list[str]) -> bool:
    """Whether the row is a comment, a code fence or a line drawn with dashes."""
    line = " ".join(row[:50]).strip()
    if row and row[0].startswith("# of "):
        return False
    return bool(re.match(COMMENT, line) or (_RULE.fullmatch(line) and re.search(r"[-=_]{4}|:-|-:|--- ---", line)))


def tidy(text: str) -> str:
    """`text` without what cannot be seen, so that labels which look the same are the same."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _CONTROLS.sub("", text))
    return " ".join(text.split())


def as_text(cell: object) -> str:
    """A cell of a workbook or a JSON file as a text file would hold it."""
    if isinstance(cell, str):
        return cell.encode(errors="replace").decode().strip()
    if isinstance(cell, float):
        return "" if cell != cell else repr(cell).removesuffix(".0")
    if isinstance(cell, datetime.timedelta):
        hours, rest = divmod(abs(cell), datetime.timedelta(hours=1))
        return f"{'-' if cell.days < 0 else ''}{hours}{str(rest)[1:]}"
    return "" if cell is None else str(cell)
