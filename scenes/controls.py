"""Which controls a page has, and where: beside its title, or under Data, Model or Method.

A host draws each with a widget of its own. Labels, ranges and choices come from the settings' declaration, and a
control that does not apply is left out. The controls for files belong to the host that can open them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from core import Task
from scenes.data.parts import HELD_OUT, Data
from scenes.logistic.landscape import Landscape
from scenes.logistic.model import Model
from scenes.settings import Settings
from scenes.text import shortened, theta_name

Kind = Literal["switch", "segments", "select", "number", "text", "dial"]


@dataclass(frozen=True)
class Control:
    """It shows `value` for the setting `key`. `changes` turns a new value into settings, if it sets more than that."""

    kind: Kind
    key: str
    label: str
    value: Any
    options: Mapping[Any, str] = field(default_factory=dict)
    step: int = 1
    example: str = ""
    changes: Callable[[Any], dict[str, Any]] | None = None

    @classmethod
    def of(cls, settings: Settings, kind: Kind, key: str, **more: Any) -> "Control":
        setting = settings.declared[key]
        return cls(kind, key, **{"label": setting.label, "value": settings[key], "options": setting.options} | more)

    def set_to(self, value: Any) -> dict[str, Any]:
        return self.changes(value) if self.changes else {self.key: value}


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
    return _that_apply(page, settings, [Control.of(settings, kind, key) for key, kind in kinds.items()])


def source_controls(settings: Settings) -> list[Control]:
    kinds: dict[str, Kind] = {"shape": "select", "rows": "dial", "noise": "dial", "seed": "number", "sample": "select"}
    return [Control.of(settings, kind, key) for key, kind in kinds.items() if settings.applies(key)]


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
    penalty = {"label": "L2 penalty", "value": settings["l2"] > 0, "changes": lambda on: {"l2": float(on)}}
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
    controls = [
        Control.of(settings, "segments", "start"),
        Control.of(settings, "number", "start_seed"),
        Control.of(settings, "text", "start_theta", example="0, 0, 0"),
        Control.of(settings, "segments", "start_units"),
        *[Control.of(settings, "switch", "halving")] * (comparing or settings["method"] == "newton"),
        Control.of(settings, "text", "tolerance"),
        Control.of(settings, "switch", "digits"),
    ]
    if comparing:
        controls += [Control.of(settings, "select", "axis"), Control.of(settings, "switch", "surface")]
        controls += _slice_controls(settings, Landscape.of(Model.of(settings, data), settings)) if data else []
    return _that_apply(page, settings, controls)


def _slice_controls(settings: Settings, landscape: Landscape) -> list[Control]:
    """Choosing the other axis's coefficient swaps the two."""
    names = {j: f"{theta_name(j)}: {shortened(name)}" for j, name in enumerate(["intercept", *landscape.model.names])}
    across, up = landscape.axes

    def choose_across(j: int) -> dict[str, Any]:
        return {"across": j, "up": across if j == up else up}

    def choose_up(j: int) -> dict[str, Any]:
        return {"up": j, "across": up if j == across else across}

    return [
        Control.of(settings, "select", "across", value=across, options=names, changes=choose_across),
        Control.of(settings, "select", "up", value=up, options=names, changes=choose_up),
    ]
