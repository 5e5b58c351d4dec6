"""A source's table as training and held-out data sets, with any points that were drawn."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from core import DataError, Dataset, ReadOptions, Roles, Table, Task, build_dataset, split_rows
from ui.data.drawing import Edit, edited
from ui.data.source import Source
from ui.work import Key


@dataclass(frozen=True, eq=False)
class Data:
    """`frames` holds each part's columns in use, row for row with its data set, indexed by row number in the table."""

    key: Key
    title: str
    train: Dataset
    held: dict[str, Dataset]
    frames: dict[str, pd.DataFrame]
    notes: tuple[str, ...]
    conventions: ReadOptions
    own: bool  # some rows came from the visitor, so a link cannot rebuild them

    @property
    def parts(self) -> dict[str, Dataset]:
        return {"training": self.train} | self.held

    @property
    def role_settings(self) -> dict[str, Any]:
        return role_settings(self.train.roles)


def role_settings(roles: Roles) -> dict[str, Any]:
    return {
        "x": roles.features,
        "y": roles.target,
        "categories": roles.categories,
        "positive": roles.positive,
        "cut": roles.threshold,
    }


def prepare(
    key: Key,
    source: Source,
    roles: Roles,
    task: Task,
    split: tuple[int, int, int],
    held: dict[str, Table],
    edits: tuple[Edit, ...],
) -> Data:
    """`split` is the validation and test percentages and a seed. A table in `held` takes the place of its share."""
    train = build_dataset(source.table, roles, task)
    frames = {"training": _in_use(source.table.frame, train)}
    notes = [f"{source.title}: {len(train.y):,} rows.", *train.notes]
    shares = [
        0 if part in held else percent / 100 for part, percent in zip(("validation", "test"), split, strict=False)
    ]
    if any(shares):
        parts = zip(
            ("training", "validation", "test"), split_rows(len(train.y), shares[0], shares[1], split[2]), strict=True
        )
        frames = {part: frames["training"].iloc[rows] for part, rows in parts if len(rows)}
    if edits:
        frames = edited(frames, edits)
        notes.append(f"Changed by drawing, to {len(frames.get('training', ())):,} training rows.")
    if "training" not in frames:
        raise DataError("Every training row has been removed. Undo that under More.")
    if any(shares) or edits:
        # Levels, like everything else that is learned, come from the training rows alone.
        learned = build_dataset(Table(frames["training"].reset_index(drop=True)), roles, task)
        train = replace(learned, table_columns=train.table_columns)

    tables = {part: Table(frame.reset_index(drop=True)) for part, frame in frames.items() if part != "training"} | held
    encoded, conventions = {}, source.table.conventions
    for part in sorted(tables, reverse=True):
        try:
            encoded[part] = train.encode(tables[part])
        except DataError as error:
            raise DataError(f"In the {part} data: {error}") from None
        rows = encoded[part].rows
        doubts = [each for each in tables[part].questions if getattr(conventions, each.option) is None]
        frames[part] = frames[part].iloc[rows] if part in frames else _renamed(train, tables[part], rows)
        notes += [
            f"Held out for {part}: {len(rows):,} rows.",
            *(question.text for question in doubts),
            *encoded[part].notes,
        ]
    return Data(key, source.title, train, encoded, frames, tuple(notes), conventions, source.own or bool(edits))


def _in_use(frame: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    columns = frame[[*dataset.roles.features, dataset.roles.target]]
    kept = columns if len(dataset.rows) == len(frame) else columns.iloc[dataset.rows]
    return kept.set_axis(kept.index + 1)


def _renamed(train: Dataset, table: Table, rows: np.ndarray) -> pd.DataFrame:
    """Another file's columns in use, under the training data's names."""
    names = [*train.roles.features, train.roles.target]
    return table.frame[train.columns_in(table)].iloc[rows].set_axis(names, axis=1).set_axis(rows + 1)
