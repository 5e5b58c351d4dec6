"""The Check my numbers tab."""

import streamlit as st

from core import Task
from scenes.checking import ABOUT, check_controls, check_scene
from scenes.data.parts import Data
from scenes.settings import Settings
from ui import controls
from ui.stage import Stage, guarded


def check_tab(stage: Stage, settings: Settings, data: Data) -> None:
    st.caption(f"{ABOUT[Task(settings.scope)]} What you paste is only read as numbers, and never enters a link.")
    # The answer goes above the form, where it is in view even if the button is at the foot of the window.
    with guarded("answer"):
        if scene := check_scene(stage.state, settings, data):
            stage.show(scene)
    pasted, rest = st.columns(2)
    for control in check_controls(stage.state):
        with pasted if control.key == "check_numbers" else rest:
            controls.show(stage.state, control)
    with pasted:
        st.button("Check", type="primary")  # Pressing it leaves the box, which sends the text.
