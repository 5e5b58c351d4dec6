"""One control, as any host can draw it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from scenes.settings import Settings
from scenes.state.events import Changed, Event, Typed

Kind = Literal["switch", "segments", "select", "number", "text", "dial", "several", "lines", "note"]


@dataclass(frozen=True)
class Control:
    """It shows `value` for the setting `key`. `event` says what a new value does, if that is more than to set it."""

    kind: Kind
    key: str
    label: str
    value: Any
    options: Mapping[Any, str] = field(default_factory=dict)
    step: int = 1
    example: str = ""
    help: str | None = None
    bounds: tuple[float, float] = (0, 0)
    event: Callable[[Any], Event] | None = None

    @classmethod
    def of(cls, settings: Settings, kind: Kind, key: str, **more: Any) -> "Control":
        setting = settings.declared[key]
        declared = {"label": setting.label, "options": setting.options, "help": setting.help, "bounds": setting.bounds}
        return cls(kind, key, **{**declared, "value": settings[key], **more})

    @classmethod
    def note(cls, key: str, text: str) -> "Control":
        """Words in the place of the control `key`, which say why it cannot be used now."""
        return cls("note", f"{key}.note", text, None)

    def set_to(self, value: Any) -> Event:
        return self.event(value) if self.event else Changed({self.key: value})

    def typed(self, text: str) -> Event:
        return self.event(text) if self.event else Typed(self.key, text)
