"""One plain sentence for each way that a run can go, with the cause, and a button where the remedy is a setting."""

from core import LIMITS, Outcome
from core.tables.wording import counted
from ui.scene import Action
from ui.text import duration, number
from ui.views.logistic.model import Model
from ui.views.logistic.runs import Moment

NARROW = 15  # ℓ is a ridge when it curves this many times as sharply one way as another
CRAWLING = 0.1  # α below this share of the safe limit


def verdict(model: Model, moment: Moment) -> tuple[str, str, list[Action]]:
    """The sentence, its tone and its remedies."""
    problem, trace, alpha = model.problem, moment.trace, moment.trace.alpha
    usual = Action(f"Use α = {number(model.usual_alpha)}", {"alpha": None})
    if not problem.best.has_maximum:
        how = (
            "are completely separated"
            if trace.outcome == Outcome.separated
            else "are partly separated (quasi-separated)"
        )
        text = (
            f"The classes {how} by {model.separating}, so no finite θ is best and θ grows for ever. A penalty cures it."
        )
        return text, "warning", [Action("Add a penalty", {"l2": 1.0})]
    if trace.outcome == Outcome.converged and moment.over:
        halved = int((trace.halvings > 0).sum())
        return (
            f"Converged in {counted(trace.last_step, 'step')}{f', {halved} of them halved' if halved else ''}.",
            "good",
            [],
        )
    if trace.outcome == Outcome.unstable:
        return (
            f"α is too large: the steps overshoot and ℓ keeps falling back. {_stable_range(model)}",
            "warning",
            [usual],
        )
    if trace.outcome == Outcome.diverged and not model.halving:
        text = "Newton's full steps overshoot from this start, and it diverges. Halving a step that lowers ℓ cures it."
        return text, "warning", [Action("Halve such steps", {"halving": True, "hand": False})]
    if trace.outcome == Outcome.diverged:
        return (
            "The start is so far out that no step helps. Start nearer.",
            "warning",
            [Action("Start at zero", {"start": "zero"})],
        )
    if trace.outcome == Outcome.stalled and moment.over:
        text = f"At the maximum after {counted(trace.last_step, 'step')}, as nearly as rounding allows; the tolerance is finer."
        return text, "good", []

    gap = f"{model.symbol.lower()} is {number(max(model.ceiling - moment.value, 0), 3)} below its maximum"
    if moment.cut_short:
        budget = f"the work budget of {duration(LIMITS.work_seconds)}"
        return f"Stopped at step {trace.last_step:,}, past {budget}: {gap}.", "warning", [Action("Go on")]
    where = f"At step {moment.step:,}, {gap}"
    if alpha is None or moment.step < 10:
        return f"{where}, and still climbing.", "plain", []
    if alpha < CRAWLING * problem.safe_alpha:
        return f"α is too small, so ascent crawls. {where}. {_stable_range(model)}", "warning", [usual]
    more = [Action("Run ten times as long", {"iterations": min(10 * moment.step, LIMITS.iterations)})] * (
        moment.step < LIMITS.iterations
    )
    if moment.step < 1_000:
        more = []
    if not model.standardise and not model.l2 and problem.curvatures[1] > NARROW * problem.curvatures[0]:
        cure = Action("Standardise", {"standardise": True, "hand": False, "alpha": None})
        return f"{where}. On raw features ℓ is a narrow ridge, which ascent climbs slowly.", "plain", [*more, cure]
    return f"{where}, and still climbing.", "plain", more


def _stable_range(model: Model) -> str:
    safe, largest = model.problem.safe_alpha, model.problem.largest_alpha
    return f"It is always stable below α = {number(safe, 3)}, and cannot settle above {number(largest, 3)}."


def comparison(model: Model, ascent: Moment, newton: Moment) -> tuple[str, str, list[Action]]:
    """Who won and why, or the trouble that kept one of them from finishing."""
    first, second = verdict(model, ascent), verdict(model, newton)
    if not model.problem.best.has_maximum:
        return first
    if second[1] == "warning":
        return second
    if second[1] != "good":
        return first if first[1] == "warning" else (f"Both are still climbing at step {ascent.step:,}.", "plain", [])
    steps = counted(newton.trace.last_step, "step")
    if first[1] != "good":
        return f"Newton's method converged in {steps}; ascent has not. {first[0]}", first[1], first[2]
    if ascent.trace.last_step <= newton.trace.last_step:
        return f"Ascent needed no more than Newton's {steps}, as it started at or near the maximum.", "good", []
    least, most = model.problem.curvatures
    clock = (
        "and on time too"
        if newton.trace.seconds[-1] < ascent.trace.seconds[-1]
        else "though ascent's cheap steps took less time"
    )
    why = f"it allows for ℓ curving {number(most / least, 2)} times as sharply one way as another, which one α cannot"
    return (
        f"Newton's method wins on steps, {newton.trace.last_step:,} to {ascent.trace.last_step:,}, {clock}: {why}.",
        "good",
        [],
    )


def outcome_name(moment: Moment) -> str:
    outcome = moment.trace.outcome
    if outcome in (Outcome.converged, Outcome.unfinished, Outcome.stalled) and not moment.over:
        return "stopped at the budget" if moment.cut_short else "still climbing"
    return outcome.replace("_", "-")
