"""The careful way to the best fit, for problems that the quick way in `fast/` gives up on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..arrays import Array
from ..collinearity import positive_definite
from ..progress import report
from .coordinates import Coordinates
from .firth import FirthProblem
from .outcome import Outcome
from .problem import LogisticProblem
from .restricted import climb
from .result import LogisticFit
from .rules import Iterate, Newton, newton_step
from .separation import Separation, complete_separation, find_separation

MOST_STEPS = 200
# Where ℓ has less than this share of its curvature at θ = 0 in some direction, a Newton step is too rough to trust.
FLAT = 1e-9
LONG_STEP = 6  # full Newton steps
MANY_ROWS = 50_000


@dataclass(frozen=True, eq=False)
class Waypoint:
    """Where Newton's method is after `steps` steps, and the full step that it would take next."""

    problem: LogisticProblem
    steps: int
    phi: Array
    hessian: Array
    step: Array
    gain: float  # ∇ℓᵀ(−H)⁻¹∇ℓ, twice the rise in ℓ that the step promises

    @property
    def reach(self) -> float:
        """The most that the step moves any row's margin."""
        return np.abs(self.problem.rows.margins(self.step)).max()

    @property
    def gain_is_rounding(self) -> bool:
        return not self.gain > 1e-13 * self.problem.rows.total_weight

    def proves_separation(self) -> bool:
        """Every row is on its own side. That is seldom so in the first steps, which are spared the test."""
        return self.steps >= 6 and self.problem.rows.margins(self.phi).min() > 1e-6

    def proves_a_maximum(self, at_zero: Array) -> bool:
        """A full step that moves no margin by 1 gives every row a positive weight, g(−t) (1 − g(t) Δt), under which
        the signed rows sum to zero. No direction can then raise them all. Asking for ½ leaves room for rounding.
        `at_zero` is H at θ = 0.
        """
        return 0 <= self.gain < 1e-2 and self.reach < 0.5 and positive_definite(FLAT * at_zero - self.hessian)

    def is_the_maximum(self) -> bool:
        return 0 <= self.gain < 1e-10 and self.reach < 1e-6


@np.errstate(over="ignore", invalid="ignore")
def careful_fit(original: LogisticProblem) -> LogisticFit:
    """For any problem: huge offsets, redundant columns, separated classes, or steps that overshoot."""
    coordinates = Coordinates.centred(original)
    problem, path = coordinates.problem, _newton_path(coordinates.problem)
    at_zero = problem.hessian(np.zeros(problem.n + 1))
    last, separation = _look_for_separation(original, coordinates, path, at_zero)
    if separation is None:
        last, outcome = _finish(chain([last], path))
        separating: tuple[int, ...] = ()
    elif separation.outcome is Outcome.separated:
        outcome, separating = complete_separation(original.rows, coordinates.kept)
    else:
        outcome, separating = separation

    converged = outcome is Outcome.converged
    phi = last.phi + last.step if converged else last.phi
    whitening = coordinates.to_theta @ _whitening(at_zero if separation else last.hessian)
    errors = np.full(original.n + 1, np.nan)
    if converged and problem.penalty is None:
        errors[coordinates.free] = np.linalg.norm(whitening[coordinates.free], axis=1)
    value = float(problem.log_likelihood(phi))
    return LogisticFit(coordinates.to_theta @ phi, errors, value, outcome, coordinates.redundant, separating, whitening)


def _whitening(hessian: Array) -> Array:
    """R with RRᵀ = (−H)⁻¹. A curvature that is lost in rounding counts as the least that could be seen."""
    unit = np.sqrt(-hessian.diagonal()) + 1e-150
    curvatures, directions = np.linalg.eigh(-hessian / unit / unit[:, None])
    return directions / np.sqrt(np.maximum(curvatures, 1e-16)) / unit[:, None]


def _newton_path(problem: LogisticProblem) -> Iterator[Waypoint]:
    """From zero, until no step climbs or MOST_STEPS have been taken."""
    rule = Newton()
    here: Iterate | None = rule.start(problem, np.zeros(problem.n + 1))
    for steps in range(MOST_STEPS):
        if here is None:
            return
        report(steps / (steps + 4))
        hessian = problem.hessian(here.theta)
        step = newton_step(hessian, here.gradient)
        yield Waypoint(problem, steps, here.theta, hessian, step, here.gradient.dot(step))
        here = _lengthened(problem, here, rule.take(problem, here, step))


def _lengthened(problem: LogisticProblem, here: Iterate, there: Iterate | None) -> Iterate | None:
    """Where ℓ rises for ever, each Newton step leaves 1/e of the slope, and dozens would be needed.

    Such a step is made longer, if ℓ still rises at its new end. ℓ is concave, so it has then risen all the way.
    H loses digits sooner that way, which is worth it only where steps are expensive.
    """
    if there is None or there.halvings or problem.rows.count < MANY_ROWS:
        return there
    step = there.theta - here.theta
    if not 0.33 < there.gradient.dot(step) / here.gradient.dot(step) < 0.4:
        return there
    theta = here.theta + LONG_STEP * step
    further = Iterate(theta, problem.gradient(theta))
    return further if further.gradient.dot(step) >= 0 else there


def _look_for_separation(
    original: LogisticProblem, coordinates: Coordinates, path: Iterator[Waypoint], at_zero: Array
) -> tuple[Waypoint, Separation | None]:
    """Follow the path until it shows whether ℓ has a maximum. Where it cannot, a linear program decides."""
    for here in path:
        if original.penalty is not None or here.proves_a_maximum(at_zero):
            return here, None
        if here.proves_separation():
            return here, Separation(Outcome.separated, coordinates.kept)
        if here.gain_is_rounding:  # Under separation the gains die away too, but the steps stay long.
            break
    return here, find_separation(coordinates.made_orthogonal(original, gram=-4 * at_zero))


def _finish(path: Iterator[Waypoint]) -> tuple[Waypoint, Outcome]:
    """Follow the path to a maximum that is known to exist."""
    for here in path:
        if here.is_the_maximum():
            return here, Outcome.converged
    if 0 <= here.gain < 1e-12:
        return here, Outcome.converged
    out_of_steps = here.steps == MOST_STEPS - 1 and not here.gain_is_rounding
    return here, Outcome.unfinished if out_of_steps else Outcome.stalled


def careful_firth_fit(original: LogisticProblem) -> LogisticFit:
    coordinates = Coordinates.whitened(original)
    problem, free = FirthProblem.on(coordinates.problem.rows, None), coordinates.free
    phi = climb(problem, np.zeros(problem.n + 1), settled=1e-18)
    root = _whitening(problem.hessian(phi))
    whitening, errors = coordinates.to_theta @ root, np.full(original.n + 1, np.nan)
    errors[free] = np.linalg.norm(whitening[free], axis=1)
    # det H depends on the coordinates, by a constant factor.
    value = float(problem.log_likelihood(phi) - np.linalg.slogdet(coordinates.to_theta[free]).logabsdet)
    outcome = Outcome.converged if np.linalg.norm(problem.gradient(phi) @ root) < 1e-5 else Outcome.unfinished
    return LogisticFit(coordinates.to_theta @ phi, errors, value, outcome, coordinates.redundant, (), whitening)
