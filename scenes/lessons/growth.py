"""A line and a local fit as the training set grows."""

import numpy as np

from core import progress
from core.arrays import Array
from core.lessons.growth import FEWEST, MOST, PLACES, Grown, error_of_the_truth, grow, stream
from scenes.figures.style import Axis, dots, figure, label, line, marked
from scenes.live import Frames, Line, Prefix, Scene, Slider, Text, stops, table
from scenes.settings import Settings
from scenes.text import column, number
from scenes.work import remembered

SIZES = np.unique(stops.logarithmic(FEWEST, MOST, 400).round())
FRAME_SECONDS = 0.0035
# While rows are few, each new one can change the errors a good deal, so the chart has a point for every count.
CHARTED = np.union1d(SIZES[SIZES <= 60], np.r_[SIZES[::8], MOST])
GLOBAL = Line(r"The line predicts $θ^T q,$ with $\plain{θ = \vector{#0}}$ for every $q.$")
LOCAL = Line(r"The local fit finds a new $θ$ for each $q,$ from $\curve{#0}$ rows and with $\curve{τ = #1}.$")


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
                f"{GLOBAL(column(fit.theta))}\n{LOCAL(f'{fit.rows * (not discarded):,}', number(fit.tau))}"
                for fit in fits
            ],
        }

    history = _grown(CHARTED)
    top = 1.15 * max(max(fit.line_error, fit.curve_error) for fit in history)
    fit_layers = [
        dots("rows", "ink/0.4", size=5),
        line("line", "plain", "Line", PLACES[[0, -1]], width=2.5, dash="dash"),
        marked(line("curve", "curve", "Local fit", PLACES, width=2.5)),
    ]
    error_layers = [
        line("noise", "ink/0.4", None, [FEWEST, MOST], [error_of_the_truth()] * 2, 1, "dot"),
        label("noise_name", "plain", "noise alone", FEWEST, error_of_the_truth(), "bottom right"),
        label("line_name", "plain", "line", MOST / 2, history[-1].line_error * 1.04),
        label("curve_name", "curve", "local fit", MOST / 2, history[-1].curve_error * 1.12),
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
                "Error on new rows", error_layers, rows_axis, Axis("Mean squared error", 0.07, top, log=True)
            ),
        },
        sliders=[Slider.of(settings, "rows", SIZES, seconds=FRAME_SECONDS, show=lambda rows: f"{rows:,.0f}")],
        frames=frames,
        texts=[
            Text("sentence", "verdict"),
            Text("table", "costs", "What each model keeps"),
            Text("formula", "formula", lines=[GLOBAL, LOCAL]),
        ],
        layout="lesson",
    )


def _sentence(fit: Grown, discarded: bool) -> str:
    if discarded:
        return "The rows are gone. The line still predicts from its two numbers, but the local fit cannot predict."
    errors = f"the line's error is {number(fit.line_error)} and the local fit's is {number(fit.curve_error)}"
    return f"With {fit.rows:,} rows, {errors}. The line keeps 2 numbers, and the local fit {2 * fit.rows:,}."


def _costs(fit: Grown, discarded: bool) -> str:
    local = (
        ["0", "cannot predict", "–"]
        if discarded
        else [f"{2 * fit.rows:,}", f"{fit.rows:,} weights", number(fit.curve_error)]
    )
    header = ["Model", "Numbers kept", "Work per prediction", "Test error"]
    return table([header, ["Line", "2", "1 product", number(fit.line_error)], ["Local fit", *local]])
