"""Each method's formula, and the numbers of its next step, on the summed ℓ or on the mean loss J = −ℓ/m."""

from typing import NamedTuple

import numpy as np

from core import BFGS, Ascent, Newton, Trace
from core.arrays import Array

MOST_IN_A_MATRIX = 4  # parameters


class Form(NamedTuple):
    """`unit` is the count that a mean divides by: m, or the size of a batch."""

    mean: bool
    penalised: bool
    unit: float

    @property
    def slope(self) -> str:
        return "∇J" if self.mean else "∇ℓ"

    @property
    def sign(self) -> str:
        return "−" if self.mean else "+"

    def as_written(self, derivative: Array) -> Array:
        """One of ℓ, as one of J if that is the form."""
        return -derivative / self.unit if self.mean else derivative


class NextStep(NamedTuple):
    """θ, then `sign`, then `size` times `direction`, which gives `after`. A `hessian` is inverted in front of it."""

    sign: str
    size: float
    direction: Array
    after: Array
    remark: str = ""
    hessian: Array | None = None


def _gradient(form: Form, batch: int | None = None) -> str:
    rows = r"\sum_i" if batch is None else "" if batch == 1 else r"\sum_{i ∈ B}"
    penalty = ("λθ" if batch is None else r"\frac{|B|}{m} λθ" if batch > 1 else r"\frac{λ}{m} θ") * form.penalised
    if not form.mean:
        return rf"{rows} (y_i − h(x_i)) x_i" + f" − {penalty}" * form.penalised
    share = r"\frac{1}{m}" if batch is None else "" if batch == 1 else r"\frac{1}{|B|}"
    return rf"{share} {rows} (h(x_i) − y_i) x_i" + r" + \frac{λ}{m} θ" * form.penalised


def ascent(rule: Ascent, form: Form) -> str:
    g = form.slope if rule.batch is None else "g"
    rate = r"\frac{α}{k^p}" if rule.decay else "α"
    update = (
        f"$v ← β v + {g}$ and $θ ← θ {form.sign} {rate} v,$" if rule.momentum else f"$θ ← θ {form.sign} {rate} {g},$"
    )
    rows = "" if rule.batch is None else " for the next row $i$" if rule.batch == 1 else " for the next batch $B$"
    other = f" Code that uses the {'sum' if form.mean else 'mean'} needs $α = #0.$" * (rule.batch != 1)
    return (
        f"{update} where ${g} = {_gradient(form, rule.batch)}${rows}{' and $k$ is the step' * bool(rule.decay)}.{other}"
    )


def ascent_step(trace: Trace, row: int, form: Form) -> NextStep:
    rule, k, theta = trace.run.rule, int(trace.steps[row]) + 1, trace.thetas[row]
    assert isinstance(rule, Ascent)
    velocity = trace.gradients[row]
    if rule.momentum and k > 1:  # The last step shows what the velocity was.
        velocity = velocity + rule.momentum * (theta - trace.thetas[row - 1]) / rule.rate(k - 1)
    size = float(rule.rate(k)) * (form.unit if form.mean else 1)
    return NextStep(form.sign, size, form.as_written(velocity), theta + rule.rate(k) * velocity)


def newton(rule: Newton, form: Form) -> str:
    squares = r"\sum_i h(x_i) (1 − h(x_i)) x_i x_i^T"
    hessian = (
        rf"\frac{{1}}{{m}} {squares}" + r" + \frac{λ}{m} I" * form.penalised
        if form.mean
        else f"−{squares}" + " − λI" * form.penalised
    )
    return f"$θ ← θ − H^{{−1}} {form.slope},$ where ${form.slope} = {_gradient(form)}$ and $H = {hessian}.$"


def _taken(trace: Trace, row: int, sign: str) -> NextStep | None:
    """The step that the trace records, as some share of a full one."""
    if row + 1 == len(trace.thetas):
        return None
    size, after = 0.5 ** int(trace.halvings[row + 1]), trace.thetas[row + 1]
    full = (after - trace.thetas[row]) / size
    return NextStep(
        sign, size, full if sign == "+" else -full, after, "halved, as a full step would be worse" * (size < 1)
    )


def newton_step(trace: Trace, row: int, form: Form) -> NextStep | None:
    step = _taken(trace, row, "−")
    if step is None or len(step.after) > MOST_IN_A_MATRIX:
        return step
    with np.errstate(all="ignore"):
        hessian = trace.run.terrain.problem.hessian(trace.thetas[row])
    return step._replace(direction=form.as_written(trace.gradients[row]), hessian=form.as_written(hessian))


def bfgs(rule: BFGS, form: Form) -> str:
    estimate = "H^{−1}" if form.mean else "−H^{−1}"
    learning = f"$B$ is an estimate of ${estimate},$ which each step improves from the change in ${form.slope}.$"
    return f"$θ ← θ {form.sign} B {form.slope},$ where {learning}"


def bfgs_step(trace: Trace, row: int, form: Form) -> NextStep | None:
    return _taken(trace, row, form.sign)
