"""The methods that the logistic pages offer. All that the pages know of a method is its entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from core import Ascent, Newton, Rule, Trace, costs
from core.arrays import Array
from core.logistic import ascents


class NextStep(NamedTuple):
    """θ, then the method's sign, then `size` times `direction`, which gives `after`."""

    size: float
    direction: Array
    after: Array
    remark: str = ""


@dataclass(frozen=True)
class Method:
    """`name` is its spelling in links, and also names its colour and its parts of a figure."""

    name: str
    title: str
    short_title: str
    dash: str
    symbol: str
    rule: Callable[[float, bool], Rule]  # from α and whether to halve steps
    step_seconds: Callable[[int, int], float]  # on m rows of n features
    formula: Callable[[bool], str]  # to be typeset, from whether there is a penalty; #0 stands for α times m
    sign: str
    next_step: Callable[[Trace, int, float], NextStep | None]  # from that row of a trace, and α
    script: Callable[[float, bool], str]  # the body of the exported loop, from α and whether any step was halved
    with_many_alphas: Callable[..., list[Trace]] | None = None  # a method that has an α runs many of them at once
    few_steps: bool = False  # so each gets a marker, and a ring if it was halved

    @property
    def has_alpha(self) -> bool:
        return self.with_many_alphas is not None


def _gradient_formula(penalised: bool) -> str:
    return r"∇ℓ = \sum_i (y_i − h(x_i)) x_i" + " − λθ" * penalised


def _ascent_formula(penalised: bool) -> str:
    mean_form = "With a mean for the sum, $α$ would be $#0.$"
    return f"$θ ← θ + α ∇ℓ,$ where ${_gradient_formula(penalised)}.$ {mean_form}"


def _ascent_step(trace: Trace, row: int, alpha: float) -> NextStep:
    return NextStep(alpha, trace.gradients[row], trace.thetas[row] + alpha * trace.gradients[row])


def _newton_formula(penalised: bool) -> str:
    hessian = r"H = −\sum_i h(x_i) (1 − h(x_i)) x_i x_i^T" + " − λI" * penalised
    return f"$θ ← θ − H^{{−1}} ∇ℓ,$ where ${_gradient_formula(penalised)}$ and ${hessian}.$"


def _newton_step(trace: Trace, row: int, alpha: float) -> NextStep | None:
    if row + 1 == len(trace.thetas):
        return None
    size, after = 0.5 ** int(trace.halvings[row + 1]), trace.thetas[row + 1]
    return NextStep(size, (trace.thetas[row] - after) / size, after, "halved so that ℓ does not fall" * (size < 1))


_NEWTON_SCRIPT = """\
# −H is RᵀR for the R of this QR factorisation, which keeps the digits that forming H itself would lose.
R = np.linalg.qr(np.vstack([X * np.sqrt(w * (h * (1 - h){ridge}))[:, None], np.sqrt(penalty)]), mode="r")
step = np.linalg.solve(R, np.linalg.solve(R.T, gradient))
{halving}theta = theta + step"""
_HALVING_SCRIPT = """\
value = lambda t: -w @ (y * np.logaddexp(0, -X @ t) + (1 - y) * np.logaddexp(0, X @ t)) - t @ penalty @ t / 2
while value(theta + step) < value(theta) * (1 + 1e-13):
    step = step / 2
"""


def _newton_script(alpha: float, halved: bool) -> str:
    # Far from the data H alone is singular, and that is where steps are halved.
    return _NEWTON_SCRIPT.format(ridge=" + 1e-12" * halved, halving=_HALVING_SCRIPT * halved)


ASCENT = Method(
    name="ascent",
    title="Gradient ascent",
    short_title="Gradient ascent",
    dash="solid",
    symbol="circle",
    rule=lambda alpha, halving: Ascent(alpha),
    step_seconds=costs.ascent_step,
    formula=_ascent_formula,
    sign="+",
    next_step=_ascent_step,
    script=lambda alpha, halved: f"theta = theta + {alpha!r} * gradient",
    with_many_alphas=ascents,
)
NEWTON = Method(
    name="newton",
    title="Newton's method",
    short_title="Newton",
    dash="dash",
    symbol="diamond",
    rule=lambda alpha, halving: Newton(halving),
    step_seconds=costs.newton_step,
    formula=_newton_formula,
    sign="−",
    next_step=_newton_step,
    script=_newton_script,
    few_steps=True,
)
METHODS = {method.name: method for method in (ASCENT, NEWTON)}
