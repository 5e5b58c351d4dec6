"""The table that the settings point to, and the roles of its columns."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from core import CLASSES, CURVES, SAMPLES, DataError, ReadOptions, Roles, Table, Task, guess_roles, levels
from core.datasets.guess import even_cut
from core.datasets.levels import column_of, is_number, natural_positive
from ui.data.files import Files, key_of, names_of, table_of
from ui.state.packing import unpack
from ui.state.settings import READING
from ui.state.view import View, Visitor
from ui.work import PUBLIC, Key, remember


class NoFile(DataError):
    """The settings are for a file that the visitor has not given."""


@dataclass(frozen=True, eq=False)
class Source:
    """`roles` are known for generated and sample data, and guessed for the rest."""

    key: Key
    title: str
    table: Table
    roles: Roles | None = None
    credit: str = ""
    held: dict[str, Table] = field(default_factory=dict)

    @property
    def own(self) -> bool:
        return self.key[0] != PUBLIC


def generators(task: Task) -> dict:
    return CURVES if task == Task.regression else CLASSES


def read_options(view: View) -> ReadOptions:
    return ReadOptions(**{key: view[key] for key in READING})


def find_source(view: View, task: Task) -> Source:
    if view["data"] == "generate":
        return _generated(task, view["shape"], view["rows"], view["noise"], view["seed"])
    if view["data"] == "sample":
        sample, key = SAMPLES[view["sample"]], (PUBLIC, "sample", view["sample"])
        return Source(key, sample.title, remember(key, sample.load), sample.roles[task], sample.credit)
    if packed := view.visitor.own.packed:
        linked = (view.visitor.id, "link", packed)
        tables = remember(linked, lambda: {part: Table(frame) for part, frame in unpack(packed).items()})
        held = {part: table for part, table in tables.items() if part != "training"}
        return Source(linked, "Data from the link", tables["training"], held=held)
    if files := view.visitor.own.files.get("data"):
        return file_source(view.visitor, files, read_options(view))
    raise NoFile("Drop a file on the box in the sidebar, or paste a table there.")


def file_source(visitor: Visitor, files: Files, options: ReadOptions) -> Source:
    table = table_of(visitor, files, options)
    title = names_of(files) + f", sheet {table.sheet}" * (len(table.sheets) > 1)
    return Source(key_of(visitor, files, options), title, table)


def _generated(task: Task, shape: str, rows: int, noise: float, seed: int) -> Source:
    def draw() -> Table:
        X, y = generators(task)[shape](rows, noise, seed)
        names = ["x"] if X.shape[1] == 1 else ["x1", "x2"]
        return Table(pd.DataFrame(np.column_stack([X, y]), columns=[*names, "y"]))

    key = (PUBLIC, "generate", shape, rows, noise, seed)
    table = remember(key, draw, "Generating data")
    *features, target = table.frame.columns
    return Source(key, generators(task)[shape].title, table, Roles(target, tuple(features)))


def guessed_roles(source: Source, task: Task) -> Roles:
    return source.roles or remember((*source.key, task, "guess"), lambda: guess_roles(source.table, task))


def levels_of(source: Source, column: str) -> tuple[str, ...]:
    return remember((*source.key, "levels", column), lambda: levels(source.table, column))


def chosen_roles(view: View, source: Source, task: Task) -> Roles:
    """The visitor's choices, with a guess for whatever they have not chosen."""
    if view["data"] == "generate":
        return guessed_roles(source, task)
    target, features, positive, cut = (view[key] for key in ("y", "x", "positive", "cut"))
    if target is None or features is None:
        guess = guessed_roles(source, task)
        target = guess.target if target is None else target
        features = tuple(name for name in guess.features if name != target) if features is None else features
        if target == guess.target and positive is None and cut is None:
            positive, cut = guess.positive, guess.threshold
    if task == Task.regression:
        positive = cut = None
    elif positive is None and cut is None:
        positive, cut = _default_classes(source, target)
    return Roles(target, features, tuple(name for name in view["categories"] if name in features), positive, cut)


def _default_classes(source: Source, target: str) -> tuple[str | None, float | None]:
    names = levels_of(source, target)
    if len(names) in (1, 2) or not is_number(column_of(source.table, target)):
        return (natural_positive(names) if names else None), None
    return None, middle_cut(source, target)


def middle_cut(source: Source, target: str) -> float:
    return remember((*source.key, "middle", target), lambda: even_cut(source.table.frame[target]))
