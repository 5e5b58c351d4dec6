"""The row of tabs under the chart, and the tab that shows the data."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from scenes.state.events import Changed
from scenes.state.loading import Loading
from scenes.state.state import State
from scenes.text import for_markdown
from ui.binding import bound
from ui.results.tables import AS_READ, PREVIEW_ROWS, show_table, side_by_side
from ui.stage import guarded


def show_tabs(state: State, **tabs: Callable[[], None]) -> None:
    """Only the open tab is drawn."""
    titles, shown = state.settings.declared["tab"].options, state.settings["tab"]
    keys = {title: key for key, title in titles.items()}
    key = bound(state, "tab", titles[shown], lambda title: Changed({"tab": keys[title]}))
    st.session_state.setdefault(key, titles[shown])  # Another default would make them other tabs.
    containers = st.tabs(list(keys), key=key, on_change="rerun")
    with containers[list(titles).index(shown)], guarded("results"):
        tabs[shown]()


def data_tab(loading: Loading) -> None:
    if not loading.source:
        return
    table = loading.source.table()
    for note in table.notes:
        st.caption(for_markdown(note))
    cut = f" The first {PREVIEW_ROWS} rows are shown." if table.length > PREVIEW_ROWS else ""
    st.caption(f"{table.length:,} rows and {len(table.columns):,} columns, as they were read.{cut}")
    top = table.frame.iloc[:PREVIEW_ROWS, :100]
    show_table(side_by_side({"Row": np.arange(len(top)) + 1}, top), "The data", AS_READ)
