"""One browser tab's visit: its state, and the events that have yet to change it."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from scenes.state.events import Event
from scenes.state.state import State


def _secret() -> str:
    return secrets.token_hex(16)


@dataclass(eq=False)
class Session:
    """`visitor` owns the cached results, and passes to the next session on a reload. `token` is what the tab shows in
    order to claim them.
    """

    state: State = field(default_factory=State)
    visitor: str = field(default_factory=_secret)
    token: str = field(default_factory=_secret)
    page: str | None = None
    arrival: Event | None = None  # the address at which the session began
    acknowledged: float = 0  # the last message from a scene that has been taken
    pending: deque[Event] = field(default_factory=deque)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def catch_up(self, apply: Callable[[State, Event], State]) -> State:
        """Streamlit may end a run at any moment, or start the next beside it. So an event leaves the queue only
        together with the state that it led to, and only once.
        """
        while True:
            with self._lock:
                if not self.pending:
                    return self.state
                before, event = self.state, self.pending[0]
            after = apply(before, event)
            with self._lock:
                if self.state is before and self.pending and self.pending[0] is event:
                    self.state = after
                    self.pending.popleft()


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return st.session_state["session"]


def send(event: Event) -> None:
    """From a widget's callback. The run that follows applies it."""
    session().pending.append(event)
