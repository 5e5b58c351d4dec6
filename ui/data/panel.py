"""The sidebar: generate, pick a sample or drop a file, and choose the columns."""

from functools import partial

import streamlit as st

from core import LIMITS, SAMPLES, Roles, Task
from ui.data.columns import column_controls
from ui.data.files import File, drop_box
from ui.data.loading import Loading
from ui.data.reading import reading_controls
from ui.data.source import generators
from ui.state import controls
from ui.state.settings import DATA_BOUND, ROLES
from ui.state.view import View
from ui.text import for_markdown

FORMATS = "CSV, TSV, text, Excel, ODS, Parquet or JSON. X and y may be two files."
SOURCES = {"generate": "Generate", "sample": "Sample", "file": "File"}


def data_panel(view: View, task: Task, loading: Loading) -> None:
    with st.sidebar:
        drop_box(view.visitor, "incoming", "Drop your own file", FORMATS)
        _paste_box(view)
        st.segmented_control(
            "Data", list(SOURCES), format_func=SOURCES.__getitem__, required=True, width="stretch",
            **controls.bound(view, "data", view["data"], partial(_switch, view)),
        )  # fmt: skip
        if view["data"] == "generate":
            _generator(view, task)
            return
        if view["data"] == "sample":
            titles = {key: sample.title for key, sample in SAMPLES.items() if task in sample.roles}
            controls.select(view, "sample", "Sample", titles, write=partial(_pick_sample, view))
        elif loading.source:
            st.caption(for_markdown(loading.source.title))
        if loading.source:
            column_controls(view, task, loading.source, loading.roles or Roles("", ()))
        if view["data"] == "file" and "data" in view.visitor.own.files and not view.visitor.own.packed:
            reading_controls(view, loading.source)
        if loading.source and loading.source.credit:
            st.caption(for_markdown(loading.source.credit))


def _switch(view: View, kind: str) -> None:
    """Each kind of data keeps its own columns and sliders, so a look at another loses nothing."""
    parked = view.visitor.own.parked
    parked[view.scope, view["data"]] = {key: view[key] for key in (*ROLES, *DATA_BOUND) if key in view.settings}
    view.reset(*ROLES, *DATA_BOUND)
    view.set(data=kind, **parked.get((view.scope, kind), {}))
    _share_sample(view)


def _pick_sample(view: View, key: str) -> None:
    view.set(sample=key)
    view.reset(*ROLES)
    _share_sample(view)


def _share_sample(view: View) -> None:
    """A sample follows the visitor to the other pages that it suits."""
    for other in view.fitting_views() if view["data"] == "sample" else ():
        differs = (other["data"], other["sample"]) != ("sample", view["sample"])
        if differs and other["data"] != "file" and other.scope in SAMPLES[view["sample"]].roles:
            other.set(data="sample", sample=view["sample"])
            other.reset(*ROLES, *DATA_BOUND)


def _paste_box(view: View) -> None:
    def receive() -> None:
        view.visitor.own.files["incoming"] = (File("pasted.txt", st.session_state["pasted"].encode()),)
        st.session_state["paste"] = False

    box = st.popover("Paste a table", icon=":material/content_paste:", type="tertiary", key="paste", on_change="rerun")
    if box.open:
        with box.form("pasting", border=False, width=320):
            st.text_area("Rows from a spreadsheet or a text file", key="pasted", height=200)
            st.form_submit_button("Use these rows", on_click=receive, type="primary")


def _generator(view: View, task: Task) -> None:
    def resize(rows: int) -> None:
        view.set(rows=rows)
        view.reset("alpha")  # ℓ is a sum, so the α that suits it shrinks as the rows grow

    controls.select(view, "shape", "Shape", {key: generator.title for key, generator in generators(task).items()})
    controls.stepper(view, "rows", "Rows", step=50, write=resize, help=f"Up to {LIMITS.generated_rows:,}.")
    controls.stepper(view, "noise", "Noise", step=0.05)
    controls.stepper(view, "seed", "Seed")
