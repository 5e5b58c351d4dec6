"""The methods side by side, from one start."""

import math
from collections.abc import Collection

from core import costs
from core.logistic.slices import MOST_ROWS
from scenes.live import Frames, Scene, Text, Tool, table
from scenes.logistic.contest import Contest
from scenes.logistic.landscape import Landscape
from scenes.logistic.model import Model
from scenes.logistic.opening import USUAL_STEPS
from scenes.logistic.paths import Moment, Path
from scenes.logistic.picture import FitChart
from scenes.logistic.race import Race
from scenes.logistic.sliders import sliders_of
from scenes.logistic.standings import standings
from scenes.logistic.verdicts import outcome_name
from scenes.methods import METHODS
from scenes.text import duration, number, vector

MOST_RACERS = 4
ABOUT_CHOICES = f"Add or remove this method. A race has from 1 to {MOST_RACERS} of them."


def race_scene(contest: Contest) -> Scene:
    settings, model, surface = contest.settings, contest.model, contest.settings["surface"]
    landscape, race = Landscape.of(model, settings), Race.of(contest)
    chart = FitChart(settings, model)
    paces = {climber.name: climber.measured_step for climber in contest.climbers}

    def draw(model: Model, paths: dict[str, Path]) -> Frames:
        frames = Landscape(model, landscape.axes).frames(paths, surface) | race.frames(model, paths, paces)
        for name, path in paths.items():
            frames |= chart.frames(name, model, path.thetas)
        count = max(len(path.moments) for path in paths.values())
        together = list(zip(*(path.moments * (count // len(path.moments)) for path in paths.values()), strict=True))
        sentences, tones, _ = zip(*(standings(model, moments, paces) for moments in together), strict=True)
        scoreboards = _scoreboards(model, together, paces, settings.digits)
        return frames | {"verdict": list(sentences), "verdict_tone": list(tones), "scoreboard": scoreboards}

    fits = {
        method.name: chart.picture.figure(method.title, method, model.data.title, small=True)
        for method in contest.methods
    }
    hill = landscape.surface_figure(contest.methods) if surface else landscape.contour_figure(contest.methods)
    m, n = model.features.shape
    halved = [
        f"Rings mark the halved steps of {moment.method.title}."
        for moment in contest.moments.values()
        if moment.trace.halvings.any()
    ]
    return Scene(
        name="comparison",
        settings=settings,
        data=model.data,
        also=(*contest.also, race.steps.log, paces),
        figures=fits | {"paths": hill, "race": race.figure(model, contest.methods, paces)},
        # A surface cannot move without a full redraw, so it waits for λ to be released.
        sliders=sliders_of(contest, math.inf if surface else costs.contours(min(m, MOST_ROWS), n)),
        frames=contest.frames(draw),
        texts=[Text("sentence", "verdict"), Text("table", "scoreboard", "Scoreboard"), *chart.texts],
        actions=standings(model, tuple(contest.moments.values()), paces).actions,
        notes=[*model.notes, *chart.notes(band=False), *landscape.notes(surface), *halved],
        choices=_choices(contest),
        layout="quad",
        main="iterations",
    )


def in_the_race(racers: Collection[str]) -> list[str]:
    """In their usual order. A link may name more than there is room for."""
    return [name for name in METHODS if name in racers][:MOST_RACERS]


def racers_after(racers: Collection[str], clicked: str) -> tuple[str, ...] | None:
    """With that method added or taken out, or None if too few or too many would be left."""
    racing = in_the_race(racers)
    after = tuple(name for name in METHODS if (name in racing) != (name == clicked))
    return after if 0 < len(after) <= MOST_RACERS else None


def _choices(contest: Contest) -> list[Tool]:
    """A button for each method, which adds it to the race or takes it out."""
    racing, buttons = [method.name for method in contest.methods], []
    for name, method in METHODS.items():
        message: dict[str, object] | None = None
        if racers_after(racing, name):
            # A few steps on a few rows would show nothing.
            needs_steps = name not in racing and method.in_batches and "iterations" in contest.settings.decided
            message = {"racer": name, "set": {"iterations": USUAL_STEPS} if needs_steps else {}}
        buttons.append(Tool(method.short_title, message, name in racing, ABOUT_CHOICES))
    return buttons


def _scoreboards(model: Model, together: list[tuple[Moment, ...]], paces: dict[str, float], digits: int) -> list[str]:
    lines: dict[tuple[int, int, bool, bool], list[str]] = {}

    def line(moment: Moment) -> list[str]:
        if (key := (id(moment.trace), moment.row, moment.over, moment.cut_short)) not in lines:
            steps, theta = moment.steps_taken, vector(model.map.to_data_units(moment.theta), digits, most=4)
            score = f"{steps:,}", duration(steps * paces[moment.method.name]), number(model.shown(moment.value), digits)
            lines[key] = [moment.method.title, outcome_name(moment), *score, theta]
        return lines[key]

    header = ["Method", "Outcome", "Steps", "Time", model.shown_symbol, "θ"]
    return [table([header, *map(line, moments)]) for moments in together]
