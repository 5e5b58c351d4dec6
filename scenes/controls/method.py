"""The controls under Method."""

from typing import Any

from scenes.controls.control import Control
from scenes.controls.places import as_the_page_has_them, that_apply
from scenes.data.parts import Data
from scenes.logistic.landscape import Landscape
from scenes.logistic.model import Model
from scenes.methods import METHODS
from scenes.settings import Settings
from scenes.state.events import Changed, Event
from scenes.text import shortened, theta_name, typable


def method_controls(page: str, settings: Settings, data: Data | None) -> list[Control]:
    """With `data`, which a host gives once it has shown the scene, the comparison's charts have theirs too."""
    settings, comparing = as_the_page_has_them(page, settings), page == "ascent_vs_newton"
    alone = [settings["method"]] if settings["method"] else list(METHODS)  # Any of them, until that is decided.
    names = settings["racers"] if comparing else alone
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
        if data:
            controls += _slice_controls(settings, Landscape.of(Model.of(settings, data), settings))
    return that_apply(page, settings, controls)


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
