"""The browser tab behind a session: which page it has open, and the visit that it had before a reload."""

from typing import Any

import streamlit as st

from scenes.settings.links import Params, params_of
from scenes.state.events import Opened, Told
from ui.assets import asset
from ui.session import Session
from ui.work.visits import session_with

LOST = (
    "The server was restarted, or the connection was down for too long, so it no longer has your files or your "
    "drawing. The settings in the address are kept: drop a file again, and they apply to it."
)


def address_bar() -> Params:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def write_address(params: Params) -> None:
    """On a slow link the last address that was written may not have reached the tab when it reported its own."""
    if params != address_bar() or params != st.session_state.get("address", params):
        st.query_params.from_dict(params)
    st.session_state["address"] = params


def follow(session: Session, page: str) -> None:
    """Turn a change of page, or a reload, into events. After that the settings lead and the address bar follows."""
    if session.page != page:
        params = address_bar()
        # The menu's links hold no settings. A bare address that starts a session does: it asks for the defaults.
        opened = Opened(page, params if params or not session.page else None)
        session.pending.append(opened)
        session.page, session.arrival = page, session.arrival or opened
    greeting: dict[str, Any] = st.session_state.get("tab", {}).get("greeting") or {}
    if greeting.get("to") == session.token and st.session_state.get("greeted") != session.token:
        _take_up(session, greeting.get("earlier") or {}, greeting.get("query"))
        st.session_state["greeted"] = session.token


def _take_up(session: Session, earlier: dict[str, Any], long_query: str | None) -> None:
    before = session_with(str(earlier.get("token")))
    if before:
        session.state, session.visitor = before.state, before.visitor
    if (before or long_query) and session.arrival and session.page:
        session.pending.append(Opened(session.page, params_of(long_query)) if long_query else session.arrival)
    if not before and earlier.get("owns"):
        session.pending.append(Told(LOST))


def introduce(session: Session) -> None:
    """Give the tab the token with which it can claim this visit after a reload. It never enters the address."""
    state = session.state
    owns = bool(state.uploads.files) or any(drawing.edits or drawing.aside for drawing in state.drawings.values())
    data = {"token": session.token, "greeted": st.session_state.get("greeted"), "owns": owns}
    data |= {"page": session.page, "uploads": st.session_state.get("uploads", 0)}
    component = st.components.v2.component("fitscope_tab", js=asset("drop.js") + asset("tab.js"), isolate_styles=False)
    component(key="tab", data=data, on_greeting_change=lambda: None, on_reconnected_change=lambda: None)
