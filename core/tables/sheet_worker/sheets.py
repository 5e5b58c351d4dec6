"""What the reader of each format gives, and what makes a cell a stray one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol

# A rectangle larger than this, and almost all empty, is a stray cell and not a table.
SPARSE_CELLS = 1_000_000

# A row and a column, counted from 0.
Place = tuple[int, int]


class Sheet(NamedTuple):
    """The rectangle of filled cells, which starts at `corner`. `merged` has each range's first and last place."""

    corner: Place
    height: int
    width: int
    rows: Callable[[], Iterator[list[Any]]]
    merged: list[tuple[Place, Place]]


class Book(Protocol):
    # Each sheet of cells, and whether it is visible.
    sheets: dict[str, bool]

    def load(self, name: str) -> Sheet: ...


class StrayCell(Exception):
    """A sheet is almost empty. The message names the cell, such as F900, that makes it large."""


def refuse_if_sparse(area: int, filled: int, places: Iterable[Place]) -> None:
    """The stray cell is the one of `places` that is nearest to the far edges. A sheet has 64 rows for each column."""
    if area > max(SPARSE_CELLS, 50 * filled):
        row, column = max(places, key=lambda place: place[0] + 64 * place[1])
        letters = ""
        while column >= 0:
            letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
        raise StrayCell(f"{letters}{row + 1}")


def rectangle(places: list[Place]) -> tuple[Place, int, int]:
    """The corner, height and width of the smallest rectangle around `places`."""
    if not places:
        return (0, 0), 0, 0
    rows, columns = zip(*places, strict=True)
    return (min(rows), min(columns)), max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
