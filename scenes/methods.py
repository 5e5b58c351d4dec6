"""The methods that the logistic pages offer. All that the pages know of a method is its entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core import Ascent, Newton, Rule, Trace, costs
from core.logistic import ascents
from scenes.text import number, vector

_show = partial(vector, most=4)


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
    formula: Callable[[float, float, bool], str]  # from α, m and whether there is a penalty
    next_step: Callable[[Trace, int, float], str | None]  # with the numbers of that row and α; None if there is none
    script: Callable[[float, bool], str]  # the body of the exported loop, from α and whether any step was halved
    with_many_alphas: Callable[..., list[Trace]] | None = None  # a method that has an α runs many of them at once
    few_steps: bool = False  # so each gets a marker, and a ring if it was halved

    @property
    def has_alpha(self) -> bool:
        return self.with_many_alphas is not None


def _gradient_formula(penalised: bool) -> str:
    return "∇ℓ = Σ (y − h(x)) x" + " − λθ" * penalised


def _ascent_formula(alpha: float, m: float, penalised: bool) -> str:
    mean_form = f"On the mean form, the same step has α × m = {number(alpha * m, 4)}."
    return f"θ ← θ + α ∇ℓ,  {_gradient_formula(penalised)}.  {mean_form}"


def _ascent_step(trace: Trace, row: int, alpha: float) -> str:
    theta, gradient = trace.thetas[row], trace.gradients[row]
    return f"{_show(theta)} + {number(alpha)} × {_show(gradient)} = {_show(theta + alpha * gradient)}"


def _newton_formula(alpha: float, m: float, penalised: bool) -> str:
    return f"θ ← θ − H⁻¹∇ℓ,  {_gradient_formula(penalised)},  H = −Σ h(1 − h) x xᵀ" + " − λI" * penalised


def _newton_step(trace: Trace, row: int, alpha: float) -> str | None:
    if row + 1 == len(trace.thetas):
        return None
    theta, after, share = trace.thetas[row], trace.thetas[row + 1], 2 ** int(trace.halvings[row + 1])
    halved = f" / {share:,}, halved so that ℓ does not fall," * (share > 1)
    return f"{_show(theta)} − {_show((theta - after) * float(share))}{halved} = {_show(after)}"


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
    next_step=_newton_step,
    script=_newton_script,
    few_steps=True,
)
METHODS = {method.name: method for method in (ASCENT, NEWTON)}
