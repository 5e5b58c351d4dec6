"""The sidebar: the box for files, then the controls under Data, Model and Method. Only the open group is drawn."""

import streamlit as st

from scenes.controls import groups, method_controls, model_controls
from ui.data.panel import data_panel
from ui.data.uploading import data_box, paste_box
from ui.stage import Stage, guarded


class Sidebar:
    """It is drawn before the scene, which may be slow, but for Method, which shows what was decided for the scene."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.page = stage, str(stage.state.page)
        names = groups(self.page, stage.state.settings)
        with st.sidebar:
            with st.container(key="files"):
                data_box()
                paste_box()
            # Streamlit makes the tabs anew when Method comes or goes, and would open the first.
            earlier, was_open = st.session_state.get("groups", (names, "Data"))
            if earlier != names and was_open in names:
                st.session_state["group"] = was_open
            tabs = st.tabs(names, key="group", on_change="rerun")
        self.group, self.tab = next(
            ((name, tab) for name, tab in zip(names, tabs, strict=True) if tab.open), ("Data", tabs[0])
        )
        st.session_state["groups"] = names, self.group
        with self.tab, guarded("controls"):
            if self.group == "Data":
                data_panel(stage.state, stage.loading, stage.show_controls)
            elif self.group == "Model":
                stage.show_controls(model_controls(self.page, stage.state.settings, stage.loading.data))

    def finish(self) -> None:
        if self.group != "Method":
            return
        stage, settings = self.stage, self.stage.settings or self.stage.state.settings
        with self.tab:
            if settings["hand"]:
                st.caption("To match a hand calculation, the methods start at zero and no step is halved.")
            stage.show_controls(method_controls(self.page, settings, stage.loading.data if stage.settings else None))
