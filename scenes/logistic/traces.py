"""A method's trace on a model, kept so that moving a slider only indexes or extends it."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core import LIMITS, Ascent, Rule, Trace, costs, progress
from core.arrays import Array
from core.lazy import cached_property
from core.logistic import TOLERANCE, Run, begin, resume
from scenes.logistic.model import Model
from scenes.methods import METHODS, Method
from scenes.methods.formulas import Form
from scenes.text import typable
from scenes.work import Keyed, OverBudget, current_worker, key_of, recall, remember, remembered, run, store
from scenes.work.keys import Key

PIECE_SECONDS = 0.25
EARLY_SECONDS = 0.03  # A long climb is first shown as it is after a moment.
FIRST_HORIZON = 1_000  # steps, run whatever the slider says, so that instability is judged from a long enough trace
TIMING_SECONDS, TIMINGS = 0.03, 7


def usual_alphas(model: Model, batch: int) -> dict[str, float]:
    """By setting, as the visitor would type them. The fewer rows a step reads, the larger and noisier it can be."""
    sizes = {"alpha": None, "row_alpha": 1, "batch_alpha": batch}
    summed = {key: model.usual_alpha * math.sqrt(model.m / model.rows_in_a_sum(size)) for key, size in sizes.items()}
    return {key: float(typable(model.as_typed(float(f"{summed[key]:.2g}"), size))) for key, size in sizes.items()}


@dataclass(frozen=True)
class Climber(Keyed):
    """One method on one model, with the rule that the settings make of it."""

    model: Model
    name: str
    rule: Rule

    @classmethod
    def of(cls, model: Model, method: Method, values: Mapping[str, Any]) -> "Climber":
        knobs = {knob: model.halving if key == "halving" else values[key] for knob, key in method.knobs.items()}
        climber = cls(model, method.name, method.rule(**knobs))
        return replace(climber, rule=climber.with_knobs({"alpha": knobs["alpha"]})) if method.alpha else climber

    def with_knobs(self, knobs: Mapping[str, Any]) -> Rule:
        """Its rule with other values, where α is as the visitor types it."""
        assert isinstance(self.rule, Ascent)
        summed = {"alpha": knobs["alpha"] / self.model.as_typed(1, self.batch)} if "alpha" in knobs else {}
        return replace(self.rule, **{**knobs, **summed})

    @property
    def method(self) -> Method:
        return METHODS[self.name]

    @property
    def batch(self) -> int | None:
        return self.rule.batch if isinstance(self.rule, Ascent) else None

    @property
    def form(self) -> Form:
        return Form(self.model.mean, bool(self.model.l2), self.model.rows_in_a_sum(self.batch))

    def seconds_for(self, runs: int) -> float:
        """One step of a stack of ascents."""
        m, n = self.model.features.shape
        return costs.ascent_step(m, n, runs) if self.batch is None else costs.batch_step(m, n, self.batch, runs)

    @cached_property
    def step_seconds(self) -> float:
        return self.seconds_for(1) if self.batch else self.method.cost(*self.model.features.shape)

    @property
    def affordable_steps(self) -> int:
        return max(1, int(LIMITS.work_seconds / self.step_seconds))

    def horizon(self, steps: int) -> int:
        """How far to run for `steps`."""
        return min(max(steps, min(FIRST_HORIZON, self.affordable_steps // 30), 1), LIMITS.iterations)

    def run(self) -> Run:
        model = self.model
        return Run(model.terrain, self.rule, model.tolerance, model.norm)

    def trace(self, steps: int) -> Trace:
        """The longest trace so far, extended towards `steps` as far as the budget allows without a click."""
        return self._extended(self._goal(steps))

    def _goal(self, steps: int) -> int:
        return 0 if self.out_of_time or self.is_put_off else min(self.horizon(steps), self.affordable_steps)

    def trace_for_the_view(self, steps: int) -> Trace:
        """The same, but further if the visitor has asked for that. If the clock stops it, it is shown as it is."""
        if current_worker().asked:
            allowed = self._extended(0).last_step + int(LIMITS.requested_seconds / self.step_seconds)
            return self._extended(min(self.horizon(steps), allowed))
        with suppress(OverBudget):
            self._put_off_if_long(steps)
            return self.trace(steps)
        store(self._clock_key, True)
        return self._extended(0)

    def _put_off_if_long(self, steps: int) -> None:
        worker, goal = current_worker(), self._goal(steps)
        if worker.busy or self.method.few_steps or goal * self.step_seconds < worker.early_after:
            return
        early = self._extended(math.ceil(EARLY_SECONDS / self.step_seconds))
        if not early.stopped and (goal - early.last_step) * self.step_seconds > worker.early_after / 2:
            worker.put_off[self.key.digest] = lambda: self.trace_for_the_view(steps)

    @property
    def is_put_off(self) -> bool:
        return self.key.digest in current_worker().put_off

    @property
    def out_of_time(self) -> bool:
        return bool(recall(self._clock_key))

    @property
    def _clock_key(self) -> Key:
        return key_of(self, "out of time")._replace(private=True)

    def _extended(self, goal: int) -> Trace:
        """A piece at a time, so that work which is interrupted is not lost."""

        def extend() -> Trace:
            trace: Trace = known or begin(self.run(), self.model.start)
            first, piece = trace.last_step, max(1, int(PIECE_SECONDS / self.step_seconds))
            store(self.key, trace)
            while not trace.stopped and (done := trace.last_step) < goal:
                count = min(piece, goal - done)
                with progress.stretch((done - first) / (goal - first), (done + count - first) / (goal - first)):
                    trace = resume(trace, count)
                store(self.key, trace)
            return trace

        known: Trace | None = recall(self.key)
        return known if known and (known.stopped or known.last_step >= goal) else run(extend, "Climbing ℓ")

    def values(self, trace: Trace, rows: np.ndarray) -> Array:
        """ℓ at some rows of the trace, each worked out once."""
        known = self._known_values()
        if new := sorted(set(rows.tolist()) - known.keys()):
            known.update(zip(new, self.model.problem.log_likelihoods(trace.thetas[new]).tolist(), strict=True))
        return np.array([known[row] for row in rows.tolist()])

    @remembered()
    def _known_values(self) -> dict[int, float]:
        return {}

    @cached_property
    def measured_step(self) -> float:
        """Seconds for one step, which neither α, λ nor the start changes. The best of several short runs counts."""

        def measure() -> float:
            steps, paces, spent = int(np.clip(0.002 / self.step_seconds, 1, 200)), list[float](), 0.0
            rule = (
                self.with_knobs({"alpha": self.model.as_typed(self.model.usual_alpha, self.batch)})
                if self.method.alpha
                else self.rule
            )
            usual = Run(self.model.terrain, rule, TOLERANCE)
            while len(paces) < TIMINGS and spent < TIMING_SECONDS:
                trace = resume(begin(usual), steps)
                paces.append(float(np.diff(trace.seconds).mean() if trace.last_step else trace.seconds[0]))
                spent += trace.seconds[-1]
            return min(filter(None, paces), default=self.step_seconds)  # A browser's clock may be too coarse to tell.

        return remember(key_of(self.model.features, self.name, self.batch), measure, "Timing the steps")
