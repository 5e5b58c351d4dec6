"""One plain sentence for each way that a run can go, with the cause, and a button where the remedy is a setting."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from core import LIMITS, Outcome
from core.logistic.ending import NOTICEABLE
from core.wording import counted
from scenes.live import Action
from scenes.logistic.model import Model
from scenes.logistic.opening import USUAL_STEPS
from scenes.logistic.paths import Moment
from scenes.methods import ASCENT, NEWTON
from scenes.text import duration, number

CRAWLING = 0.1  # α below this share of the safe limit
TIE = 1.5  # Times within this factor of each other cannot be told apart from one run to the next.
NARROW = 15  # ℓ is a ridge when it curves this many times as sharply one way as another

GO_ON = Action("Go on")
PENALISE = Action("Add a penalty", {"l2": 1.0, "alpha": None})
STANDARDISE = Action("Standardise", {"standardise": True, "hand": False, "alpha": None})
HALVE = Action("Halve such steps", {"halving": True, "hand": False})


class Verdict(NamedTuple):
    sentence: str
    tone: Literal["good", "plain", "warning"] = "plain"
    actions: Sequence[Action] = ()


def verdict(model: Model, moment: Moment) -> Verdict:
    trace, steps = moment.trace, counted(moment.trace.last_step, "step")
    if model.terrain.best.outcome == Outcome.unfinished and trace.outcome != Outcome.unstable:
        cause = "ℓ is so nearly flat that its maximum could not be found, so do not trust this θ."
        return Verdict(f"{cause} A stronger penalty fixes that.", "warning", [PENALISE])
    match trace.outcome:
        case Outcome.separated | Outcome.quasi_separated:
            how = "completely separated" if trace.outcome == Outcome.separated else "partly separated (quasi-separated)"
            cause = f"The classes are {how} by {model.separating}"
            sentence = f"{cause}, so no finite θ is best. A penalty fixes that."
            if moment.cut_short:
                return Verdict(f"{_stopped(moment)}. {sentence}", "warning", [GO_ON, PENALISE])
            return Verdict(sentence, "warning", [PENALISE])
        case Outcome.converged if moment.over:
            halved = int((trace.halvings > 0).sum())
            return Verdict(f"Converged in {steps}{f', {halved} of them halved' if halved else ''}.", "good")
        case Outcome.stalled if moment.over and moment.value < model.ceiling * (1 + NOTICEABLE):
            return Verdict(
                "The start is so far away that no step raises ℓ.",
                "warning",
                [Action("Start at zero", {"start": "zero"})],
            )
        case Outcome.stalled if moment.over:
            return Verdict(f"At the maximum after {steps}, as nearly as rounding allows.", "good")
        case Outcome.unstable:
            return _wrong_alpha(model, "α is too large: the steps go past the top, and ℓ keeps falling.")
        case Outcome.diverged:
            cause = "From this start, Newton's full steps overshoot by more and more."
            return Verdict(f"{cause} Halving a step that lowers ℓ fixes that.", "warning", [HALVE])
    return _on_the_way(model, moment)


def _stopped(moment: Moment) -> str:
    return f"Stopped at step {moment.trace.last_step:,} by the work budget of {duration(LIMITS.work_seconds)}"


def _on_the_way(model: Model, moment: Moment) -> Verdict:
    least, most = model.terrain.curvatures
    gap = f"{model.symbol.lower()} is {number(max(model.ceiling - moment.value, 0))} below its maximum"
    if moment.cut_short:
        return Verdict(f"{_stopped(moment)}: {gap}.", "warning", [GO_ON])
    where = f"At step {moment.step:,}, {gap}"
    if not moment.method.has_alpha or moment.step < 10:
        return Verdict(f"{where}, and still climbing.")
    if moment.alpha < CRAWLING * model.problem.safe_alpha:
        return _wrong_alpha(model, f"α is too small, so ascent is very slow. {where}.")
    longer = Action("Run ten times as long", {"iterations": min(10 * moment.step, LIMITS.iterations)})
    actions = [longer] if 1_000 <= moment.step < LIMITS.iterations else []
    if not model.features.standardise and not model.l2 and most > NARROW * least:
        cause = "On raw features ℓ is a narrow ridge, which ascent climbs slowly."
        return Verdict(f"{where}. {cause}", "plain", [*actions, STANDARDISE])
    return Verdict(f"{where}, and still climbing.", "plain", actions)


def _wrong_alpha(model: Model, cause: str) -> Verdict:
    limits = f"It is always stable below α = {number(model.problem.safe_alpha, 3)}"
    if model.has_maximum:
        limits += f", and cannot converge above {number(model.terrain.largest_alpha, 3)}"
    else:
        limits += ". The classes are separated too, so no finite θ is best"
    return Verdict(f"{cause} {limits}.", "warning", [Action(f"Use α = {number(model.usual_alpha)}", {"alpha": None})])


def comparison(model: Model, moments: Sequence[Moment], paces: dict[str, float]) -> Verdict:
    """Who won and why, or the trouble that kept one of them from finishing. `paces` has each one's time for a step."""
    by_name = {moment.method.name: moment for moment in moments}
    ascent, newton = by_name[ASCENT.name], by_name[NEWTON.name]
    first, second = verdict(model, ascent), verdict(model, newton)
    if second.tone == "warning":
        return first if ascent.cut_short and GO_ON not in second.actions and not model.has_maximum else second
    if second.tone == "plain":
        if first.tone == "good":
            return Verdict(
                f"Ascent converged in {counted(ascent.trace.last_step, 'step')}, and Newton's method has not."
            )
        return first if first.tone == "warning" else Verdict(f"Both are still climbing at step {ascent.step:,}.")
    few, many = newton.trace.last_step, ascent.trace.last_step
    if first.tone != "good":
        sentence = f"Newton converged in {counted(few, 'step')}, and ascent has not. {first.sentence}"
        longer = [Action(f"Run to step {USUAL_STEPS:,}", {"iterations": USUAL_STEPS})] * (ascent.step < USUAL_STEPS)
        return Verdict(sentence, first.tone, first.actions or longer)
    if many <= few:
        return Verdict(f"Ascent's {counted(many, 'step')} match Newton's {few:,}: α happens to suit this ℓ.", "good")
    lead = many * paces[ASCENT.name] / max(few * paces[NEWTON.name], 1e-12)
    clock = "and on time too" if lead > TIE else "though ascent's cheap steps took less time"
    if 1 / TIE <= lead <= TIE:
        clock = "and they take about the same time"
    least, most = model.terrain.curvatures
    why = f"It allows for how ℓ curves, which here is {number(most / least, 2)} times as much one way as another"
    return Verdict(f"Newton's method wins on steps, {few:,} to {many:,}, {clock}. {why}.", "good")


def outcome_name(moment: Moment) -> str:
    outcome = moment.trace.outcome
    if moment.cut_short and outcome != Outcome.unstable:
        return "stopped at the budget"
    if outcome in (Outcome.converged, Outcome.unfinished, Outcome.stalled) and not moment.over:
        return "still climbing"
    return outcome.replace("_", "-")
