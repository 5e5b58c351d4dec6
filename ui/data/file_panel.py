"""By the chart: one line on what was made of the file, and a panel in which to mend that."""

import streamlit as st

from core import Task
from scenes.data import overview
from scenes.data.sources import Uploaded
from scenes.state.events import Inspected
from scenes.state.loading import Loading, source_of
from scenes.state.state import State
from scenes.text import for_markdown
from ui import controls
from ui.assets import asset
from ui.live import PANEL_KEY
from ui.session import session


def has_a_file(state: State) -> bool:
    return (
        state.fits_data
        and not state.present
        and state.settings["data"] == "file"
        and bool(source_of(state, state.scope))
    )


def file_line(state: State, loading: Loading) -> None:
    with st.container(key="file_line", horizontal=True, vertical_alignment="center", wrap=False):
        # After a choice that cannot be fitted, the chart keeps the last one that could.
        data = loading.data if loading.data and loading.data.source == loading.source else None
        fitted = overview.sentence(data) if data else "Nothing is fitted with these choices yet."
        st.markdown(for_markdown(fitted), width="stretch")
        label, icon = ("Done", "check") if state.inspecting else ("Header and columns", "table")
        controls.button(label, Inspected(not state.inspecting), icon=f":material/{icon}:", key="inspect")


def file_panel(state: State, loading: Loading) -> None:
    source = source_of(state, state.scope)
    data = {
        "acknowledged": session().acknowledged,
        "top": overview.top_rows(source) if isinstance(source, Uploaded) else [],
        "header": list(
            loading.source.table().header_rows if loading.source else state.uploads.options.header_rows or ()
        ),
        "columns": [line._asdict() for line in _lines(state, loading)],
        "titles": overview.ROLE_TITLES,
    }
    panel = st.components.v2.component("fitscope_file", js=asset("file_panel.js"), isolate_styles=False)
    panel(key=PANEL_KEY, data=data, on_news_change=lambda: None)


def _lines(state: State, loading: Loading) -> list[overview.ColumnLine]:
    if not loading.source:
        return []
    lines = overview.column_lines(loading.source, loading.roles, Task(state.scope))
    if loading.roles:
        return lines
    chosen = dict.fromkeys(state.settings["x"] or (), "feature") | {state.settings["y"]: "y"}
    return [line._replace(role=chosen.get(line.name, line.role)) for line in lines]
