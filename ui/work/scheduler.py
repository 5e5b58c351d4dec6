"""Run jobs with progress, and heavy ones in turn with those of other visitors."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from core import progress
from scenes.work import Worker
from scenes.work.budget import Need
from ui.work.memory import give_back
from ui.work.queue import QUEUE

HEAVY_SECONDS = 0.1  # of processor time, after which a job needs the turn
TURN_SECONDS = 0.2  # after which it lets the next one have a go
PATIENCE = 4.0  # how long work done ahead of need lets other jobs go first
SHOW_SECONDS = 0.2


@dataclass(frozen=True)
class Watcher:
    """The page that work is done for. `check` raises if the visitor has moved on, which ends the job."""

    check: Callable[[], object] = lambda: None
    show: Callable[[str, float, Need], None] = lambda label, fraction, need: None

    def worker(self, visitor: str, asked: bool, hurried: bool = False) -> Worker:
        # A thread's own time leaves out its waits for other visitors, so a busy server takes none of the budget.
        return Worker(visitor, asked, self._schedule, time.thread_time, hurried)

    @contextmanager
    def _schedule(self, label: str, seconds: float, need: Need) -> Iterator[progress.Listener]:
        job = Job(label, self, need)
        with job.stack:
            if need == "ahead" or (need == "view" and seconds > HEAVY_SECONDS):
                job.take_turn()
                job(0.0)
            yield job


class Job:
    """Listens to `core.progress`. A job that turns out to be heavy joins the queue at its next report."""

    def __init__(self, label: str, watcher: Watcher, need: Need) -> None:
        self.label, self.watcher, self.need = label, watcher, need
        self.patience = PATIENCE if need == "ahead" else 0.0
        self.began, self.shown_at = time.thread_time(), time.monotonic()
        self.turn_began: float | None = None
        self.done = 0.0
        self.stack = ExitStack()

    def __call__(self, done: float) -> None:
        self.done = max(self.done, done)
        if self.turn_began is not None or time.thread_time() - self.began > HEAVY_SECONDS:
            if self.turn_began is None or time.monotonic() - self.turn_began > TURN_SECONDS:
                self.take_turn()
            QUEUE.give_way(0.1 if self.patience else 0.01)
        elif time.monotonic() - self.shown_at < SHOW_SECONDS:
            return
        self.look_up(self.label)

    def take_turn(self) -> None:
        if self.turn_began is None:
            self.stack.enter_context(QUEUE.answering(False))
            self.stack.callback(QUEUE.leave, self)
            self.stack.callback(give_back)
        QUEUE.leave(self)
        while not QUEUE.wait(self, self.patience, timeout=0.1):
            self.look_up(f"{self.label}, in turn with other visitors")
        self.turn_began = time.monotonic()

    def look_up(self, label: str) -> None:
        self.watcher.check()
        if time.monotonic() - self.shown_at > SHOW_SECONDS + 0.1 * self.patience:
            self.watcher.show(label, self.done, self.need)
            self.shown_at = time.monotonic()
