"""A guided path. A lesson's step and a course's slide are the same thing: some settings, and words about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Step:
    """Settings that it leaves out have their defaults. A lesson's words are typeset, and a slide's stay text."""

    title: str
    words: str
    task: str = ""
    answer: str = ""
    mathematics: Sequence[str] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    # A slide also has these.
    page: str = ""
    packed: str | None = None  # data in its link
    hides_verdict: bool = False


class Place(NamedTuple):
    """A page and the query of its address. Without a query, the page is as the visitor left it."""

    label: str
    page: str
    query: str | None = None


class Guide(NamedTuple):
    """`step` is number `at` among `places`, from 0. The links in `onward` stand under the last."""

    step: Step
    at: int
    places: Sequence[Place]
    onward: Sequence[Place]
    course: str | None = None  # its title, if these are slides
