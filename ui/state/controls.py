"""Streamlit widgets that show a setting and write it back."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from ui.state.settings import written
from ui.state.view import View
from ui.text import for_markdown


def bound(view: View, key: str, shown: Any, write: Callable[[Any], object] | None = None) -> dict[str, Any]:
    """The arguments that tie a widget to a setting. `write` gets the widget's new value."""
    name = f"{view.scope}.{key}"
    if name not in st.session_state or st.session_state[name] != shown:
        st.session_state[name] = shown
    write = write or (lambda value: view.set(**{key: value}))
    return {"key": name, "on_change": lambda: write(st.session_state[name])}


def toggle(view: View, key: str, label: str, forced: bool | None = None, **more: Any) -> None:
    """A `forced` value is shown in place of the setting's, greyed out."""
    st.toggle(label, disabled=forced is not None, **bound(view, key, view[key] if forced is None else forced), **more)


def segments(view: View, key: str, label: str, options: Mapping[Any, str], shown: Any = None, **more: Any) -> None:
    arguments = bound(view, key, view[key] if shown is None else shown)
    st.segmented_control(label, list(options), format_func=options.__getitem__, required=True, **arguments, **more)


def select(
    view: View,
    key: str,
    label: str,
    options: Mapping[Any, str] | Sequence[str],
    shown: Any = None,
    write: Callable[[Any], object] | None = None,
    **more: Any,
) -> None:
    titles = options if isinstance(options, Mapping) else dict(zip(options, options, strict=True))
    value = view[key] if shown is None else shown
    # The widget holds the title, because Streamlit takes None to mean that nothing is chosen.
    by_title = {title: option for option, title in titles.items()}
    put = write or (lambda option: view.set(**{key: option}))
    arguments = bound(view, key, titles.get(value), lambda title: put(by_title.get(title, value)))
    st.selectbox(label, list(by_title), **arguments, **more)


def stepper(
    view: View, key: str, label: str, step: float = 1, write: Callable[[Any], object] | None = None, **more: Any
) -> None:
    kind = type(step)
    low, high = map(kind, view.settings[key].bounds)
    st.number_input(label, low, high, step=step, **bound(view, key, kind(view[key]), write), **more)


def typed(view: View, key: str, label: str, shown: Any = None, **more: Any) -> None:
    """A text box. Text that the setting refuses stays in the box, with the reason, and the old value stays in force."""
    refused = view.visitor.own.refused
    value = view[key] if shown is None else shown

    def write(text: str) -> None:
        refusal = view.set_from_text(key, text)
        refused[view.scope, key] = view[key], text, refusal

    kept, text, refusal = refused.get((view.scope, key), (None, "", None))
    stands = refusal and kept == view[key]
    st.text_input(label, **bound(view, key, text if stands else written(value), write), **more)
    if stands:
        st.error(for_markdown(str(refusal)))
