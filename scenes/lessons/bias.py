"""Fits to new noise around a known truth, with their exact bias and variance. Then weights in many features."""

import numpy as np

from core import progress
from core.arrays import Array
from core.lessons import bias
from core.lessons.bias import CARRIES_WEIGHT, CLOUD_ROWS, MOST_FEATURES, PLACES, REFITS
from scenes.figures.style import Axis, dots, figure, label, line, marked, segments, twice
from scenes.live import Frames, Line, Scene, Slider, Text, stops
from scenes.settings import Settings
from scenes.text import number
from scenes.work import remembered

TAUS = stops.logarithmic(0.08, 3)
CLEARLY = 2  # One part is the main one when it is this many times the other.
SUM = Line(
    r"The expected squared error is $\newton{\text{bias}^2} + \ascent{\text{variance}}$ "
    r"${} = \newton{#0} + \ascent{#1} = #2.$"
)
WEIGHTS = Line(
    r"$w_i = \exp\tall{−\frac{‖x_i − q‖^2}{2τ^2}},$ with $τ = #0.$ A typical row has $‖x_i − q‖^2 = \query{#1}.$"
)

_refits = remembered()(bias.refits)


def bias_scene(settings: Settings) -> Scene:
    return _features_scene(settings) if settings["view"] == "features" else _refits_scene(settings)


def _sentence(fit: bias.Refits) -> str:
    if fit.variance > CLEARLY * fit.bias_squared:
        return "The fits are right on average, but each follows its own noise. Most of the error is variance."
    if fit.bias_squared > CLEARLY * fit.variance:
        return "The fits agree with each other, but they all miss the bends. Most of the error is bias."
    return "Bias and variance both matter here."


def _refits_scene(settings: Settings) -> Scene:
    def frames(tau: Array) -> Frames:
        fits = [_refits(each) for each in progress.each(tau.tolist())]
        faint = np.array([segments(*fit.curves.T[::2]) for fit in fits])
        return {
            "fit.refits.y": faint,
            "fit.mean.y": np.array([fit.mean for fit in fits]),
            "errors.now.x": twice(tau),
            "verdict": list(map(_sentence, fits)),
            "formula": [SUM(*map(number, (f.bias_squared, f.variance, f.bias_squared + f.variance))) for f in fits],
        }

    (x, ys), taus = bias.samples(), TAUS[::4]
    squared, variance = np.array([(fit.bias_squared, fit.variance) for fit in map(_refits, taus.tolist())]).T
    y, chosen = Axis("Squared error", 0, 0.2), bias.chosen_tau()
    chosen_error = _refits(chosen).bias_squared + _refits(chosen).variance
    fit = [
        dots("rows", "ink/0.35", "One sample", x, ys[0], 5),
        line("refits", "curve/0.22", f"{REFITS} fits", segments(*np.tile(PLACES[::2, None], REFITS)), width=1),
        line("truth", "ink", "Truth", PLACES, bias.truth(PLACES), dash="dash"),
        line("mean", "newton", "Mean fit", PLACES, width=2.5),
    ]
    errors = [
        marked(line("bias", "newton", "Bias²", taus, squared, dash="dash")),
        marked(line("variance", "ascent", "Variance", taus, variance, dash="dot")),
        marked(line("sum", "ink", "Sum", taus, squared + variance, 2.5)),
        dots("chosen", "curve", None, [chosen], [chosen_error], 14, "star"),
        label("choice", "curve", "leave-one-out", chosen, chosen_error + 0.03),
        line("now", "ink/0.6", y=y.ends, width=1.5),
    ]
    return Scene(
        name="bias",
        settings=settings,
        figures={
            "fit": figure("The same fit, on new noise each time", fit, Axis("x", 0, 10), Axis("y", -2, 2.8)),
            "errors": figure("The exact error", errors, Axis("τ", TAUS[0], TAUS[-1], log=True), y),
        },
        sliders=[Slider.of(settings, "tau", TAUS, marks=((chosen, "leave-one-out"),))],
        frames=frames,
        texts=[Text("sentence", "verdict"), Text("formula", "formula", lines=[SUM])],
        notes=["The true curve and the noise are known here, so the bias and the variance are exact, averaged over x."],
        layout="lesson",
    )


def _features_scene(settings: Settings) -> Scene:
    counts, rows = np.arange(1.0, MOST_FEATURES + 1), bias.cloud()
    carrying = {n: bias.cloud_weights(int(n)) > CARRIES_WEIGHT for n in counts.tolist()}
    left = np.array([near.sum() for near in carrying.values()], float)

    def frames(features: Array) -> Frames:
        chosen = features.tolist()
        typical = [float(np.median((rows[:, : int(n)] ** 2).sum(axis=1))) for n in chosen]
        return {
            "fit.near.x": np.array([np.where(carrying[n], rows[:, 0], np.nan) for n in chosen]),
            "left.now.x": features,
            "left.now.y": left[features.astype(int) - 1],
            "verdict": [
                f"Of {CLOUD_ROWS:,} rows, {carrying[n].sum():,} have a weight above {CARRIES_WEIGHT}." for n in chosen
            ],
            "formula": [WEIGHTS(number(bias.CLOUD_TAU), number(each)) for each in typical],
        }

    fit = [
        dots("rows", "ink/0.2", "All rows", rows[:, 0], rows[:, 1], 4),
        dots("near", "query", "Rows that carry weight", y=rows[:, 1], size=6),
        dots("query", "ink", "The query", [0], [0], 12, "x"),
    ]
    count = [line("left", "curve", None, counts, left), dots("now", "query")]
    return Scene(
        name="many_features",
        settings=settings,
        figures={
            "fit": figure("The first two features", fit, Axis("x₁", -4, 4), Axis("x₂", -3.5, 3.5)),
            "left": figure(
                "Rows that carry weight", count, Axis("Features", 0.5, MOST_FEATURES + 0.5), Axis("Rows", -30, 950)
            ),
        },
        sliders=[Slider.of(settings, "features", counts)],
        frames=frames,
        texts=[Text("sentence", "verdict"), Text("formula", "formula", lines=[WEIGHTS])],
        layout="lesson",
    )
