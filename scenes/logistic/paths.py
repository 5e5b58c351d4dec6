"""A method's way up ℓ, as the frames along a slider show it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from core import Ascent, Trace, costs
from core.arrays import Array
from core.lazy import cached_property
from core.logistic import ascents
from scenes.live import Prefix
from scenes.live.stops import STEPS
from scenes.logistic.model import Model
from scenes.logistic.traces import Climber
from scenes.methods import Method
from scenes.work import remembered

CURVE_SECONDS = 0.25  # for the values of ℓ along one curve


@dataclass(frozen=True, eq=False)
class Moment:
    """A trace as one frame shows it: at `row`, where ℓ is `value`, with the slider on `step`."""

    climber: Climber
    trace: Trace
    step: int
    row: int
    value: float

    @classmethod
    def of(cls, climber: Climber, step: int) -> "Moment":
        trace = climber.trace_for_the_view(step)
        rows = trace.rows([step])
        return cls(climber, trace, step, int(rows[0]), float(climber.values(trace, rows)[0]))

    @property
    def method(self) -> Method:
        return self.climber.method

    @property
    def alpha(self) -> float:
        """As the visitor would type it, or 0 for a method that has none."""
        rule = self.trace.run.rule
        return self.climber.model.as_typed(float(rule.alpha), rule.batch) if isinstance(rule, Ascent) else 0.0

    @property
    def theta(self) -> Array:
        return self.trace.thetas[self.row]

    @property
    def steps_taken(self) -> int:
        return int(self.trace.steps[self.row])

    @property
    def over(self) -> bool:
        return self.trace.stopped and self.step >= self.trace.last_step

    @property
    def cut_short(self) -> bool:
        return not self.trace.stopped and self.step > self.trace.last_step


@dataclass(frozen=True, eq=False)
class Path:
    """One method across a run of frames: either one trace at several steps, or a trace for each value of a knob.

    `rows`, (traces, drawn), are each trace's rows at the drawn steps, and `counts` how many of those each step shows.
    """

    climber: Climber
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
    def moments(self) -> list[Moment]:
        traces = self.traces * len(self.steps)
        steps = np.broadcast_to(self.steps.astype(int), len(traces)).tolist()
        rows, values = self.now(self.rows).tolist(), self.now(self.values).tolist()
        return [Moment(self.climber, *each) for each in zip(traces, steps, rows, values, strict=True)]

    def gradients(self) -> Array:
        """∇ℓ over all the rows, in each frame."""
        if self.climber.batch:  # The trace has only each batch's.
            return self.climber.model.problem.gradients(self.thetas)
        return self.now(self.along("gradients"))


def curve_steps(model: Model) -> np.ndarray:
    """The steps at which curves have a point: every stop of the slider, or fewer where ℓ is expensive."""
    stride = 1 + int(100 * costs.log_likelihood(*model.features.shape) / CURVE_SECONDS)
    return np.union1d(STEPS[: 8 // stride + 3], STEPS[::stride]).astype(int)


def path_of(climber: Climber, steps: Array, moved: Mapping[str, Array] = {}) -> Path:
    """`moved` has the values along a slider, by its setting. That may be none of this method's."""
    last, marks = int(steps.max()), curve_steps(climber.model)
    if knobs := {knob: moved[key][:, None] for knob, key in climber.method.knobs.items() if key in moved}:
        end = climber.horizon(last)
        drawn = np.union1d(marks[marks < end], [last, end])
        traces, rows, values = _for_each_value(climber, knobs, drawn, max(last - 1, 0))  # It shows the velocity.
    else:
        drawn, traces = np.union1d(marks[marks < last], steps), [climber.trace(last)]
        rows = traces[0].rows(drawn)[None]
        values = climber.values(traces[0], rows[0])[None]
    return Path(climber, traces, steps, rows, values, np.searchsorted(drawn, steps, side="right"))


@remembered()
def _for_each_value(
    climber: Climber, knobs: Mapping[str, Array], drawn: np.ndarray, also: int
) -> tuple[list[Trace], np.ndarray, Array]:
    model = climber.model
    together = replace(climber.run(), rule=climber.with_knobs(knobs))
    traces = ascents(together, [also, *drawn.astype(int).tolist()], model.start)
    rows = np.stack([trace.rows(drawn) for trace in traces])
    thetas = np.stack([trace.thetas[some] for trace, some in zip(traces, rows, strict=True)])
    return traces, rows, model.problem.log_likelihoods(thetas)
