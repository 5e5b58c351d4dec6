"""The course that this server was started with, if any."""

import os
from pathlib import Path

import streamlit as st

from core import DataError
from scenes.course.folder import open_course


@st.cache_resource(show_spinner=False)
def stock_the_shelf() -> str | None:
    """Once for the whole server. Returns what is wrong with the course, if anything is."""
    try:
        if folder := os.environ.get("FITSCOPE_COURSE"):
            open_course(Path(folder))
    except DataError as error:
        return f"The course could not be opened. {error}"
    return None
