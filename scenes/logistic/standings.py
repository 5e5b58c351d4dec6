"""One sentence on a race: who won and why, or the trouble that kept one of them from finishing."""

from collections.abc import Sequence

from core.wording import counted
from scenes.live import Action
from scenes.logistic.model import Model
from scenes.logistic.opening import USUAL_STEPS
from scenes.logistic.paths import Moment
from scenes.logistic.verdicts import GO_ON, Verdict, verdict
from scenes.methods import ASCENT, NEWTON
from scenes.text import number

TIE = 1.5  # Times within this factor of each other cannot be told apart from one run to the next.
LONGER = Action(f"Run to step {USUAL_STEPS:,}", {"iterations": USUAL_STEPS})


def standings(model: Model, moments: Sequence[Moment], paces: dict[str, float]) -> Verdict:
    """`paces` has each one's time for a step."""
    by_name = {moment.method.name: moment for moment in moments}
    if by_name.keys() == {ASCENT.name, NEWTON.name}:
        return _ascent_against_newton(model, by_name[ASCENT.name], by_name[NEWTON.name], paces)
    verdicts = {moment: verdict(model, moment) for moment in moments}
    if not model.has_maximum or len(moments) == 1:
        return max(verdicts.values(), key=lambda each: GO_ON in each.actions)
    done = sorted((each for each in moments if verdicts[each].tone == "good"), key=lambda each: each.steps_taken)
    finishes = [f"{each.method.in_a_sentence} in {counted(each.steps_taken, 'step')}" for each in done]
    lead = f"Converged: {', then '.join(finishes)}." if done else f"None has converged by step {moments[0].step:,}."
    if not (others := [each for each in moments if each not in done]):
        return Verdict(lead, "good")
    worst = max(others, key=lambda each: (verdicts[each].tone == "warning", -each.value))
    sentence, tone, actions = verdicts[worst]
    return Verdict(
        f"{lead} {worst.method.title} {'has not' if done else 'is behind'}. {sentence}",
        tone,
        actions or [LONGER] * (worst.step < USUAL_STEPS),
    )


def _ascent_against_newton(model: Model, ascent: Moment, newton: Moment, paces: dict[str, float]) -> Verdict:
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
        return Verdict(sentence, first.tone, first.actions or [LONGER] * (ascent.step < USUAL_STEPS))
    if many <= few:
        return Verdict(f"Ascent's {counted(many, 'step')} match Newton's {few:,}: α happens to suit this ℓ.", "good")
    lead = many * paces[ASCENT.name] / max(few * paces[NEWTON.name], 1e-12)
    clock = "and on time too" if lead > TIE else "though ascent's cheap steps took less time"
    if 1 / TIE <= lead <= TIE:
        clock = "and they take about the same time"
    least, most = model.terrain.curvatures
    why = f"It uses how ℓ curves, which here is {number(most / least, 2)} times as much one way as another"
    return Verdict(f"Newton's method wins on steps, {few:,} to {many:,}, {clock}. {why}.", "good")
