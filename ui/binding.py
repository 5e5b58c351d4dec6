"""Keep Streamlit's widgets in step with the state, however late the browser hears of it.

Each message from the browser holds the value of every widget that it shows. Streamlit takes it for a change if Python
has since set another value, or has taken the widget away. So Python replaces a widget instead of setting it, and
decides for itself what is a change. A widget gets its value as its default, which a browser also shows after Back.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from scenes.state.events import Event
from scenes.state.state import State
from ui.session import send


@dataclass
class Binding:
    """What is known of one widget. Each replacement has the next `edition`, and so a key of its own."""

    name: str
    value: Any
    event: Callable[[Any], Event]
    edition: int = 0
    just_used: bool = False

    @property
    def key(self) -> str:
        return f"{self.name}#{self.edition}"

    def show(self, value: Any) -> None:
        if value != self.value:
            if self.just_used:  # It keeps the focus, and its old value would only repeat what the visitor did.
                st.session_state[self.key] = value
            else:
                self.edition += 1
        self.value, self.just_used = value, False

    def hear(self, key: str) -> None:
        if key == self.key and (value := st.session_state[key]) != self.value:
            self.value, self.just_used = value, True
            send(self.event(value))


def bound(state: State, name: str, shown: Any, event: Callable[[Any], Event]) -> dict[str, Any]:
    """The arguments for a widget whose default is `shown`. `event` is made from the widget's new value."""
    name = f"{state.scope}.{name}"
    binding = st.session_state.setdefault("bindings", {}).setdefault(name, Binding(name, shown, event))
    binding.event = event
    binding.show(shown)
    return {"key": binding.key, "on_change": binding.hear, "args": (binding.key,)}
