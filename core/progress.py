"""How long loops tell a caller how far they are, without knowing who is listening."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[float], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(done: float) -> None:
    """Say that the current loop is `done` (0 to 1) of the way through. The listener may raise to stop the work."""
    if listener := _listener.get():
        listener(done)


def each(items: Sequence[T]) -> Iterator[T]:
    """The items in turn, with a report before each."""
    for done, item in enumerate(items):
        report(done / len(items))
        yield item


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the reports of the work inside this block, on this thread, to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def stretch(start: float, end: float) -> Iterator[None]:
    """Count the work inside this block as the part from `start` to `end` of the work around it."""
    outer = _listener.get() or (lambda done: None)
    with listening(lambda done: outer(start + (end - start) * done)):
        yield
