"""The controls for validation and test rows."""

import streamlit as st

from scenes.data.parts import HELD_OUT
from scenes.state.state import State
from ui import controls
from ui.data.uploading import drop_box, remove_button


def held_out_controls(state: State) -> None:
    """A seeded split or, for the visitor's own files, further files."""
    own_file = state.settings["data"] == "file" and not state.uploads.linked
    *columns, last = st.columns(3)
    for column, part in zip(columns, HELD_OUT, strict=True):
        files = getattr(state.uploads, part) if own_file else ()
        with column:
            controls.stepper(state, part, step=5, disabled=bool(files))
            if files:
                remove_button(part, files)
            elif own_file:
                drop_box(part, f"Or a {part} file")
    with last:
        controls.stepper(state, "split_seed")
