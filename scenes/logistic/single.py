"""One method: its fit beside its climb up ℓ."""

import numpy as np

from core import LIMITS
from scenes.figures.style import Axis, dots, figure, line, method_dot, method_line, twice
from scenes.live import Frames, Scene, Text
from scenes.live.scene import Figure
from scenes.logistic.model import Model
from scenes.logistic.paths import Moment, Path
from scenes.logistic.sliders import Contest
from scenes.logistic.verdicts import verdict
from scenes.methods import Method
from scenes.text import numbers, percent, vector
from scenes.work import remembered

STEP_ZERO = 0.5  # where step 0 stands on a log axis
STEP_AXIS = Axis(
    "Step", 0.42, 1.2 * LIMITS.iterations, log=True,
    ticks={STEP_ZERO: "0", 1: "1", 10: "10", 100: "100", 1e3: "1k", 1e4: "10k", 1e5: "100k"},
)  # fmt: skip


def single_scene(contest: Contest) -> Scene:
    model, (method,) = contest.model, contest.methods
    heights = _likelihood_axis(model)
    return Scene(
        name="logistic",
        settings=contest.settings,
        data=model.data,
        also=(*contest.also, heights),
        sliders=contest.sliders(),
        frames=contest.frames(lambda model, paths: _frames(model, paths[method.name], heights)),
        figures={
            "fit": model.picture.figure("The fit", method, model.data.title),
            "likelihood": _likelihood_figure(model, method, heights),
        },
        texts=[
            Text("sentence", "verdict"),
            Text("readout", "theta", "θ"),
            Text("readout", "likelihood", model.symbol),
            Text("readout", "loss", "Mean loss, −ℓ/m"),
            Text("readout", "accuracy", "Accuracy at h = ½"),
            Text("readout", "gradient", "‖∇ℓ‖"),
            Text("formula", "formula"),
        ],
        actions=verdict(model, contest.moments[method.name]).actions,
        notes=model.notes,
        layout="wide-narrow",
        main="iterations",
    )


@remembered()
def _likelihood_axis(model: Model) -> Axis:
    low = float(model.problem.log_likelihood(np.stack([model.start, 0 * model.start])).min())
    # A penalty moves the maximum anywhere between ℓ(0) and 0, and the axis must hold still while it does.
    top = 0.0 if model.l2 else model.ceiling
    rise = max(top - low, 1e-6 * abs(low))
    return Axis(model.symbol, low - 0.12 * rise, top + 0.08 * rise)


def _likelihood_figure(model: Model, method: Method, y: Axis) -> Figure:
    layers = [
        line("maximum", "plain", "Maximum" if model.has_maximum else None, STEP_AXIS.ends, width=1.5, dash="dot"),
        line("cursor", "ink/0.3", y=y.ends, width=1),
        method_line(method),
        dots("below", "query", size=7, symbol="triangle-down"),
        method_dot(method),
    ]
    return figure(f"{'Penalised log' if model.l2 else 'Log'}-likelihood", layers, STEP_AXIS, y, about=model.data.title)


def _frames(model: Model, path: Path, y: Axis) -> Frames:
    name, places, values = path.climber.name, np.maximum(path.along("steps"), STEP_ZERO), path.now(path.values)
    floor = y.low + 0.02 * y.span
    heights, below = np.maximum(path.values, floor), path.values < floor
    sentences, tones, _ = zip(*(verdict(model, moment) for moment in path.moments), strict=True)
    unpenalised = values + model.problem.penalty_at(path.thetas)
    return model.picture.fit_frames("fit", model.map, path.thetas) | {
        f"likelihood.{name}.x": path.curve(places),
        f"likelihood.{name}.y": path.curve(heights),
        f"likelihood.{name}_now.x": path.now(places),
        f"likelihood.{name}_now.y": path.now(heights),
        "likelihood.below.x": path.curve(np.where(below, places, np.nan)),
        "likelihood.below.y": path.curve(np.where(below, floor, np.nan)),
        "likelihood.cursor.x": twice(np.maximum(path.steps, STEP_ZERO)),
        "likelihood.maximum.y": twice(model.ceiling if model.has_maximum else np.nan),
        "verdict": list(sentences),
        "verdict_tone": list(tones),
        "theta": [vector(theta, most=5) for theta in model.map.to_data_units(path.thetas)],
        "likelihood": numbers(values, 7),
        "loss": numbers(-unpenalised / model.m, 5),
        "accuracy": [percent(share) for share in path.accuracies()],
        "gradient": numbers(np.linalg.norm(path.now(path.along("gradients")), axis=1), 3),
        "formula": [_update_rule(model, moment) for moment in path.moments],
    }


def _update_rule(model: Model, moment: Moment) -> str:
    """The method's formula, then the next step with its numbers filled in."""
    method, trace = moment.method, moment.trace
    formula = method.formula(moment.alpha, model.m, bool(model.l2))
    if (filled := method.next_step(trace, moment.row, moment.alpha)) is None:
        gradient = vector(trace.gradients[moment.row], most=4)
        return f"{formula}\nNo step follows step {trace.last_step:,}, where ∇ℓ = {gradient}"
    step = (
        f"Step {moment.steps_taken + 1:,}" + " would be" * moment.over + ", standardised" * model.features.standardise
    )
    return f"{formula}\n{step}: {filled}"
