"""Measured times of both methods against the number of features. Every visitor shares them."""

import math
import time
from functools import partial

import numpy as np

from core import LIMITS, progress
from core.lessons.cost import CORRELATIONS, ROWS, SIZES, Timing, expected_seconds, race
from ui.figures.style import METHODS, Axis, Trace, figure, line, method_line
from ui.scene import Action, Frames, Scene, Slider, Text, joined, table
from ui.state.view import View
from ui.text import duration, number
from ui.work import CACHE, PUBLIC, remember, run

AT_ONCE = 100  # larger sizes wait for a click
FEATURES = Axis("Features, n", 1.7, 2400, log=True, ticks={2: "2", 20: "20", 200: "200", 2000: "2,000"})
TIME_TICKS = {1e-5: "10 µs", 1e-4: "0.1 ms", 1e-3: "1 ms", 1e-2: "10 ms", 0.1: "0.1 s", 1: "1 s", 10: "10 s"}
Races = dict[int, dict[str, Timing]]


def _measured(correlation: float) -> Races:
    return {n: known for n in SIZES if (known := CACHE.get((PUBLIC, "race", n, correlation)))}


def _measure(correlation: float, largest: int) -> Races:
    """Sizes that would run past the time budget are left out."""

    def each_size() -> None:
        began, edges = time.monotonic(), np.cumsum([0, *map(expected_seconds, wanted)])
        for n, start, end in zip(wanted, edges, edges[1:], strict=False):
            if time.monotonic() - began + end - start < LIMITS.requested_seconds:
                with progress.stretch(start / edges[-1], end / edges[-1]):
                    remember((PUBLIC, "race", n, correlation), partial(race, n, correlation))

    if wanted := [n for n in SIZES if n <= largest and n not in _measured(correlation)]:
        # Declared as heavy, so that no other heavy job runs beside it and spoils the times.
        run(each_size, "Timing both methods", min(1.0, LIMITS.work_seconds))
    return _measured(correlation)


def _frame(races: Races) -> Frames:
    sizes, frames = np.array(list(races), dtype=float), Frames()
    for method in METHODS:
        timings = [race[method] for race in races.values()]
        frames |= {f"{chart}.{method}.x": sizes for chart in ("step", "total")}
        frames |= {
            f"step.{method}.y": np.array([t.per_step for t in timings]),
            f"total.{method}.y": np.array([t.seconds for t in timings]),
        }
    n, largest = list(races.items())[-1]
    guide = np.array([n / 10, n, FEATURES.high])
    for method, power in (("ascent", 1), ("newton", 2)):
        frames |= {
            f"step.{method}_slope.x": guide,
            f"step.{method}_slope.y": largest[method].per_step * (guide / n) ** power,
        }

    losses = [size for size, race in races.items() if not race["ascent"].seconds < race["newton"].seconds]
    wins = [size for size in races if size > max(losses, default=0)]
    verdict = (
        f"From n = {wins[0]:,} up, ascent is first to the tolerance"
        if wins
        else f"At n = {n:,}, the largest measured, Newton's method is still first"
    )
    ratio = number(largest["newton"].per_step / largest["ascent"].per_step, 2)
    rows = [
        [
            METHODS[method][0],
            f"{t.steps:,}",
            *(("–", "–") if math.isnan(t.seconds) else (duration(t.per_step), duration(t.seconds))),
        ]
        for method, t in largest.items()
    ]
    return frames | {
        "verdict": [f"{verdict}. At n = {n:,}, one Newton step costs as much as {ratio} steps of ascent."],
        "scores": [table([[f"At n = {n:,}", "Steps", "Time per step", "Total"], *rows])],
        "formula": [
            f"Ascent: mn = {ROWS * n:,} operations a step\n"
            f"Newton: mn² + n³ = {ROWS * n**2 + n**3:,}\nwith m = {ROWS:,} and n = {n:,}"
        ],
    }


def cost_scene(view: View) -> Scene:
    races = _measure(view["correlation"], max(SIZES) if view.go_on else AT_ONCE)

    def measurements(method: str) -> Trace:
        return method_line(method) | {"mode": "lines+markers", "marker": {"size": 7, "symbol": METHODS[method][2]}}

    slopes = [
        line(f"{method}_slope", "plain", name, width=1, dash=dash)
        for method, name, dash in (("ascent", "∝ n", "dot"), ("newton", "∝ n²", "dashdot"))
    ]
    left = sum(expected_seconds(n) for n in SIZES if n not in races)
    return Scene(
        name="cost",
        key=(PUBLIC, *(tuple(n for n in _measured(each) if n > AT_ONCE) for each in CORRELATIONS)),
        figures={
            "step": figure(
                "Time for one step",
                [*slopes, *map(measurements, METHODS)],
                FEATURES,
                Axis("Time", 5e-6, 3, log=True, ticks=TIME_TICKS),
            ),
            "total": figure(
                "Time to the same tolerance",
                list(map(measurements, METHODS)),
                FEATURES,
                Axis("Time", 5e-5, 30, log=True, ticks=TIME_TICKS),
            ),
        },
        sliders=[
            Slider(
                "correlation",
                "Correlation",
                np.array(CORRELATIONS),
                view["correlation"],
                hint="of each feature with the next",
            )
        ],
        frames=lambda correlation: joined([_frame(_measure(each, AT_ONCE)) for each in correlation.tolist()]),
        texts=[
            Text("sentence", "verdict"),
            Text("table", "scores", "Times at the largest size"),
            Text("formula", "formula"),
        ],
        actions=[Action(f"Time the large sizes (about {duration(min(left, LIMITS.requested_seconds))})")] * (left > 0),
        notes=[
            "Measured on this server, with a small penalty. Ascent has its best fixed α, 2 / (λmin + λmax), for free."
        ],
        layout="pair",
    )
