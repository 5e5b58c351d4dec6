"""Cache keys, which are worked out from frozen values and never written by hand."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple

import numpy as np

from core.lazy import cached_property


class Key(NamedTuple):
    """It is `private` if anything that a visitor brought or drew went into it."""

    digest: str
    private: bool


class Keyed:
    """A frozen dataclass that works out its key once. A field with `compare=False` follows from the others."""

    private: ClassVar[bool] = False

    @cached_property
    def key(self) -> Key:
        key = key_of(type(self).__name__, *_compared(self))
        return Key(key.digest, key.private or self.private)


def key_of(*values: object) -> Key:
    """For numbers, text, arrays and dataclasses, and tuples and mappings of those."""
    parts = [_part(value) for value in values]
    digest = blake2b(repr(parts).encode(), digest_size=16).hexdigest()
    return Key(digest, any(isinstance(part, Key) and part.private for part in parts))


def _part(value: Any) -> object:
    if value is None or isinstance(value, str | int | float | Key | np.generic):
        return value
    if isinstance(value, Keyed):
        return value.key
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, blake2b(value.tobytes(), digest_size=16).digest()
    if isinstance(value, tuple | list):
        return key_of(*value)
    if isinstance(value, Mapping):
        return key_of(*value, *value.values())
    if is_dataclass(value):
        return key_of(type(value).__name__, *_compared(value))
    raise TypeError(f"A {type(value).__name__} cannot be part of a key.")


def _compared(value: Any) -> list[object]:
    return [getattr(value, field.name) for field in fields(value) if field.compare]
