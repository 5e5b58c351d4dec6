"""The groups of controls that a page has, and the few beside its title."""

from dataclasses import replace

from core import Task
from scenes.controls.control import Control, Kind
from scenes.settings import Settings


def groups(page: str, settings: Settings) -> list[str]:
    has_a_method = settings.scope == Task.classification and as_the_page_has_them(page, settings).applies("method")
    return ["Data", "Model", *["Method"] * has_a_method]


def as_the_page_has_them(page: str, settings: Settings) -> Settings:
    """The two logistic pages share their settings, but Firth's fit and the local fit have no steps to race."""
    return settings.changed(local=False, firth=False) if page == "ascent_vs_newton" else settings


def that_apply(page: str, settings: Settings, controls: list[Control]) -> list[Control]:
    """A setting's further controls have keys such as "held.2"."""
    as_set = as_the_page_has_them(page, settings)
    return [control for control in controls if as_set.applies(control.key.partition(".")[0])]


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
    return that_apply(page, settings, list(controls.values()))
