"""How a result shows itself: a title, a small table and a verdict, as text in a terminal and as HTML in a notebook."""

import html
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .wording import listed

MOST_ROWS = 30


class Printout(NamedTuple):
    title: str
    columns: Mapping[str, Any]  # the values of each, by its heading. The first names the rows.
    verdict: str

    def rows(self) -> list[Sequence[str]]:
        """The headings, and then the cells."""
        lines = [list(map(_cell, line)) for line in zip(*self.columns.values(), strict=True)]
        rows: list[Sequence[str]] = [list(self.columns), *lines[:MOST_ROWS]]
        if len(lines) > MOST_ROWS:
            rows.append([f"and {len(lines) - MOST_ROWS:,} more"] + [""] * (len(self.columns) - 1))
        return rows


class Printable(ABC):
    @abstractmethod
    def printout(self) -> Printout: ...

    def __repr__(self) -> str:
        title, _, verdict = printout = self.printout()
        rows = printout.rows()
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for name, *cells in rows]
        return "\n".join([title, *lines, verdict])

    def _repr_html_(self) -> str:
        title, _, verdict = printout = self.printout()
        header, *rows = ([html.escape(cell) for cell in row] for row in printout.rows())
        head = "".join(f"<th>{cell}</th>" for cell in header)
        body = "".join(
            f"<tr><th>{name}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>" for name, *cells in rows
        )
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        # The classes stop a notebook from reading dollar signs in a name as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><b>{html.escape(title)}</b>{table}{html.escape(verdict)}</div>'
        )


def redundancy(names: Sequence[str], redundant: Sequence[int]) -> str:
    """To follow a verdict."""
    return f" Left out, as constant or collinear: {listed([names[j] for j in redundant])}." if redundant else ""


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "–" if math.isnan(value) else f"{value + 0.0:.4g}"
    return " ".join(str(value).split())
