"""The menu of pages, and the styles around them."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from scenes.pages import PAGES
from ui.assets import FOLDER, asset
from ui.work.memory import be_thrifty
from ui.work.visits import keep_uploads_in_memory

ROOT = Path(__file__).parent.parent


def script(name: str) -> str:
    """A cold server finds a deep link only while its file has the same name as its URL path."""
    return f"pages/{name}.py"


def navigate() -> StreamlitPage:
    keep_uploads_in_memory()
    be_thrifty()
    st.set_page_config(page_icon=str(FOLDER / "icon.svg"), layout="wide")
    st.logo(str(FOLDER / "icon.svg"))
    sections: dict[str, list[StreamlitPage]] = {"": [], "Lessons": []}
    for name, entry in PAGES.items():
        page = st.Page(ROOT / script(name), title=entry.title, url_path=name, default=name == "home")
        sections["Lessons" if entry.lesson else ""].append(page)
    st.session_state["navigated"] = True
    return st.navigation(sections, position="top")


def ensure() -> None:
    """On a cold server, Streamlit runs a deep link's script without app.py until navigation has been set up once."""
    if "navigated" not in st.session_state:
        navigate()
        st.rerun()


def style(present: bool) -> None:
    st.html(f"<style>{asset('page.css')}{asset('present.css') if present else ''}</style>")
