"""Show a scene in Streamlit. The view goes first, and each slider's frames follow in an element of their own."""

from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from ui.scene.model import Scene
from ui.scene.payload import sweep_payload, view_payload
from ui.state.view import View

KEY_PREFIX = "scene_"
BROWSER = Path(__file__).with_name("browser")
PLOTLY_FOLDER = Path(str(getattr(find_spec("plotly"), "origin", ""))).with_name("package_data")

_FEED = """export default ({ data }) => {
  (window.fitscopeInbox ??= []).push(data);
  window.dispatchEvent(new Event("fitscope-frames"));
}"""


@cache
def browser_source() -> tuple[str, str]:
    """The script, as one module, and the styles. The report embeds the same two."""
    parts = ("frames.js", "shapes.js", "chart.js", "slider.js", "texts.js", "scene.js")
    script = "\n".join((BROWSER / part).read_text(encoding="utf-8") for part in parts)
    return script, (BROWSER / "scene.css").read_text(encoding="utf-8")


@cache
def _plotly_file() -> str:
    return f"plotly.min.js?v={version('plotly')}"


def events() -> list[dict[str, Any]]:
    """What the scenes in the browser have reported."""
    states = (st.session_state[key] for key in st.session_state if str(key).startswith(KEY_PREFIX))
    return [event for state in states for event in state.get("events") or []]


def show(scene: Scene, view: View) -> None:
    # Declaring a folder as a component is how Streamlit serves it, which keeps plotly.js off any other host.
    served = declare_component("plotly", path=PLOTLY_FOLDER).name
    payload = view_payload(scene, acknowledged=view.visitor.last_event, plotly=f"component/{served}/{_plotly_file()}")
    script, styles = browser_source()
    # A shadow root would break Plotly's layout.
    component = st.components.v2.component("fitscope_scene", js=script, css=styles, isolate_styles=False)
    component(key=KEY_PREFIX + scene.name, data=payload, on_events_change=lambda: None)


def send_frames(scene: Scene) -> None:
    feed = st.components.v2.component("fitscope_frames", js=_FEED, isolate_styles=False)
    for slider in sorted(scene.sliders, key=lambda slider: slider.seconds):
        if len(slider.framed):
            feed(key=f"frames_{scene.name}_{slider.name}", data=sweep_payload(scene, slider))
