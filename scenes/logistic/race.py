"""The gap to the maximum, against steps or measured time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import LIMITS
from core.arrays import Array
from core.logistic.halving import ROUNDING
from scenes.figures.style import Axis, dots, figure, line, method_dot, method_steps, twice
from scenes.live import Frames
from scenes.live.scene import Figure
from scenes.logistic.model import Model
from scenes.logistic.paths import Path
from scenes.methods import Method

LINEAR_SHARE = 0.72


@dataclass(frozen=True)
class Race:
    """On a linear axis, linear convergence is a straight line and quadratic a cliff. So the steps are linear up to
    `bend`, about where ascent with the usual α finishes, and logarithmic from there to the end of the slider.
    """

    timed: bool
    bend: float

    @classmethod
    def of(cls, model: Model, timed: bool) -> "Race":
        # Each step shrinks the distance by about α times the least curvature.
        needed = 200 if not model.has_maximum else 14 / (model.usual_alpha * model.terrain.curvatures[0])
        return cls(timed, next((bend for bend in (20, 50, 100, 200, 500, 1000) if bend >= needed), 2000))

    def place(self, steps: Array) -> Array:
        beyond = np.log(np.maximum(steps, self.bend) / self.bend) / math.log(max(LIMITS.iterations / self.bend, 2))
        return LINEAR_SHARE * np.minimum(steps, self.bend) / self.bend + (1 - LINEAR_SHARE) * beyond

    def _gap_axis(self, model: Model) -> Axis:
        size = model.m * math.log(2)
        return Axis("Gap", ROUNDING * size / 100, 30 * size, log=True)

    def figure(self, model: Model, methods: Sequence[Method]) -> Figure:
        y = self._gap_axis(model)
        if self.timed:
            labels = ("1 µs", "10 µs", "0.1 ms", "1 ms", "10 ms", "0.1 s", "1 s", "10 s")
            x = Axis(
                "Measured time", 1e-6, 20, log=True, ticks={10.0 ** (k - 6): text for k, text in enumerate(labels)}
            )
        else:
            marks = [*(self.bend * k / 5 for k in range(6)), *(step for step in (1e4, 1e5) if step > 3 * self.bend)]
            ticks = {
                float(self.place(np.array(step))): f"{step / 1e3:g}k" if step >= 1e3 else f"{step:g}" for step in marks
            }
            x = Axis("Step (log scale past the dotted line)", -0.02, 1.03, ticks=ticks)
        bend = line("bend", "ink/0.35", None, [np.nan if self.timed else LINEAR_SHARE] * 2, y.ends, 1, "dot")
        layers = [bend, line("cursor", "ink/0.3", y=y.ends, width=1)]
        for method in methods:
            layers += [method_steps(method, named=False), method_dot(method)]
            if method.few_steps:
                layers.append(dots(f"{method.name}_halved", method.name, size=13, symbol="circle-open"))
                layers[-1]["marker"]["line"]["width"] = 1.5
        title = "Gap to the maximum" if model.has_maximum else "Gap to the ceiling that ℓ never reaches"
        return figure(title, layers, x, y, about=model.data.title)

    def frames(self, model: Model, paths: dict[str, Path], paces: dict[str, float]) -> Frames:
        """`paces` has each method's measured time for a step. A gap beyond the chart runs along its top."""
        floor, top = ROUNDING * max(abs(model.ceiling), model.m * math.log(2) / 30), 0.7 * self._gap_axis(model).high
        cursor = np.nan if self.timed else self.place(next(iter(paths.values())).steps)
        frames: Frames = {"race.cursor.x": twice(cursor)}
        for name, path in paths.items():
            steps = path.along("steps")
            x = np.maximum(steps, 0.5) * paces[name] if self.timed else self.place(steps)
            for letter, values in (("x", x), ("y", np.clip(model.ceiling - path.values, floor, top))):
                frames[f"race.{name}.{letter}"] = path.curve(values)
                frames[f"race.{name}_now.{letter}"] = path.now(values)
                if path.climber.method.few_steps:
                    halved = np.where(path.along("halvings") > 0, values, np.nan)
                    frames[f"race.{name}_halved.{letter}"] = path.curve(halved)
        return frames
