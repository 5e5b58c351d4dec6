"""Keep Streamlit's widgets in step with the state, however late the browser hears of it.

Each message from the browser holds the value of every widget that it shows. Streamlit takes it for a change if Python
has since set another value, or has taken the widget away. So Python replaces a widget instead of setting it, and
decides for itself what is a change. A widget gets its value as its default, which a browser also shows after Back.
"""

from collections import deque
from collections.abc import Callable
from typing import Any

import streamlit as st

from scenes.state.events import Event
from scenes.state.state import State
from ui.session import session


class Binding:
    """One control. Each widget that has stood for it has a key of its own, and `held` has what each last held."""

    def __init__(self, name: str, value: Any, event: Callable[[Any], Event]) -> None:
        self.name, self.value, self.event = name, value, event
        self.held: dict[str, Any] = {}
        self.just_used = False
        self._replace()

    def _replace(self) -> None:
        self.key = f"{self.name}#{len(self.held)}"
        self.held[self.key] = self.value

    def show(self, value: Any) -> None:
        self.value = value
        if value != self.held[self.key]:
            if self.just_used:  # It keeps the focus, and its old value would only repeat what the visitor did.
                st.session_state[self.key] = self.held[self.key] = value
            else:
                self._replace()
        self.just_used = False

    def hear(self, pending: deque[Event]) -> None:
        """The visitor may also have used a widget after Python had replaced it."""
        for key, before in list(self.held.items()):
            if (after := st.session_state.get(key, before)) != before:
                self.held[key], self.just_used = after, key == self.key
                self.value = _edited(self.value, before, after) if isinstance(after, list) else after
                pending.append(self.event(self.value))


def _edited(options: list[str], before: list[str], after: list[str]) -> list[str]:
    """With what was added to a list of them, and without what was taken out."""
    kept = [option for option in options if option in after or option not in before]
    return kept + [option for option in after if option not in before and option not in kept]


def _bindings() -> dict[str, Binding]:
    return st.session_state.setdefault("bindings", {})


def hear_widgets() -> None:
    """Queue an event for each change. A callback could miss one, as the next message can end a run among them."""
    for binding in list(_bindings().values()):
        binding.hear(session().pending)


def bound(state: State, name: str, shown: Any, event: Callable[[Any], Event]) -> str:
    """The key for a widget whose default is `shown`. `event` is made from the widget's new value."""
    name = f"{state.scope}.{name}"
    binding = _bindings().setdefault(name, Binding(name, shown, event))
    binding.event = event
    binding.show(shown)
    return binding.key
