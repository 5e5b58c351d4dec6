"""Time both optimisers to the same tolerance as the number of features grows."""

import math
from dataclasses import dataclass

import numpy as np

from .. import progress
from ..limits import LIMITS
from ..logistic import LogisticProblem, Outcome, Trace, gradient_ascent, newton, sigmoid, step_seconds

ROWS = 4_000
PENALTY = 0.02 * ROWS  # without it, the widest problems would be separated
CORRELATIONS = (0.0, 0.3, 0.6, 0.8)
SIZES = tuple(
    n for n in (2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000) if n <= min(LIMITS.features, LIMITS.cells / ROWS)
)


@dataclass(frozen=True)
class Timing:
    steps: int
    seconds: float  # NaN if the method did not converge

    @property
    def per_step(self) -> float:
        return self.seconds / self.steps


def correlated_problem(n: int, correlation: float) -> LogisticProblem:
    """Each feature has that correlation with the one before it."""
    random = np.random.RandomState(n)
    columns = random.standard_normal((n, ROWS))
    for j in range(1, n):
        columns[j] = correlation * columns[j - 1] + math.sqrt(1 - correlation**2) * columns[j]
    y = random.uniform(size=ROWS) < sigmoid(random.standard_normal(n) @ columns / math.sqrt(n))
    return LogisticProblem(columns.T, y, PENALTY)


def fair_alpha(problem: LogisticProblem) -> float:
    """The α with which ascent closes in on the maximum fastest."""
    return 2 / sum(problem.curvatures)


def expected_seconds(n: int) -> float:
    return 25 * step_seconds(ROWS, n, newton=True) + 300 * step_seconds(ROWS, n)


def race(n: int, correlation: float) -> dict[str, Timing]:
    """Both methods from zero. Quick runs are repeated and the fastest counts, as other work can only add time."""
    with progress.stretch(0, 0.4):
        problem = correlated_problem(n, correlation)
        alpha = fair_alpha(problem)
    repeats = range(3 if n <= 100 else 1)
    with progress.stretch(0.4, 0.7):
        ascents = [gradient_ascent(problem, alpha, min(5_000, LIMITS.iterations)) for _ in repeats]
    with progress.stretch(0.7, 1):
        newtons = [newton(problem, min(100, LIMITS.iterations)) for _ in repeats]
    return {"ascent": _timing(ascents), "newton": _timing(newtons)}


def _timing(traces: list[Trace]) -> Timing:
    converged = traces[0].outcome == Outcome.converged
    return Timing(traces[0].last_step, min(float(trace.seconds[-1]) for trace in traces) if converged else math.nan)
