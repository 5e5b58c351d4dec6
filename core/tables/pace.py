"""Make a long read report how far it is, so that it can be stopped, and let other threads run."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from itertools import chain, islice
from typing import TypeVar

import pandas as pd

from .. import progress

T = TypeVar("T")
U = TypeVar("U")
Result = TypeVar("Result", pd.Series, pd.DataFrame)
_TURN_SECONDS = 0.0005
_REPORT_SECONDS = 0.02
_PIECE_ROWS = 25_000
_BATCH_CELLS = 50_000
_THREADS = 2


@contextmanager
def steady_reports() -> Iterator[None]:
    """Pass on a few reports a second, and never a lower one. A step that cannot tell how far it is reports 0."""
    outside, furthest, due = copy_context(), 0.0, 0.0

    def pass_on(done: float) -> None:
        nonlocal furthest, due
        furthest = max(furthest, done)
        if time.monotonic() >= due:
            outside.run(progress.report, furthest)
            due = time.monotonic() + _REPORT_SECONDS

    with progress.listening(pass_on):
        yield


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items of a long Python loop, with a pause now and then for a report and for other threads.

    A thread that comes back from NumPy otherwise waits 5 ms for the interpreter, which a fit does thousands of times.
    """
    due = time.perf_counter() + _TURN_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > due:
            progress.report(0)
            time.sleep(0)
            due = time.perf_counter() + _TURN_SECONDS


def on_threads(work: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    """`map(work, items)` for work that Arrow does, a few items at once. Threads do not pay for three items or fewer."""
    items = iter(items)
    first = list(islice(items, 4))
    if len(first) < 4:
        yield from map(work, first)
        return
    begun = deque[Future[U]]()
    with ThreadPoolExecutor(_THREADS) as pool:
        for item in chain(first, items):
            progress.report(0)
            begun.append(pool.submit(work, item))
            if len(begun) > 2 * _THREADS:
                yield begun.popleft().result()
        yield from (future.result() for future in begun)


def in_batches(columns: Sequence[T], length: int) -> Iterator[Sequence[T]]:
    """Short columns together and long ones alone, since each call to Arrow or NumPy has a fixed cost."""
    size = _BATCH_CELLS // (length + 1) + 1
    return paced(columns[start : start + size] for start in range(0, len(columns), size))


def in_pieces(change: Callable[[pd.Series], Result], texts: pd.Series) -> Result:
    """`change(texts)`, with reports along the way if there are many."""
    if len(texts) <= _PIECE_ROWS:
        return change(texts)
    starts = paced(range(0, len(texts), _PIECE_ROWS))
    return pd.concat([change(texts.iloc[start : start + _PIECE_ROWS]) for start in starts])
