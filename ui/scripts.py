"""Get the large scripts to a new browser quickly.

Streamlit sends its own uncompressed, and compresses plotly.js afresh for each visitor. Here each is compressed once.
"""

import gzip
from functools import cache
from importlib.metadata import version
from pathlib import Path

import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scenes.live import assets

# Streamlit names a folder that it serves after the module that declares it, which is `ui.live`.
PLOTLY_FOLDER = f"component/{__package__}.live.plotly"
PLOTLY_ADDRESS = f"{PLOTLY_FOLDER}/{assets.plotly_js().name}?v={version('plotly')}"
# Each address changes with its file's contents, so a browser may keep it for good.
HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",
}


class QuickScripts:
    """Middleware for the web server."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        scripts = Path(streamlit.__file__).with_name("static").glob("static/js/*.js")
        self.files = {f"static/js/{file.name}": file for file in scripts}
        self.files[PLOTLY_ADDRESS.partition("?")[0]] = assets.plotly_js()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_a_hint(message: Message) -> None:
            """A page's header starts the download of plotly.js, seconds before any chart could ask for it."""
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("Content-Type", "").startswith("text/html"):
                    headers.append("Link", f"<{PLOTLY_ADDRESS}>; rel=preload; as=script; fetchpriority=low")
            await send(message)

        if file := self._file_for(scope):
            body = await run_in_threadpool(_compressed, file)
            await Response(body, headers=HEADERS, media_type="text/javascript")(scope, receive, send)
        else:
            await self.app(scope, receive, send_with_a_hint)

    def _file_for(self, scope: Scope) -> Path | None:
        if scope.get("method") != "GET" or "gzip" not in Headers(scope=scope).get("Accept-Encoding", ""):
            return None
        return self.files.get("/".join(scope["path"].split("/")[-3:]))  # The rest is the host's base path.


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes())
