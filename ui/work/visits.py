"""Keep what visitors upload off the disk, within a total cap, and no longer than they stay."""

import asyncio
import gc
import time
from collections.abc import Iterable
from functools import cache
from typing import cast

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core import LIMITS
from scenes.data.files import File, Files
from scenes.state.state import State
from scenes.work import CACHE
from ui.session import Session
from ui.work.memory import give_back

ROUND_SECONDS = 0.5
WINDING_DOWN_SECONDS = 5.0
NO_ROOM = "The server has no room for this file just now. Try again later, or use a smaller file."

_sessions: dict[str, Session] = {}
_away_since: dict[str, float] = {}


def keep_uploads_in_memory() -> None:
    """The web server would otherwise pass every upload above 1 MB through a temporary file."""
    if not isinstance(getattr(MultiPartParser, "spool_max_size", None), int):
        raise RuntimeError("Starlette has no MultiPartParser.spool_max_size, so uploads could reach the disk.")
    MultiPartParser.spool_max_size = 2**31


def arrive(session: Session) -> None:
    """From now on the session is watched, and its data are released once its connection has stayed closed."""
    if (context := get_script_run_ctx()) and runtime.exists() and isinstance(runtime.get_instance(), runtime.Runtime):
        _sessions[context.session_id] = session
        _start_rounds()


def session_with(token: str) -> Session | None:
    return next((session for session in list(_sessions.values()) if session.token == token), None)


@cache
def _start_rounds() -> None:
    loop = cast(asyncio.Future, runtime.get_instance().stopped).get_loop()
    loop.call_soon_threadsafe(_release_the_absent)


def _release_the_absent() -> None:
    """Streamlit keeps a closed session for a while, in case the network only blinked, but then drops it only when
    another visitor comes or goes. This runs on the server's loop. Coming back starts the wait afresh.
    """
    asyncio.get_running_loop().call_later(ROUND_SECONDS, _release_the_absent)
    server, now, grace = runtime.get_instance(), time.monotonic(), st.get_option("server.disconnectedSessionTTL")
    for session_id in list(_sessions):
        if server.is_active_session(session_id):
            _away_since.pop(session_id, None)
        elif now - _away_since.setdefault(session_id, now) > 0.9 * grace - ROUND_SECONDS:
            server.close_session(session_id)
            del _away_since[session_id]
            _release(_sessions.pop(session_id))


def _release(session: Session) -> None:
    uploaded = bool(session.state.files)
    session.state = State()
    session.pending.clear()
    _forget(session.visitor, uploaded)
    # The session's last run may still be winding down, with the data in hand and a result yet to be stored.
    asyncio.get_running_loop().call_later(WINDING_DOWN_SECONDS, _forget, session.visitor, uploaded)


def _forget(visitor: str, uploaded: bool) -> None:
    if all(other.visitor != visitor for other in list(_sessions.values())):
        CACHE.release(visitor)
    if uploaded:  # A finished script's variables refer to each other, so they are not freed until this runs.
        gc.collect()
        give_back()


def take(uploads: list[UploadedFile]) -> Files:
    """Streamlit's own copies are dropped, as it would keep every file ever sent."""
    files = tuple(File(upload.name, upload.getvalue()) for upload in uploads)
    if context := get_script_run_ctx():
        for upload in uploads:
            cast(MemoryUploadedFileManager, context.uploaded_file_mgr).remove_file(context.session_id, upload.file_id)
    return files


def has_room(session: Session, files: Iterable[File]) -> bool:
    """Whether this visitor may hold `files`, in place of whatever they hold now."""
    others = [other.state.files for other in list(_sessions.values()) if other.visitor != session.visitor]
    sizes = {id(file.raw): len(file.raw) for group in (files, *others) for file in group}
    return sum(sizes.values()) <= LIMITS.upload_megabytes * 10**6
