"""Traces of the optimisers, kept so that moving a slider only indexes or extends them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core import LIMITS, Trace, accuracy, gradient_ascent, gradient_ascents, newton, progress
from core.arrays import Array
from core.logistic import step_seconds
from core.logistic.loop import TAIL
from ui.scene import Prefix
from ui.scene.stops import STEPS
from ui.views.logistic.model import Model
from ui.work import CACHE, remember, run

PIECE_SECONDS = 0.5
FIRST_HORIZON = 1_000  # steps, run whatever the slider says, so that instability is judged from a long enough trace
CURVE_SECONDS = 0.25  # for the values of ℓ along one curve


def pace(model: Model, alpha: float | None, runs: int = 1) -> float:
    return step_seconds(model.problem.m, model.problem.n, newton=alpha is None, runs=runs)


def value_seconds(model: Model) -> float:
    """For ℓ, or the accuracy, at one θ."""
    return model.problem.m * (8e-9 + 2e-10 * model.problem.n)


def affordable_steps(model: Model, alpha: float | None) -> int:
    return max(1, int(LIMITS.work_seconds / pace(model, alpha)))


def horizon(model: Model, alpha: float | None, steps: int) -> int:
    """How far to run for `steps`. It goes up in doublings, so that most moves of the slider only index a trace."""
    end = min(FIRST_HORIZON, max(1, affordable_steps(model, alpha) // 30))
    while end < steps:
        end *= 2
    return min(end, max(steps, affordable_steps(model, alpha)), LIMITS.iterations)


def trace_of(model: Model, alpha: float | None, steps: int, go_on: bool = False) -> Trace:
    """The longest trace so far, extended towards `steps` as far as the budget allows. Newton's if α is None."""
    key = (*model.settings_key, model.l2, "trace", alpha)
    known: Trace | None = CACHE.get(key)
    first, allowed = known.last_step if known else 0, affordable_steps(model, alpha)
    if go_on:
        allowed = first + int(LIMITS.requested_seconds / pace(model, alpha))
    goal = min(horizon(model, alpha, steps), allowed)
    if known and (known.stopped or first >= goal):
        return known

    def advance(start: Array, count: int) -> Trace:
        if alpha is None:
            return newton(model.problem, count, start, model.halving, model.tolerance)
        return gradient_ascent(model.problem, alpha, count, start, model.tolerance)

    def extend() -> Trace:
        """A piece at a time, so that work which is interrupted is not lost."""
        trace, piece = known, max(TAIL, int(PIECE_SECONDS / pace(model, alpha)))
        while not trace or not (trace.stopped or trace.last_step >= goal):
            done = trace.last_step if trace else 0
            count = goal - done if goal - done < 1.5 * piece else piece
            with progress.stretch((done - first) / (goal - first), (done + count - first) / (goal - first)):
                more = advance(trace.thetas[-1] if trace else model.start, count)
            CACHE.put(key, trace := trace.followed_by(more) if trace else more)
        return trace

    return run(extend, "Climbing ℓ")


@dataclass(frozen=True, eq=False)
class Walk:
    """One method across a run of frames: either one trace at several steps, or several traces at one step.

    `rows`, (traces, drawn), are each trace's rows at the drawn steps, and `counts` how many of those each step shows.
    """

    model: Model
    traces: list[Trace]
    steps: Array
    rows: np.ndarray
    values: Array
    counts: np.ndarray

    def along(self, field: str) -> Array:
        """A field of the traces at the drawn steps, (traces, drawn, ...)."""
        return np.stack([getattr(trace, field)[rows] for trace, rows in zip(self.traces, self.rows, strict=True)])

    def now(self, along: Array) -> Array:
        """The last of `along` that each frame shows, (frames, ...)."""
        return along[:, self.counts - 1].reshape(-1, *along.shape[2:])

    def curve(self, along: Array) -> Prefix | Array:
        return Prefix(along[0], self.counts) if len(self.counts) > 1 else along[:, : self.counts[0]]

    @cached_property
    def thetas(self) -> Array:
        return self.now(self.along("thetas"))

    @cached_property
    def moments(self) -> list["Moment"]:
        traces = self.traces * len(self.steps)
        steps = np.broadcast_to(self.steps, len(traces)).astype(int).tolist()
        return list(map(Moment, traces, steps, self.now(self.rows).tolist(), self.now(self.values).tolist()))

    def accuracies(self) -> Array:
        distinct, where = np.unique(self.thetas, axis=0, return_inverse=True)
        return accuracy(self.model.problem.X[:, 1:], self.model.problem.y, distinct)[where]


@dataclass(frozen=True)
class Moment:
    """A trace as one frame shows it: at `row`, where ℓ is `value`, with the slider on `step`."""

    trace: Trace
    step: int
    row: int
    value: float

    @property
    def over(self) -> bool:
        return self.trace.stopped and self.step >= self.trace.last_step

    @property
    def cut_short(self) -> bool:
        return not self.trace.stopped and self.step > self.trace.last_step


def moment_at(model: Model, trace: Trace, step: int) -> Moment:
    rows = trace.rows([step])
    return Moment(trace, step, int(rows[0]), float(_values(model, trace, rows)[0]))


def curve_steps(model: Model) -> np.ndarray:
    """The steps at which curves have a point: every stop of the slider, or fewer where ℓ is dear."""
    stride = 1 + int(100 * value_seconds(model) / CURVE_SECONDS)
    return np.union1d(STEPS[: 8 // stride + 3], STEPS[::stride]).astype(int)


def walk(model: Model, alphas: Array | None, steps: Array) -> Walk:
    """Newton's walk if `alphas` is None."""
    last, marks = int(steps.max()), curve_steps(model)
    if alphas is None or len(alphas) == 1:
        alpha = None if alphas is None else float(alphas[0])
        drawn, traces = np.union1d(marks[marks < last], steps), [trace_of(model, alpha, last)]
        rows = traces[0].rows(drawn)[None]
        values = _values(model, traces[0], rows[0])[None]
    else:
        end = horizon(model, 1.0, last)
        drawn = np.union1d(marks[marks < end], [last, end])
        key = (*model.settings_key, model.l2, "ascents", alphas.tobytes(), drawn.tobytes())
        traces, rows, values = remember(key, lambda: _ascents(model, alphas, drawn))
    return Walk(model, traces, steps, rows, values, np.searchsorted(drawn, steps, side="right"))


def _values(model: Model, trace: Trace, rows: np.ndarray) -> Array:
    """ℓ at some rows of a trace, each worked out once."""
    known: dict[int, float] = remember((*model.settings_key, model.l2, "values", trace.alpha), dict)
    if new := sorted(set(rows.tolist()) - known.keys()):
        known.update(zip(new, model.problem.fast.values(trace.thetas[new]).tolist(), strict=True))
    return np.array([known[row] for row in rows.tolist()])


def _ascents(model: Model, alphas: Array, drawn: np.ndarray) -> tuple[list[Trace], np.ndarray, Array]:
    traces = gradient_ascents(model.problem, alphas.tolist(), drawn.astype(int).tolist(), model.start, model.tolerance)
    # Run together they have no times of their own, so they take the measured time of a step from a lone run.
    alone = trace_of(model, model.usual_alpha, 1)
    traces = [replace(trace, seconds=(trace.steps + 1) * alone.seconds[-1] / len(alone.steps)) for trace in traces]
    rows = np.stack([trace.rows(drawn) for trace in traces])
    return traces, rows, model.problem.fast.values(np.stack([t.thetas[r] for t, r in zip(traces, rows, strict=True)]))
