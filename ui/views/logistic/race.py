"""The gap to the maximum, against steps or measured time."""

import math
from dataclasses import dataclass

import numpy as np

from core import LIMITS
from core.arrays import Array
from core.logistic.newton_rule import ROUNDING
from ui.figures.style import METHODS, Axis, dots, figure, line, method_dot, method_line, twice
from ui.scene import Frames
from ui.scene.model import Figure
from ui.views.logistic.model import Model
from ui.views.logistic.runs import Walk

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
        problem = model.problem
        # Each step shrinks the distance by about α times the least curvature.
        needed = 200 if not problem.best.has_maximum else 14 / (model.usual_alpha * problem.curvatures[0])
        return cls(timed, next((bend for bend in (20, 50, 100, 200, 500, 1000) if bend >= needed), 2000))

    def place(self, steps: Array) -> Array:
        beyond = np.log(np.maximum(steps, self.bend) / self.bend) / math.log(max(LIMITS.iterations / self.bend, 2))
        return LINEAR_SHARE * np.minimum(steps, self.bend) / self.bend + (1 - LINEAR_SHARE) * beyond

    def figure(self, model: Model) -> Figure:
        size = model.problem.m * math.log(2)
        y = Axis("Gap", ROUNDING * size / 100, 30 * size, log=True)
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
        traces = [bend, line("cursor", "ink/0.3", y=y.ends, width=1)]
        for method in METHODS:
            traces += [method_line(method, named=False), method_dot(method)]
        traces[-2] |= {"mode": "lines+markers", "marker": {"size": 6, "symbol": "diamond", "color": "@newton"}}
        traces.append(dots("halved", "newton", size=13, symbol="circle-open"))
        traces[-1]["marker"]["line"]["width"] = 1.5
        title = "Gap to the maximum" if model.problem.best.has_maximum else "Gap to the ceiling that ℓ never reaches"
        return figure(title, traces, x, y, about=model.data.title)

    def frames(self, model: Model, walks: dict[str, Walk]) -> Frames:
        floor = ROUNDING * max(abs(model.ceiling), model.problem.m * math.log(2) / 30)
        frames: Frames = {"race.cursor.x": twice(np.nan if self.timed else self.place(walks["ascent"].steps))}
        for method, path in walks.items():
            x = path.along("seconds") if self.timed else self.place(path.along("steps"))
            gap = np.maximum(model.ceiling - path.values, floor)
            for letter, values in (("x", x), ("y", gap)):
                frames |= {
                    f"race.{method}.{letter}": path.curve(values),
                    f"race.{method}_now.{letter}": path.now(values),
                }
                if method == "newton":
                    frames[f"race.halved.{letter}"] = path.curve(np.where(path.along("halvings") > 0, values, np.nan))
        return frames
