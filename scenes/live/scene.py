"""What a scene is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from core import LIMITS
from core.arrays import Array
from core.lazy import cached_property
from scenes.live.typeset import Line
from scenes.settings import Settings
from scenes.steps import Guide
from scenes.text import typable
from scenes.work import Key, Keyed, key_of, remember

Figure = dict[str, Any]  # a Plotly figure, as its JSON schema has it
FEWEST_FRAMES = 12


class Prefix(NamedTuple):
    """A line that grows: frame i shows its first `counts[i]` values."""

    values: Array
    counts: np.ndarray


# What the sliders change. "figure.trace.attribute" holds an array, (frames, points), and any other name one string a
# frame. An entry with a single row is the same in every frame. "name_box" is shown in the box of the slider "name".
Frames = dict[str, Any]


class Action(NamedTuple):
    """A button that changes settings or, with none, lets work past the budget go on."""

    label: str
    changes: Mapping[str, Any] = {}


class Text(NamedTuple):
    """A place under the charts for the frames' entry `name`. A sentence takes its colour from `name` + "_tone".

    A formula's entry fills in some of its `lines`. A read-out has the `colour` of the thing that it stands for.
    """

    kind: Literal["sentence", "readout", "formula", "table"]
    name: str
    label: str = ""
    colour: str = ""
    lines: Sequence[Line] = ()


class Tool(NamedTuple):
    """A button on a chart that sends `message`. `armed` is None for one that acts at once."""

    label: str
    message: Mapping[str, Any] | None  # None while it cannot be pressed
    armed: bool | None = None
    hint: str = ""  # shown while it is armed
    name: str = ""  # of a drawing tool


@dataclass(frozen=True, eq=False)
class Slider:
    """It sets the setting `name` to one of `stops`. A frame along it costs about `seconds`."""

    name: str
    label: str
    stops: Array
    value: float
    seconds: float = 0.0
    show: Callable[[float], str] = typable
    hint: str = ""
    marks: tuple[tuple[float, str], ...] = ()
    plays_to: float | None = None  # given for a count of steps, which gets play and step buttons
    disabled: bool = False
    ready_to: float = np.inf  # Frames beyond this value need long work first.

    @classmethod
    def of(cls, settings: Settings, name: str, stops: Array, **more: Any) -> "Slider":
        return cls(name, more.pop("label", settings.declared[name].label), stops, settings[name], **more)

    @property
    def framed(self) -> np.ndarray:
        """The stops that get a frame: all, or as many as the budget allows, or none."""
        affordable = LIMITS.sweep_seconds / max(self.seconds, 1e-9)
        if self.disabled or affordable < min(FEWEST_FRAMES, len(self.stops)):
            return np.arange(0)
        return np.linspace(0, len(self.stops) - 1, int(min(affordable, len(self.stops)))).round().astype(int)

    @property
    def sweep_seconds(self) -> float:
        """For all of its frames."""
        long_work = LIMITS.sweep_seconds if self.stops[-1] > self.ready_to else 0.0
        return self.seconds * len(self.framed) + long_work


@dataclass(frozen=True, eq=False)
class Scene:
    """`frames` takes one array for each slider, by name: many values along one of them, and one for each other.

    They depend on the settings, the data, and whatever is in `also`.
    `layout` names the charts' arrangement in scene.css.
    """

    name: str
    settings: Settings
    figures: Mapping[str, Figure]
    sliders: Sequence[Slider]
    frames: Callable[..., Frames]
    data: Keyed | None = None
    also: tuple[object, ...] = ()
    texts: Sequence[Text] = ()
    actions: Sequence[Action] = ()
    notes: Sequence[str] = ()
    layout: str = "one"
    main: str | None = None  # the slider that still works in a report; by default the first
    seconds: float = 0.0  # for the current frame
    of_page: bool = False  # the page's own scene, and not one in a tab or a panel
    tools: Sequence[Tool] = ()  # on the first chart
    choices: Sequence[Tool] = ()  # under the table
    guide: Guide | None = None
    present: bool = False

    @property
    def has_a_3d_chart(self) -> bool:
        return any("scene" in figure["layout"] for figure in self.figures.values())

    @cached_property
    def values(self) -> dict[str, float]:
        return {slider.name: float(slider.value) for slider in self.sliders}

    @cached_property
    def key(self) -> Key:
        """Of all that the frames depend on, but for the sliders' own values."""
        declared = self.settings.declared
        rest = [key for key in declared if key not in self.values and declared[key].group != "Results"]
        return key_of(self.name, self.settings.only(rest), self.data, self.also)

    def current(self) -> Frames:
        return remember(key_of(self.key, self.values), self.computed_now, "Fitting", self.seconds)

    def computed_now(self) -> Frames:
        return self.frames(**self._arrays())

    def held(self, slider: Slider) -> dict[str, float]:
        return {name: value for name, value in self.values.items() if name != slider.name}

    def along(self, slider: Slider) -> Frames:
        return self.frames(**self._arrays() | {slider.name: slider.stops[slider.framed]})

    def _arrays(self) -> dict[str, Array]:
        return {name: np.array([value]) for name, value in self.values.items()}


def joined(frames: Sequence[Frames]) -> Frames:
    """Single frames, computed one at a time, as one run of frames."""
    return {name: _stacked([frame[name] for frame in frames]) for name in frames[0]}


def _stacked(entries: list[Any]) -> Any:
    if isinstance(entries[0], list):
        return [entry[0] for entry in entries]
    return padded([e.values[: e.counts[0]] if isinstance(e, Prefix) else np.ravel(e) for e in entries])


def padded(rows: Sequence[Array]) -> Array:
    """Rows of different lengths as one array, filled out with NaN, which Plotly does not draw."""
    array = np.full((len(rows), max(1, *map(len, rows))), np.nan)
    for target, row in zip(array, rows, strict=True):
        target[: len(row)] = row
    return array


def table(rows: Iterable[Iterable[str]]) -> str:
    """The text of a table whose first row is its header. In a cell, the part before a form feed is highlighted."""
    return "\n".join("\t".join(cell.replace("\t", " ").replace("\n", " ") for cell in row) for row in rows)
