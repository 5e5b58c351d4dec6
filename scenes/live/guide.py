"""A guided path beside a scene: steps that are each some settings, and words about what they show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Step:
    """Its words and its lines of `mathematics` are typeset. Settings that it leaves out have their defaults."""

    title: str
    words: str
    task: str
    answer: str
    mathematics: Sequence[str] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)


class Onward(NamedTuple):
    """A link to another page."""

    label: str
    page: str


class Guide(NamedTuple):
    """`changes` has what choosing each step sets. The links in `onward` stand under the last."""

    steps: Sequence[Step]
    changes: Sequence[Mapping[str, Any]]
    place: int
    onward: Sequence[Onward]
