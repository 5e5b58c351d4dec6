"""An axis of steps that fits the runs on it."""

from dataclasses import dataclass

import numpy as np

from core import LIMITS
from core.arrays import Array
from scenes.figures.style import Axis
from scenes.logistic.contest import Contest

MOST_LINEAR = 50  # steps
STEP_ZERO = 0.5  # where step 0 stands on a log axis
LOG_TICKS = {STEP_ZERO: "0", 1: "1", 10: "10", 100: "100", 1e3: "1k", 1e4: "10k", 1e5: "100k"}


@dataclass(frozen=True)
class StepAxis:
    """`reaches` has the last step that there is room for, by method."""

    reaches: dict[str, int]
    log: bool

    @classmethod
    def of(cls, contest: Contest, linear: bool = False) -> "StepAxis":
        """A run that has not ended gets room to go on, where a log scale makes that cheap."""
        reaches = {}
        for climber in contest.climbers:
            room = min(climber.horizon(contest.settings["iterations"]) * (1 if linear else 10), LIMITS.iterations)
            reaches[climber.name] = room if (last := contest.last_step(climber)) is None else max(last, 1)
        return cls(reaches, log=not linear and max(reaches.values()) > MOST_LINEAR)

    @property
    def axis(self) -> Axis:
        last = max(self.reaches.values())
        if self.log:
            return Axis("Step (log scale)", 0.42, 1.6 * last, log=True, ticks=LOG_TICKS)
        whole_steps = {float(step): str(step) for step in range(last + 1)} if last <= 10 else {}
        return Axis("Step", -0.04 * last, 1.06 * last, ticks=whole_steps)

    def place(self, steps: Array) -> Array:
        return np.maximum(steps, STEP_ZERO if self.log else 0.0)
