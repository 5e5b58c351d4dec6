"""One visit to the static site. It answers in the browser's worker, and at build time for the first views."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from core import DataError
from hosts.site.screen import Screen, controls_on, notices_on
from scenes.controls import Control
from scenes.live.sweeps import sweeps_to_send
from scenes.notices import BROKEN
from scenes.pages import PAGES
from scenes.state.events import Event, Told
from scenes.state.loading import load
from scenes.state.messages import events_in
from scenes.state.state import State
from scenes.update import update
from scenes.work import OverBudget

Message = Mapping[str, Any]


class Visit:
    def __init__(self) -> None:
        self.state, self.acknowledged = State(), 0.0

    def take(self, messages: Sequence[Message]) -> None:
        """An event that fails changes nothing, and says so."""
        for message in messages:
            try:
                for event in self._events_in(message):
                    self.state = update(self.state, event)
            except (DataError, OverBudget) as refusal:
                self.state = update(self.state, Told(str(refusal)))
            except Exception:
                traceback.print_exc()  # The console is the visitor's own.
                self.state = update(self.state, Told(BROKEN))
            self.acknowledged = message["id"]

    def _events_in(self, message: Message) -> list[Event]:
        """Beside what a scene reports, `control` comes with a `value`, and `offer` names a notice's button."""
        state = self.state
        if "control" in message:
            shown = (control for control in controls_on(state) if control.key == message["control"])
            return [event for control in shown for event in _set(control, message["value"])][:1]
        if "offer" in message:
            offers = (offer for notice in notices_on(state, load(state)) for offer in notice.offers)
            return [offer.event for offer in offers if offer.label == message["offer"]][:1]
        return events_in(message, state.settings.declared, PAGES)

    def screen(self) -> Screen:
        return Screen.of(self.state, self.acknowledged)


def _set(control: Control, value: Any) -> list[Event]:
    """Choices come by their titles. One that is no longer offered changes nothing."""
    by_title = {title: option for option, title in control.options.items()}
    match control.kind:
        case "switch":
            return [control.set_to(bool(value))]
        case "several":
            return [control.set_to([by_title[title] for title in value if title in by_title])]
        case "segments" | "select":
            return [control.set_to(by_title[value])] if value in by_title else []
    return [control.typed(str(value))]


def frames_for(screen: Screen, in_the_browser: Sequence[str], wanted: Message | None) -> Iterator[bytes]:
    scenes = list(screen.dials.values())
    if screen.scene:
        scenes.append(screen.scene)
    return (sweep.payload() for sweep in sweeps_to_send(scenes, in_the_browser, wanted))
