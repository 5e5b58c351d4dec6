"""What the reader of each format gives back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ..table import Question, Table


@dataclass(frozen=True)
class Reading:
    """A table, and a way to get the same rows as the file has them, which costs nothing until it is called."""

    table: Table
    written: Callable[[], dict[str, pd.Series]]

    def changed(self, **fields: Any) -> "Reading":
        return replace(self, table=replace(self.table, **fields))

    def noting(self, *notes: str) -> "Reading":
        """With notes on what happened before the table was read."""
        return self.changed(notes=(*notes, *self.table.notes))

    def asking(self, question: Question) -> "Reading":
        others = [other for other in self.table.questions if other.option != question.option]
        return self.noting(question.text).changed(questions=(question, *others))


@dataclass(frozen=True)
class Source:
    """An opened file. `top(count)` gives its first rows of cells, or none if the format carries its own names."""

    read: Callable[[], Reading]
    top: Callable[[int], list[list[str]]] = lambda count: []
