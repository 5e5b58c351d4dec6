"""One method: its fit beside its climb up ℓ."""

from functools import partial

import numpy as np

from core.arrays import Array
from scenes.figures.effects import needs_an_effect_plot
from scenes.figures.style import Axis, dots, figure, label, line, method_dot, method_line, twice
from scenes.live import Frames, Scene, Text
from scenes.live.scene import Figure
from scenes.logistic import accuracies
from scenes.logistic.contest import Contest
from scenes.logistic.forest import Forest
from scenes.logistic.formulas import Formulas
from scenes.logistic.model import Model
from scenes.logistic.paths import Path
from scenes.logistic.picture import FitChart
from scenes.logistic.sliders import sliders_of
from scenes.logistic.step_axis import StepAxis
from scenes.logistic.verdicts import verdict
from scenes.methods import Method
from scenes.text import number, numbers, typable, vector
from scenes.work import remembered


def single_scene(contest: Contest) -> Scene:
    model, (method,) = contest.model, contest.methods
    (climber,), steps, sized = contest.climbers, StepAxis.of(contest), contest.settings["beside"] == "size"
    heights, formulas = _likelihood_axis(model), Formulas(climber, contest.settings.digits)
    beside = (
        {"size": _size_figure(contest, steps)}
        if sized
        else {"likelihood": _likelihood_figure(model, method, steps.axis, heights)}
    )

    chart = FitChart(contest.settings, model)
    forest = Forest.of(contest.settings, model) if needs_an_effect_plot(model.data) else None
    odds = {"odds": forest.figure(method.name)} if forest else {}

    def draw(hold_at: Array | None, model: Model, paths: dict[str, Path]) -> Frames:
        path = paths[method.name]
        frames = chart.frames("fit", model, path.thetas, hold_at, band=True) | _words(model, path, formulas)
        frames |= forest.frames(path.thetas) if forest else {}
        return frames | (_size_frames(model, path, steps) if sized else _likelihood_frames(model, path, steps, heights))

    return Scene(
        name="logistic",
        settings=contest.settings,
        data=model.data,
        also=(*contest.also, heights, steps.log, forest and forest.terms, forest and forest.x),
        sliders=[*sliders_of(contest), *chart.sliders],
        frames=lambda hold_at=None, **sliders: contest.frames(partial(draw, hold_at))(**sliders),
        figures={"fit": chart.picture.figure("The fit", method, model.data.title)} | odds | beside,
        texts=[
            Text("sentence", "verdict"),
            Text("readout", "theta", "θ", method.name),
            Text("readout", "likelihood", "Mean loss, " * model.mean + model.shown_symbol, method.name),
            Text("readout", "loss", "Summed ℓ" if model.mean else "Mean loss, −ℓ/m"),
            *accuracies.texts(model.data),
            Text("readout", "gradient", f"‖{climber.form.slope}‖"),
            *chart.texts,
            Text("formula", "formula", lines=formulas.lines),
        ],
        actions=verdict(model, contest.moments[method.name], offer_firth=True).actions,
        notes=[*model.notes, *chart.notes(band=True), *(forest.notes if forest else ())],
        layout="trio" if forest else "wide-narrow",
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


def _likelihood_frames(model: Model, path: Path, steps: StepAxis, y: Axis) -> Frames:
    name, places = path.climber.name, steps.place(path.along("steps"))
    top, floor = model.ceiling if model.has_maximum else np.nan, y.low + 0.02 * y.span
    heights, below = np.maximum(path.values, floor), path.values < floor
    return {
        f"likelihood.{name}.x": path.curve(places),
        f"likelihood.{name}.y": path.curve(heights),
        f"likelihood.{name}_now.x": path.now(places),
        f"likelihood.{name}_now.y": path.now(heights),
        "likelihood.below.x": path.curve(np.where(below, places, np.nan)),
        "likelihood.below.y": path.curve(np.where(below, floor, np.nan)),
        "likelihood.cursor.x": twice(steps.place(path.steps)),
        "likelihood.maximum.y": twice(top),
        "likelihood.top.y": np.array([top]),
    }


def _sizes(model: Model, thetas: Array) -> Array:
    return np.linalg.norm(model.map.to_data_units(thetas), axis=-1)


def _size_figure(contest: Contest, steps: StepAxis) -> Figure:
    """It has room for the best θ or, if there is none, for the growth to go on."""
    model, (climber,), (moment,) = contest.model, contest.climbers, contest.moments.values()
    reached = moment.trace.thetas[moment.trace.rows([0, climber.horizon(moment.step)])]
    if model.has_maximum:
        top = 1.2 * _sizes(model, np.vstack([model.start, model.terrain.best.theta])).max()
    else:
        top = 2 * _sizes(model, reached).max()
    layers = [method_line(climber.method, named=False), method_dot(climber.method)]
    return figure("The size of θ", layers, steps.axis, Axis("‖θ‖", 0, max(float(top), 1e-9)), about=model.data.title)


def _size_frames(model: Model, path: Path, steps: StepAxis) -> Frames:
    name, along = path.climber.name, {"x": steps.place(path.along("steps")), "y": _sizes(model, path.along("thetas"))}
    frames: Frames = {f"size.{name}.{axis}": path.curve(values) for axis, values in along.items()}
    return frames | {f"size.{name}_now.{axis}": path.now(values) for axis, values in along.items()}


def _words(model: Model, path: Path, formulas: Formulas) -> Frames:
    values, digits = path.now(path.values), formulas.digits
    sentences, tones, _ = zip(*(verdict(model, moment, offer_firth=True) for moment in path.moments), strict=True)
    unpenalised = values + model.problem.penalty_at(path.thetas)
    return accuracies.frames(model.features, path.thetas) | {
        "verdict": list(sentences),
        "verdict_tone": list(tones),
        "theta": [vector(theta, digits, most=5) for theta in model.map.to_data_units(path.thetas)],
        "likelihood": [number(model.shown(value), digits) for value in values.tolist()],
        "loss": numbers(unpenalised if model.mean else -unpenalised / model.m, digits),
        "gradient": numbers(np.linalg.norm(path.gradients(), axis=1) / (model.m if model.mean else 1), digits),
        "formula": [formulas.filled(moment) for moment in path.moments],
    }
