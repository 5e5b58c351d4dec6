"""Run a computation within the work budget, which is held both by estimates and by the clock."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from core import LIMITS, DataError, progress
from scenes.text import duration

T = TypeVar("T")

# Who needs a job: the view itself, the sliders ahead of a drag, or the data, whose size has limits of its own.
Need = Literal["view", "ahead", "data"]
# A host's way to share its processor. Given a job's label, estimate and need, it lends a listener for its progress.
Schedule = Callable[[str, float, Need], AbstractContextManager[progress.Listener]]

LEAST_SECONDS = 0.75  # Any one job may take this long, so that a view whose budget is spent can still be drawn.


class OverBudget(Exception):
    """The work has to wait for a click."""


class OutOfTime(OverBudget):
    """The clock has stopped work that its estimate let through."""

    def __init__(self, label: str) -> None:
        super().__init__(f"{label} takes over {duration(LIMITS.work_seconds)} on these data, so it has been paused.")


def _at_once(label: str, seconds: float, need: Need) -> AbstractContextManager[progress.Listener]:
    return nullcontext(lambda done: None)


@dataclass
class Worker:
    """Computes one view for one visitor. They have `asked` if they clicked for work past the budget."""

    visitor: str = "alone"
    asked: bool = False
    schedule: Schedule = _at_once
    clock: Callable[[], float] = time.perf_counter
    # A host that can show two views in turn has a climb `put_off` for the second if it would take longer than this.
    early_after: float = math.inf
    put_off: dict[str, Callable[[], object]] = field(default_factory=dict)
    spent: float = 0.0
    busy: bool = False
    # The data stay at hand while the view is computed, however full the cache is.
    data: dict[str, object] = field(default_factory=dict)


_worker: ContextVar[Worker | None] = ContextVar("worker", default=None)


def current_worker() -> Worker:
    return _worker.get() or Worker()


@contextmanager
def working_as(worker: Worker) -> Iterator[None]:
    token = _worker.set(worker)
    try:
        yield
    finally:
        _worker.reset(token)


def run(compute: Callable[[], T], label: str, seconds: float = 0.0, need: Need = "view") -> T:
    """`compute` is expected to take `seconds`. A job inside another is part of it."""
    worker = current_worker()
    if need != "data":
        _check_estimate(worker, label, seconds)
    if worker.busy:
        return compute()
    began = worker.clock()
    with working_as(worker), worker.schedule(label, seconds, need) as scheduled:

        def listener(done: float) -> None:
            _check_clock(worker, label, need, worker.clock() - began)
            scheduled(done)

        worker.busy = True
        try:
            with progress.listening(listener):
                return compute()
        finally:
            worker.busy = False
            if need == "view":
                worker.spent += worker.clock() - began


def _check_estimate(worker: Worker, label: str, seconds: float) -> None:
    if seconds > LIMITS.requested_seconds:
        raise DataError(
            f"{label} would take about {duration(seconds)}, and the limit is {duration(LIMITS.requested_seconds)}. "
            "Use fewer rows or features, or simpler options under Model."
        )
    if seconds > LIMITS.work_seconds and not worker.asked:
        raise OverBudget(f"{label} will take about {duration(seconds)} on these data.")


def _check_clock(worker: Worker, label: str, need: Need, elapsed: float) -> None:
    if elapsed > 2 * LIMITS.requested_seconds:
        raise DataError(f"{label} ran past the time limit. Use fewer rows or features.")
    if need == "data" or (need == "view" and worker.asked):
        return
    left = LIMITS.work_seconds - (worker.spent if need == "view" else 0.0)
    if elapsed > max(left, LEAST_SECONDS):
        raise OutOfTime(label)
