"""Gradient ascent and Newton's method, side by side from one start."""

import math

from core.arrays import Array
from ui.figures.style import METHODS, inset_legend
from ui.scene import Frames, Scene, Text, table
from ui.state.view import View
from ui.text import duration, number, vector
from ui.views.logistic.landscape import Landscape, chosen_axes
from ui.views.logistic.model import Model
from ui.views.logistic.race import Race
from ui.views.logistic.runs import Moment, value_seconds, walk
from ui.views.logistic.sliders import climb
from ui.views.logistic.verdicts import comparison, outcome_name


def start_from_clicks(view: View, model: Model) -> None:
    """Move the start to where the contours were clicked."""
    if clicks := [click for click in view.clicks if click.figure == "paths"]:
        theta = Landscape(model, chosen_axes(model, view["across"], view["up"])).theta_at(*clicks[-1][1:])
        if view["hand"]:
            view.set(hand=False, standardise=False, halving=False)
        view.set(start="typed", start_theta=tuple(float(f"{value:.9g}") for value in theta))


def comparison_scene(view: View, model: Model, drawing: bool) -> Scene:
    axes, surface = chosen_axes(model, view["across"], view["up"]), view["surface"]
    landscape, race = Landscape(model, axes), Race.of(model, timed=view["axis"] == "time")

    def draw(model: Model, alphas: Array, steps: Array) -> Frames:
        walks = {"ascent": walk(model, alphas, steps), "newton": walk(model, None, steps)}
        frames = Landscape(model, axes).frames(walks, surface) | race.frames(model, walks)
        for method, path in walks.items():
            frames |= model.picture.fit_frames(method, model.features, path.thetas)
        ascents, newtons = walks["ascent"].moments, walks["newton"].moments
        pairs = list(zip(ascents, newtons * (len(ascents) // len(newtons)), strict=True))
        sentences, tones, _ = zip(*(comparison(model, *pair) for pair in pairs), strict=True)
        return frames | {
            "verdict": list(sentences),
            "verdict_tone": list(tones),
            "scoreboard": _scoreboards(model, pairs),
        }

    fits = {
        method: inset_legend(model.picture.figure(title, method, model.data.title, drawing, small=True))
        for method, (title, _, _) in METHODS.items()
    }
    paths = inset_legend(landscape.surface_figure() if surface else landscape.contour_figure())
    # A surface cannot move without a full redraw, so it waits for λ to be released.
    contour_seconds = math.inf if surface else 2_500 * min(value_seconds(model), 4e-5)
    key, sliders, frames, moments = climb(view, model, list(METHODS), draw, contour_seconds)
    halved = ["Rings mark Newton's halved steps."] * bool(moments["newton"].trace.halvings.any())
    return Scene(
        name="comparison",
        key=(*key, axes, surface, race),
        figures=fits | {"paths": paths, "race": race.figure(model)},
        sliders=sliders,
        frames=frames,
        texts=[Text("sentence", "verdict"), Text("table", "scoreboard", "Scoreboard")],
        actions=comparison(model, *moments.values()).actions,
        notes=[*model.notes, *landscape.notes(surface), *halved],
        layout="quad",
        main="iterations",
    )


def _scoreboards(model: Model, pairs: list[tuple[Moment, Moment]]) -> list[str]:
    lines: dict[tuple[int, int, bool, bool], list[str]] = {}

    def line(title: str, moment: Moment) -> list[str]:
        trace, row = moment.trace, moment.row
        if (key := (id(trace), row, moment.over, moment.cut_short)) not in lines:
            theta = vector(model.features.to_data_units(trace.thetas[row]), most=4)
            score = f"{trace.steps[row]:,}", duration(trace.seconds[row]), number(moment.value, 8)
            lines[key] = [title, outcome_name(moment), *score, theta]
        return lines[key]

    header, titles = (
        ["Method", "Outcome", "Steps", "Time", model.symbol, "θ"],
        [title for title, *_ in METHODS.values()],
    )
    return [table([header, *map(line, titles, pair)]) for pair in pairs]
