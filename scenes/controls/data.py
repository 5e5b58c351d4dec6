"""The controls under Data: the source, its columns and the split."""

from collections.abc import Mapping
from dataclasses import replace

from core import Roles, Task
from core.wording import quoted
from scenes.controls.control import Control, Kind
from scenes.data.parts import HELD_OUT
from scenes.data.roles import levels_of, role_settings, transformable
from scenes.data.series import series_of
from scenes.data.sources import Source
from scenes.settings import Settings
from scenes.settings.declared import GENERATORS
from scenes.state.events import Assigned, Changed, Event


def source_controls(settings: Settings) -> list[Control]:
    kinds: dict[str, Kind] = {"shape": "select", "rows": "dial", "noise": "dial", "seed": "number", "sample": "select"}
    kinds |= {"truth": "switch"} if GENERATORS[Task(settings.scope)][settings["shape"]].truth else {}
    return [Control.of(settings, kind, key) for key, kind in kinds.items() if settings.applies(key)]


def column_controls(settings: Settings, source: Source, roles: Roles | None) -> list[Control]:
    table, pinned = source.table(), role_settings(roles) if roles else {}
    features = [name for name in pinned.get("x") or settings["x"] or () if name in table.columns]
    target, names = settings["y"] or pinned.get("y"), {name: name for name in table.columns}

    def several(key: str, options: Mapping[str, str], value: list[str], example: str) -> Control:
        # The guess is pinned with it, so that changing one column does not move the others.
        more = {"options": options, "example": example, "event": lambda chosen: Changed(pinned | {key: tuple(chosen)})}
        return Control.of(settings, "several", key, value=value, **more)

    controls = [several("x", names, features, "Choose columns")]
    if settings.scope == Task.regression:
        controls[0] = replace(controls[0], help="Add a category beside x to get a curve for each group.")
    if roles and settings.values.get("many") and _has_many_columns(settings, source, roles):
        about = f"Every column is a y in turn, and each is transformed as {quoted(roles.target)} is."
        controls.append(Control.note("y", about))
    else:
        controls.append(
            Control.of(settings, "select", "y", value=target, options=names, event=lambda name: Assigned(name, "y"))
        )
    if settings.scope == Task.classification and target in names and roles and not roles.grouped:
        controls += _class_controls(settings, source, roles)
    if numeric := {name: name for name in features if table.column(name).is_number}:
        controls.append(
            several("categories", numeric, [name for name in pinned.get("categories", ()) if name in numeric], "None")
        )
    if roles:
        controls += _transform_controls(settings, source, roles) + _many_controls(settings, source, roles)
    return controls


def _transform_controls(settings: Settings, source: Source, roles: Roles) -> list[Control]:
    """Giving a column one transform takes the other away."""
    names = {name: name for name in transformable(roles, Task(settings.scope), source)}
    chosen = {"log": roles.logs, "sqrt": roles.roots}

    def control(key: str, other: str) -> Control:
        def event(columns: list[str]) -> Event:
            return Changed({key: tuple(columns), other: tuple(name for name in chosen[other] if name not in columns)})

        return Control.of(settings, "several", key, value=list(chosen[key]), options=names, example="None", event=event)

    return [control("log", "sqrt"), control("sqrt", "log")] if names else []


def _has_many_columns(settings: Settings, source: Source, roles: Roles) -> bool:
    """The roles may be ones that cannot be fitted, with a column that the table lacks."""
    usable = set(roles.columns) <= source.table().columns.keys()
    return settings.scope == Task.regression and usable and bool(series_of(source, roles))


def _many_controls(settings: Settings, source: Source, roles: Roles) -> list[Control]:
    if _has_many_columns(settings, source, roles):
        return [Control.of(settings, "switch", "many")]
    if settings.values.get("many"):
        return [Control.note("many", "Smoothing every column needs a single numeric feature as x.")]
    return []


def _class_controls(settings: Settings, source: Source, roles: Roles) -> list[Control]:
    classes: dict[str | None, str] = {name: name for name in levels_of(source, roles.target)}
    if source.table().column(roles.target).is_number and len(classes) != 2:
        classes = {None: "At or above a threshold"} | classes

    def choose(name: str | None) -> Event:
        return Changed(role_settings(roles) | {"positive": name, "cut": None})

    by_threshold = roles.threshold is not None
    positive = Control.of(
        settings, "select", "positive", value=None if by_threshold else roles.positive, options=classes, event=choose
    )
    return [positive, *[Control.of(settings, "text", "cut", value=roles.threshold)] * by_threshold]


def split_controls(settings: Settings) -> list[Control]:
    shares = [Control.of(settings, "number", part, step=5) for part in HELD_OUT]
    return shares + [Control.of(settings, "number", "split_seed")] * any(settings[part] for part in HELD_OUT)
