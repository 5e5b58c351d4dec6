"""One method: its fit beside its climb up ℓ."""

import numpy as np

from scenes.figures.style import Axis, dots, figure, label, line, method_dot, method_line, twice
from scenes.live import Frames, Scene, Text
from scenes.live.scene import Figure
from scenes.logistic.formulas import Formulas
from scenes.logistic.model import Model
from scenes.logistic.paths import Path
from scenes.logistic.sliders import Contest
from scenes.logistic.step_axis import StepAxis
from scenes.logistic.verdicts import verdict
from scenes.methods import Method
from scenes.text import numbers, percent, typable, vector
from scenes.work import remembered


def single_scene(contest: Contest) -> Scene:
    model, (method,) = contest.model, contest.methods
    heights, steps = _likelihood_axis(model), StepAxis.of(contest)
    formulas = Formulas(method, bool(model.l2), model.features.standardise, contest.settings.digits)
    return Scene(
        name="logistic",
        settings=contest.settings,
        data=model.data,
        also=(*contest.also, heights, steps.log),
        sliders=contest.sliders(),
        frames=contest.frames(lambda model, paths: _frames(model, paths[method.name], steps, heights, formulas)),
        figures={
            "fit": model.picture.figure("The fit", method, model.data.title),
            "likelihood": _likelihood_figure(model, method, steps.axis, heights),
        },
        texts=[
            Text("sentence", "verdict"),
            Text("readout", "theta", "θ", method.name),
            Text("readout", "likelihood", model.symbol, method.name),
            Text("readout", "loss", "Mean loss, −ℓ/m"),
            Text("readout", "accuracy", "Accuracy at h = ½"),
            Text("readout", "gradient", "‖∇ℓ‖"),
            Text("formula", "formula", lines=formulas.lines),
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
    # The ends are part of the scene's key, which should not depend on the last digits of a sum.
    low, top = (float(typable(end, 9)) for end in (low - 0.12 * rise, top + 0.08 * rise))
    return Axis(model.symbol, low, top)


def _likelihood_figure(model: Model, method: Method, x: Axis, y: Axis) -> Figure:
    layers = [
        line("maximum", "plain", None, x.ends, width=1.5, dash="dot"),
        label("top", "plain", " maximum", x.low, at="top right"),
        line("cursor", "ink/0.3", y=y.ends, width=1),
        method_line(method, named=False),
        dots("below", "query", size=7, symbol="triangle-down"),
        method_dot(method),
    ]
    return figure(f"{'Penalised log' if model.l2 else 'Log'}-likelihood", layers, x, y, about=model.data.title)


def _frames(model: Model, path: Path, steps: StepAxis, y: Axis, formulas: Formulas) -> Frames:
    name, places, values = path.climber.name, steps.place(path.along("steps")), path.now(path.values)
    digits, top = formulas.digits, model.ceiling if model.has_maximum else np.nan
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
        "likelihood.cursor.x": twice(steps.place(path.steps)),
        "likelihood.maximum.y": twice(top),
        "likelihood.top.y": np.array([top]),
        "verdict": list(sentences),
        "verdict_tone": list(tones),
        "theta": [vector(theta, digits, most=5) for theta in model.map.to_data_units(path.thetas)],
        "likelihood": numbers(values, digits),
        "loss": numbers(-unpenalised / model.m, digits),
        "accuracy": [percent(share) for share in path.accuracies()],
        "gradient": numbers(np.linalg.norm(path.now(path.along("gradients")), axis=1), digits),
        "formula": [formulas.filled(moment, model.m) for moment in path.moments],
    }
