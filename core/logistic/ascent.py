"""Gradient ascent, and its relatives that use momentum, a decaying rate or a few rows at a time."""

import math
from dataclasses import dataclass, fields, replace
from typing import ClassVar, NamedTuple

import numpy as np

from ..arrays import Array, finite
from ..errors import DataError
from ..lazy import cached_property
from .ending import Ending
from .outcome import Outcome
from .problem import LogisticProblem
from .rules import Iterate, Rule


class Memory(NamedTuple):
    k: int  # the number of the next step, from 1
    velocity: Array | float
    order: np.ndarray | None  # of the rows, in this pass over them


@dataclass(frozen=True)
class Ascent(Rule):
    """θ ← θ + α g. With `momentum` β and `decay` p, step k is v ← β v + g and then θ ← θ + (α / kᵖ) v.

    g is the gradient summed, not averaged, over all the rows or over the next `batch` of them. Each pass over the rows
    is a new shuffle from `seed`, or with None their own order. A column of α, β or p moves a stack of θ.
    """

    alpha: float | Array
    momentum: float | Array = 0.0
    decay: float | Array = 0.0
    batch: int | None = None
    seed: int | None = 0

    steps_per_check: ClassVar[int] = 256
    EARLY: ClassVar[int] = 200  # ℓ can fall in these first steps, and ascent still converge.
    SWINGS: ClassVar[int] = 20  # A swing lasts about 1 / (1 − β) steps, and this many may follow those.

    def __post_init__(self) -> None:
        alpha, momentum, decay = (finite(getattr(self, name), name) for name in ("alpha", "momentum", "decay"))
        for name, value, is_sound, needed in [
            ("alpha", alpha, alpha > 0, "above zero"),
            ("momentum", momentum, (momentum >= 0) & (momentum < 1), "from 0 to just under 1"),
            ("decay", decay, decay >= 0, "of zero or more"),
        ]:
            is_number_or_column = value.ndim == 0 or value.shape[1:] == (1,)
            if not (is_number_or_column and is_sound.all()):
                raise DataError(f"{name} must be one number {needed}, not {getattr(self, name)}.")
        for name, count, least in (("batch", self.batch, 1), ("seed", self.seed, 0)):
            if count is not None and not (isinstance(count, int | np.integer) and count >= least):
                raise DataError(f"{name} must be None or a whole number of {least} or more, not {count}.")

    def start(self, problem: LogisticProblem, theta: Array) -> Iterate:
        return self._arrive(problem, theta, Memory(1, 0.0, None))

    def step(self, problem: LogisticProblem, here: Iterate) -> Iterate:
        if self.is_plain:
            theta = here.theta + self._alpha * here.gradient
            return Iterate(theta, problem.gradient(theta))
        k, velocity, order = here.memory
        velocity = self.momentum * velocity + here.gradient
        return self._arrive(problem, here.theta + self.rate(k) * velocity, Memory(k + 1, velocity, order))

    def rate(self, k: int) -> Array:
        """α / kᵖ."""
        return self._alpha / k**self.decay

    def _arrive(self, problem: LogisticProblem, theta: Array, memory: Memory) -> Iterate:
        """With the g that the next step will use."""
        if self.batch is None:
            return Iterate(theta, problem.gradient(theta), memory)
        passes, place = divmod(memory.k - 1, self.steps_per_pass(problem))
        order = self._shuffle(problem.rows.count, passes) if place == 0 or memory.order is None else memory.order
        some = problem.part(order[place * self.batch : (place + 1) * self.batch])
        return Iterate(theta, some.gradient(theta), Memory(memory.k, memory.velocity, order))

    def _shuffle(self, m: int, passes: int) -> np.ndarray:
        """NumPy keeps this stream frozen, so a seed in a link always gives the same run."""
        if self.seed is None:
            return np.arange(m)
        return np.random.RandomState(np.random.PCG64([self.seed, passes])).permutation(m)

    def steps_per_pass(self, problem: LogisticProblem) -> int:
        return 1 if self.batch is None else math.ceil(problem.rows.count / self.batch)

    @cached_property
    def is_plain(self) -> bool:
        return self.batch is None and not np.any(self.momentum) and not np.any(self.decay)

    @cached_property
    def _alpha(self) -> Array:
        return np.asarray(self.alpha, dtype=float)  # NumPy would convert a Python float anew at every step.

    def each(self) -> list["Ascent"]:
        """The single rules that its columns stand for."""
        columns = {field.name: value for field in fields(self) if np.ndim(value := getattr(self, field.name))}
        rows = np.hstack(list(columns.values())).tolist()
        return [replace(self, **dict(zip(columns, row, strict=True))) for row in rows]

    def failure(self, ending: Ending) -> Outcome | None:
        if self.steps_per_pass(ending.problem) > 1:
            return self._failure_in_batches(ending)
        # Momentum widens the stable range by this much, and decay brings α into it in the end.
        alpha = self.rate(max(ending.last_step, 1)) / (1 + self.momentum)
        if alpha <= ending.problem.safe_alpha and not self.momentum:
            return None
        if alpha > ending.largest_alpha():
            # The maximum repels such steps. ℓ may recover for a long while between falls, so look further back.
            falling = ending.falls_at_the_end() or ending.falls_on_the_way()
        elif self.momentum:  # It swings past the top on its way to converging, so only a lack of progress counts.
            settling = self.SWINGS / (1 - float(self.momentum))
            falling = ending.last_step > self.EARLY + settling and ending.gets_no_closer()
        else:
            falling = ending.last_step > self.EARLY and ending.falls_at_the_end()
        # With no maximum, a run also stops when ∇ℓ has died away, so stopping is no sign of an overflow.
        thrown_off = ending.ends_below_its_start() if ending.maximum is None else ending.stopped
        return Outcome.unstable if falling or thrown_off else None

    def _failure_in_batches(self, ending: Ending) -> Outcome | None:
        """A few rows point the wrong way now and then, so a fall in ℓ is no sign of trouble by itself."""
        if ending.stopped and ending.maximum is not None:
            return Outcome.unstable
        if ending.last_step < self.EARLY or self.decay or not ending.wanders():
            return None
        if ending.stays_worse_than_zero():
            return Outcome.unstable
        return None if ending.maximum is None else Outcome.hovering
