"""The controls for validation and test rows."""

import streamlit as st

from scenes.controls import split_controls
from scenes.data.parts import HELD_OUT
from scenes.state.state import State
from ui import controls
from ui.data.uploading import drop_box, remove_button


def held_out_controls(state: State) -> None:
    """A seeded split or, for the visitor's own files, further files. While it is closed it costs nothing."""
    section = st.expander("Validation and test rows", key="held_out", on_change="rerun")
    if not section.open:
        return
    own_file = state.settings["data"] == "file" and not state.uploads.linked
    with section:
        for control in split_controls(state.settings):
            part = next((part for part in HELD_OUT if part == control.key and own_file), None)
            if part and (files := getattr(state.uploads, part)):
                remove_button(part, files)
                continue
            controls.show(state, control)
            if part:
                drop_box(part, f"Or a {part} file")
