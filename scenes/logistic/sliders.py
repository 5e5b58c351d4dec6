"""The sliders of both logistic pages: one for each α and each other knob in use, Iterations, and any penalty."""

from dataclasses import replace

import numpy as np

from core import LIMITS, costs
from core.arrays import Array
from scenes.live import Slider, stops
from scenes.logistic.contest import Contest
from scenes.logistic.model import Model
from scenes.logistic.paths import curve_steps
from scenes.logistic.traces import FIRST_HORIZON, Climber, usual_alphas
from scenes.work import remembered

PENALTIES = stops.logarithmic(1e-3, 1e3)
MOMENTA, DECAYS = stops.linear(0.01, 0.99, 197), stops.linear(0.005, 1, 200)


def sliders_of(contest: Contest, penalty_seconds: float = 0.0) -> list[Slider]:
    """`penalty_seconds` is what the page adds to a frame when λ moves."""
    settings, model, steps = contest.settings, contest.model, contest.settings["iterations"]
    value = costs.log_likelihood(*model.features.shape)
    picture = costs.outlines() * model.features.curved * len(contest.methods)
    curve = picture + value * np.count_nonzero(curve_steps(model) <= steps)

    def knob(key: str, places: Array, **more: object) -> list[Slider]:
        users = [climber for climber in contest.climbers if key in climber.method.knobs.values()]
        seconds = sum(curve + _among_many(climber, steps) for climber in users)
        return [Slider.of(settings, key, places, seconds=seconds, **more)] if users and settings[key] else []

    usual = usual_alphas(model, settings["batch"])
    rates = knob("alpha", _rates(model), marks=_limit(contest))
    for key in ("row_alpha", "batch_alpha"):
        if settings[key]:
            rates += knob(key, stops.logarithmic(usual[key] / 300, usual[key] * 30))
    if not rates and len(contest.methods) == 1:
        rates = [
            Slider.of(settings, "alpha", _rates(model), hint=f"{contest.methods[0].title} has none", disabled=True)
        ]
    sliders = [*rates[:1], _iterations(contest, picture + 2 * value), *rates[1:]]
    sliders += [*knob("momentum", MOMENTA), *knob("decay", DECAYS), *knob("batch_decay", DECAYS)]
    if model.l2:
        climbing = sum(
            min(moment.trace.last_step, climber.horizon(steps)) * climber.step_seconds
            for climber, moment in zip(contest.climbers, contest.moments.values(), strict=True)
        )
        seconds = costs.frame_with_a_new_problem(*model.features.shape) + climbing + curve + penalty_seconds
        sliders.append(Slider.of(settings, "l2", PENALTIES, seconds=seconds))
    return sliders


def _among_many(climber: Climber, steps: int) -> float:
    """Seconds for one run in a stack of them, which could not stop at the budget as a lone one does."""
    return np.inf if steps > climber.affordable_steps else climber.horizon(steps) * climber.seconds_for(runs=100) / 100


@remembered()
def _rates(model: Model) -> Array:
    """From very slow to unstable, on any data."""
    safe, largest = model.as_typed(model.problem.safe_alpha), model.as_typed(model.terrain.largest_alpha)
    return stops.logarithmic(safe / 2e3, 10 * max(largest, safe))


def _limit(contest: Contest) -> tuple[tuple[float, str], ...]:
    """Of plain ascent. Momentum and decay each move it."""
    model, plain = contest.model, "ascent" in contest.moments and not contest.settings["decay"]
    return ((model.as_typed(model.terrain.largest_alpha), "unstable →"),) if plain and model.has_maximum else ()


def _iterations(contest: Contest, seconds: float) -> Slider:
    traces = [moment.trace for moment in contest.moments.values()]
    end = max(trace.last_step if trace.stopped else LIMITS.iterations for trace in traces)
    slider = Slider.of(
        contest.settings, "iterations", stops.STEPS, seconds=seconds, show="{:,.0f}".format, plays_to=end
    )
    if last := contest.last_of_few_steps:
        return replace(slider, stops=np.arange(last + 1.0), value=min(slider.value, last))
    if None not in (lasts := [contest.last_step(climber) for climber in contest.climbers]):
        # Nothing happens after the last step, so one more stop stands for all the rest.
        beyond = max(contest.settings["iterations"], min(FIRST_HORIZON, LIMITS.iterations))
        return replace(slider, stops=np.union1d(stops.steps_to(max(filter(None, lasts), default=1)), [beyond]))
    return replace(slider, ready_to=min(climber.horizon(int(slider.value)) for climber in contest.climbers))
