"""A method's formula, and under it the next step with its numbers filled in."""

from dataclasses import dataclass

from core import Outcome
from core.lazy import cached_property
from scenes.live import Line
from scenes.logistic.paths import Moment
from scenes.methods import Method
from scenes.text import column, number

ARRIVED = Line("At the maximum $∇ℓ = 0,$ so no step follows step #0.")
ENDED = Line("No step follows step #0.")


@dataclass(frozen=True)
class Formulas:
    method: Method
    penalised: bool
    standardised: bool
    digits: int

    @cached_property
    def _rule(self) -> Line:
        return Line(self.method.formula(self.penalised))

    @cached_property
    def _step(self) -> Line:
        """On standardised features the coefficients are not those of the read-out, so they get another symbol."""
        colour, theta, lead = f"\\{self.method.name}", "θ", "Step #0:"
        if self.standardised:
            theta, lead = (
                r"\tilde{θ}",
                "Step #0, on standardised features:",
            )
        before, after = (rf"{colour}{{\vector{{#{place}}}}}" for place in (1, 4))
        return Line(rf"{lead} ${theta} ← {before}$ ${{}} {self.method.sign} #2 \vector{{#3}}$ ${{}} = {after}$ #5")

    @property
    def lines(self) -> list[Line]:
        return [self._rule, self._step, ARRIVED, ENDED]

    def filled(self, moment: Moment, m: float) -> str:
        return f"{self._rule(number(moment.alpha * m, self.digits))}\n{self._next_step(moment)}"

    def _next_step(self, moment: Moment) -> str:
        if moment.over or not (step := self.method.next_step(moment.trace, moment.row, moment.alpha)):
            return (ARRIVED if moment.trace.outcome == Outcome.converged else ENDED)(f"{moment.steps_taken:,}")
        before, direction, after = (column(each, self.digits) for each in (moment.theta, step.direction, step.after))
        size = "" if step.size == 1 else number(step.size, self.digits)
        return self._step(f"{moment.steps_taken + 1:,}", before, size, direction, after, step.remark)
