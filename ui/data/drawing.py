"""The controls for adding and removing training rows."""

import streamlit as st

from scenes.data.parts import Data
from scenes.state.drawing import armed_tool, tools_for
from scenes.state.events import Armed, Redrawn
from scenes.state.state import Drawing, State
from scenes.text import for_markdown
from ui import controls


def drawing_controls(state: State, data: Data) -> None:
    if not (tools := tools_for(data)):
        st.caption("Drawing needs a chart whose axes are columns: one number feature, or two with classes.")
        return
    titles = {"": "Off"} | {name: for_markdown(title) for name, title in tools.items()}
    armed = controls.bound(state, "tool", armed_tool(state, data) or "", lambda tool: Armed(tool or None))
    edits, aside = state.drawings.get(data.subject, Drawing())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "Draw: click the chart to"
        st.segmented_control(label, list(titles), format_func=titles.__getitem__, required=True, **armed)
        controls.button("Undo", Redrawn("undo"), icon=":material/undo:", disabled=not edits)
        controls.button("Undo all", Redrawn("set aside"), disabled=not edits)
        if aside:
            controls.button("Bring the drawing back", Redrawn("bring back"))
