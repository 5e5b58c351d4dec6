"""Run jobs with progress, and heavy ones in turn with those of other visitors."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from core import progress
from scenes.work import Worker
from scenes.work.budget import Need
from ui.work.memory import give_back
from ui.work.queue import QUEUE, Rank

HEAVY_SECONDS = 0.1  # of processor time, after which a job needs the turn
TURN_SECONDS = 0.2  # after which it lets the next one have a go
SHOW_SECONDS = 0.2
LONG_SECONDS = 0.5  # A longer climb shows an early step first, and so does any that would wait in a crowd.


@dataclass(frozen=True)
class Watcher:
    """The page that work is done for. `check` raises if the visitor has moved on, which ends the job."""

    check: Callable[[], object] = lambda: None
    show: Callable[[str, float, Need], None] = lambda label, fraction, need: None
    has_painted: bool = False  # an early view, and this is the rest of its work

    def worker(self, visitor: str, asked: bool) -> Worker:
        early_after = math.inf if self.has_painted else HEAVY_SECONDS / 2 if QUEUE.is_crowded else LONG_SECONDS
        # A thread's own time leaves out its waits for other visitors, so a busy server takes none of the budget.
        return Worker(visitor, asked, self._schedule, time.thread_time, early_after)

    @contextmanager
    def _schedule(self, label: str, seconds: float, need: Need) -> Iterator[progress.Listener]:
        job = Job(label, self, need, seconds)
        with job.stack:
            if need == "ahead" or self.has_painted or (need == "view" and seconds > HEAVY_SECONDS):
                job.take_turn()
                job(0.0)
            yield job


class Job:
    """Listens to `core.progress`. A job that turns out to be heavy joins the queue at its next report."""

    def __init__(self, label: str, watcher: Watcher, need: Need, seconds: float) -> None:
        self.label, self.watcher, self.need, self.seconds = label, watcher, need, seconds
        self.began, self.shown_at = time.thread_time(), time.monotonic()
        self.turn_began: float | None = None
        self.done = 0.0
        self.stack = ExitStack()

    def __call__(self, done: float) -> None:
        self.done = max(self.done, done)
        if self.turn_began is not None or time.thread_time() - self.began > HEAVY_SECONDS:
            if self.turn_began is None or time.monotonic() - self.turn_began > TURN_SECONDS:
                self.take_turn()
            can_wait = self.rank == Rank.other_frames or (self.rank != Rank.short_view and QUEUE.is_crowded)
            QUEUE.give_way(0.1 if can_wait else 0.01)
        elif time.monotonic() - self.shown_at < SHOW_SECONDS:
            return
        self.look_up(self.label)

    @property
    def rank(self) -> Rank:
        """It falls as the job takes more time."""
        spent = time.thread_time() - self.began
        if self.need == "ahead":
            return Rank.first_frames if max(self.seconds, spent) <= HEAVY_SECONDS else Rank.other_frames
        return Rank.long_view if self.watcher.has_painted or spent > LONG_SECONDS else Rank.short_view

    def take_turn(self) -> None:
        if self.turn_began is None:
            self.stack.enter_context(QUEUE.answering(False))
            self.stack.callback(QUEUE.leave, self)
            self.stack.callback(give_back)
        turn = QUEUE.join(self, self.rank)
        while not turn.wait(SHOW_SECONDS):
            if self.need == "ahead":  # A whole class's progress bars would take the time that they are waiting for.
                self.watcher.check()
            else:
                self.look_up(f"{self.label}, in turn with other visitors")
        self.turn_began = time.monotonic()

    def look_up(self, label: str) -> None:
        self.watcher.check()
        if time.monotonic() - self.shown_at > SHOW_SECONDS * (3 if self.need == "ahead" else 1):
            self.watcher.show(label, self.done, self.need)
            self.shown_at = time.monotonic()
