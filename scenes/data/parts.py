"""A source's rows as training and held-out data sets, with any points that were drawn."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core import DataError, Dataset, ReadOptions, Roles, Table, Task, build_dataset, split_rows
from core.column import label
from core.datasets.dataset import usable_rows
from core.lazy import cached_property
from scenes.data.edits import Edit, NumberedRows, with_added, without_removed
from scenes.data.files import Files, table_of
from scenes.data.sampling import MOST_POINTS, drawn_rows
from scenes.data.sources import Source, Uploaded
from scenes.work import Key, Keyed, key_of, remembered

HELD_OUT: tuple[Literal["validation", "test"], ...] = ("validation", "test")


class Split(NamedTuple):
    """The percentages to hold out, and a seed."""

    validation: int
    test: int
    split_seed: int


@dataclass(frozen=True, eq=False)
class Parts:
    """`rows` has each part's columns in use, row for row with its data set."""

    datasets: dict[str, Dataset]
    rows: dict[str, NumberedRows]
    notes: tuple[str, ...]
    usable: int  # of the source's rows


@dataclass(frozen=True)
class Data(Keyed):
    """All that decides the data. The arrays themselves are remembered, so this is cheap to keep and to compare."""

    task: Task
    source: Source
    roles: Roles
    split: Split
    held_files: tuple[tuple[str, Files], ...] = ()  # by part; each takes the place of that part's share
    edits: tuple[Edit, ...] = ()
    first_of_many: Roles | None = None  # as they were chosen, while `roles` steps through many targets

    @property
    def chosen_roles(self) -> Roles:
        return self.first_of_many or self.roles

    @remembered("Preparing the data", need="data")
    def parts(self) -> Parts:
        """Raises DataError if these data cannot be fitted."""
        table = self.source.table()
        if self.roles.label:
            table.column(self.roles.label)  # It raises if there is no such column.
        usable, notes = usable_rows(table, self.roles, self.task)
        which = slice(None) if len(usable) == table.length else usable
        held = self._held_tables()
        rows = self._split_and_edited(NumberedRows(table.part(self.roles.columns, which), usable + 1), held)
        # Levels, like everything else that is learned, come from the training rows alone.
        try:
            train = build_dataset(rows["training"].table, self.roles, self.task)
        except DataError as error:  # The rows that were left out may be the cause.
            raise DataError(" ".join([str(error), *notes])) from None
        train = replace(train, table_columns=tuple(table.columns))
        which_rows = "usable rows" if notes else "rows"
        notes = [f"{self.title}: {len(usable):,} {which_rows}.", *notes, *train.notes]
        if self.edits:
            notes.append(f"Changed by drawing, to {len(train.y):,} training rows.")

        datasets = {"training": train}
        for part in (part for part in HELD_OUT if part in rows or part in held):
            other = held[part] if part in held else rows[part].table
            datasets[part] = encoded = _encoded(train, other, part)
            rows[part] = (_renamed(train, other) if part in held else rows[part]).take(encoded.rows)
            doubts = [each.text for each in other.questions if getattr(self.conventions, each.option) is None]
            notes += [f"Held out for {part}: {len(encoded.y):,} rows.", *doubts, *encoded.notes]
        return Parts(datasets, rows, tuple(notes), len(usable))

    def _held_tables(self) -> dict[str, Table]:
        """Files that go with the data are read as the data were."""
        options = replace(self.conventions, header=self._options.header, along_rows=self._options.along_rows)
        return self.source.held_out() | {part: table_of(files, options) for part, files in self.held_files}

    def _split_and_edited(self, whole: NumberedRows, held: dict[str, Table]) -> dict[str, NumberedRows]:
        rows = {"training": whole}
        validation, test = (0 if part in held else getattr(self.split, part) / 100 for part in HELD_OUT)
        if validation or test:
            shares = split_rows(len(whole.numbers), validation, test, self.split.split_seed)
            rows = {part: whole.take(share) for part, share in zip(("training", *HELD_OUT), shares, strict=True)}
        if self.edits:
            drawn_on, target = with_added(rows["training"], self.edits), self.roles.target
            y = self.roles.transform(target).apply(drawn_on.table.column(target).numbers())
            rows["training"] = drawn_on.take(np.isfinite(y))  # A drawn y may have no logarithm.
            rows = {part: without_removed(each, self.edits, self.source.row_identity()) for part, each in rows.items()}
        if not len(rows["training"].numbers):
            raise DataError("Every training row has been removed. Press Undo, above the chart.")
        return {part: each for part, each in rows.items() if len(each.numbers)}

    @property
    def train(self) -> Dataset:
        return self.parts().datasets["training"]

    @property
    def held(self) -> dict[str, Dataset]:
        return {part: rows for part, rows in self.parts().datasets.items() if part != "training"}

    @property
    def title(self) -> str:
        return self.source.title()

    @property
    def conventions(self) -> ReadOptions:
        """How a file that goes with these data is read."""
        return replace(self.source.table().conventions, encoding=self._options.encoding)

    @property
    def _options(self) -> ReadOptions:
        return self.source.options if isinstance(self.source, Uploaded) else ReadOptions()

    def labels(self, numbers: NDArray[np.intp]) -> list[str] | None:
        """What the label column calls these rows of the source, if there is one. A drawn row has no name."""
        if self.roles.label is None:
            return None
        column = self.source.table().column(self.roles.label).take(np.maximum(numbers, 1) - 1)
        unnamed = column.missing | (numbers < 0)
        return ["" if blank else label(cell) for cell, blank in zip(column.cells(), unnamed, strict=True)]

    @cached_property
    def subject(self) -> Key:
        """The same data seen through the same columns. Sliders in the data's units, and drawings, belong to this."""
        roles = self.chosen_roles
        transforms = tuple(map(roles.transform, roles.features))
        return key_of(self.task, self.source.subject(), roles.columns, roles.categories, transforms)

    @remembered(need="data")
    def drawn(self, most: int = MOST_POINTS) -> NDArray[np.intp]:
        """The training rows that a chart shows."""
        train, numbers = self.train, self.parts().rows["training"].numbers
        if train.classes:
            return drawn_rows(numbers, train.X[:, :2], train.y, most)
        return drawn_rows(numbers, np.column_stack([train.X[:, :2], train.y]), None, most)

    def settings(self) -> dict[str, Any]:
        """Those that give these data, but for the roles, with what a link cannot hold named as omitted."""
        omitted = tuple(part for part, _ in self.held_files)
        if self.edits:
            omitted = ("drawing", *omitted)
        return self.source.settings() | self.split._asdict() | {"omitted": omitted}


def _encoded(train: Dataset, table: Table, part: str) -> Dataset:
    try:
        return train.encode(table)
    except DataError as error:
        raise DataError(f"In the {part} data: {error}") from None


def _renamed(train: Dataset, table: Table) -> NumberedRows:
    """Another file's columns in use, under the training data's names."""
    names = zip(train.roles.columns, train.columns_in(table), strict=True)
    return NumberedRows(Table({ours: table.column(theirs) for ours, theirs in names}), np.arange(table.length) + 1)
