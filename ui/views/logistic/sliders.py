"""The sliders that both logistic pages have."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from core import LIMITS, Trace
from core.arrays import Array
from ui.scene import Frames, Slider, joined, stops
from ui.state.view import View
from ui.views.logistic import runs
from ui.views.logistic.model import Model
from ui.work import Key

PENALTIES = stops.logarithmic(1e-3, 1e3)
CURVED_MAP_SECONDS = 6e-4
# What a page shows of a model, along an array of α or an array of steps.
Drawer = Callable[[Model, Array, Array], Frames]


class Climb(NamedTuple):
    """Parts of a scene, and each method's moment at the sliders' values."""

    key: Key
    sliders: list[Slider]
    frames: Callable[..., Frames]
    moments: dict[str, runs.Moment]


def moments_of(view: View, model: Model, methods: Sequence[str]) -> dict[str, runs.Moment]:
    alpha, steps, moments = view.or_else("alpha", model.usual_alpha), view["iterations"], {}
    for method in methods:
        trace = runs.trace_of(model, alpha if method == "ascent" else None, steps, view.go_on)
        moments[method] = runs.moment_at(model, trace, steps)
    return moments


def climb(view: View, model: Model, methods: Sequence[str], draw: Drawer, penalty_seconds: float = 0.0) -> Climb:
    """`penalty_seconds` is what `draw` adds to a frame when λ moves."""
    moments, automatic = moments_of(view, model, methods), view["alpha"] is None
    traces = [moment.trace for moment in moments.values()]

    def frames(alpha: Array, iterations: Array, l2: Array | None = None) -> Frames:
        if l2 is None or len(l2) == 1:
            return draw(model, alpha, iterations)
        # Until the visitor sets α, it follows the stable range as the penalty narrows it.
        models = map(model.with_penalty, l2.tolist())
        return joined([draw(each, np.array([each.usual_alpha]) if automatic else alpha, iterations) for each in models])

    picture = CURVED_MAP_SECONDS * (model.degree > 1) * len(methods)
    curve = picture + runs.value_seconds(model) * np.count_nonzero(runs.curve_steps(model) <= view["iterations"])
    sliders = [
        _learning_rate(view, model, "ascent" in methods, curve),
        _iterations(view, traces, picture + 2 * runs.value_seconds(model)),
    ]
    if model.l2:
        solving = 2e-3 + 10 * runs.pace(model, None)
        climbing = sum(min(trace.last_step, 2 * view["iterations"]) * runs.pace(model, trace.alpha) for trace in traces)
        sliders.append(Slider("l2", "Penalty λ", PENALTIES, model.l2, solving + climbing + curve + penalty_seconds))
    # Steps taken on request, past the budget, change what the later frames show.
    beyond = [trace.last_step for trace in traces if trace.last_step > runs.affordable_steps(model, trace.alpha)]
    return Climb((*model.settings_key, *methods, automatic and model.l2 > 0, *beyond), sliders, frames, moments)


def _learning_rate(view: View, model: Model, used: bool, seconds: float) -> Slider:
    """From crawling to unstable, on any data."""
    problem, alpha, steps = model.problem, view.or_else("alpha", model.usual_alpha), view["iterations"]
    alphas = stops.logarithmic(problem.safe_alpha / 2e3, 10 * max(problem.largest_alpha, problem.safe_alpha))
    if not used:
        return Slider("alpha", "Learning rate α", alphas, alpha, hint="Newton's method has none", disabled=True)
    seconds += runs.horizon(model, alpha, steps) * runs.pace(model, alpha, runs=100) / 100
    if steps > runs.affordable_steps(model, alpha):  # A batch of runs could not stop at the budget, as a lone one does.
        seconds = np.inf
    marks = ((problem.largest_alpha, "unstable →"),) if problem.best.has_maximum else ()
    return Slider("alpha", "Learning rate α", alphas, alpha, seconds, marks=marks)


def _iterations(view: View, traces: list[Trace], seconds: float) -> Slider:
    end = max(trace.last_step if trace.stopped else LIMITS.iterations for trace in traces)
    return Slider("iterations", "Iterations", stops.STEPS, view["iterations"], seconds, "{:,.0f}".format, plays_to=end)
