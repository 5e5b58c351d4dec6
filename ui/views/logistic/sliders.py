"""The sliders that both logistic pages have, and the scene that they make."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from core import LIMITS
from core.arrays import Array
from ui.scene import Frames, Scene, Slider, joined, stops
from ui.state.view import View
from ui.text import number
from ui.views.logistic import runs
from ui.views.logistic.model import Model

PENALTIES = stops.logarithmic(1e-3, 1e3)
# What a page shows for a model, along an array of α or an array of steps.
Drawer = Callable[[Model, Array, Array], Frames]


def climbing_scene(
    view: View, model: Model, methods: Sequence[str], draw: Drawer, frame_seconds: float, **parts: Any
) -> Scene:
    """`frame_seconds` is what `draw` adds to a frame when λ moves. `parts` are the rest of the Scene."""
    problem, steps, automatic = model.problem, view["iterations"], view["alpha"] is None
    alpha = view.or_else("alpha", model.usual_alpha)
    alphas = [alpha if method == "ascent" else None for method in methods]
    traces = [runs.trace_of(model, each, steps, view.go_on) for each in alphas]

    def frames(alpha: Array, iterations: Array, l2: Array | None = None) -> Frames:
        if l2 is None or len(l2) == 1:
            return draw(model, alpha, iterations)
        # Until the visitor sets α, it follows the stable range as the penalty narrows it.
        models = [model.with_penalty(each) for each in l2.tolist()]
        return joined([draw(each, np.array([each.usual_alpha]) if automatic else alpha, iterations) for each in models])

    picture = 3e-4 * (model.degree > 1) * len(methods)
    curve = runs.value_seconds(model) * np.count_nonzero(runs.curve_steps(model) <= steps) + picture
    horizon = runs.horizon(model, alpha, steps)
    # A batch of runs could not stop at the budget, as a lone one does.
    together = (
        horizon * runs.pace(model, alpha, runs=100) / 100 if steps <= runs.affordable_steps(model, alpha) else np.inf
    )
    sliders = [
        Slider(
            "alpha", "Learning rate α", stops.logarithmic(problem.safe_alpha / 2e3, 10 * max(problem.largest_alpha, problem.safe_alpha)), alpha,
            together + curve, hint="" if "ascent" in methods else "Newton's method has none",
            marks=((problem.largest_alpha, "unstable →"),) if problem.best.has_maximum and "ascent" in methods else (),
            disabled="ascent" not in methods,
        ),
        Slider(
            "iterations", "Iterations", stops.STEPS, steps, 2 * runs.value_seconds(model) + picture, show=lambda k: f"{k:,.0f}",
            plays_to=max(trace.last_step if trace.stopped else LIMITS.iterations for trace in traces),
        ),
    ]  # fmt: skip
    if model.l2:
        climbing = sum(trace.last_step * runs.pace(model, trace.alpha) for trace in traces)
        solving = 10 * runs.pace(model, None) + 1e-3
        sliders.append(
            Slider("l2", "Penalty λ", PENALTIES, model.l2, climbing + solving + curve + frame_seconds, number)
        )
    # Steps taken on request, past the budget, change what the later frames show.
    beyond = tuple(trace.last_step * (trace.last_step > runs.affordable_steps(model, trace.alpha)) for trace in traces)
    key = (*model.settings_key, *methods, automatic and model.l2 > 0, beyond, *parts.pop("key"))
    return Scene(
        key=key, sliders=sliders, frames=frames, notes=[*model.notes, *parts.pop("notes")], main="iterations", **parts
    )
