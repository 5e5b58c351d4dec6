"""The Data panel: generate, pick a sample or drop a file, and choose the columns."""

from collections.abc import Callable, Sequence

import streamlit as st

from scenes.controls import Control, column_controls, source_controls
from scenes.state.loading import Loading
from scenes.state.state import State
from scenes.text import for_markdown
from ui import controls
from ui.data.held_out import held_out_controls
from ui.data.reading import reading_controls


def data_panel(state: State, loading: Loading, show_controls: Callable[[Sequence[Control]], None]) -> None:
    kind, source = state.settings["data"], loading.source
    controls.show(state, Control.of(state.settings, "segments", "data"), width="stretch", label_visibility="collapsed")
    show_controls(source_controls(state.settings))
    if source and kind == "file":
        st.caption(for_markdown(source.title()))
    if source and kind != "generate":
        show_controls(column_controls(state.settings, source, loading.roles))
    held_out_controls(state)
    if kind == "file" and state.uploads.data and not state.uploads.linked:
        reading_controls(state, source)
    if source and source.credit():
        st.caption(for_markdown(source.credit()))
