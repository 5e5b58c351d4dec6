"""Which controls a page has, and where: beside its title, or under Data, Model or Method.

A host draws each with a widget of its own. Labels, ranges and choices come from the settings' declaration, and a
control that does not apply is left out. The controls for files belong to the host that can open them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from core import Roles, Task
from scenes.data.parts import HELD_OUT, Data
from scenes.data.roles import levels_of, role_settings
from scenes.data.sources import Source
from scenes.logistic.landscape import Landscape
from scenes.logistic.model import Model
from scenes.methods import METHODS
from scenes.settings import Settings
from scenes.settings.declared import GENERATORS
from scenes.state.events import Assigned, Changed, Event, Typed
from scenes.text import shortened, theta_name, typable

Kind = Literal["switch", "segments", "select", "number", "text", "dial", "several", "lines"]


@dataclass(frozen=True)
class Control:
    """It shows `value` for the setting `key`. `event` says what a new value does, if that is more than to set it."""

    kind: Kind
    key: str
    label: str
    value: Any
    options: Mapping[Any, str] = field(default_factory=dict)
    step: int = 1
    example: str = ""
    help: str | None = None
    bounds: tuple[float, float] = (0, 0)
    event: Callable[[Any], Event] | None = None

    @classmethod
    def of(cls, settings: Settings, kind: Kind, key: str, **more: Any) -> "Control":
        setting = settings.declared[key]
        return cls(
            kind,
            key,
            **{
                "label": setting.label,
                "value": settings[key],
                "options": setting.options,
                "help": setting.help,
                "bounds": setting.bounds,
            }
            | more,
        )

    def set_to(self, value: Any) -> Event:
        return self.event(value) if self.event else Changed({self.key: value})

    def typed(self, text: str) -> Event:
        return self.event(text) if self.event else Typed(self.key, text)


def groups(page: str, settings: Settings) -> list[str]:
    has_a_method = settings.scope == Task.classification and not _as_the_page_has_them(page, settings)["local"]
    return ["Data", "Model", *["Method"] * has_a_method]


def _as_the_page_has_them(page: str, settings: Settings) -> Settings:
    return settings.changed(local=False) if page == "ascent_vs_newton" else settings


def _that_apply(page: str, settings: Settings, controls: list[Control]) -> list[Control]:
    return [control for control in controls if _as_the_page_has_them(page, settings).applies(control.key)]


# The one or two switches that belong on the first screen.
BESIDE_THE_TITLE: dict[str, dict[str, Kind]] = {
    "local_regression": {"hand": "switch"},
    "logistic_regression": {"hand": "switch", "method": "segments"},
    "ascent_vs_newton": {"hand": "switch"},
    "why_least_squares": {"noise": "segments"},
    "parametric_or_not": {"discard": "switch"},
    "newtons_tangent": {"halving": "switch", "goal": "segments"},
}


def title_controls(page: str, settings: Settings) -> list[Control]:
    kinds = BESIDE_THE_TITLE.get(page, {})
    controls = {key: Control.of(settings, kind, key) for key, kind in kinds.items()}
    if method := controls.get("method"):  # The others are under Method.
        shown = {name: title for name, title in method.options.items() if name in ("ascent", "newton", method.value)}
        controls["method"] = replace(method, options=shown)
    return _that_apply(page, settings, list(controls.values()))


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

    controls = [
        several("x", names, features, "Choose columns"),
        Control.of(settings, "select", "y", value=target, options=names, event=lambda name: Assigned(name, "y")),
    ]
    if settings.scope == Task.classification and target in names and roles and not roles.grouped:
        controls += _class_controls(settings, source, roles)
    if numeric := {name: name for name in features if table.column(name).is_number}:
        controls.append(
            several("categories", numeric, [name for name in pinned.get("categories", ()) if name in numeric], "None")
        )
    return controls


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


def model_controls(page: str, settings: Settings, data: Data | None) -> list[Control]:
    if settings.scope == Task.regression:
        degree, taus = (
            Control.of(settings, "segments", "degree"),
            Control.of(settings, "text", "taus", example="0.1, 0.3, 1"),
        )
        several = data and len(data.train.features) > 1
        return [degree, Control.of(settings, "switch", "standardise" if several else "band"), taus]
    penalty = {"label": "L2 penalty", "value": settings["l2"] > 0, "event": lambda on: Changed({"l2": float(on)})}
    controls = [
        Control.of(settings, "dial", "degree"),
        Control.of(settings, "switch", "l2", **penalty),
        Control.of(settings, "switch", "standardise"),
    ]
    controls += [Control.of(settings, "switch", "local")] * (page == "logistic_regression")
    return _that_apply(page, settings, controls)


def method_controls(page: str, settings: Settings, data: Data | None) -> list[Control]:
    """With `data`, which a host gives once it has shown the scene, the comparison's charts have theirs too."""
    comparing = page == "ascent_vs_newton"
    names = settings["racers"] if comparing else [settings["method"]] if settings["method"] else METHODS
    knobs = {key for name in names for key in METHODS[name].knobs.values()}
    own = [
        _decay_switch(settings, "decay", "Let α decay"),
        _decay_switch(settings, "batch_decay", "Let the stochastic α decay"),
        Control.of(settings, "number", "batch", step=5),
        Control.of(settings, "number", "shuffle_seed"),
        Control.of(settings, "switch", "halving"),
    ]
    controls = [
        *[Control.of(settings, "select", "method")] * (not comparing),
        *(control for control in own if control.key in knobs),
        Control.of(settings, "segments", "form", event=lambda form: _in_the_form(form, settings, data)),
        Control.of(settings, "segments", "start"),
        Control.of(settings, "number", "start_seed"),
        Control.of(settings, "text", "start_theta", example="0, 0, 0"),
        Control.of(settings, "segments", "start_units"),
        Control.of(settings, "select", "stop"),
        Control.of(settings, "text", "tolerance"),
        Control.of(settings, "switch", "digits"),
        *[Control.of(settings, "segments", "beside")] * (not comparing),
    ]
    if comparing:
        controls += [Control.of(settings, "select", "axis"), Control.of(settings, "switch", "surface")]
        controls += _slice_controls(settings, Landscape.of(Model.of(settings, data), settings)) if data else []
    return _that_apply(page, settings, controls)


def _decay_switch(settings: Settings, key: str, label: str) -> Control:
    """While it is on, p has a slider."""
    return Control.of(
        settings, "switch", key, label=label, value=settings[key] > 0, event=lambda on: Changed({key: 0.3 * on})
    )


def _in_the_form(form: str, settings: Settings, data: Data | None) -> Event:
    """Each α that the visitor has set changes with the form, so that the run stays the same."""
    changes: dict[str, Any] = {"form": form}
    for key, batch in (("alpha", None), ("batch_alpha", settings["batch"])):
        if data and form != settings["form"] and settings[key] and key not in settings.decided:
            rows = Model.of(settings, data).rows_in_a_sum(batch)
            changes[key] = float(typable(settings[key] * (rows if form == "mean" else 1 / rows), 12))
    return Changed(changes)


def _slice_controls(settings: Settings, landscape: Landscape) -> list[Control]:
    """Choosing the other axis's coefficient swaps the two."""
    names = {j: f"{theta_name(j)}: {shortened(name)}" for j, name in enumerate(["intercept", *landscape.model.names])}
    across, up = landscape.axes

    def choose_across(j: int) -> Event:
        return Changed({"across": j, "up": across if j == up else up})

    def choose_up(j: int) -> Event:
        return Changed({"up": j, "across": up if j == across else across})

    return [
        Control.of(settings, "select", "across", value=across, options=names, event=choose_across),
        Control.of(settings, "select", "up", value=up, options=names, event=choose_up),
    ]
