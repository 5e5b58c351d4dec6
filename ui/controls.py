"""Streamlit widgets that show a setting, under its declared label, and send an event when it is changed."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from scenes.controls import Control
from scenes.settings.kinds import written
from scenes.state.events import Changed, Event, Typed
from scenes.state.state import State
from scenes.text import for_markdown
from ui.session import send

ToEvent = Callable[[Any], Event]


def bound(state: State, key: str, shown: Any, event: ToEvent | None = None) -> dict[str, Any]:
    """The arguments that make a widget show `shown`. `event` is made from the widget's new value."""
    name = f"{state.scope}.{key}"
    if name not in st.session_state or st.session_state[name] != shown:
        st.session_state[name] = shown
    event = event or (lambda value: Changed({key: value}))
    return {"key": name, "on_change": lambda: send(event(st.session_state[name]))}


def button(label: str, event: Event, **more: Any) -> None:
    st.button(for_markdown(label), on_click=send, args=(event,), **more)


def show(state: State, control: Control, **more: Any) -> None:
    """Any kind but a dial, which is a scene."""
    key, setting, event = control.key, state.settings.declared[control.key], control.set_to
    match control.kind:
        case "switch":
            st.toggle(control.label, help=setting.help, **bound(state, key, control.value, event))
        case "segments":
            arguments, titles = bound(state, key, control.value, event) | more, control.options
            st.segmented_control(
                control.label, list(titles), format_func=titles.__getitem__, required=True, **arguments
            )
        case "select":
            select(state, key, control.value, control.options, event)
        case "number":
            low, high = map(int, setting.bounds)
            st.number_input(
                control.label, low, high, step=control.step, **bound(state, key, control.value, event) | more
            )
        case "text":
            typed(state, key, control.value, placeholder=control.example)
        case "several":
            st.multiselect(
                control.label,
                list(control.options),
                placeholder=control.example,
                **bound(state, key, control.value, event),
            )


def select(
    state: State, key: str, shown: Any, titles: Mapping[Any, str] | None = None, event: ToEvent | None = None
) -> None:
    """`titles` are for a setting whose choices depend on the data."""
    setting = state.settings.declared[key]
    titles = setting.options if titles is None else titles
    # The widget holds the title, because Streamlit takes None to mean that nothing is chosen.
    by_title = {title: option for option, title in titles.items()}
    chosen = event or (lambda option: Changed({key: option}))
    arguments = bound(state, key, titles.get(shown), lambda title: chosen(by_title.get(title, shown)))
    st.selectbox(setting.label, list(by_title), help=setting.help, **arguments)


def typed(state: State, key: str, shown: Any = None, about: str = "", **more: Any) -> None:
    """A text box. Text that the setting refuses stays in the box, with the reason, and the old value stays in force."""
    setting, refusal = state.settings.declared[key], state.refused.get((state.scope, key))
    text = refusal.text if refusal else written(state.settings[key] if shown is None else shown)
    arguments = bound(state, key, text, lambda text: Typed(key, text)) | more
    st.text_input(setting.label + about, help=setting.help, **arguments)
    if refusal:
        st.error(for_markdown(refusal.reason))
