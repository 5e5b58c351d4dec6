"""An effect plot: P(y = 1) along one feature, with each of the others held at a stated value."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Array
from core.datasets.encoding import Encoding
from core.lazy import cached_property
from core.logistic import sigmoid
from scenes.data.parts import Data
from scenes.data.roles import by_column
from scenes.data.sampling import sampling_note
from scenes.figures.classes import PROBABILITY, class_names
from scenes.figures.points import Looks, class_points
from scenes.figures.style import Axis, area, dots, figure, line, segments
from scenes.live import Frames, Slider, Text, stops
from scenes.methods import Method
from scenes.settings import Settings
from scenes.text import date, for_plotly, shortened, typable
from scenes.work import Keyed, remembered

POINTS = 101
MOST_STATED, MOST_TICKS = 8, 30

Interval = Callable[[Array], tuple[Array, Array]]  # from rows of X to the ends of the band


def needs_an_effect_plot(data: Data) -> bool:
    """One or two columns of X can be shown whole, as a sigmoid or a map."""
    return len(data.train.features) > 2


@remembered()
def usual_values(data: Data) -> dict[str, float]:
    """Each feature's median in the data's units or, for a category, the place of its commonest level."""
    train, values = data.train, {}
    weights = np.ones(len(train.y)) if train.weights is None else train.weights
    for encoding in train.encodings:
        columns = train.X[:, train.columns_of(encoding.name)]
        if encoding.levels:
            counts = weights @ columns
            values[encoding.name] = float(np.r_[weights.sum() - counts.sum(), counts][-len(encoding.levels) :].argmax())
        else:
            middle = np.quantile(columns[:, 0], 0.5, weights=train.weights, method="inverted_cdf")
            values[encoding.name] = float(typable(float(encoding.transform.undo(middle)), 12))
    return values


@remembered()
def _two_valued(data: Data) -> list[str]:
    """The features with only two values, which make a poor axis."""
    columns = zip(data.train.column_encodings, data.train.X[data.drawn()].T, strict=True)
    return [encoding.name for encoding, values in columns if len(np.unique(values)) <= 2]


def spelled(encoding: Encoding, value: float) -> str:
    """A held value, as it is shown and as a link has it."""
    if encoding.levels:
        return encoding.levels[int(value)]
    return date(value) if encoding.date else typable(value, 12)


def read_value(settings: Settings, encoding: Encoding, text: str) -> float:
    """The other way round. Raises ValueError with what is needed."""
    if encoding.levels:
        return float(encoding.levels.index(text))
    if not np.isfinite(encoding.transform.apply(value := settings.declared["hold_at"].read(text))):
        raise ValueError(f"a number that has a {encoding.transform.noun}")
    return value


def _encoded(encoding: Encoding, values: Array) -> Array:
    """The feature's columns of X, (values, columns)."""
    columns = np.empty((len(values), len(encoding.columns)))
    encoding.write(values, columns)
    return columns


@dataclass(frozen=True)
class EffectPicture(Keyed):
    """`held` has a value for every feature but the one that is `shown`. That of `sliding` has a slider."""

    data: Data
    shown: Encoding
    held: dict[str, float]
    sliding: Encoding | None

    @classmethod
    def of(cls, settings: Settings, data: Data) -> "EffectPicture":
        encodings = {each.name: each for each in data.train.encodings}
        numeric = sorted(
            (each for each in encodings.values() if not each.levels), key=lambda each: each.name in _two_valued(data)
        )
        shown = encodings.get(settings["effect"]) or (numeric or data.train.encodings)[0]
        others = [each for each in numeric if each != shown]
        sliding = next((each for each in others if each.name == settings["holding"]), others[0] if others else None)
        held, texts = dict(usual_values(data)), by_column(settings["held"], list(encodings))
        if sliding and settings["hold_at"] is not None:
            texts[sliding.name] = repr(settings["hold_at"])
        for name, text in texts.items():
            with suppress(ValueError):  # It was set for other rows, so the usual value stands, and is stated.
                held[name] = read_value(settings, encodings[name], text)
        del held[shown.name]
        return cls(data, shown, held, sliding)

    @cached_property
    def _rows(self) -> Array:
        return self.data.train.X[self.data.drawn()]

    def _axis_of(self, encoding: Encoding, margin: float) -> Axis:
        (j,) = self.data.train.columns_of(encoding.name)
        return Axis.of(self.data.train, j, self.data.train.X[:, j], margin)

    @cached_property
    def x(self) -> Axis:
        if not (levels := self.shown.levels):
            return self._axis_of(self.shown, 0.04)
        ticks = {float(place): for_plotly(shortened(level, 14)) for place, level in enumerate(levels)}
        return Axis(self.shown.name, -0.5, len(levels) - 0.5, ticks=ticks if len(ticks) <= MOST_TICKS else {})

    @cached_property
    def places(self) -> Array:
        """On the axis."""
        levels = self.shown.levels
        return np.arange(float(len(levels))) if levels else np.linspace(self.x.low, self.x.high, POINTS)

    @property
    def at(self) -> Array:
        return self.at_each(None)[0]

    def at_each(self, slid: Array | None) -> Array:
        """Where the model has to be evaluated, (frames, places, n), for each value on the slider."""
        train = self.data.train
        X = np.empty((1 if slid is None else len(slid), len(self.places), len(train.features)))
        for encoding in train.encodings:
            columns = train.columns_of(encoding.name)
            if encoding != self.shown:
                values = slid if encoding == self.sliding and slid is not None else np.array([self.held[encoding.name]])
                X[:, :, columns] = _encoded(encoding, values)[:, None]
            elif encoding.levels:
                X[:, :, columns] = _encoded(encoding, self.places)
            else:  # Places on the axis are transformed already.
                X[:, :, columns] = self.places[:, None]
        return X

    def figure(self, title: str, method: Method | None, about: str, small: bool = False) -> dict[str, Any]:
        colour, dash = (method.name, method.dash) if method else ("curve", "solid")
        train, drawn, x = self.data.train, self.data.drawn(), self.x.plot(self.places)
        columns, labels = self._rows[:, train.columns_of(self.shown.name)], train.y[drawn]
        looks, noise = Looks.of(self.data, drawn), np.random.RandomState(0).uniform(-1, 1, (2, len(drawn)))
        if self.shown.levels:
            across = columns @ self.places[-columns.shape[1] :] + 0.3 * noise[0]
            band = line("band", f"{colour}/0.45", None, segments(x, x), width=5)
            curve = dots("sigmoid", colour, None if small else "h(x)", x, size=11, symbol="diamond")
        else:
            across, band = self.x.plot(columns[:, 0]), area("band", f"{colour}/0.18", None, np.r_[x, x[::-1]])
            curve = line("sigmoid", colour, None if small else "h(x)", x, width=2.5, dash=dash)
        up = labels + 0.045 * noise[1] * (looks.weights is None)
        points = class_points(across, up, labels, class_names(self.data), looks, shrink=1 + 0.5 * small)
        title = title if small else f"The effect of {shortened(self.shown.name, 24)}"
        return figure(title, [*[band] * (not small), *points, curve], self.x, PROBABILITY, about=about)

    def frames(self, name: str, z: Array) -> Frames:
        """From θᵀx at each of `at`, (frames, places)."""
        return {f"{name}.sigmoid.y": sigmoid(z)}

    def band_frames(self, name: str, at: Array, interval: Interval | None) -> Frames:
        if interval is None:
            return {}
        low, high = (ends.reshape(at.shape[:2]) for ends in interval(at.reshape(-1, at.shape[2])))
        return {f"{name}.band.y": segments(low, high) if self.shown.levels else np.hstack([high, low[:, ::-1]])}

    @property
    def texts(self) -> list[Text]:
        return [Text("readout", "held", "Held at")] if self.held else []

    def held_frames(self, slid: Array | None) -> Frames:
        def stated(changes: dict[str, float]) -> str:
            values = self.held | changes
            shown = [each for each in self.data.train.encodings if each.name in values][:MOST_STATED]
            parts = [
                f"{shortened(each.name, 20)} = {shortened(spelled(each, values[each.name]), 20)}" for each in shown
            ]
            more = len(values) - len(shown)
            return ", ".join(parts) + f", and {more:,} more, under Model" * bool(more)

        if slid is None or not self.sliding:
            return {"held": [stated({})]}
        return {"held": [stated({self.sliding.name: value}) for value in slid.tolist()]}

    def sliders(self, settings: Settings, seconds: float) -> list[Slider]:
        if not self.sliding:
            return []
        axis, label = self._axis_of(self.sliding, 0), f"Hold {shortened(self.sliding.name, 20)} at"
        places = stops.along(axis.low, axis.high, axis.transform)
        return [Slider.of(settings, "hold_at", places, label=label, seconds=seconds, show=axis.show)]

    @property
    def notes(self) -> list[str]:
        looks = Looks.of(self.data, self.data.drawn())
        notes = [*sampling_note(len(self._rows), len(self.data.train.y)), *looks.notes()]
        if looks.weights is None:
            notes.append("Rows are drawn a little above or below 0 and 1, so that they can be told apart.")
        if self.held:
            notes.append("The other features are held at their medians or commonest levels, until you change them.")
        return notes
