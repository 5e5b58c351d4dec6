"""Measured times of the methods against the number of features."""

import math
import time

import numpy as np

from core import LIMITS, progress
from core.lessons.cost import CORRELATIONS, ROWS, SIZES, Timing, expected_seconds, race
from scenes.figures.style import Axis, Layer, figure, label, line, method_line
from scenes.live import Action, Frames, Line, Scene, Slider, Text, joined, table
from scenes.methods import ASCENT, NEWTON, QUASI_NEWTON, Method
from scenes.settings import Settings
from scenes.text import duration, number
from scenes.work import Key, current_worker, key_of, recall, run, store

METHODS = (ASCENT, NEWTON, QUASI_NEWTON)
TIE = 1.25  # Totals within this factor of each other count as equal.
AT_ONCE = 100  # larger sizes wait for a click
FEATURES = Axis("Features, n", 1.7, 2400, log=True, ticks={2: "2", 20: "20", 200: "200", 2000: "2,000"})
TIME_TICKS = {1e-5: "10 µs", 1e-4: "0.1 ms", 1e-3: "1 ms", 1e-2: "10 ms", 0.1: "0.1 s", 1: "1 s", 10: "10 s"}
OPERATIONS = Line(
    r"With $m = #0$ and $n = #1,$ a step takes about $\ascent{m n = #2}$ operations for ascent, "
    r"and $\newton{m n^2 + n^3 = #3}$ for Newton's method."
)
Races = dict[int, dict[str, Timing]]


def _key(n: int, correlation: float, disturbed: bool) -> Key:
    """Visitors share the times from quiet moments. Times from a busy one are only for whoever waited for them."""
    return key_of("race", n, correlation)._replace(private=disturbed)


def _measured(correlation: float, or_disturbed: bool = True) -> Races:
    known = {
        n: recall(_key(n, correlation, False)) or (or_disturbed and recall(_key(n, correlation, True))) for n in SIZES
    }
    return {n: timings for n, timings in known.items() if timings}


def _disturbed(timings: dict[str, Timing]) -> bool:
    return any(timing.disturbed for timing in timings.values())


def _measure(correlation: float, asked: bool = False) -> Races:
    """When `asked`, it takes the large sizes too, and disturbed ones again. Sizes past the time limit are left out."""

    def each_size() -> None:
        began, edges = time.monotonic(), np.cumsum([0, *map(expected_seconds, wanted)])
        for n, start, end in zip(wanted, edges, edges[1:], strict=False):
            if time.monotonic() - began + end - start < LIMITS.requested_seconds:
                with progress.stretch(start / edges[-1], end / edges[-1]):
                    timings = race(n, correlation)
                store(_key(n, correlation, _disturbed(timings)), timings)

    known = _measured(correlation, or_disturbed=not asked)
    if wanted := [n for n in SIZES if (asked or n <= AT_ONCE) and n not in known]:
        # Declared as heavy, so that no other heavy job runs beside it and spoils the times.
        run(each_size, "Timing the methods", min(1.0, LIMITS.work_seconds))
    return _measured(correlation)


def _standing(races: Races) -> str:
    """Who is first to the tolerance at the largest size, and from where on."""

    def first(timings: dict[str, Timing]) -> str:
        lead = timings[NEWTON.name].seconds / timings[ASCENT.name].seconds
        if lead > TIE:
            return "ascent finishes first"
        return "they are about equal" if lead >= 1 / TIE else "Newton's method finishes first"

    n, results = max(races), {size: first(timings) for size, timings in races.items()}
    since = min(size for size in races if all(results[later] == results[n] for later in races if later >= size))
    where = (
        f"At n = {n:,}, the largest measured" if since == n else f"From n = {since:,} to {n:,}, the largest measured"
    )
    return f"{where}, {results[n]}"


def _frame(races: Races) -> Frames:
    sizes, frames = np.array(list(races), dtype=float), Frames()
    for method in (each.name for each in METHODS):
        timings = [at_a_size[method] for at_a_size in races.values()]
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
            f"step.{method}_slope_name.y": np.array([largest[method].per_step * (FEATURES.high / 2 / n) ** power]),
        }

    rough = " These times are rough, as other work was running." * any(map(_disturbed, races.values()))
    ratio = number(largest["newton"].per_step / largest["ascent"].per_step, 2)
    rows = []
    for each in METHODS:
        timing = largest[each.name]
        times = ["–", "–"] if math.isnan(timing.seconds) else [duration(timing.per_step), duration(timing.seconds)]
        rows.append([each.title, f"{timing.steps:,}", *times])
    return frames | {
        "verdict": [f"{_standing(races)}. There, one Newton step costs as much as {ratio} steps of ascent.{rough}"],
        "scores": [table([[f"At n = {n:,}", "Steps", "Time per step", "Total"], *rows])],
        "formula": [OPERATIONS(f"{ROWS:,}", f"{n:,}", f"{ROWS * n:,}", f"{ROWS * n**2 + n**3:,}")],
    }


def cost_scene(settings: Settings) -> Scene:
    races = _measure(settings["correlation"], current_worker().asked)

    def measurements(method: Method) -> Layer:
        return method_line(method) | {"mode": "lines+markers", "marker": {"size": 7, "symbol": method.symbol}}

    slopes = []
    for method, name in (("ascent", "grows as n"), ("newton", "grows as n²")):
        slopes.append(line(f"{method}_slope", "plain", width=1, dash="dot"))
        slopes.append(label(f"{method}_slope_name", "plain", f"{name}  ", FEATURES.high / 2, at="top left"))
    left = [n for n in SIZES if n not in races or _disturbed(races[n])]
    what = "Measure the large sizes" if len(races) < len(SIZES) else "Measure them again"
    seconds = min(sum(map(expected_seconds, left)), LIMITS.requested_seconds)
    return Scene(
        name="cost",
        settings=settings,
        also=(races,),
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
            Slider.of(
                settings,
                "correlation",
                np.array(CORRELATIONS),
                hint="of each feature with the next",
            )
        ],
        frames=lambda correlation: joined([_frame(_measure(each)) for each in correlation.tolist()]),
        texts=[
            Text("sentence", "verdict"),
            Text("table", "scores", "Times at the largest size"),
            Text("formula", "formula", lines=[OPERATIONS]),
        ],
        actions=[Action(f"{what} (about {duration(seconds)})")] * bool(left),
        notes=[
            "The times were measured on the computer that worked out this view. The model has a small penalty.",
            "Ascent is given its best fixed α, and the time to find that α is not counted.",
        ],
        layout="pair",
    )
