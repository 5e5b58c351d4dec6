"""One plain sentence for each way that a run can go, with the cause, and a button where the remedy is a setting."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from core import LIMITS, Ascent, Outcome
from core.logistic import TOLERANCE
from core.logistic.ending import NOTICEABLE
from core.logistic.result import NOT_FOUND
from core.wording import counted
from scenes.live import Action
from scenes.logistic.model import Model
from scenes.logistic.paths import Moment
from scenes.logistic.traces import usual_alphas
from scenes.text import duration, number

CRAWLING = 0.1  # α below this share of the safe limit
NARROW = 15  # ℓ is a ridge when it curves this many times as sharply one way as another

GO_ON = Action("Go on")
FIRTH = Action("Use Firth's fit", {"firth": True})
PENALISE = Action("Add a penalty", {"l2": 1.0, "alpha": None})
STANDARDISE = Action("Standardise", {"standardise": True, "hand": False, "alpha": None})
DECAY = Action("Let α decay", {"batch_decay": 0.3})
HALVE = Action("Halve such steps", {"halving": True, "hand": False})


class Verdict(NamedTuple):
    sentence: str
    tone: Literal["good", "plain", "warning"] = "plain"
    actions: Sequence[Action] = ()


def verdict(model: Model, moment: Moment, offer_firth: bool = False) -> Verdict:
    """Firth's fit takes no steps, so a race cannot offer it."""
    trace, steps = moment.trace, counted(moment.trace.last_step, "step")
    if moment.climber.is_put_off:
        return Verdict(f"Still working: this is step {moment.steps_taken:,} of {moment.step:,}.")
    if model.terrain.best.outcome == Outcome.unfinished and trace.outcome != Outcome.unstable:
        return Verdict(f"{NOT_FOUND} A stronger penalty fixes that.", "warning", [PENALISE])
    match trace.outcome:
        case Outcome.separated | Outcome.quasi_separated:
            remedies = [FIRTH, PENALISE] if offer_firth else [PENALISE]
            remedy = (
                "A penalty fixes that. So does Firth's fit, a mild one that keeps the intervals."
                if offer_firth
                else "A penalty fixes that."
            )
            sentence = f"{model.terrain.best.separation(model.names)} {remedy}"
            if moment.cut_short:
                return Verdict(f"{_stopped(moment)}. {sentence}", "warning", [GO_ON, *remedies])
            return Verdict(sentence, "warning", remedies)
        case Outcome.converged if moment.over:
            halved = int((trace.halvings > 0).sum())
            return Verdict(f"Converged in {steps}{f', {halved} of them halved' if halved else ''}.", "good")
        case Outcome.stalled if moment.over and moment.value < model.ceiling * (1 + NOTICEABLE):
            return Verdict(
                "No step raises ℓ from here, though this is not the maximum.",
                "warning",
                [Action("Start at zero", {"start": "zero"}) if model.start.any() else STANDARDISE],
            )
        case Outcome.stalled if moment.over:
            return Verdict(f"At the maximum after {steps}, as nearly as rounding allows.", "good")
        case Outcome.unstable:
            cause = "α is too large: the steps go past the top, so ℓ goes up and down."
            return _wrong_alpha(model, moment, f"{_stopped(moment)}. {cause}" if moment.cut_short else cause)
        case Outcome.halted if moment.over:
            cause = f"θ moved so little that the stop rule ended the run after {steps}, but {_gap(model, moment)}."
            return Verdict(cause, "warning", [Action("Stop by distance", {"stop": "errors", "tolerance": TOLERANCE})])
        case Outcome.hovering if not moment.cut_short:
            cause = (
                "With a constant α, each batch pulls θ its own way, so θ moves around the maximum and never settles."
            )
            return Verdict(f"At step {moment.step:,}, {_gap(model, moment)}. {cause}", "plain", [DECAY])
        case Outcome.diverged:
            cause = "From this start, Newton's full steps overshoot by more and more."
            return Verdict(f"{cause} Halving a step that lowers ℓ fixes that.", "warning", [HALVE])
    return _on_the_way(model, moment)


def _stopped(moment: Moment) -> str:
    return f"Stopped at step {moment.trace.last_step:,} by the work budget of {duration(LIMITS.work_seconds)}"


def _gap(model: Model, moment: Moment) -> str:
    gap, symbol = max(model.ceiling - moment.value, 0), model.shown_symbol.replace("Penalised", "penalised")
    if model.mean:
        return f"{symbol} is {number(gap / model.m)} above its minimum"
    return f"{symbol} is {number(gap)} below its maximum"


def _on_the_way(model: Model, moment: Moment) -> Verdict:
    least, most = model.terrain.curvatures
    gap = _gap(model, moment)
    if moment.cut_short:
        return Verdict(f"{_stopped(moment)}: {gap}.", "warning", [GO_ON])
    where = f"At step {moment.step:,}, {gap}"
    going = f"{where}, and still {'falling' if model.mean else 'climbing'}." if _only_rises(moment) else f"{where}."
    if isinstance(rule := moment.trace.run.rule, Ascent) and rule.decay:
        going += f" α has decayed to {number(moment.alpha / max(moment.step, 1) ** float(rule.decay), 2)}."
    if not moment.method.alpha or moment.step < 10:
        return Verdict(going)
    if _is_plain(moment) and moment.alpha < model.as_typed(CRAWLING * model.problem.safe_alpha):
        return _wrong_alpha(model, moment, f"α is too small, so ascent is very slow. {where}.")
    longer = Action("Run ten times as long", {"iterations": min(10 * moment.step, LIMITS.iterations)})
    actions = [longer] if 1_000 <= moment.step < LIMITS.iterations else []
    if not model.features.standardise and not model.l2 and most > NARROW * least:
        cause = "On raw features ℓ is a narrow ridge, which ascent climbs slowly."
        return Verdict(f"{where}. {cause}", "plain", [*actions, STANDARDISE])
    return Verdict(going, "plain", actions)


def _only_rises(moment: Moment) -> bool:
    """With momentum or in batches, ℓ also falls on the way."""
    return not (isinstance(rule := moment.trace.run.rule, Ascent) and (rule.momentum or rule.batch))


def _is_plain(moment: Moment) -> bool:
    return isinstance(rule := moment.trace.run.rule, Ascent) and rule.is_plain


def _wrong_alpha(model: Model, moment: Moment, cause: str) -> Verdict:
    """The limits on α are known for plain ascent alone."""
    if _is_plain(moment):
        safe, largest = model.as_typed(model.problem.safe_alpha), model.as_typed(model.terrain.largest_alpha)
        cause += f" Ascent is always stable below α = {number(safe, 3)}"
        cause += f", and cannot converge above {number(largest, 3)}." if model.has_maximum else "."
    cause += " The classes are separated too, so no finite θ is best." * (not model.has_maximum)
    key = str(moment.method.alpha)
    usual = usual_alphas(model, moment.climber.batch or 1)[key]
    return Verdict(cause, "warning", [Action(f"Use α = {number(usual)}", {key: None})])


def outcome_name(moment: Moment) -> str:
    outcome = moment.trace.outcome
    if moment.climber.is_put_off:
        return "still working"
    if moment.cut_short and outcome != Outcome.unstable:
        return "stopped at the budget"
    if outcome in (Outcome.converged, Outcome.unfinished, Outcome.stalled, Outcome.halted) and not moment.over:
        return "still climbing" if _only_rises(moment) else "not there yet"
    return outcome.replace("_", "-")
