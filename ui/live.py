"""Show a scene in Streamlit. The view goes first, and each slider's frames follow in an element of their own."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from scenes.live import Scene, assets
from scenes.live.payload import view_payload
from scenes.live.sweeps import sweeps_to_send
from ui.assets import asset
from ui.scripts import PLOTLY_ADDRESS

KEY_PREFIX, PANEL_KEY = "scene_", "file_panel"


def _news() -> list[dict[str, Any]]:
    keys = [key for key in st.session_state if str(key).startswith((KEY_PREFIX, PANEL_KEY))]
    return [st.session_state[key].get("news") or {} for key in keys]


def messages_after(acknowledged: float) -> list[dict[str, Any]]:
    """What the scenes and the file's panel have reported. Each repeats a message until it is acknowledged."""
    messages = (message for news in _news() for message in news.get("messages", []))
    return sorted((message for message in messages if message["id"] > acknowledged), key=lambda message: message["id"])


def send_library() -> None:
    """The scenes' code and styles go with every run, until a scene has spoken and so shown that they have arrived."""
    if any(st.session_state[key].get("news") for key in st.session_state if str(key).startswith(KEY_PREFIX)):
        st.session_state["has_library"] = True
    if "has_library" not in st.session_state:
        script = f"{assets.script()}\n{asset('library.js')}"
        st.components.v2.component("fitscope_library", js=script, isolate_styles=False)(
            key="library", data={"styles": assets.styles()}
        )


def show(scene: Scene, acknowledged: float) -> None:
    # Declaring a folder as a component is how Streamlit serves it, which keeps plotly.js off any other host.
    declare_component("plotly", path=assets.plotly_js().parent)
    payload = view_payload(scene, scene.current(), acknowledged=acknowledged, plotly=PLOTLY_ADDRESS)
    # A shadow root would break Plotly's layout.
    component = st.components.v2.component("fitscope_scene", js=asset("scene.js"), isolate_styles=False)
    component(key=KEY_PREFIX + scene.name, data=payload, on_news_change=lambda: None)


def send_frames(scenes: Sequence[Scene]) -> None:
    """But for those that the browser says it has. Streamlit's own way to skip them can end a visit on a slow link."""
    feed = st.components.v2.component("fitscope_frames", js=asset("frames.js"), isolate_styles=False)
    in_the_browser = {sweep for news in _news() for sweep in news.get("sweeps", [])}
    wanted = (st.session_state.get(f"{KEY_PREFIX}dials", {}).get("news") or {}).get("wanted")
    for sweep in sweeps_to_send(scenes, in_the_browser, wanted):
        kind = "coarse" if sweep.is_coarse else "frames"
        feed(key=f"{kind}_{sweep.scene.name}_{sweep.slider.name}", data=sweep.payload())
