"""The site's Python, as Pyodide runs it. browser/worker.js gives it the page's news and carries its answers back."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from core import progress
from hosts.site.visit import Visit, frames_for
from scenes.work import Worker, working_as
from scenes.work.budget import Need

LOOK_SECONDS = 0.03  # between two looks for news


class Page(Protocol):
    def post(self, kind: str, body: bytes) -> None: ...
    def progress(self, label: str, done: float) -> None: ...
    def has_news(self) -> bool: ...


class Overtaken(BaseException):
    """The visitor has moved on, so the work under way is of no more use."""


class Server:
    """`pause` lets news from the page arrive in the middle of a job, in a browser that can do that."""

    def __init__(self, page: Page, pause: Callable[[], object]) -> None:
        self.page, self.pause, self.visit, self.looked_at = page, pause, Visit(), 0.0

    def answer(self, text: str) -> None:
        """`text` is JSON: the `messages`, the `sweeps` that the page has, the dial that is `wanted`, and `quiet` if the
        page already shows the answer from the files that were built with it.
        """
        news: dict[str, Any] = json.loads(text)
        asked = any("go_on" in message for message in news["messages"])
        with working_as(Worker()):
            self.visit.take(news["messages"])
        with suppress(Overtaken), working_as(Worker(asked=asked, schedule=self._schedule)):
            screen = self.visit.screen()
            if news["quiet"]:
                return
            self.page.post("screen", screen.payload())
            for frames in frames_for(screen, news["sweeps"], news["wanted"]):
                self.page.post("frames", frames)

    @contextmanager
    def _schedule(self, label: str, seconds: float, need: Need) -> Iterator[progress.Listener]:
        def listener(done: float) -> None:
            if time.monotonic() - self.looked_at < LOOK_SECONDS:
                return
            self.pause()
            if self.page.has_news():
                raise Overtaken
            if need != "ahead":
                self.page.progress(label, done)
            self.looked_at = time.monotonic()

        if need == "ahead":  # Not every job reports.
            listener(0.0)
        yield listener
