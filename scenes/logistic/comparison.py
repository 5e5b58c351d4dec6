"""The methods side by side, from one start."""

import math

from core import costs
from core.logistic.slices import MOST_ROWS
from scenes.live import Frames, Scene, Text, table
from scenes.logistic.landscape import Landscape
from scenes.logistic.model import Model
from scenes.logistic.paths import Moment, Path
from scenes.logistic.race import Race
from scenes.logistic.sliders import Contest
from scenes.logistic.verdicts import comparison, outcome_name
from scenes.methods import ASCENT, NEWTON
from scenes.text import duration, number, vector

RACERS = (ASCENT, NEWTON)


def race_scene(contest: Contest) -> Scene:
    settings, model, surface = contest.settings, contest.model, contest.settings["surface"]
    landscape, race = Landscape.of(model, settings), Race.of(contest)
    paces = {climber.name: climber.measured_step for climber in contest.climbers}

    def draw(model: Model, paths: dict[str, Path]) -> Frames:
        frames = Landscape(model, landscape.axes).frames(paths, surface) | race.frames(model, paths, paces)
        for name, path in paths.items():
            frames |= model.picture.fit_frames(name, model.map, path.thetas)
        count = max(len(path.moments) for path in paths.values())
        together = list(zip(*(path.moments * (count // len(path.moments)) for path in paths.values()), strict=True))
        sentences, tones, _ = zip(*(comparison(model, moments, paces) for moments in together), strict=True)
        scoreboards = _scoreboards(model, together, paces, settings.digits)
        return frames | {"verdict": list(sentences), "verdict_tone": list(tones), "scoreboard": scoreboards}

    fits = {
        method.name: model.picture.figure(method.title, method, model.data.title, small=True)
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
        also=(*contest.also, race.timed, race.steps.log, paces),
        figures=fits | {"paths": hill, "race": race.figure(model, contest.methods, paces)},
        # A surface cannot move without a full redraw, so it waits for λ to be released.
        sliders=contest.sliders(math.inf if surface else costs.contours(min(m, MOST_ROWS), n)),
        frames=contest.frames(draw),
        texts=[Text("sentence", "verdict"), Text("table", "scoreboard", "Scoreboard")],
        actions=comparison(model, tuple(contest.moments.values()), paces).actions,
        notes=[*model.notes, *landscape.notes(surface), *halved],
        layout="quad",
        main="iterations",
    )


def _scoreboards(model: Model, together: list[tuple[Moment, ...]], paces: dict[str, float], digits: int) -> list[str]:
    lines: dict[tuple[int, int, bool, bool], list[str]] = {}

    def line(moment: Moment) -> list[str]:
        if (key := (id(moment.trace), moment.row, moment.over, moment.cut_short)) not in lines:
            steps, theta = moment.steps_taken, vector(model.map.to_data_units(moment.theta), digits, most=4)
            score = f"{steps:,}", duration(steps * paces[moment.method.name]), number(moment.value, digits)
            lines[key] = [moment.method.title, outcome_name(moment), *score, theta]
        return lines[key]

    header = ["Method", "Outcome", "Steps", "Time", model.symbol, "θ"]
    return [table([header, *map(line, moments)]) for moments in together]
