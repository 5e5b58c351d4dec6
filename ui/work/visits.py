"""Keep what visitors upload off the disk, within a total cap, and no longer than they stay."""

import asyncio
import contextlib
import gc

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core import LIMITS, DataError
from ui.state.view import Belongings, Visitor
from ui.work.cache import CACHE, weigh

# The web server would otherwise pass every upload above 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2**31

_present: dict[str, Visitor] = {}


def arrive(visitor: Visitor) -> None:
    """Arrange for the visitor's data to be released once their connection has stayed closed."""
    if (context := get_script_run_ctx()) and runtime.exists():
        _present[context.session_id] = visitor
        _connection(context.session_id)


def _on_disconnect(session_id: str) -> None:
    # Streamlit keeps a closed session for a while, in case the network only blinked, but then drops it only when
    # another visitor comes or goes. This runs on the server's loop, except when a test clears the caches.
    with contextlib.suppress(RuntimeError):
        grace = st.get_option("server.disconnectedSessionTTL")
        asyncio.get_running_loop().call_later(0.9 * grace, _release, session_id)


@st.cache_resource(scope="session", on_release=_on_disconnect, show_spinner=False)
def _connection(session_id: str) -> str:
    return session_id


def _release(session_id: str) -> None:
    server = runtime.get_instance()
    if not server.is_active_session(session_id) and (visitor := _present.pop(session_id, None)):
        server.close_session(session_id)
        uploaded = bool(visitor.own.files)
        visitor.own = Belongings()
        CACHE.release(visitor.id)
        if uploaded:  # A finished script's variables refer to each other, so they are not freed until this runs.
            gc.collect()


def take(files: list[UploadedFile]) -> list[tuple[str, bytes]]:
    """The names and bytes of `files`. Streamlit's own copies are dropped, as it would keep every file ever sent."""
    taken = [(file.name, file.getvalue()) for file in files]
    if (context := get_script_run_ctx()) and (remove := getattr(context.uploaded_file_mgr, "remove_file", None)):
        for file in files:
            remove(context.session_id, file.file_id)
    held = weigh([visitor.own.files for visitor in list(_present.values())], set())
    if held + weigh(taken, set()) > LIMITS.upload_megabytes * 10**6:
        raise DataError("The server has no room for this file just now. Try again later, or use a smaller file.")
    return taken
