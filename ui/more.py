"""The one closed section for further controls."""

from collections.abc import Callable

import streamlit as st

from scenes.state.drawing import armed_tool
from ui.data.drawing import drawing_controls
from ui.data.held_out import held_out_controls
from ui.stage import Stage


def more(stage: Stage, page_controls: Callable[[], None]) -> None:
    """The page's own controls come first. While it is closed it costs nothing."""
    if not stage.loading.data or stage.state.present:
        return
    section = st.expander("More", key="more", on_change="rerun")
    if section.open:
        with section:
            page_controls()
            held_out_controls(stage.state)
            if armed_tool(stage.state, stage.loading.data):
                st.caption("While you draw, the tools are above the chart.")
            else:
                drawing_controls(stage.state, stage.loading.data)
