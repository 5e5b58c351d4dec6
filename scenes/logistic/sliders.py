"""The sliders that both logistic pages have, and the frames along them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core import LIMITS, costs
from core.arrays import Array
from core.lazy import cached_property
from scenes.live import Frames, Slider, joined, stops
from scenes.logistic.model import Model
from scenes.logistic.paths import Moment, Path, curve_steps, path_of
from scenes.logistic.traces import Climber
from scenes.methods import Method
from scenes.settings import Settings
from scenes.text import typable

PENALTIES = stops.logarithmic(1e-3, 1e3)
FEW_STEPS = 200
# What a page shows of a model, given each method's path by name.
Drawer = Callable[[Model, dict[str, Path]], Frames]


@dataclass(frozen=True)
class Contest:
    """Some methods on one model, with the sliders where the settings have them."""

    settings: Settings
    model: Model
    methods: Sequence[Method]

    @cached_property
    def climbers(self) -> list[Climber]:
        return [Climber.of(self.model, method, self.settings["alpha"]) for method in self.methods]

    @cached_property
    def moments(self) -> dict[str, Moment]:
        return {climber.name: Moment.of(climber, self.settings["iterations"]) for climber in self.climbers}

    @property
    def alpha_follows_penalty(self) -> bool:
        """Until the visitor sets α, it follows the stable range as the penalty narrows it."""
        return "alpha" in self.settings.decided and self.model.l2 > 0

    @property
    def also(self) -> tuple[object, ...]:
        """What the frames depend on beside the settings: how far the budget has let each method go."""
        ends = [
            (climber.name, moment.trace.last_step)
            for climber, moment in zip(self.climbers, self.moments.values(), strict=True)
            if climber.out_of_time or moment.trace.last_step > climber.affordable_steps
        ]
        # Another λ may need more steps than the slider now has.
        return (self.alpha_follows_penalty, self.model.l2 > 0 and self._steps_past_the_slider, *ends)

    @cached_property
    def _last_of_few_steps(self) -> int | None:
        """Where the Iterations slider ends, if that is short of its usual end."""
        few = all(moment.method.few_steps and moment.trace.stopped for moment in self.moments.values())
        last = max(moment.trace.last_step for moment in self.moments.values())
        return max(last, 1) if few and last <= FEW_STEPS else None

    @property
    def _steps_past_the_slider(self) -> int:
        return max(self.settings["iterations"] - (self._last_of_few_steps or LIMITS.iterations), 0)

    def frames(self, draw: Drawer) -> Callable[..., Frames]:
        def drawn(model: Model, alphas: Array, steps: Array) -> Frames:
            return draw(model, {method.name: path_of(model, method, alphas, steps) for method in self.methods})

        def with_penalty(l2: float, alpha: Array, steps: Array) -> Frames:
            model = self.model.with_penalty(l2)
            alpha = np.array([model.usual_alpha]) if self.alpha_follows_penalty else alpha
            return drawn(model, alpha, steps) | {"alpha_box": [typable(alpha[0])]}

        def frames(alpha: Array, iterations: Array, l2: Array | None = None) -> Frames:
            if l2 is None or len(l2) == 1:
                return drawn(self.model, alpha, iterations)
            return joined([with_penalty(each, alpha, iterations + self._steps_past_the_slider) for each in l2.tolist()])

        return frames

    def sliders(self, penalty_seconds: float = 0.0) -> list[Slider]:
        """`penalty_seconds` is what the page adds to a frame when λ moves."""
        model, steps = self.model, self.settings["iterations"]
        value = costs.log_likelihood(*model.features.shape)
        picture = costs.outlines() * (model.features.degree > 1) * len(self.methods)
        curve = picture + value * np.count_nonzero(curve_steps(model) <= steps)
        sliders = [self._learning_rate(curve), self._iterations(picture + 2 * value)]
        if model.l2:
            climbing = sum(
                min(moment.trace.last_step, climber.horizon(steps)) * climber.step_seconds
                for climber, moment in zip(self.climbers, self.moments.values(), strict=True)
            )
            seconds = costs.frame_with_a_new_problem(*model.features.shape) + climbing + curve + penalty_seconds
            sliders.append(Slider.of(self.settings, "l2", PENALTIES, seconds=seconds))
        return sliders

    def _learning_rate(self, seconds: float) -> Slider:
        """From crawling to unstable, on any data."""
        safe, largest, steps = (
            self.model.problem.safe_alpha,
            self.model.terrain.largest_alpha,
            self.settings["iterations"],
        )
        alphas = stops.logarithmic(safe / 2e3, 10 * max(largest, safe))
        if not (users := [climber for climber in self.climbers if climber.method.has_alpha]):
            return Slider.of(
                self.settings, "alpha", alphas, hint=f"{self.methods[0].title} does not use one", disabled=True
            )
        for climber in users:
            seconds += climber.horizon(steps) * costs.ascent_step(*self.model.features.shape, runs=100) / 100
            if steps > climber.affordable_steps:  # A batch of runs could not stop at the budget, as a lone one does.
                seconds = np.inf
        marks = ((largest, "unstable →"),) if self.model.has_maximum else ()
        return Slider.of(self.settings, "alpha", alphas, seconds=seconds, marks=marks)

    def _iterations(self, seconds: float) -> Slider:
        traces = [moment.trace for moment in self.moments.values()]
        end = max(trace.last_step if trace.stopped else LIMITS.iterations for trace in traces)
        slider = Slider.of(
            self.settings, "iterations", stops.STEPS, seconds=seconds, show="{:,.0f}".format, plays_to=end
        )
        if last := self._last_of_few_steps:
            return replace(slider, stops=np.arange(last + 1.0), value=min(slider.value, last))
        return slider
