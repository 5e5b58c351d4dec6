"""Run a computation under the work budget, with progress, and in turn with other heavy ones."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from core import LIMITS, DataError, progress
from ui.text import duration
from ui.work.cache import CACHE, Key
from ui.work.turns import TURNS

T = TypeVar("T")

HEAVY_SECONDS = 0.1  # of processor time, after which a job needs the turn
TURN_SECONDS = 0.2  # after which it lets the next one have a go
PATIENCE = 4.0  # how long work done ahead of need lets other jobs go first
SHOW_SECONDS = 0.2


class OverBudget(Exception):
    """The work has to wait for a click."""

    def __init__(self, label: str, seconds: float) -> None:
        super().__init__(f"{label} will take about {duration(seconds)} on these data.")


@dataclass(frozen=True)
class Watcher:
    """The page that work is done for. `check` raises if the visitor has moved on, which ends the job."""

    check: Callable[[], object] = lambda: None
    show: Callable[[str, float], None] = lambda label, fraction: None
    asked: bool = False  # the visitor has clicked for work past the budget


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_job: ContextVar["Job | None"] = ContextVar("job", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        with TURNS.answering():
            yield
    finally:
        _watcher.reset(token)


class Job:
    """Listens to `core.progress`. A job that turns out to be heavy joins the queue at its next report."""

    def __init__(self, label: str, watcher: Watcher, patience: float) -> None:
        self.label, self.watcher, self.patience = label, watcher, patience
        self.began, self.shown_at = time.thread_time(), time.monotonic()
        self.turn_began: float | None = None
        self.done = 0.0
        self.stack = ExitStack()

    def __call__(self, done: float) -> None:
        self.done = max(self.done, done)
        spent = time.thread_time() - self.began
        if spent > 2 * LIMITS.requested_seconds:
            raise DataError(f"{self.label} ran past the time limit. Use fewer rows or features.")
        if self.turn_began is None and spent < HEAVY_SECONDS:
            return
        if self.turn_began is None or time.monotonic() - self.turn_began > TURN_SECONDS:
            self.take_turn()
        TURNS.give_way(0.1 if self.patience else 0.01)
        self.look_up(self.label)

    def take_turn(self) -> None:
        if self.turn_began is None:
            self.stack.enter_context(TURNS.answering(False))
            self.stack.callback(TURNS.leave, self)
        TURNS.leave(self)
        while not TURNS.wait(self, self.patience, timeout=0.1):
            self.look_up(f"{self.label}, in turn with other visitors")
        self.turn_began = time.monotonic()

    def look_up(self, label: str) -> None:
        self.watcher.check()
        if time.monotonic() - self.shown_at > SHOW_SECONDS + 0.1 * self.patience:
            self.watcher.show(label, self.done)
            self.shown_at = time.monotonic()


def remember(
    key: Key, compute: Callable[[], T], label: str = "Working", seconds: float = 0.0, ahead: bool = False
) -> T:
    """The cached result for `key`, or else that of `run`."""
    if (known := CACHE.get(key)) is not None:
        return known
    result = run(compute, label, seconds, ahead)
    CACHE.put(key, result)
    return result


def run(compute: Callable[[], T], label: str, seconds: float = 0.0, ahead: bool = False) -> T:
    """`compute` is expected to take `seconds`. Work done `ahead` of need gives way to all that someone waits for."""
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
    job = Job(label, watcher, PATIENCE if ahead else 0.0)
    with job.stack, progress.listening(job):
        job.stack.callback(_job.reset, _job.set(job))
        if ahead or seconds > HEAVY_SECONDS:
            job.take_turn()
            job(0.0)
        return compute()
