"""Everything that a visitor can do. A host turns its own widgets and messages into these."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from scenes.data.files import Files
from scenes.settings.links import Params

Purpose = Literal["data", "validation", "test", "predict"]


@dataclass(frozen=True)
class Opened:
    """Arriving at a page by a link or by Back, with whatever its address holds. The menu has none."""

    page: str
    params: Params | None = None


@dataclass(frozen=True)
class Followed:
    """A step, a slide or a link in the scene. Unlike `Opened`, it stays in a presentation."""

    page: str
    params: Params | None = None


@dataclass(frozen=True)
class Presented:
    on: bool


@dataclass(frozen=True)
class Changed:
    """Settings of the open page, with values that they accept."""

    values: Mapping[str, Any]


@dataclass(frozen=True)
class Typed:
    """Text for a setting, which it may refuse."""

    key: str
    text: str


@dataclass(frozen=True)
class Asked:
    """Text in one of the boxes that ask for a prediction."""

    column: str
    text: str


@dataclass(frozen=True)
class Clicked:
    """A place on a chart, in its axes' units. `reach` is how far a fingertip spreads along each, if known."""

    figure: str
    x: float
    y: float
    reach: tuple[float, float] | None = None


@dataclass(frozen=True)
class Dropped:
    """Without a `purpose`, their names and contents decide what the files are for."""

    files: Files
    purpose: Purpose | None = None


@dataclass(frozen=True)
class Discarded:
    purpose: Purpose


@dataclass(frozen=True)
class Inspected:
    """Opening or closing the panel that shows the top of the file."""

    showing: bool


@dataclass(frozen=True)
class Assigned:
    column: str
    role: str


@dataclass(frozen=True)
class Raced:
    """Add a method to the race, or take it out if it is in."""

    method: str


@dataclass(frozen=True)
class Armed:
    """A drawing tool, or None for no tool."""

    tool: str | None


@dataclass(frozen=True)
class Redrawn:
    """Take back the last edit, set all of them aside, or bring those back."""

    how: Literal["undo", "set aside", "bring back"]


@dataclass(frozen=True)
class Undone:
    """Take back what the notice reports."""


@dataclass(frozen=True)
class Told:
    """Something that only the host knows, and the visitor should."""

    text: str


Event = (
    Opened
    | Followed
    | Presented
    | Changed
    | Typed
    | Asked
    | Clicked
    | Dropped
    | Discarded
    | Inspected
    | Assigned
    | Raced
    | Armed
    | Redrawn
    | Undone
    | Told
)
