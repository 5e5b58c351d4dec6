"""The list of pages, and the frame around them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.navigation.page import StreamlitPage

ROOT = Path(__file__).parent.parent


class Entry(NamedTuple):
    title: str
    heading: str
    summary: str = ""
    lesson: bool = False


# A page's key is its file name and its URL path. A cold server finds a deep link only while the two are equal.
PAGES = {
    "home": Entry("Home", "Fitscope"),
    "local_regression": Entry(
        "Local regression", "Locally weighted regression", "A fresh line at every point, from overfit to straight."
    ),
    "logistic_regression": Entry(
        "Logistic regression", "Logistic regression", "Watch the boundary settle as ℓ climbs, step by step."
    ),
    "ascent_vs_newton": Entry(
        "Ascent vs Newton", "Ascent vs Newton", "Two ways up the same hill: many cheap steps, or a few dear ones."
    ),
    "why_least_squares": Entry("Why least squares?", "Why square the errors?", lesson=True),
    "parametric_or_not": Entry("Parametric or not?", "What does a model keep?", lesson=True),
    "why_not_a_line": Entry("Why not a line?", "Why not classify with a straight line?", lesson=True),
    "newtons_tangent": Entry("Newton's tangent", "How does a tangent find a maximum?", lesson=True),
    "cost_of_newton": Entry("The cost of Newton", "Why not always use Newton's method?", lesson=True),
}


def script(name: str) -> str:
    return f"pages/{name}.py"


def navigate() -> StreamlitPage:
    st.set_page_config(page_icon=str(ROOT / "ui" / "icon.svg"), layout="wide")
    st.logo(str(ROOT / "ui" / "icon.svg"))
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


@cache
def _styles(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def style(present: bool) -> None:
    st.html(f"<style>{_styles('page.css')}{_styles('present.css') if present else ''}</style>")
