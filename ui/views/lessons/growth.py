"""A line and a local fit as the training set grows."""

from functools import partial

import numpy as np

from core import progress
from core.arrays import Array
from core.lessons.growth import FEWEST, MOST, NOISE, PLACES, Grown, grow, stream
from ui.figures.style import Axis, dots, figure, line
from ui.scene import Frames, Prefix, Scene, Slider, Text, stops, table
from ui.state.view import View
from ui.text import number, vector
from ui.work import PUBLIC, remember

SIZES = np.unique(stops.logarithmic(FEWEST, MOST, 400).round())


def _grown(sizes: Array) -> list[Grown]:
    counts = progress.each(sizes.astype(int).tolist())
    return [remember((PUBLIC, "grown", rows), partial(grow, rows)) for rows in counts]


def growth_scene(view: View) -> Scene:
    discarded, (x, y) = view["discard"], stream()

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

    sizes = np.r_[SIZES[:-1:12], MOST]
    history = _grown(sizes)
    fit_traces = [
        dots("rows", "ink/0.4", size=5),
        line("line", "plain", "Line", PLACES[[0, -1]], width=2.5, dash="dash"),
        line("curve", "curve", "Local fit", PLACES, width=2.5),
    ]
    error_traces = [
        line("noise", "ink/0.4", "Noise alone", [FEWEST, MOST], [NOISE**2] * 2, 1, "dot"),
        line("line", "plain", None, sizes, [fit.line_error for fit in history], dash="dash"),
        line("curve", "curve", None, sizes, [fit.curve_error for fit in history]),
        dots("line_now", "plain", symbol="square"),
        dots("curve_now", "curve"),
    ]
    rows_axis = Axis("Training rows", 0.9 * FEWEST, 1.1 * MOST, log=True, ticks={10: "10", 100: "100", 1000: "1,000"})
    return Scene(
        name="growth",
        key=(PUBLIC, discarded),
        figures={
            "fit": figure("Two models of the same rows", fit_traces, Axis("x", 0, 10), Axis("y", -2, 2)),
            "errors": figure(
                "Error on fresh rows", error_traces, rows_axis, Axis("Mean squared error", 0.07, 1, log=True)
            ),
        },
        sliders=[Slider("rows", "Training rows", SIZES, view["rows"], show=lambda rows: f"{rows:,.0f}")],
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
