"""What was made of a file: one sentence, and the file's top with each column's role."""

from typing import NamedTuple

from core import DataError, Roles, Task, top_of_file
from core.column import label
from core.datasets import left_out
from core.wording import quoted
from scenes.data.files import names_of
from scenes.data.parts import Data
from scenes.data.roles import COUNTS, OTHER_ROLES
from scenes.data.series import series_of
from scenes.data.sources import Source, Uploaded
from scenes.text import shortened
from scenes.work import remembered

TOP_ROWS, TOP_COLUMNS, MOST_COLUMNS, MOST_NAMED = 60, 30, 500, 5
ROLE_TITLES = {
    "y": "y",
    "feature": "Feature",
    "category": "Category",
    "weight": "Weight (count)",
    "trials": "Trials",
    "failures": "Failures",
    "label": "Label",
    "ignored": "Ignored",
}


class ColumnLine(NamedTuple):
    name: str
    role: str
    choices: list[str]
    about: str  # why it was left out, or else its first values


def role_of(name: str, roles: Roles | None, source: Source) -> str:
    if roles is None:
        return "ignored"
    if name in roles.features:
        return "category" if name in roles.categories or source.table().column(name).labels else "feature"
    if name == roles.target:
        return "y"
    return next((role for role in OTHER_ROLES if getattr(roles, role) == name), "ignored")


@remembered(need="data")
def reasons_left_out(source: Source, roles: Roles) -> dict[str, str]:
    return left_out(source.table(), roles)


def sentence(data: Data) -> str:
    """What is fitted to what, on how many rows, and what was left out."""
    roles, train, rows = data.roles, data.train, data.source.table().length
    target = quoted(train.target)
    if roles.grouped:
        target += f" out of {quoted(roles.trials)}" if roles.trials else f" against {quoted(str(roles.failures))}"
    elif train.classes:
        target += f" {train.classes[1]}" if roles.threshold is not None else f" = {shortened(train.classes[1], 20)}"
    weighted = f", weighted by {quoted(roles.weight)}" if roles.weight else ""
    used = data.parts().usable
    on = f"all {rows:,} rows" if used == rows else f"{used:,} of {rows:,} rows"
    unused = [
        f"{quoted(name)} ({why})" if why else quoted(name) for name, why in reasons_left_out(data.source, roles).items()
    ]
    features = _some([quoted(roles.transform(name).named(name)) for name in roles.features])
    if data.first_of_many:
        count = len(series_of(data.source, data.first_of_many))
        return f"Smoothing {count:,} columns against {features}{weighted}. The chart shows {target}, with {on}."
    text = f"Fitting {target} on {features}{weighted}, with {on}."
    if data.held and not data.edits and len(train.y) < used:
        text += f" Of those, {len(train.y):,} are for training."
    text += "".join(f" The {part} rows are those of {quoted(names_of(files))}." for part, files in data.held_files)
    return text + (f" Left out: {_some(unused)}." if unused else "")


def _some(parts: list[str]) -> str:
    if len(parts) > MOST_NAMED:
        parts = [*parts[: MOST_NAMED - 1], f"{len(parts) - MOST_NAMED + 1:,} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


@remembered(need="data")
def column_lines(source: Source, roles: Roles | None, task: Task) -> list[ColumnLine]:
    """Every column that has a role, and of the rest as many as a list can hold."""
    table = source.table()
    in_use = {*roles.columns, roles.label} if roles else set()
    reasons = reasons_left_out(source, roles) if roles else {}
    names = [name for place, name in enumerate(table.columns) if place < MOST_COLUMNS or name in in_use]
    top, lines = table.part(names, slice(5)), []
    for name, column in top.columns.items():
        role = role_of(name, roles, source)
        cells = zip(column.cells(), column.missing, strict=True)
        values = ", ".join("–" if missing else shortened(label(cell), 20) for cell, missing in cells)
        choices = {role} if role == "y" else {role, *_possible_roles(column.is_number, column.is_date, task)}
        about = f"Left out: {reasons[name]}" if reasons.get(name) else values
        lines.append(ColumnLine(name, role, [each for each in ROLE_TITLES if each in choices], about))
    return lines


def _possible_roles(number: bool, date: bool, task: Task) -> set[str]:
    roles, classifying = {"category", "label", "ignored"}, task == Task.classification
    if number or date:
        roles.add("feature")
    if number or classifying:
        roles.add("y")
    if number:
        roles.update(COUNTS if classifying else ["weight"])
    return roles


@remembered(need="data")
def top_rows(source: Uploaded) -> list[list[str]]:
    """As they were split into cells. There are none for joined files, or for a format that carries its own names."""
    if len(source.files) != 1:
        return []
    try:
        rows = top_of_file(source.files[0].raw, source.files[0].name, source.options, TOP_ROWS)
    except DataError:
        return []
    return [[shortened(cell) for cell in row[:TOP_COLUMNS]] for row in rows]
