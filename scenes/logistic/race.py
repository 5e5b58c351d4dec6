"""The gap to the maximum, against steps, passes over the data or measured time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.logistic.halving import ROUNDING
from scenes.figures.style import Axis, dots, figure, line, method_dot, method_steps, twice
from scenes.live import Frames
from scenes.live.scene import Figure
from scenes.logistic.contest import Contest
from scenes.logistic.model import Model
from scenes.logistic.paths import Path
from scenes.logistic.step_axis import StepAxis
from scenes.methods import Method

TIMES = {10.0**power: f"{10 ** (power % 3)} {('µs', 'ms', 's')[power // 3 + 2]}" for power in range(-6, 3)}
FIRST_PASS = 0.002


@dataclass(frozen=True)
class Race:
    against: str
    passes: float  # the most that there is room for
    steps: StepAxis

    @classmethod
    def of(cls, contest: Contest) -> "Race":
        against = contest.settings["axis"]
        steps = StepAxis.of(contest, linear=against == "linear")
        passes = max(steps.reaches[name] / moment.trace.run.steps_per_pass for name, moment in contest.moments.items())
        return cls(against, passes, steps)

    @property
    def by_step(self) -> bool:
        return self.against not in ("time", "passes")

    def _gap_axis(self, model: Model) -> Axis:
        size = model.m * math.log(2)
        return Axis("Gap", ROUNDING * size / 100, 30 * size, log=True)

    def _time_axis(self, paces: dict[str, float]) -> Axis:
        longest = max(paces[name] * steps for name, steps in self.steps.reaches.items())
        return Axis("Measured time (log scale)", 0.4 * min(paces.values()), 2 * longest, log=True, ticks=TIMES)

    def figure(self, model: Model, methods: Sequence[Method], paces: dict[str, float]) -> Figure:
        x, y = self._time_axis(paces) if self.against == "time" else self.steps.axis, self._gap_axis(model)
        if self.against == "passes":
            least = FIRST_PASS if any(method.in_batches for method in methods) else 0.4
            x = Axis("Passes over the data (log scale)", least, 2 * max(self.passes, 1), log=True)
        layers = [line("cursor", "ink/0.3", y=y.ends, width=1)]
        for method in methods:
            layers += [method_steps(method, named=False), method_dot(method)]
            if method.few_steps:
                layers.append(dots(f"{method.name}_halved", method.name, size=13, symbol="circle-open"))
                layers[-1]["marker"]["line"]["width"] = 1.5
        title = "Gap to the maximum" if model.has_maximum else "Gap to the value that ℓ approaches"
        return figure(title, layers, x, y, about=model.data.title)

    def frames(self, model: Model, paths: dict[str, Path], paces: dict[str, float]) -> Frames:
        """`paces` has each method's measured time for a step."""
        floor = ROUNDING * max(abs(model.ceiling), model.m * math.log(2) / 30)
        cursor = self.steps.place(next(iter(paths.values())).steps) if self.by_step else np.nan
        frames: Frames = {"race.cursor.x": twice(cursor)}
        for name, path in paths.items():
            steps = path.along("steps")
            x = self.steps.place(steps) if self.by_step else np.maximum(steps, 0.5) * paces[name]
            if self.against == "passes":
                x = np.maximum(path.along("passes"), 0.5 / path.traces[0].run.steps_per_pass)
            for letter, values in (("x", x), ("y", np.maximum(model.ceiling - path.values, floor))):
                frames[f"race.{name}.{letter}"] = path.curve(values)
                frames[f"race.{name}_now.{letter}"] = path.now(values)
                if path.climber.method.few_steps:
                    halved = np.where(path.along("halvings") > 0, values, np.nan)
                    frames[f"race.{name}_halved.{letter}"] = path.curve(halved)
        return frames
