"""The roles of a source's columns: the visitor's choices, with a guess for whatever they have not chosen."""

from dataclasses import replace
from typing import Any

from core import Roles, Task, guess_roles, levels
from core.datasets.guess import even_cut
from core.datasets.levels import natural_positive
from scenes.data.sources import Generated, Source
from scenes.settings import Settings
from scenes.work import remembered

OTHER_ROLES = ("weight", "trials", "failures", "label")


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
    categories = tuple(
        name for name in settings["categories"] or _guessed_categories(settings, source) if name in features
    )
    roles = Roles(target, features, categories, positive, cut, **others)
    if task == Task.regression:
        return replace(roles, positive=None, threshold=None, trials=None, failures=None)
    if positive is None and cut is None and not roles.grouped:
        positive, cut = _default_classes(source, target)
    return replace(roles, positive=positive, threshold=None if roles.grouped else cut)


def _guessed_categories(settings: Settings, source: Source) -> tuple[str, ...]:
    return guessed_roles(source, Task(settings.scope)).categories if settings["x"] is None else ()


def _default_classes(source: Source, target: str) -> tuple[str | None, float | None]:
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
    } | {role: getattr(roles, role) for role in OTHER_ROLES}
