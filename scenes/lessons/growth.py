"""A line and a local fit as the training set grows."""

import numpy as np

from core import progress
from core.arrays import Array
from core.lessons.growth import FEWEST, MOST, NOISE, PLACES, Grown, grow, stream
from scenes.figures.style import Axis, dots, figure, line
from scenes.live import Frames, Prefix, Scene, Slider, Text, stops, table
from scenes.settings import Settings
from scenes.text import number, vector
from scenes.work import remembered

SIZES = np.unique(stops.logarithmic(FEWEST, MOST, 400).round())
# While rows are few, each new one can change the errors a good deal, so the chart has a point for every count.
CHARTED = np.union1d(SIZES[SIZES <= 60], np.r_[SIZES[::8], MOST])


_grow = remembered()(grow)


def _grown(sizes: Array) -> list[Grown]:
    return [_grow(rows) for rows in progress.each(sizes.astype(int).tolist())]


def growth_scene(settings: Settings) -> Scene:
    discarded, (x, y) = settings["discard"], stream()

    def frames(rows: Array) -> Frames:
        fits, kept = _grown(rows), np.nan if discarded else 1.0
        counts = (rows * (not discarded)).astype(int)
        return {
            "fit.rows.x": Prefix(x, counts),
            "fit.rows.y": Prefix(y, counts),
            "fit.line.y": np.array([fit.line[[0, -1]] for fit in fits]),
            "fit.curve.y": kept * np.array([fit.curve for fit in fits]),
            "errors.line_now.x": rows,
            "errors.curve_now.x": rows,
            "errors.line_now.y": np.array([fit.line_error for fit in fits]),
            "errors.curve_now.y": kept * np.array([fit.curve_error for fit in fits]),
            "verdict": [_sentence(fit, discarded) for fit in fits],
            "costs": [_costs(fit, discarded) for fit in fits],
            "formula": [
                f"Line: ŷ = θᵀq, with θ = {vector(fit.theta, 4)} for every q\n"
                f"Local: for each q, minimise Σ wᵢ (yᵢ − θᵀxᵢ)² over {fit.rows * (not discarded):,} rows, "
                f"τ = {number(fit.tau, 2)}"
                for fit in fits
            ],
        }

    history = _grown(CHARTED)
    top = 1.15 * max(max(fit.line_error, fit.curve_error) for fit in history)
    fit_layers = [
        dots("rows", "ink/0.4", size=5),
        line("line", "plain", "Line", PLACES[[0, -1]], width=2.5, dash="dash"),
        line("curve", "curve", "Local fit", PLACES, width=2.5),
    ]
    error_layers = [
        line("noise", "ink/0.4", "Noise alone", [FEWEST, MOST], [NOISE**2] * 2, 1, "dot"),
        line("line", "plain", None, CHARTED, [fit.line_error for fit in history], dash="dash"),
        line("curve", "curve", None, CHARTED, [fit.curve_error for fit in history]),
        dots("line_now", "plain", symbol="square"),
        dots("curve_now", "curve"),
    ]
    rows_axis = Axis("Training rows", 0.9 * FEWEST, 1.1 * MOST, log=True, ticks={10: "10", 100: "100", 1000: "1,000"})
    return Scene(
        name="growth",
        settings=settings,
        figures={
            "fit": figure("Two models of the same rows", fit_layers, Axis("x", 0, 10), Axis("y", -2, 2)),
            "errors": figure(
                "Error on fresh rows", error_layers, rows_axis, Axis("Mean squared error", 0.07, top, log=True)
            ),
        },
        sliders=[Slider.of(settings, "rows", SIZES, show=lambda rows: f"{rows:,.0f}")],
        frames=frames,
        texts=[
            Text("sentence", "verdict"),
            Text("table", "costs", "What each model keeps"),
            Text("formula", "formula"),
        ],
        layout="lesson",
    )


def _sentence(fit: Grown, discarded: bool) -> str:
    if discarded:
        return (
            "The rows are gone. The line still predicts from its two numbers; the local fit has nothing left to weigh."
        )
    errors = f"the line's error is {number(fit.line_error, 2)} and the local fit's {number(fit.curve_error, 2)}"
    return f"With {fit.rows:,} rows, {errors}. The line keeps 2 numbers, and the local fit {2 * fit.rows:,}."


def _costs(fit: Grown, discarded: bool) -> str:
    local = (
        ["0", "cannot predict", "–"]
        if discarded
        else [f"{2 * fit.rows:,}", f"{fit.rows:,} weights", number(fit.curve_error, 3)]
    )
    header = ["Model", "Numbers kept", "Work per prediction", "Test error"]
    return table([header, ["Line", "2", "1 product", number(fit.line_error, 3)], ["Local fit", *local]])
