"""Remember what pure functions return."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from core import DataError
from scenes.work.budget import Need, OutOfTime, current_worker, run
from scenes.work.cache import CACHE, Slot
from scenes.work.keys import Key, key_of

P = ParamSpec("P")
T = TypeVar("T")


def _slot(key: Key) -> Slot:
    """Results on generated and sample data are shared. Any other is for the visitor whose data went into it."""
    return current_worker().visitor if key.private else "public", key.digest


def recall(key: Key) -> Any | None:
    at_hand = current_worker().data
    return at_hand[key.digest] if key.digest in at_hand else CACHE.get(_slot(key))


def store(key: Key, value: Any) -> None:
    CACHE.put(_slot(key), value)


class Refused(NamedTuple):
    """Stored in place of a result, for data that raised DataError."""

    reason: str


def _answer(known: Any) -> Any:
    if isinstance(known, Refused):
        raise DataError(known.reason)
    return known


def remember(key: Key, compute: Callable[[], T], label: str, seconds: float = 0.0, need: Need = "view") -> T:
    """The result stored under `key`, or else that of `run`. Work that the clock stopped waits for a click."""
    if (known := recall(key)) is not None:
        return _answer(known)
    worker, stopped = current_worker(), Key(f"stopped {key.digest}", private=True)
    if not worker.asked and recall(stopped):
        raise OutOfTime(label)

    def unless_done_meanwhile() -> T:
        """By another visitor, while this one waited for a turn."""
        return compute() if (done := recall(key)) is None else _answer(done)

    outermost = not worker.busy
    try:
        result = run(unless_done_meanwhile, label, seconds, need)
    except OutOfTime:
        if outermost:
            store(stopped, True)
        raise
    except DataError as refusal:
        if need == "data":  # A file that cannot be read is not read again on every run.
            store(key, Refused(str(refusal)))
        raise
    store(key, result)
    if need == "data":
        worker.data[key.digest] = result
    return result


def remembered(
    label: str = "Working", seconds: Callable[..., float] | None = None, need: Need = "view"
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For a pure function or method of frozen values. `seconds` estimates its cost from the same arguments."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
            key = _key_of_call(function, *args, **kwargs)
            if (known := recall(key)) is not None:
                return _answer(known)
            estimate = seconds(*args, **kwargs) if seconds else 0.0
            return remember(key, lambda: function(*args, **kwargs), label, estimate, need)

        return remembering

    return decorate


def is_remembered(function: Callable[..., object], *args: object) -> bool:
    """Whether a `remembered` function has its answer to this call ready."""
    return recall(_key_of_call(function, *args)) is not None


def _key_of_call(function: Callable[..., object], *args: object, **kwargs: object) -> Key:
    return key_of(function.__module__, function.__qualname__, *args, *kwargs.items())
