"""Newton's method in one variable, one tangent at a time."""

import numpy as np

from core.arrays import Array
from core.lessons.tangent import DIGITS, GOALS, Goal
from scenes.figures.style import Axis, dots, figure, line, method_dot, segments
from scenes.live import Action, Frames, Line, Scene, Slider, Text, joined, stops, table
from scenes.methods import NEWTON
from scenes.settings import Settings
from scenes.text import MINUS, number, numbers

THETA = Axis("θ", -5, 7)
STEPS = 8
SYMBOLS = {"likelihood": "ℓ", "loss": "−ℓ", "squares": "J"}
RULES = {
    symbol: Line(
        rf"Step #0: $θ − \frac{{{symbol}′(θ)}}{{{symbol}′′(θ)}}$ " r"${} = \newton{#1} − \frac{#2}{#3} = \query{#4}$"
    )
    for symbol in SYMBOLS.values()
}
LEVEL = Line("$θ$ is so far away that the tangent is level to the last digit, and never crosses zero.")


def tangent_scene(settings: Settings) -> Scene:
    goal, halving, symbol = GOALS[settings["goal"]], settings["halving"], SYMBOLS[settings["goal"]]
    walker = "Ascent" if goal.sense > 0 else "Descent"

    def frames(start: Array, iterations: Array) -> Frames:
        start, steps = np.broadcast_arrays(start, iterations.astype(int))
        walks = zip(
            goal.newton(start, STEPS + 1, halving), goal.gradient_steps(start, STEPS), steps.tolist(), strict=True
        )
        return joined([_frame(goal, symbol, walker, *walk) for walk in walks])

    def chart(title: str, name: str, heights: Array, layers: list) -> dict:
        return figure(
            title,
            [line("curve", "ink/0.75", None, at, heights), *layers],
            THETA,
            Axis.around(name, heights, margin=0.15),
        )

    at = np.linspace(THETA.low, THETA.high, 121)
    named = [dots("ascent", "ascent", walker, size=8), dots("newton", "newton", "Newton", size=11, symbol="diamond")]
    below = [
        line("zero", "ink/0.4", None, THETA.ends, [0, 0], 1),
        line("earlier", "newton/0.4", width=1),
        line("tangent", "newton", "Tangent", dash="dash"),
        line("drop", "query", width=1.5, dash="dot"),
        dots("crossing", "query", "Zero crossing", y=[0], symbol="x", size=11),
        dots("next", "newton", "Next θ", symbol="diamond-open", size=11),
        method_dot(NEWTON, size=11),
    ]
    final = goal.newton(np.array([settings["start"]]), STEPS + 1, halving)[0]
    return Scene(
        name="tangent",
        settings=settings,
        figures={
            "value": chart(f"{symbol}(θ)", symbol, goal.value(at), named),
            "slope": chart(
                f"Its slope, {symbol}′(θ), which is zero at the best θ", f"{symbol}′", goal.slope(at), below
            ),
        },
        sliders=[
            Slider.of(settings, "start", stops.linear(-4, 6)),
            Slider.of(settings, "iterations", np.arange(STEPS + 1.0), plays_to=STEPS),
        ],
        frames=frames,
        texts=[
            Text("sentence", "verdict"),
            Text("table", "digits", "Correct digits"),
            Text("formula", "formula", lines=[RULES[symbol], LEVEL]),
        ],
        actions=[Action("Halve the steps", {"halving": True})] * _lost(goal, final),
        layout="stack",
        main="iterations",
    )


def _lost(goal: Goal, thetas: Array) -> bool:
    return not abs(thetas[-1] - goal.best) <= max(abs(thetas[0] - goal.best), 1e-9)


def _frame(goal: Goal, symbol: str, walker: str, newton: Array, walk: Array, k: int) -> Frames:
    here, after, slopes = newton[k : k + 1], newton[k + 1 : k + 2], goal.slope(newton)
    crossings = goal.zero_crossing(newton)
    halved = abs(after[0] - crossings[k]) > 1e-9 * (1 + abs(crossings[k]))
    if _lost(goal, newton):
        verdict = "The curve is almost flat here, so its tangent crosses zero far away. Each step overshoots more."
    elif goal.correct_digits(here)[0] == DIGITS:
        verdict = f"θ has arrived at {number(here[0])}. The slope is zero here, so a further step changes nothing."
    elif halved:
        verdict = (
            f"The tangent crosses zero at {number(crossings[k])}, which is worse than here, so the step is halved."
        )
    else:
        verdict = (
            f"The tangent crosses zero at {number(after[0])}, which is the next θ. The table marks the correct digits."
        )
    rows = [
        [str(j), _digits(goal, newton[j]), _digits(goal, walk[j])] if j <= k else [str(j), "", ""]
        for j in range(STEPS + 1)
    ]
    step = RULES[symbol](str(k + 1), *numbers([here[0], slopes[k], goal.bend(here)[0], crossings[k]]))
    return {
        "value.newton.x": newton[: k + 1],
        "value.newton.y": goal.value(newton[: k + 1]),
        "value.ascent.x": walk[: k + 1],
        "value.ascent.y": goal.value(walk[: k + 1]),
        "slope.newton_now.x": here,
        "slope.newton_now.y": slopes[k : k + 1],
        "slope.tangent.x": THETA.ends,
        "slope.tangent.y": slopes[k] + goal.bend(here) * (THETA.ends - here),
        "slope.earlier.x": segments(newton[:k], crossings[:k]),
        "slope.earlier.y": segments(slopes[:k], 0.0),
        "slope.crossing.x": crossings[k : k + 1],
        "slope.drop.x": np.r_[after, after],
        "slope.drop.y": np.r_[0, slopes[k + 1]],
        "slope.next.x": after,
        "slope.next.y": slopes[k + 1 : k + 2],
        "verdict": [verdict],
        "verdict_tone": ["warning" if _lost(goal, newton) else "plain"],
        "digits": [table([["Step", "Newton", f"{walker}, α = {number(goal.alpha)}"], *rows])],
        "formula": [LEVEL() if np.isnan(crossings[k]) else step],
    }


def _digits(goal: Goal, theta: float) -> str:
    """θ with the decimal places that are right lit up."""
    if np.isnan(theta):
        return "too far to compute"
    text = f"{theta:.{DIGITS}f}".replace("-", MINUS) if abs(theta) < 1e3 else number(theta)
    right = goal.correct_digits(np.array([theta]))[0]
    lit = text.index(".") + 1 + right if right else 0
    return f"{text[:lit]}\f{text[lit:]}"
