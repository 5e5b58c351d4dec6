"""Streamlit widgets that show a setting, under its declared label, and send an event when it is changed."""

from dataclasses import replace
from typing import Any

import streamlit as st

from scenes.controls import Control
from scenes.settings.kinds import written
from scenes.state.events import Event
from scenes.state.state import State
from scenes.text import for_markdown
from ui.binding import bound
from ui.session import send


def button(label: str, event: Event, **more: Any) -> None:
    st.button(for_markdown(label), on_click=send, args=(event,), **more)


def show(state: State, control: Control, **more: Any) -> None:
    """Any kind but a dial, which is a scene."""
    control = replace(control, label=for_markdown(control.label))  # It may hold the name of a column.
    label, titles, value = control.label, control.options, control.value

    def showing(shown: Any) -> dict[str, Any]:
        return {"help": control.help, "key": bound(state, _name(control), shown, control.set_to)} | more

    match control.kind:
        case "switch":
            st.toggle(label, value, **showing(value))
        case "segments":
            one = value if value in titles else None
            st.segmented_control(
                label, list(titles), default=one, format_func=titles.__getitem__, required=True, **showing(one)
            )
        case "number":
            low, high = map(int, control.bounds)
            st.number_input(label, low, high, value, control.step, **showing(value))
        case "several":
            some = [option for option in value if option in titles]
            st.multiselect(label, list(titles), some, placeholder=control.example, **showing(some))
        case "lines":
            st.text_area(label, value, placeholder=control.example, **showing(value))
        case "note":
            st.caption(label)
        case "select":
            _select(state, control)
        case "text":
            _typed(state, control)


def _name(control: Control) -> str:
    """A page may show one setting in two kinds of control."""
    return f"{control.key}.{control.kind}"


def _select(state: State, control: Control) -> None:
    """The widget holds the title, because Streamlit takes None to mean that nothing is chosen."""
    by_title = {title: option for option, title in control.options.items()}
    shown = control.options.get(control.value)
    key = bound(state, _name(control), shown, lambda title: control.set_to(by_title.get(title, control.value)))
    place = None if shown is None else list(by_title).index(shown)
    st.selectbox(control.label, list(by_title), place, help=control.help, key=key)


def _typed(state: State, control: Control) -> None:
    """Text that a setting refuses stays in the box, with the reason, and the old value stays in force."""
    refusal = state.refused.get((state.scope, control.key))
    text = refusal.text if refusal else written(control.value)
    key = bound(state, _name(control), text, control.typed)
    st.text_input(control.label, text, help=control.help, placeholder=control.example, key=key)
    if refusal:
        st.error(for_markdown(refusal.reason))
