"""The controls for validation and test rows."""

import streamlit as st

from ui.data.files import HELD_OUT, drop_box, names_of
from ui.data.loading import held_out_files
from ui.state import controls
from ui.state.view import View
from ui.text import for_markdown


def _forget(view: View, slot: str) -> None:
    view.visitor.own.files.pop(slot, None)


def held_out_controls(view: View) -> None:
    """A seeded split or, for the visitor's own data, separate files."""
    files = held_out_files(view)
    *columns, last = st.columns(3)
    for column, part in zip(columns, HELD_OUT, strict=True):
        with column:
            controls.stepper(view, part, f"{part.capitalize()} share, %", step=5, disabled=part in files)
            if part in files:
                label = for_markdown(f"Remove {names_of(files[part])}")
                st.button(label, key=f"remove.{part}", on_click=_forget, args=(view, part))
            elif view["data"] == "file":
                drop_box(view.visitor, part, f"Or a {part} file")
    with last:
        controls.stepper(view, "split_seed", "Seed of the split")
