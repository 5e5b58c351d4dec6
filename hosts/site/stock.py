"""A course as it travels to the browser: its slides, and of each file only the columns in use."""

import json
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np

from core import DataError, Roles, Table, Task
from core.column import DATES, Column
from scenes.course.folder import columns_of, columns_shown, data_on_slides
from scenes.shelf import Course, Shelved
from scenes.steps import Step

MOST_CELLS = 2_000_000  # in all, since every visitor downloads them


def public_part(course: Course) -> Course:
    """A file that slides use keeps their columns. Any other keeps those that it opens with."""
    files = {}
    for name, file in course.files.items():
        opens_with = set().union(*map(columns_of, file.roles.values()))
        files[name] = _cut_down(file, columns_shown(data_on_slides(course, name)) or opens_with)
    if (cells := sum(file.load().length * len(file.load().columns) for file in files.values())) > MOST_CELLS:
        raise DataError(f"The course's files have {cells:,} cells in use, and a site can hold {MOST_CELLS:,}.")
    return replace(course, files=files)


def _cut_down(file: Shelved, public: set[str]) -> Shelved:
    table = file.load()
    kept = Table({name: _without_unused_labels(table.column(name)) for name in table.columns if name in public})
    suited = {task: roles for task, roles in file.roles.items() if columns_of(roles) <= public}
    return replace(file, roles=suited, load=lambda: kept)


def _without_unused_labels(column: Column) -> Column:
    """The order of the others stays, since the first is the reference level."""
    return column if column.labels is None else column.coded()


def written(course: Course) -> str:
    files = {
        name: {
            "roles": {task: asdict(roles) for task, roles in file.roles.items()},
            "columns": {name: _written_column(column) for name, column in file.load().columns.items()},
        }
        for name, file in course.files.items()
    }
    return json.dumps({"title": course.title, "slides": [asdict(slide) for slide in course.slides], "files": files})


def _written_column(column: Column) -> dict[str, Any]:
    values = column.values.astype(DATES).astype(np.int64) if column.is_date else column.values
    return {"values": values.tolist(), "labels": column.labels, "dates": column.is_date}


def read(text: str) -> Course:
    course = json.loads(text)
    slides = [Step(**slide | {"settings": _with_tuples(slide["settings"])}) for slide in course["slides"]]
    files = {
        name: Shelved(
            name,
            "",
            {Task(task): Roles(**_with_tuples(roles)) for task, roles in file["roles"].items()},
            partial(_table, file["columns"]),
        )
        for name, file in course["files"].items()
    }
    return Course(course["title"], slides, files)


def _with_tuples(values: dict[str, Any]) -> dict[str, Any]:
    """JSON has made a list of every tuple."""

    def restored(value: Any) -> Any:
        return tuple(map(restored, value)) if isinstance(value, list) else value

    return {key: restored(value) for key, value in values.items()}


def _table(columns: dict[str, Any]) -> Table:
    def column(values: list, labels: list[str] | None, dates: bool) -> Column:
        if labels is not None:
            return Column(np.array(values, np.intp), tuple(labels))
        return Column(np.array(values, np.int64).astype(DATES) if dates else np.array(values, float))

    return Table({name: column(**each) for name, each in columns.items()})
