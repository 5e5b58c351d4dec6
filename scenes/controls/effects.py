"""The controls of an effect plot: which feature it follows, and where the others are held."""

from core.datasets.encoding import Encoding
from scenes.controls.control import Control
from scenes.data.parts import Data
from scenes.data.roles import as_entries, by_column
from scenes.figures.effects import EffectPicture, needs_an_effect_plot, read_value, spelled
from scenes.settings import Settings
from scenes.state.events import Changed, Event, Told
from scenes.text import shortened

MOST_BOXES = 40


def effect_controls(page: str, settings: Settings, data: Data) -> list[Control]:
    if not needs_an_effect_plot(data):
        return []
    effect, encodings = EffectPicture.of(settings, data), data.train.encodings
    has_slider = page == "logistic_regression" and not settings["local"]
    kept = by_column(settings["held"], data.roles.features)
    if effect.sliding and settings["hold_at"] is not None:
        kept[effect.sliding.name] = spelled(effect.sliding, effect.held[effect.sliding.name])

    def change(texts: dict[str, str], **others: str) -> Event:
        """The slider's value goes in with the rest, so that it stays when the slider moves to another feature."""
        return Changed({"held": as_entries(kept | texts), "hold_at": None, **others})

    def box(place: int, encoding: Encoding) -> Control:
        def event(text: str) -> Event:
            try:
                read_value(settings, encoding, text)
            except ValueError as needed:
                return Told(f"“{shortened(text)}” was not used: {shortened(encoding.name)} needs {needed}.")
            return change({encoding.name: text})

        label, value = f"Hold {shortened(encoding.name)} at", spelled(encoding, effect.held[encoding.name])
        levels = {level: level for level in encoding.levels or ()}
        return Control("select" if levels else "text", f"held.{place}", label, value, levels, event=event)

    def choice(key: str, value: Encoding, among: list[Encoding]) -> list[Control]:
        if len(among) < 2:
            return []
        more = {"value": value.name, "options": {each.name: each.name for each in among}}
        return [Control.of(settings, "select", key, event=lambda name: change({}, **{key: name}), **more)]

    controls = choice("effect", effect.shown, list(encodings))
    others = [each for each in encodings if each != effect.shown]
    if has_slider and effect.sliding:
        controls += choice("holding", effect.sliding, [each for each in others if not each.levels])
        others.remove(effect.sliding)
    controls += [box(encodings.index(each), each) for each in others[:MOST_BOXES]]
    if len(others) > MOST_BOXES:
        controls.append(Control.note("held", "The rest are held at their medians or commonest levels."))
    return controls
