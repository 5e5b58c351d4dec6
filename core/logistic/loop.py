"""The loop that both optimisers run in: it records the steps, applies the stop rule and names the outcome."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array, not_negative
from ..errors import DataError
from ..limits import LIMITS
from ..progress import report
from .outcome import Outcome
from .problem import LogisticProblem

# The stop rule is √(∇ℓᵀ (−H)⁻¹ ∇ℓ) ≤ tolerance, with H taken at the maximum. That is the distance left to go, counted
# in standard errors, so it does not depend on the features' units.
TOLERANCE = 1e-6
TAIL = 8  # the last steps, from which instability is judged
NOTICEABLE = 1e-9  # of |ℓ|, whose rounding grows with the terms of θᵀx, and they can be far larger than their sum
EARLY = 200  # ℓ can fall in these first steps and ascent still converge

Steps = Iterator[tuple[Array, Array, int]]  # θ, ∇ℓ(θ), and how often the step to θ was halved


@dataclass(frozen=True, eq=False)
class Trace:
    """A run of either optimiser. Row k of each array belongs to step `steps[k]`: step k, unless some were skipped."""

    problem: LogisticProblem
    alpha: float | None  # None for Newton's method
    steps: NDArray[np.intp]
    thetas: Array
    gradients: Array
    halvings: NDArray[np.intp]
    seconds: Array  # spent in the step rule so far
    outcome: Outcome
    stopped: bool  # by itself, so that more iterations would add nothing

    @property
    def last_step(self) -> int:
        return int(self.steps[-1])

    @cached_property
    def log_likelihoods(self) -> Array:
        """ℓ at each θ. It is left until it is asked for, as it costs more than the steps themselves."""
        return self.problem.fast.values(self.thetas)

    def rows(self, steps: ArrayLike) -> NDArray[np.intp]:
        """The row of each step. Steps past the end get the last row."""
        return np.searchsorted(self.steps, np.asarray(steps), side="right") - 1

    def followed_by(self, more: "Trace") -> "Trace":
        """This trace and `more`, which started from its last θ, as one."""
        return replace(
            more,
            steps=np.r_[self.steps, more.steps[1:] + self.last_step],
            thetas=np.r_[self.thetas, more.thetas[1:]],
            gradients=np.r_[self.gradients, more.gradients[1:]],
            halvings=np.r_[self.halvings, more.halvings[1:]],
            seconds=np.r_[self.seconds, more.seconds[1:] + self.seconds[-1]],
        )


def step_seconds(m: int, n: int, newton: bool = False, runs: int = 1) -> float:
    """A rough cost of one step, for planning work: about mn for ascent and mn² + n³ for Newton."""
    if newton:
        return 4e-5 + m * (1.5e-8 + 3e-9 * n + 2e-11 * n**2) + 3e-11 * n**3
    return 6e-6 + m * (runs * (7e-9 + 1e-10 * n) + 6e-10 * n)


def climb(
    problem: LogisticProblem,
    steps: Steps,
    alphas: Sequence[float | None],
    iterations: int,
    tolerance: float,
    keep: Sequence[int] | None = None,
) -> list[Trace]:
    """Follow `steps`, which holds one run for each of `alphas`, until every run has stopped or `iterations` is up."""
    if not (not_negative(iterations, "iterations").is_integer() and iterations <= LIMITS.iterations):
        raise DataError(f"iterations must be a whole number up to {LIMITS.iterations:,}, not {iterations}.")
    iterations, tolerance, runs = int(iterations), not_negative(tolerance, "tolerance"), len(alphas)
    whitening = problem.best.whitening
    # Checking a block of cheap steps at once costs far less than checking each.
    stride = 1 if alphas[0] is None else int(np.clip(0.01 / step_seconds(problem.m, problem.n, runs=runs), 1, 256))
    wanted = np.full(iterations + 1, keep is None)
    wanted[list(keep or ())] = wanted[0] = wanted[-TAIL:] = True

    ends, settled, stopped = np.zeros(runs, np.intp), np.zeros(runs, bool), np.zeros(runs, bool)
    recorded, done, elapsed = [], 0, 0.0
    with np.errstate(over="ignore", invalid="ignore"):
        while done <= iterations and not stopped.all():
            began = time.perf_counter()
            block = list(islice(steps, min(stride, iterations + 1 - done)))
            took = time.perf_counter() - began
            if not block:
                stopped[:] = True
                break
            thetas, gradients, halvings = zip(*block, strict=True)
            theta, gradient = (np.concatenate(part).reshape(len(block), runs, -1) for part in (thetas, gradients))
            numbers = np.arange(done, done + len(block))

            close = np.linalg.norm(gradient @ whitening, axis=2) <= tolerance
            over = close | ~(np.abs(theta).max(axis=2) < 1e100)
            last = np.where(over.any(axis=0), over.argmax(axis=0), len(block) - 1)
            running = ~stopped
            ends[running], settled[running] = numbers[last[running]], close[last, np.arange(runs)][running]
            stopped |= over.any(axis=0)

            kept = wanted[numbers]
            kept[last[running & stopped]] = True
            seconds = elapsed + took * (numbers - done + 1) / len(block)
            recorded.append((numbers[kept], theta[kept], gradient[kept], np.array(halvings)[kept], seconds[kept]))
            done, elapsed = done + len(block), elapsed + took
            report(done / (iterations + 1))

    numbers, theta, gradient, halved, seconds = map(np.concatenate, zip(*recorded, strict=True))
    traces = []
    for run, alpha in enumerate(alphas):
        count = np.searchsorted(numbers, ends[run], side="right")
        count -= count > 1 and not np.abs(theta[count - 1, run]).max() < 1e150  # too large to square
        outcome = _outcome(problem, alpha, theta[:count, run], ends[run], settled[run], stopped[run])
        parts = numbers[:count], theta[:count, run], gradient[:count, run], halved[:count], seconds[:count]
        traces.append(Trace(problem, alpha, *parts, outcome, bool(stopped[run])))
    return traces


def _outcome(
    problem: LogisticProblem, alpha: float | None, thetas: Array, end: int, settled: bool, stopped: bool
) -> Outcome:
    if not problem.best.has_maximum:
        overshot = alpha is None and _falls(problem, thetas[[0, -1]])
        return Outcome.diverged if overshot else problem.best.outcome
    if settled:
        return Outcome.converged
    if alpha is None:
        if stopped and problem.fast.values(thetas[-1]) >= problem.best.log_likelihood * (1 + NOTICEABLE):
            return Outcome.stalled
        return Outcome.diverged if stopped or _falls(problem, thetas[-TAIL:]) else Outcome.unfinished
    if alpha <= problem.safe_alpha:
        return Outcome.unfinished
    if alpha <= problem.largest_alpha:
        falling = end > EARLY and _falls(problem, thetas[-TAIL:])
    else:  # The maximum repels such steps. ℓ may recover for a long while between falls, so look further back.
        falling = _falls(problem, thetas[-TAIL:]) or _falls(problem, thetas[:: len(thetas) // 32 + 1])
    return Outcome.unstable if stopped or falling else Outcome.unfinished


def _falls(problem: LogisticProblem, thetas: Array) -> bool:
    values = problem.fast.values(thetas)
    return bool((np.diff(values) < NOTICEABLE * values[1:]).any())
