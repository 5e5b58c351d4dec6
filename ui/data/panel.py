"""The sidebar: generate, pick a sample or drop a file, and choose the columns."""

import streamlit as st

from scenes.state.loading import Loading
from scenes.state.state import State
from scenes.text import for_markdown
from ui import controls
from ui.data.columns import column_controls
from ui.data.reading import reading_controls
from ui.data.uploading import drop_box, paste_box

FORMATS = "CSV, text, Excel, ODS, Parquet, JSON, ARFF, Stata or NumPy, also zipped. X and y may be two files."


def data_panel(state: State, loading: Loading) -> None:
    kind, source = state.settings["data"], loading.source
    with st.sidebar:
        drop_box(None, "Drop your own file", FORMATS)
        paste_box()
        controls.segments(state, "data", width="stretch")
        if kind == "generate":
            controls.select(state, "shape", state.settings["shape"])
            controls.stepper(state, "rows", step=50)
            controls.stepper(state, "noise", step=0.05)
            controls.stepper(state, "seed")
            return
        if kind == "sample":
            controls.select(state, "sample", state.settings["sample"])
        elif source:
            st.caption(for_markdown(source.title()))
        if source:
            column_controls(state, source, loading.roles)
        if kind == "file" and state.uploads.data and not state.uploads.linked:
            reading_controls(state, source)
        if source and source.credit():
            st.caption(for_markdown(source.credit()))
