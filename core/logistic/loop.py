"""The one loop that runs every rule: it takes the steps, records them and applies the stop rule."""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, not_negative
from ..errors import DataError
from ..progress import report
from .ascent import Ascent
from .problem import LogisticProblem
from .rules import Iterate, Newton, Rule
from .terrain import Terrain
from .trace import TOLERANCE, Run, Steps, Trace

STRETCH_SECONDS = 0.01  # between two reports of progress


def optimise(
    problem: LogisticProblem,
    rule: Rule,
    iterations: int,
    start: ArrayLike | None = None,
    tolerance: float = TOLERANCE,
    norm: int | None = None,
) -> Trace:
    """Run `rule` from `start`, or from zero, until it is within `tolerance` of the maximum or `iterations` are up.

    With a `norm` of 1 or 2 it stops instead when ‖Δθ‖ is below `tolerance`, as many courses do.
    """
    if norm not in (None, 1, 2):
        raise DataError(f"norm must be None, 1 or 2, not {norm}.")
    run = Run(Terrain(problem), rule, not_negative(tolerance, "tolerance"), norm)
    return resume(begin(run, start), iterations)


def gradient_ascent(
    problem: LogisticProblem,
    alpha: float,
    iterations: int = 1000,
    start: ArrayLike | None = None,
    tolerance: float = TOLERANCE,
) -> Trace:
    return optimise(problem, Ascent(alpha), iterations, start, tolerance)


def newton(
    problem: LogisticProblem,
    iterations: int = 100,
    start: ArrayLike | None = None,
    step_halving: bool = True,
    tolerance: float = TOLERANCE,
) -> Trace:
    return optimise(problem, Newton(step_halving), iterations, start, tolerance)


def begin(run: Run, start: ArrayLike | None = None) -> Trace:
    """A trace of no steps."""
    size = run.terrain.problem.n + 1
    theta = np.zeros(size) if start is None else finite(start, "θ")
    if theta.shape != (size,):
        raise DataError(f"θ needs {size} numbers, the intercept first, but it has shape {theta.shape}.")
    steps, state = step_zero(run, theta)
    return Trace.of(steps, run, None if steps.ends()[0] else state)


def resume(trace: Trace, iterations: int) -> Trace:
    """The trace with up to `iterations` more steps."""
    if not not_negative(iterations, "iterations").is_integer():
        raise DataError(f"iterations must be a whole number, not {iterations}.")
    if trace.state is None:
        return trace
    parts: list[Steps] = [trace]
    state: Iterate | None = trace.state
    for steps, reached in stretches(trace.run, trace, trace.state, int(iterations)):
        if (ends := steps.ends()).any():
            return Trace.of(Steps.joined([*parts, steps.take(slice(ends.argmax() + 1))]), trace.run, None)
        parts.append(steps)
        state = reached
    whole = Steps.joined(parts)
    stuck = whole.last_step < trace.last_step + iterations
    return Trace.of(whole, trace.run, None if stuck else state)


def step_zero(run: Run, theta: Array) -> tuple[Steps, Iterate]:
    problem, point = _as_the_rule_sees_it(run), theta @ run.coordinates.from_theta.T if run.coordinates else theta
    began = time.perf_counter()
    with np.errstate(over="ignore", invalid="ignore"):
        state = run.rule.start(problem, point)
    steps = _recorded(run, [state], np.full_like(theta, np.inf), first=0, began=0.0, took=time.perf_counter() - began)
    return replace(steps, thetas=theta[None].copy()), state


def stretches(run: Run, before: Steps, state: Iterate, iterations: int) -> Iterator[tuple[Steps, Iterate]]:
    """The steps that follow `before`, a few at a time and each time with the state reached. It has no stop rule."""
    problem, rule = _as_the_rule_sees_it(run), run.rule
    done, seconds, theta = 0, float(before.seconds[-1]), before.thetas[-1]
    while done < iterations:
        report(done / iterations)
        first = before.last_step + done + 1
        affordable = int(STRETCH_SECONDS * first / (seconds + 1e-9))
        count = min(max(affordable, 1), rule.steps_per_check, iterations - done)
        began = time.perf_counter()
        iterates = take_steps(rule, problem, state, count)
        took = time.perf_counter() - began
        if iterates:
            steps = _recorded(run, iterates, theta, first, seconds, took)
            state, theta = iterates[-1], steps.thetas[-1]
            yield steps, state
        if len(iterates) < count:
            return
        done, seconds = done + count, seconds + took


@np.errstate(over="ignore", invalid="ignore")  # A run may overflow before the stop rule sees it.
def take_steps(rule: Rule, problem: LogisticProblem, here: Iterate, count: int) -> list[Iterate]:
    iterates = []
    for _ in range(count):
        if (there := rule.step(problem, here)) is None:
            break
        iterates.append(here := there)
    return iterates


def _as_the_rule_sees_it(run: Run) -> LogisticProblem:
    return run.coordinates.problem if run.coordinates else run.terrain.problem


def _recorded(run: Run, iterates: list[Iterate], before: Array, first: int, began: float, took: float) -> Steps:
    """In the problem's own coordinates. The steps share the time that they `took` equally."""
    count, shape = len(iterates), iterates[0].theta.shape
    thetas = np.concatenate([each.theta for each in iterates]).reshape(count, *shape)
    gradients = np.concatenate([each.gradient for each in iterates]).reshape(count, *shape)
    if run.coordinates:
        with np.errstate(over="ignore", invalid="ignore"):
            thetas, gradients = thetas @ run.coordinates.to_theta.T, gradients @ run.coordinates.from_theta
    halvings, numbers = np.array([each.halvings for each in iterates]), np.arange(count)
    seconds = began + (numbers + 1) * (took / count)
    return Steps(
        first + numbers, thetas, gradients, halvings, seconds, run.settled(first + numbers, before, thetas, gradients)
    )
