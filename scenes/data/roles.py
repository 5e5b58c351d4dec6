"""The roles of a source's columns: the visitor's choices, with a guess for whatever they have not chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from core import Roles, Task, guess_roles, levels
from core.datasets.guess import even_cut
from core.datasets.levels import natural_positive
from scenes.data.sources import Generated, Source
from scenes.settings import Settings
from scenes.work import remembered

COUNTS = ("weight", "trials", "failures")
OTHER_ROLES = (*COUNTS, "label")  # beside y and the features; each is one column, or none


@remembered("Choosing the columns", need="data")
def guessed_roles(source: Source, task: Task) -> Roles:
    return source.known_roles(task) or guess_roles(source.table(), task)


@remembered(need="data")
def levels_of(source: Source, column: str) -> tuple[str, ...]:
    return levels(source.table(), column)


@remembered(need="data")
def middle_cut(source: Source, column: str) -> float:
    return even_cut(source.table(), column)


def chosen_roles(settings: Settings, source: Source) -> Roles:
    task = Task(settings.scope)
    if isinstance(source, Generated):
        return guessed_roles(source, task)
    target, features, positive, cut = (settings[key] for key in ("y", "x", "positive", "cut"))
    others = settings.only(OTHER_ROLES)
    if target is None or features is None:
        guess = guessed_roles(source, task)
        target = guess.target if target is None else target
        if target == guess.target and features is None and not any(others.values()):
            others = {role: getattr(guess, role) for role in OTHER_ROLES}
        if features is None:
            features = tuple(name for name in guess.features if name not in (target, *others.values()))
        if target == guess.target and positive is None and cut is None:
            positive, cut = guess.positive, guess.threshold
    categories = settings["categories"]
    if not categories and settings["x"] is None:
        categories = guessed_roles(source, task).categories
    categories = tuple(name for name in categories if name in features)
    roles = _with_transforms(Roles(target, features, categories, positive, cut, **others), settings, source)
    if task == Task.regression:
        return replace(roles, positive=None, threshold=None, trials=None, failures=None)
    if positive is None and cut is None and not roles.grouped:
        positive, cut = _default_classes(source, target)
    return replace(roles, positive=positive, threshold=None if roles.grouped else cut)


def _with_transforms(roles: Roles, settings: Settings, source: Source) -> Roles:
    """And with reference levels. What is set for a column that has no use for it now is passed over."""
    numeric = transformable(roles, Task(settings.scope), source)
    logs = tuple(name for name in numeric if name in settings["log"])
    roots = tuple(name for name in numeric if name in settings["sqrt"] and name not in logs)
    references = by_column(settings["reference"], [name for name in roles.features if name not in numeric])
    return replace(roles, logs=logs, roots=roots, references=tuple(references.items()))


def transformable(roles: Roles, task: Task, source: Source) -> list[str]:
    columns = source.table().columns
    names = (*roles.features, roles.target) if task == Task.regression else roles.features
    return [name for name in names if name in columns and columns[name].is_number and name not in roles.categories]


def by_column(entries: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    """What follows "column = " in each entry. A name may itself hold that sign, so the longest that fits counts."""
    values = {}
    for entry in entries:
        if fitting := [name for name in columns if entry.startswith(f"{name} = ")]:
            name = max(fitting, key=len)
            values[name] = entry.removeprefix(f"{name} = ")
    return values


def as_entries(values: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(f"{name} = {value}" for name, value in values.items())


def _default_classes(source: Source, target: str) -> tuple[str | None, float | None]:
    """The positive class or, for a column of many numbers, the threshold."""
    names = levels_of(source, target)
    if len(names) in (1, 2) or not source.table().column(target).is_number:
        return (natural_positive(names) if names else None), None
    return None, middle_cut(source, target)


def role_settings(roles: Roles) -> dict[str, Any]:
    return {
        "x": roles.features,
        "y": roles.target,
        "categories": roles.categories,
        "positive": roles.positive,
        "cut": roles.threshold,
        "log": roles.logs,
        "sqrt": roles.roots,
        "reference": as_entries(dict(roles.references)),
    } | {role: getattr(roles, role) for role in OTHER_ROLES}
