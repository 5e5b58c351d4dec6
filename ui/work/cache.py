"""One cache for all results, capped by their total size."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from core import LIMITS

# A key starts with its owner: a visitor's secret id, or PUBLIC for results on generated and sample data.
Key = tuple[Hashable, ...]
PUBLIC = "public"


class Cache:
    """The least recently used results go first. Keys are small tuples, so nothing large is ever hashed."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.nbytes = most_bytes, 0
        self._entries: OrderedDict[Key, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Any | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Key, value: Any) -> None:
        size = weigh(value, set()) + 1000
        with self._lock:
            self.nbytes += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, size
            while self.nbytes > self.most_bytes and len(self._entries) > 1:
                self.nbytes -= self._entries.popitem(last=False)[1][1]

    def release(self, owner: str) -> None:
        with self._lock:
            for key in [key for key in self._entries if key[0] == owner]:
                self.nbytes -= self._entries.pop(key)[1]


def weigh(value: Any, seen: set[int]) -> int:
    """Roughly the bytes that `value` keeps alive."""
    if isinstance(value, str | bytes):
        return len(value) + 50
    if isinstance(value, np.ndarray) and isinstance(value.base, np.ndarray):
        value = value.base
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage().sum())
    if hasattr(value, "nbytes"):
        return int(value.nbytes)
    if isinstance(value, list | tuple):
        return sum(weigh(item, seen) for item in value)
    # A trace refers to its problem, which is cached, and counted, in its own right.
    parts = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    return 50 + sum(weigh(part, seen) for name, part in list(parts.items()) if name != "problem")


CACHE = Cache(LIMITS.cache_megabytes * 10**6)
