"""Time three optimisers to the same tolerance as the number of features grows."""

import math
import time
from dataclasses import dataclass

import numpy as np

from .. import costs, progress
from ..limits import LIMITS
from ..logistic import BFGS, TOLERANCE, Ascent, LogisticProblem, Newton, Outcome, Run, Terrain, begin, resume, sigmoid

ROWS = 4_000
PENALTY = 0.02 * ROWS  # without it, the widest problems would be separated
BUSY = 1.2  # A run was disturbed if the clock shows this many times what its thread spent.
OWN_TIME = getattr(time, "thread_time", time.perf_counter)  # A browser has one thread, and no clock for it.
TICK = 1e-4  # of a browser's clock, which may show no time at all for a quick run
CORRELATIONS = (0.0, 0.3, 0.6, 0.8)
SIZES = tuple(
    n for n in (2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000) if n <= min(LIMITS.features, LIMITS.cells / ROWS)
)


@dataclass(frozen=True)
class Timing:
    steps: int
    seconds: float  # NaN if the method did not converge
    disturbed: bool  # other work took the processor for part of the time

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


def fair_alpha(terrain: Terrain) -> float:
    """The α with which ascent closes in on the maximum fastest."""
    return 2 / sum(terrain.curvatures)


def expected_seconds(n: int) -> float:
    return costs.race(ROWS, n)


def race(n: int, correlation: float) -> dict[str, Timing]:
    """Each method from zero."""
    with progress.stretch(0, 0.4):
        terrain = Terrain(correlated_problem(n, correlation))
    rules = {"ascent": Ascent(fair_alpha(terrain)), "newton": Newton(), "bfgs": BFGS()}
    timings = {}
    for k, (name, rule) in enumerate(rules.items()):
        with progress.stretch(0.4 + 0.2 * k, 0.6 + 0.2 * k):
            timings[name] = _timing(Run(terrain, rule, TOLERANCE), 5_000 if name == "ascent" else 300)
    return timings


def _timing(run: Run, iterations: int) -> Timing:
    """Quick runs are repeated and the fastest counts, as other work can only add time."""
    timings = []
    for _ in range(3 if run.terrain.problem.n <= 100 else 1):
        began = OWN_TIME()
        trace = resume(begin(run), iterations)
        seconds = max(float(trace.seconds[-1]), TICK)
        disturbed = seconds > BUSY * (OWN_TIME() - began) + TICK
        timings.append(Timing(trace.last_step, seconds if trace.outcome == Outcome.converged else math.nan, disturbed))
    return min(timings, key=lambda timing: timing.seconds)
