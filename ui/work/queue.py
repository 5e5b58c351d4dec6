"""Who may compute. Python runs one thread at a time, so a heavy job left to itself would slow every visitor."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Queue:
    """One heavy job at a time. Of those that wait, the one that is due first goes next."""

    def __init__(self) -> None:
        self._due: dict[object, float] = {}
        self._running: object | None = None
        self._answering: set[int] = set()
        self._changed = threading.Condition()

    def wait(self, job: object, patience: float, timeout: float) -> bool:
        """Whether `job` now has the turn. It falls due `patience` seconds after it first asks."""
        with self._changed:
            self._due.setdefault(job, time.monotonic() + patience)
            if not self._changed.wait_for(lambda: self._next() is job, timeout):
                return False
            self._running = job
            del self._due[job]
            return True

    def _next(self) -> object | None:
        return None if self._running else min(self._due, key=self._due.__getitem__)

    def leave(self, job: object) -> None:
        with self._changed:
            self._due.pop(job, None)
            if self._running is job:
                self._running = None
                self._changed.notify_all()

    @contextmanager
    def answering(self, on: bool = True) -> Iterator[None]:
        """Mark this thread as drawing a page that someone is waiting for, or as not doing so for a while."""
        thread = threading.get_ident()
        before = thread in self._answering
        (self._answering.add if on else self._answering.discard)(thread)
        try:
            yield
        finally:
            (self._answering.add if before else self._answering.discard)(thread)

    def give_way(self, most: float) -> None:
        """Sleep while pages are being drawn, but no longer than `most` seconds, so that a busy server still gets on."""
        end = time.monotonic() + most
        while self._answering and time.monotonic() < end:
            time.sleep(0.004)


QUEUE = Queue()
