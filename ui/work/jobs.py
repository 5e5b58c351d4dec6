"""Run a computation under the work budget, with progress, and in turn with other heavy ones."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from core import LIMITS, DataError, progress
from ui.text import duration
from ui.work.cache import CACHE, Key

T = TypeVar("T")

HEAVY_SECONDS = 0.1  # of processor time, after which a job needs the turn
TURN_SECONDS = 0.5  # after which it lets the next one have a go
SHOW_SECONDS = 0.05


class OverBudget(Exception):
    """The work has to wait for a click."""

    def __init__(self, label: str, seconds: float) -> None:
        super().__init__(f"{label} will take about {duration(seconds)} on these data.")


@dataclass(frozen=True)
class Watcher:
    """The page that work is done for. `show(label, fraction)` raises if the visitor has moved on, which ends the job."""

    show: Callable[[str | None, float], None] = lambda label, fraction: None
    asked: bool = False  # the visitor has clicked for work past the budget


class Turns:
    """A queue in which only the first may run."""

    def __init__(self) -> None:
        self._queue: deque[object] = deque()
        self._moved = threading.Condition()

    def wait(self, ticket: object, timeout: float) -> bool:
        with self._moved:
            if ticket not in self._queue:
                self._queue.append(ticket)
            return self._moved.wait_for(lambda: self._queue[0] is ticket, timeout)

    def leave(self, ticket: object) -> None:
        with self._moved:
            if ticket in self._queue:
                self._queue.remove(ticket)
                self._moved.notify_all()


TURNS = Turns()
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_job: ContextVar["Job | None"] = ContextVar("job", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


class Job:
    """Listens to `core.progress`. A job that turns out to be heavy joins the queue at its next report."""

    def __init__(self, label: str, watcher: Watcher) -> None:
        self.label, self.watcher = label, watcher
        self.began = time.thread_time()
        self.shown_at = time.monotonic()
        self.turn_began: float | None = None
        self.done = 0.0

    def __call__(self, done: float) -> None:
        self.done = max(self.done, done) if done < 1 else self.done
        if time.monotonic() - self.shown_at < SHOW_SECONDS:
            return
        spent = time.thread_time() - self.began
        if spent > 2 * LIMITS.requested_seconds:
            raise DataError(f"{self.label} ran past the time limit. Use fewer rows or features.")
        if spent > HEAVY_SECONDS and (self.turn_began is None or time.monotonic() - self.turn_began > TURN_SECONDS):
            self.take_turn()
        self.watcher.show(self.label if self.turn_began else None, self.done)
        self.shown_at = time.monotonic()

    def take_turn(self) -> None:
        TURNS.leave(self)
        while not TURNS.wait(self, SHOW_SECONDS):
            self.watcher.show(f"{self.label}, in turn with other visitors", self.done)
        self.turn_began = time.monotonic()


def remember(key: Key, compute: Callable[[], T], label: str = "Working", seconds: float = 0.0) -> T:
    """The cached result for `key`, or else `compute()`, which is expected to take `seconds`."""
    if (known := CACHE.get(key)) is not None:
        return known
    result = run(compute, label, seconds)
    CACHE.put(key, result)
    return result


def run(compute: Callable[[], T], label: str, seconds: float = 0.0) -> T:
    watcher = _watcher.get() or Watcher(asked=True)
    if seconds > LIMITS.requested_seconds:
        raise DataError(
            f"{label} would take about {duration(seconds)}, and the limit is {duration(LIMITS.requested_seconds)}. "
            "Use fewer rows or features."
        )
    if seconds > LIMITS.work_seconds and not watcher.asked:
        raise OverBudget(label, seconds)
    if _job.get():
        return compute()
    job = Job(label, watcher)
    token = _job.set(job)
    try:
        if seconds > HEAVY_SECONDS:
            job.take_turn()
            watcher.show(label, 0.0)
        with progress.listening(job):
            return compute()
    finally:
        _job.reset(token)
        TURNS.leave(job)
