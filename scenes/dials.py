"""Dials: the sliders that stand among the other controls, and change the data or the model itself.

A frame along one is the page's whole scene for that value, shown on the axes that the chart has now. Frames cost more
than those of a scene's own sliders, so a host works them out only when the visitor reaches for the dial.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import Task, costs, progress
from core.arrays import Array
from core.polynomial import HIGHEST_DEGREE, count_terms
from scenes.data.parts import Data
from scenes.data.sources import Generated
from scenes.live import Frames, Scene, Slider, joined, stops
from scenes.logistic.local import CELLS
from scenes.logistic.opening import USUAL_STEPS
from scenes.pages import resolve, scene_of
from scenes.state.drawing import CHARTS
from scenes.state.events import Changed
from scenes.state.loading import load
from scenes.state.state import State
from scenes.update import update
from scenes.work import key_of, remember

STOPS = {
    "rows": np.unique([float(f"{rows:.2g}") for rows in np.geomspace(10, 1_000, 121)]),
    "noise": stops.linear(0, 1, 100),
    "degree": np.arange(1.0, HIGHEST_DEGREE + 1),
}


def dials_scene(state: State, data: Data | None, names: Sequence[str]) -> Scene:
    settings = state.settings

    def slider(name: str) -> Slider:
        seconds = _frame_seconds(state, data, name) if data else np.inf
        return Slider.of(settings, name, STOPS[name], seconds=seconds)

    def frames(**values: Array) -> Frames:
        for name, along in values.items():
            if len(along) > 1:
                kind = type(settings.declared[name].default)
                return _common([picture(name, kind(value), k, len(along)) for k, value in enumerate(along.tolist())])
        return {}

    def picture(name: str, value: float, k: int, count: int) -> Frames:
        key = key_of(scene.key, scene.values | {name: value})
        with progress.stretch(k / count, (k + 1) / count):
            return remember(key, lambda: _picture(update(state, Changed({name: value}))), "Preparing the sliders")

    # What the dials themselves set is no part of the scene's identity.
    if data and isinstance(data.source, Generated) and "rows" in names:
        subject: Data | None = replace(data, source=replace(data.source, rows=0, noise=0.0))
    else:
        subject = data
    scene = Scene("dials", settings, {}, list(map(slider, names)), frames, subject, also=(state.page,), layout="dials")
    return scene


def _frame_seconds(state: State, data: Data, name: str) -> float:
    """At the middle of the dial."""
    settings, (m, n) = state.settings, data.train.X.shape
    m = int(STOPS["rows"].mean()) if name == "rows" else m
    if state.scope == Task.regression:
        return costs.whole_curve_view(m) * (1 + 2 * settings["robust"]) * (1 + (settings["window"] == "span"))
    if settings["local"] and state.page == "logistic_regression":
        return costs.local_logistic(m, n, CELLS**2)
    degree = HIGHEST_DEGREE - 1 if name == "degree" else settings["degree"]
    steps = max(settings["iterations"] or 0, USUAL_STEPS)
    terms = count_terms(n, degree)
    contours = 2 * costs.contours(m, terms) if state.page == "ascent_vs_newton" else 0.0
    return costs.whole_logistic_view(m, terms, steps) + contours


def _picture(state: State) -> Frames:
    """The words of the page's scene, and all that its charts of the data show."""
    loading = load(state)
    if loading.trouble:
        raise loading.trouble
    scene = scene_of(state, resolve(state, loading.data), loading.data)
    frame: Frames = {
        f"{chart}.{layer['uid']}.{axis}": layer[axis]
        for chart in CHARTS
        for layer in scene.figures.get(chart, {"data": ()})["data"]
        for axis in "xy"
        if layer.get("meta") != "pinned"
    }
    frame |= {
        name: entry for name, entry in scene.current().items() if name.partition(".")[0] in CHARTS or "." not in name
    }
    return frame | {f"{slider.name}_box": [slider.show(slider.value)] for slider in scene.sliders}


def _common(pictures: list[Frames]) -> Frames:
    """A class with no rows, for one, leaves its entries out of a picture."""
    names = [name for name in pictures[0] if all(name in picture for picture in pictures)]
    return joined([{name: picture[name] for name in names} for picture in pictures])
