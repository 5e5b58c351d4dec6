"""Serve a published site as a plain host would, and wait for it in a browser."""

import gzip
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

_SHOWN = """() => {
  const scene = document.querySelector("#stage .fs-scene");
  return document.body.dataset.upToDate === "true"
    && (scene ? scene.dataset.painted && scene.dataset.state === "settled" : document.querySelector(".notice"));
}"""


@cache
def _compressed(path: Path, changed: float) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class _Handler(SimpleHTTPRequestHandler):
    """It knows only the commonest kinds of file, and compresses pages and scripts."""

    protocol_version = "HTTP/1.1"

    def guess_type(self, path: Any) -> str:
        return {".html": "text/html", ".js": "text/javascript"}.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if self.path.partition("?")[0].endswith("/") else path
        if path.suffix not in (".html", ".js") or not path.is_file():
            super().do_GET()
            return
        body = _compressed(path, path.stat().st_mtime)
        self.send_response(200)
        for name, value in {"Type": self.guess_type(path), "Encoding": "gzip", "Length": len(body)}.items():
            self.send_header(f"Content-{name}", str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that is closed drops its downloads."""


@contextmanager
def hosted(folder: Path) -> Iterator[str]:
    """The address of `folder`, which is two levels below the server's root."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=str(folder.parent.parent))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.parent.name}/{folder.name}"
        finally:
            server.shutdown()


def shown(page: Page, timeout: float = 90_000) -> None:
    """Wait until the page shows the answer to all that has been done on it."""
    page.wait_for_timeout(120)  # A slider reports a key a moment after it.
    page.wait_for_function(_SHOWN, timeout=timeout)


def python_is_idle(page: Page) -> None:
    page.wait_for_selector('body[data-python="idle"]', state="attached", timeout=90_000)
