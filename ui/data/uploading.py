"""The boxes that take files and pasted tables, and the button that gives a file back."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core import LIMITS
from scenes.data.files import File, Files, names_of
from scenes.state.events import Discarded, Dropped, Purpose
from ui import controls
from ui.session import send
from ui.work.visits import take

FORMATS = "CSV, text, Excel, ODS, Parquet, JSON, ARFF, Stata or NumPy, also zipped. X and y may be two files."


def drop_box(purpose: Purpose | None, label: str, help: str | None = None) -> None:
    """It hands on its files and is then replaced by an empty box, ready for the next."""
    count = st.session_state.setdefault("uploads", 0)
    key = f"upload.{purpose}.{count}"

    def receive() -> None:
        # Until a file has been read the old box is still on the page, and it lists those already taken as deleted.
        if new := [upload for upload in st.session_state[key] or () if isinstance(upload, UploadedFile)]:
            st.session_state["uploads"] += 1
            send(Dropped(take(new), purpose))

    st.file_uploader(
        label, accept_multiple_files=True, key=key, on_change=receive, max_upload_size=LIMITS.file_megabytes, help=help
    )


def data_box() -> None:
    """Every page has one, in sight or not, since it also takes the files that are dropped elsewhere on the page."""
    with st.container(key="data_box"):
        drop_box(None, "Drop your own file anywhere", FORMATS)


def remove_button(purpose: Purpose, files: Files) -> None:
    controls.button(f"Remove {names_of(files)}", Discarded(purpose), key=f"remove.{purpose}")


def paste_box() -> None:
    """It too is replaced once it has been used, which closes it."""
    count = st.session_state.setdefault("pastes", 0)

    def receive() -> None:
        send(Dropped((File("pasted.txt", st.session_state["pasted"].encode()),)))
        st.session_state["pastes"] += 1

    icon = ":material/content_paste:"
    box = st.popover("Paste a table", icon=icon, type="tertiary", key=f"paste.{count}", on_change="rerun")
    if box.open:
        with box.form("pasting", border=False, width=320):
            st.text_area("Rows from a spreadsheet or a text file", key="pasted", height=200)
            st.form_submit_button("Use these rows", on_click=receive, type="primary")
