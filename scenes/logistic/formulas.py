"""A method's formula, and under it the next step with its numbers filled in."""

from dataclasses import dataclass

from core import Outcome
from core.arrays import Array
from core.lazy import cached_property
from scenes.live import Line
from scenes.logistic.paths import Moment
from scenes.logistic.traces import Climber
from scenes.text import column, number

ENDED = Line("No step follows step #0.")


@dataclass(frozen=True)
class Formulas:
    climber: Climber
    digits: int

    @cached_property
    def _rule(self) -> Line:
        return Line(self.climber.method.formula(self.climber.rule, self.climber.form))

    @cached_property
    def _arrived(self) -> Line:
        form = self.climber.form
        return Line(f"At the {'minimum' if form.mean else 'maximum'} ${form.slope} = 0,$ so no step follows step #0.")

    @cached_property
    def _steps(self) -> dict[tuple[str, bool], Line]:
        """By the step's sign, and by whether it shows H. Standardised coefficients get a symbol of their own."""
        theta, lead = "θ", "Step #0:"
        if self.climber.model.features.standardise:
            theta, lead = r"\tilde{θ}", "Step #0, on standardised features:"
        before, after = (rf"\{self.climber.name}{{\vector{{#{place}}}}}" for place in (1, 4))
        return {
            (sign, bool(inverse)): Line(
                rf"{lead} ${theta} ← {before}$ ${{}} {sign} #2 {inverse} \vector{{#3}}$ ${{}} = {after}$ #5"
            )
            for sign, inverse in (("+", ""), ("−", ""), ("−", r"\vector{#6}^{−1}"))
        }

    @property
    def lines(self) -> list[Line]:
        return [self._rule, *self._steps.values(), self._arrived, ENDED]

    def filled(self, moment: Moment) -> str:
        form = self.climber.form
        in_the_other_form = moment.alpha / form.unit if form.mean else moment.alpha * form.unit
        return f"{self._rule(number(in_the_other_form, self.digits))}\n{self._next_step(moment)}"

    def _column(self, values: Array) -> str:
        """Standardised entries share one scale, so one that is far smaller than the rest is only rounding."""
        entries = values.tolist()
        rounding = 1e-14 * max(map(abs, entries)) * self.climber.model.features.standardise
        return column([0.0 if abs(entry) < rounding else entry for entry in entries], self.digits)

    def _next_step(self, moment: Moment) -> str:
        if moment.over or not (step := moment.method.next_step(moment.trace, moment.row, self.climber.form)):
            return (self._arrived if moment.trace.outcome == Outcome.converged else ENDED)(f"{moment.steps_taken:,}")
        before, direction, after = (self._column(each) for each in (moment.theta, step.direction, step.after))
        size = "" if step.size == 1 else number(step.size, self.digits)
        hessian = (
            "" if step.hessian is None else ";".join(column(row, self.digits).replace(";", " ") for row in step.hessian)
        )
        line = self._steps[step.sign, bool(hessian)]
        return line(f"{moment.steps_taken + 1:,}", before, size, direction, after, step.remark, hessian)
