"""Who may compute. Python runs one thread at a time, so a heavy job left to itself would slow every visitor."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

PAGES_AT_ONCE, WAIT_FOR_ROOM_SECONDS = 2, 1.5
STARVED_SECONDS = 1.0  # after which a long view gets one turn, whatever else is waiting


class Rank(IntEnum):
    short_view = 0
    first_frames = 1
    long_view = 2
    other_frames = 3


class Queue:
    """One job at a time: the lowest rank first, and within a rank in the order of asking."""

    def __init__(self) -> None:
        self._waiting: dict[object, tuple[Rank, threading.Event]] = {}
        self._running: object | None = None
        self._long_view_at = time.monotonic()  # when one last had a turn, or none was waiting
        self._answering: set[int] = set()
        self._lock, self._room = threading.Lock(), threading.Condition()

    def join(self, job: object, rank: Rank) -> threading.Event:
        """Go to the back, giving up any turn. The event is set when `job` has the turn."""
        with self._lock:
            self._waiting[job] = rank, (turn := threading.Event())
            self._pass_on(job)
        return turn

    def leave(self, job: object) -> None:
        with self._lock:
            self._waiting.pop(job, None)
            self._pass_on(job)

    @property
    def is_crowded(self) -> bool:
        with self._lock:
            return sum(rank < Rank.other_frames for rank, _ in self._waiting.values()) > 2

    def _pass_on(self, job: object) -> None:
        if self._running not in (job, None):
            return
        starved = time.monotonic() - self._long_view_at > STARVED_SECONDS
        places = {each: -1 if starved and rank == Rank.long_view else rank for each, (rank, _) in self._waiting.items()}
        self._running = min(places, key=places.__getitem__, default=None)
        if self._running:
            rank, turn = self._waiting.pop(self._running)
            if rank == Rank.long_view or Rank.long_view not in (other for other, _ in self._waiting.values()):
                self._long_view_at = time.monotonic()
            turn.set()

    @contextmanager
    def answering(self, on: bool = True) -> Iterator[None]:
        """Mark this thread as drawing a page that someone is waiting for, or as not doing so for a while."""
        before = threading.get_ident() in self._answering
        self._mark(on)
        try:
            yield
        finally:
            self._mark(before)

    def _mark(self, answering: bool) -> None:
        """Many pages at once would spend their time passing the interpreter round, so each waits a little for room."""
        thread = threading.get_ident()
        with self._room:
            if not answering:
                self._answering.discard(thread)
                self._room.notify()
            elif thread not in self._answering:
                self._room.wait_for(lambda: len(self._answering) < PAGES_AT_ONCE, WAIT_FOR_ROOM_SECONDS)
                self._answering.add(thread)

    def give_way(self, most: float) -> None:
        """Sleep while pages are being drawn, but no longer than `most` seconds, so that a busy server still gets on."""
        end = time.monotonic() + most
        while self._answering and time.monotonic() < end:
            time.sleep(0.004)


QUEUE = Queue()
