"""The main chart of a logistic fit: the rows and the fit for one or two features, and an effect plot for more."""

from dataclasses import dataclass
from functools import partial

from core import costs, logits
from core.arrays import Array
from core.logistic import probability_interval
from scenes.data.parts import Data
from scenes.figures.classes import ClassPicture, class_picture
from scenes.figures.effects import POINTS, EffectPicture, needs_an_effect_plot
from scenes.live import Frames, Slider, Text
from scenes.logistic.model import Model
from scenes.settings import Settings

MAP_CELLS = 70
BAND_NOTE = "The band is the 95% interval of the probability at the maximum, by Wald's z."


def picture_of(settings: Settings, data: Data, cells: int) -> ClassPicture | EffectPicture:
    return EffectPicture.of(settings, data) if needs_an_effect_plot(data) else class_picture(data, cells)


def decide_held(settings: Settings, data: Data) -> Settings:
    if not needs_an_effect_plot(data):
        return settings
    effect = EffectPicture.of(settings, data)
    settings = settings.deciding(effect=effect.shown.name)
    if not effect.sliding:
        return settings
    # This also replaces a value that cannot be used, such as a negative one on a log scale.
    value = effect.held[effect.sliding.name]
    return settings.deciding(holding=effect.sliding.name, hold_at=value).changed(hold_at=value)


@dataclass(frozen=True)
class FitChart:
    """One model's picture, with all that an effect plot adds: a slider, a band and the values that are held."""

    settings: Settings
    model: Model

    @property
    def picture(self) -> ClassPicture | EffectPicture:
        return picture_of(self.settings, self.model.data, MAP_CELLS if self.model.features.curved else 2)

    @property
    def texts(self) -> list[Text]:
        picture = self.picture
        return picture.texts if isinstance(picture, EffectPicture) else []

    @property
    def sliders(self) -> list[Slider]:
        picture, seconds = self.picture, 4 * costs.newton_step(POINTS, self.model.features.shape[1])
        return picture.sliders(self.settings, seconds) if isinstance(picture, EffectPicture) else []

    def notes(self, band: bool) -> list[str]:
        picture = self.picture
        return picture.notes + [BAND_NOTE] * (band and isinstance(picture, EffectPicture) and self.model.has_errors)

    def frames(
        self, name: str, model: Model, thetas: Array, hold_at: Array | None = None, band: bool = False
    ) -> Frames:
        """For several θ or for several values on the slider. `model` may have another penalty."""
        picture = self.picture
        if isinstance(picture, ClassPicture):
            return picture.frames(name, logits(model.map.apply(picture.at), thetas))
        at = picture.at_each(hold_at)
        z = logits(model.map.apply(at.reshape(-1, at.shape[2])), thetas).reshape(-1, at.shape[1])
        interval = partial(_interval, model) if band and model.has_errors else None
        return picture.frames(name, z) | picture.held_frames(hold_at) | picture.band_frames(name, at, interval)


def _interval(model: Model, X: Array) -> tuple[Array, Array]:
    return probability_interval(model.fit, model.map.apply(X))
