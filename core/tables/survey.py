"""Learn from a file's first rows what a row of its data looks like."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from .cells import DATE, EMPTY, NUMBER, WORD, is_comment, kind
from .pace import paced

Row = list[str]
# The layout of a wide table shows in its first columns.
SURVEYED_COLUMNS = 60


def used_width(row: Row) -> int:
    """The length of `row` without the empty cells at its end."""
    return next((place + 1 for place in reversed(range(len(row))) if row[place]), 0)


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


@dataclass(frozen=True)
class Shape:
    """A typical row of data: its number of fields, the columns it fills, and the kind of value in those with values."""

    fields: int
    filled: tuple[int, ...]
    values: dict[int, str]
    examples: list[Row]
    # `kind` with a memory, since the same rows are tallied many times.
    kind_of: Callable[[str], str]

    def tally(self, row: Row) -> tuple[int, int]:
        """In the columns of values, how many of the row's cells hold such a value, and how many something else."""
        found = [(self.kind_of(cell(row, column)), usual) for column, usual in self.values.items()]
        fitting = sum(this == usual or (this == NUMBER and usual != DATE) for this, usual in found)
        return fitting, sum(this != EMPTY for this, _ in found) - fitting

    def is_data(self, row: Row) -> bool:
        fitting, other = self.tally(row)
        return fitting > 0 and not other and used_width(row) <= self.fields <= 2 * len(row) - 1 and not is_comment(row)

    def repeats_a_label(self, row: Row) -> bool:
        """Whether one of the row's texts comes again in the same column of the data, as a column's name would not."""
        labels = [(column, cell(row, column)) for column in self.filled if column not in self.values]
        return any(
            text and cell(other, column) == text for other in self.examples if other != row for column, text in labels
        )


def survey(rows: list[Row]) -> Shape:
    """The shape of the commonest rows, where a row counts for more the more of it is numbers and dates."""
    votes: defaultdict[int, float] = defaultdict(float)
    candidates, kind_of = [], cache(kind)
    for row in paced(rows):
        if any(row) and not is_comment(row):
            kinds = [kind_of(text) for text in row[:SURVEYED_COLUMNS]]
            values = len(kinds) - kinds.count(WORD) - kinds.count(EMPTY)
            votes[len(row)] += 1e-3 + values / max(1, values + kinds.count(WORD))
            candidates.append((row, kinds, values))
    fields = max(votes, key=lambda length: (votes[length], length), default=0)
    typical = [candidate for candidate in candidates if len(candidate[0]) == fields]
    # A few numbers among many labels are labels too, and rows without any number say nothing about the rest.
    with_values = [candidate for candidate in typical if candidate[2]]
    if fields > 1 or 3 * len(with_values) >= len(typical):
        typical = with_values or typical

    filled, usual = [], {}
    for column in range(min(fields, SURVEYED_COLUMNS)):
        if 3 * sum(bool(row[column]) for row, _, _ in typical) >= len(typical):
            filled.append(column)
            found = Counter(kinds[column] for _, kinds, _ in typical if kinds[column] != EMPTY)
            commonest = max(found, key=lambda name: (found[name], name != WORD), default=WORD)
            if commonest != WORD and 2 * found[commonest] >= found.total():
                usual[column] = commonest
    return Shape(fields, tuple(filled), usual, [row for row, _, _ in typical], kind_of)
