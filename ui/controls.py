"""Streamlit widgets that show a setting, under its declared label, and send an event when it is changed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from scenes.controls import Control
from scenes.settings.kinds import written
from scenes.state.events import Event
from scenes.state.state import State
from scenes.text import for_markdown
from ui.session import send, session

ToEvent = Callable[[Any], Event]


def bound(state: State, key: str, shown: Any, event: ToEvent) -> dict[str, Any]:
    """The arguments that make a widget show `shown`. `event` is made from the widget's new value."""
    name = f"{state.scope}.{key}"
    # A browser that comes Back to a page has forgotten the values, though the session still has them.
    if not session().has_drawn or name not in st.session_state or st.session_state[name] != shown:
        st.session_state[name] = shown
    return {"key": name, "on_change": lambda: send(event(st.session_state[name]))}


def button(label: str, event: Event, **more: Any) -> None:
    st.button(for_markdown(label), on_click=send, args=(event,), **more)


def show(state: State, control: Control, **more: Any) -> None:
    """Any kind but a dial, which is a scene."""
    control = replace(control, label=for_markdown(control.label))  # It may hold the name of a column.
    label, titles, example = control.label, control.options, control.example
    arguments: dict[str, Any] = {"help": control.help} | more
    if control.kind not in ("select", "text", "note"):
        arguments |= bound(state, control.key, control.value, control.set_to)
    match control.kind:
        case "switch":
            st.toggle(label, **arguments)
        case "segments":
            st.segmented_control(label, list(titles), format_func=titles.__getitem__, required=True, **arguments)
        case "number":
            low, high = map(int, control.bounds)
            st.number_input(label, low, high, step=control.step, **arguments)
        case "several":
            st.multiselect(label, list(titles), placeholder=example, **arguments)
        case "lines":
            st.text_area(label, placeholder=example, **arguments)
        case "note":
            st.caption(label)
        case "select":
            _select(state, control)
        case "text":
            _typed(state, control)


def _select(state: State, control: Control) -> None:
    """The widget holds the title, because Streamlit takes None to mean that nothing is chosen."""
    by_title = {title: option for option, title in control.options.items()}
    shown = control.options.get(control.value)
    arguments = bound(
        state, f"{control.key}.list", shown, lambda title: control.set_to(by_title.get(title, control.value))
    )
    st.selectbox(control.label, list(by_title), help=control.help, **arguments)


def _typed(state: State, control: Control) -> None:
    """Text that a setting refuses stays in the box, with the reason, and the old value stays in force."""
    refusal = state.refused.get((state.scope, control.key))
    arguments = bound(state, control.key, refusal.text if refusal else written(control.value), control.typed)
    st.text_input(control.label, help=control.help, placeholder=control.example, **arguments)
    if refusal:
        st.error(for_markdown(refusal.reason))
