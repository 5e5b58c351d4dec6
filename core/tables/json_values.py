"""Parse JSON a little at a time, since a whole file of Python objects takes many times its size."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .. import progress
from .pace import paced

_SPACE = re.compile(r"\s+")


def _whole_number(digits: str) -> int | float:
    """Exact as far as 64 bits reach. A longer one might not fit a float, unless it is made one here."""
    return int(digits) if len(digits) <= 20 else float(digits)


class Cursor:
    """A place in a JSON text. Each method moves it past what it reads, and raises JSONDecodeError on a fault."""

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0
        self._decoder = json.JSONDecoder(parse_int=_whole_number)
        self._skip_space()

    def is_at(self, mark: str) -> bool:
        return self.text.startswith(mark, self.place)

    @property
    def is_at_end(self) -> bool:
        return self.place == len(self.text)

    def value(self) -> Any:
        value, self.place = self._decoder.raw_decode(self.text, self.place)
        self._skip_space()
        return value

    def values(self) -> Iterator[Any]:
        """The values from here to the end, as in a file with one record to a line."""
        while not self.is_at_end:
            yield self.value()

    def items(self) -> Iterator[Any]:
        """The items of the list that starts here."""
        return (self.value() for _ in self._entries("[", "]"))

    def keys(self) -> Iterator[str]:
        """The keys of the object that starts here. The caller reads each key's value before it asks for the next."""
        for _ in paced(self._entries("{", "}")):
            if not self.is_at('"'):
                raise json.JSONDecodeError("Expecting a key", self.text, self.place)
            key = self.value()
            self._pass(":")
            yield key

    def report(self) -> None:
        progress.report(0.8 * self.place / len(self.text))

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._pass(opening)
        if not self.is_at(closing):
            yield
        while not self.is_at(closing):
            self._pass(",")
            yield
        self._pass(closing)

    def _pass(self, mark: str) -> None:
        if not self.is_at(mark):
            raise json.JSONDecodeError(f"Expecting {mark}", self.text, self.place)
        self.place += 1
        self._skip_space()

    def _skip_space(self) -> None:
        if space := _SPACE.match(self.text, self.place):
            self.place = space.end()
