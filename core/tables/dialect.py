"""Choose what separates a text file's fields: whichever gives the most even table of clean values."""

import csv
import io
import re
from dataclasses import dataclass

from ..errors import DataError
from .aligned import names_by_position
from .cells import COMMENT
from .layout import Layout, find_layout, layout_under
from .pace import paced
from .survey import Row

SPACES, ALIGNED, WHOLE_LINE = " ", "  ", "\x1f"
# Ties go to the earlier one.
SEPARATORS = ("\t", ";", "|", ",", SPACES, ALIGNED, WHOLE_LINE)
# Between aligned columns: several spaces, or one between two numbers, unless they are like 1 234.
_GAP = re.compile(r"[ \t]{2,}|(?<!\S)(?!\d{1,3} \d{3}(?!\S))(-?[\d.]++) (?=-?[\d.]++(?!\S))")
_LEFTOVER = re.compile(r"\d[;,|\t]|[;,|\t]\d|\d +[-+]?\d")


@dataclass(frozen=True)
class Dialect:
    """A separator and what it makes of the file's head. Row k begins on line `lines[k]`."""

    separator: str
    quote: str
    quoted_row_names: bool
    rows: list[Row]
    lines: list[int]
    layout: Layout
    score: float


def delimited(text: str, separator: str) -> tuple[str, str]:
    """`text` with exactly one character between its fields, and that character. The lines stay as they are."""
    if separator == ALIGNED:
        return "\n".join(_GAP.sub(r"\1\t", line.strip(" \t")) for line in paced(text.split("\n"))), "\t"
    if separator == SPACES:
        text = text.replace("\t", " ")
        while "  " in text:
            text = text.replace("  ", " ")
        return text.replace("\n ", "\n").replace(" \n", "\n").strip(" "), " "
    return text, separator


def rows_of_cells(text: str, separator: str, quote: str) -> tuple[list[Row], list[int]]:
    """The rows of `text`, and the line on which each begins, with one more entry for the end."""
    text, delimiter = delimited(text, separator)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, quotechar=quote, skipinitialspace=delimiter != " ")
    rows, lines = [], [0]
    for row in paced(reader):
        rows.append([field.strip() for field in row])
        lines.append(reader.line_num)
    return rows, lines


def choose_dialect(head: str, separators: tuple[str, ...], header: bool | None) -> Dialect:
    dialects = []
    for separator in separators:
        if separator in head or separator == separators[-1] or (separator == SPACES and "\t" in head):
            try:
                dialects.append(_try(head, separator, header))
            except (csv.Error, DataError):
                continue
    if not dialects:
        raise DataError("No table was found in this file, so save it as CSV or as an Excel workbook.")
    return max(dialects, key=lambda dialect: dialect.score)


def _quote(head: str, separator: str) -> str:
    """The single quote, if nearly all of them enclose whole fields and more do so than double quotes."""
    if "'" not in head:
        return '"'
    edge = re.escape(separator[0]) + "\n"
    data = re.sub(f"(?m)^(?:{COMMENT}).*", "", head).replace("''", "")

    def count_fields(mark: str) -> int:
        return len(re.findall(f"(?<![^{edge}]) ?{mark}[^{mark}\n]*+{mark} ?(?![^{edge}])", data))

    single = count_fields("'")
    return "'" if single > count_fields('"') and 2 * single >= 0.8 * data.count("'") else '"'


def _try(head: str, separator: str, header: bool | None) -> Dialect:
    quote = _quote(head, separator)
    rows, lines = rows_of_cells(head, separator, quote)
    last_line = head.rstrip().rpartition("\n")[2]
    quoted_row_names = bool(re.match(r'"[^"]*".*[\s,;][-\d.]+(?:$|[\s,;])', last_line))
    layout = find_layout(rows, header, quoted_row_names)
    if separator in (SPACES, ALIGNED) and layout.shape.values and len(rows) == lines[-1]:
        placed = names_by_position(head.expandtabs().split("\n"), rows, layout.start, layout.shape)
        rows = [placed.get(place, row) for place, row in enumerate(rows)]
        if placed and header is not False:
            layout = layout_under(rows, sorted(place + 1 for place in placed))
    return Dialect(separator, quote, quoted_row_names, rows, lines, layout, _score(layout, separator))


def _score(layout: Layout, separator: str) -> float:
    """About how many rows of data the separator gives, and fewer if it leaves cells that look as yet unsplit."""
    shape = layout.shape
    labels = [row[column] for row in shape.examples for column in shape.filled if column not in shape.values]
    leftovers = sum(bool(_LEFTOVER.search(text)) for text in labels) / (len(shape.examples) * len(shape.filled))
    rows_of_data = sum(not shape.values or shape.tally(row)[0] > 0 for row in paced(shape.examples))
    score = rows_of_data * (1 - leftovers / 2)
    if re.search(r"\S[;,|\t]\S", " ".join(layout.names)):
        score *= 0.75
    elif layout.names_fit:
        score *= 1.25
    if separator != WHOLE_LINE and shape.fields == 1:
        score *= 1e-6
    elif not shape.values:
        # Without values, spaces are those between words, and any other separator is better than none.
        score *= {SPACES: 0, ALIGNED: 0, WHOLE_LINE: 1e-4}.get(separator, 1e-3)
    return score
