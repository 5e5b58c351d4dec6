"""One cache for all results, capped by their total size."""

import threading
from collections import OrderedDict
from typing import Any

import numpy as np

from core import LIMITS, Table
from core.logistic import Run
from core.table import FrameColumns
from scenes.work.keys import Keyed

Slot = tuple[str, str]  # who may read it, and a key's digest


class Cache:
    """The least recently used results go first."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.nbytes = most_bytes, 0
        self._entries: OrderedDict[Slot, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, slot: Slot) -> Any | None:
        with self._lock:
            if slot not in self._entries:
                return None
            self._entries.move_to_end(slot)
            return self._entries[slot][0]

    def put(self, slot: Slot, value: Any) -> None:
        size = weigh(value, set()) + 1000
        with self._lock:
            self.nbytes += size - self._entries.pop(slot, (None, 0))[1]
            self._entries[slot] = value, size
            while self.nbytes > self.most_bytes and len(self._entries) > 1:
                self.nbytes -= self._entries.popitem(last=False)[1][1]

    def release(self, owner: str) -> None:
        with self._lock:
            for slot in [slot for slot in self._entries if slot[0] == owner]:
                self.nbytes -= self._entries.pop(slot)[1]


def weigh(value: Any, seen: set[int]) -> int:
    """Roughly the bytes that `value` keeps alive. What is cached in its own right is not counted again."""
    if isinstance(value, str | bytes):
        return len(value) + 50
    if isinstance(value, np.ndarray) and isinstance(value.base, np.ndarray):
        value = value.base
    if id(value) in seen or isinstance(value, Keyed | Run):
        return 0
    seen.add(id(value))
    if isinstance(value, Table) and isinstance(value.columns, FrameColumns):
        return int(value.frame.memory_usage().sum())
    if hasattr(value, "nbytes"):
        return int(value.nbytes)
    if isinstance(value, list | tuple):
        return sum(weigh(item, seen) for item in value)
    parts = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    return 50 + sum(weigh(part, seen) for part in list(parts.values()))


CACHE = Cache(LIMITS.cache_megabytes * 10**6)
