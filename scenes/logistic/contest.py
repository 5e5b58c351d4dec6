"""Some methods on one model, and the frames along their sliders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core import LIMITS
from core.arrays import Array
from core.lazy import cached_property
from scenes.live import Frames, joined
from scenes.logistic.model import Model
from scenes.logistic.paths import Moment, Path, path_of
from scenes.logistic.traces import Climber, usual_alphas
from scenes.methods import Method
from scenes.settings import Settings
from scenes.text import typable

FEW_STEPS = 200
# What a page shows of a model, given each method's path by name.
Drawer = Callable[[Model, dict[str, Path]], Frames]


@dataclass(frozen=True)
class Contest:
    settings: Settings
    model: Model
    methods: Sequence[Method]

    @cached_property
    def climbers(self) -> list[Climber]:
        return [Climber.of(self.model, method, self.settings.values) for method in self.methods]

    @cached_property
    def moments(self) -> dict[str, Moment]:
        return {climber.name: Moment.of(climber, self.settings["iterations"]) for climber in self.climbers}

    @property
    def _following(self) -> list[str]:
        """Until the visitor sets an α, it follows the stable range as the penalty narrows it."""
        keys = {method.alpha for method in self.methods if method.alpha and self.model.l2}
        return sorted(keys & self.settings.decided)

    @property
    def also(self) -> tuple[object, ...]:
        """What the frames depend on beside the settings: how far the budget has let each method go."""
        ends = [
            (climber.name, moment.trace.last_step, climber.is_put_off)
            for climber, moment in zip(self.climbers, self.moments.values(), strict=True)
            if climber.out_of_time or climber.is_put_off or moment.trace.last_step > climber.affordable_steps
        ]
        # Another value of another slider may need more steps than Iterations now has.
        return (self._following, self.model.l2 > 0 and self._steps_past_the_slider, *ends)

    @cached_property
    def last_of_few_steps(self) -> int | None:
        """Where the Iterations slider ends, if that is short of its usual end."""
        few = all(moment.method.few_steps and moment.trace.stopped for moment in self.moments.values())
        last = max(moment.trace.last_step for moment in self.moments.values())
        return max(last, 1) if few and last <= FEW_STEPS else None

    def last_step(self, climber: Climber) -> int | None:
        """If its run ends within the steps that are always taken. That does not depend on what else has been run."""
        trace = self.moments[climber.name].trace
        ends_in_time = trace.stopped and trace.last_step <= climber.horizon(self.settings["iterations"])
        return trace.last_step if ends_in_time else None

    @property
    def _steps_past_the_slider(self) -> int:
        return max(self.settings["iterations"] - (self.last_of_few_steps or LIMITS.iterations), 0)

    def frames(self, draw: Drawer) -> Callable[..., Frames]:
        def with_penalty(l2: float, steps: Array) -> Frames:
            model = self.model.with_penalty(l2)
            alphas = {key: usual_alphas(model, self.settings["batch"])[key] for key in self._following}
            climbers = [Climber.of(model, method, {**self.settings.values, **alphas}) for method in self.methods]
            boxes = {f"{key}_box": [typable(alpha)] for key, alpha in alphas.items()}
            return draw(model, {climber.name: path_of(climber, steps) for climber in climbers}) | boxes

        def frames(iterations: Array, **sliders: Array) -> Frames:
            moved = {key: values for key, values in sliders.items() if len(values) > 1}
            if "l2" in moved:
                return joined(
                    [with_penalty(l2, iterations + self._steps_past_the_slider) for l2 in moved["l2"].tolist()]
                )
            return draw(self.model, {climber.name: path_of(climber, iterations, moved) for climber in self.climbers})

        return frames
