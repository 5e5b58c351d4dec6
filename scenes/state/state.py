"""All that a visitor has brought and set, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from core import ReadOptions, Task
from scenes.data.edits import Edit
from scenes.data.files import File, Files
from scenes.data.parts import Data
from scenes.data.sources import Source
from scenes.settings import Settings
from scenes.state.events import Event
from scenes.work import Key


@dataclass(frozen=True)
class Uploads:
    """The visitor's files, which every fitting page shares."""

    data: Files = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    validation: Files = ()
    test: Files = ()
    predict: Files = ()
    waiting: Files = ()  # read but not usable alone, such as X before its y
    linked: Source | None = None  # data from a link or from a notebook, which stand in front of `data`

    @property
    def files(self) -> set[File]:
        return {*self.data, *self.validation, *self.test, *self.predict, *self.waiting}


class Drawing(NamedTuple):
    edits: tuple[Edit, ...] = ()
    aside: tuple[Edit, ...] = ()  # not in the data, but not lost


class Tool(NamedTuple):
    """It is armed for one subject only, so that it never waits on the next file."""

    name: str
    subject: Key


class Refusal(NamedTuple):
    text: str
    reason: str


class Offer(NamedTuple):
    label: str
    event: Event


@dataclass(frozen=True)
class Notice:
    """What the last event did, where that is not plain to see. `Undone` goes back to the state `before` it."""

    text: str
    tone: Literal["info", "warning", "error"] = "info"
    offers: tuple[Offer, ...] = ()
    before: "State | None" = field(default=None, repr=False)


@dataclass(frozen=True)
class State:
    page: str | None = None
    scope: str = "home"
    present: bool = False
    slide: int | None = None
    scopes: Mapping[str, Settings] = field(default_factory=dict)
    uploads: Uploads = field(default_factory=Uploads)
    drawings: Mapping[Key, Drawing] = field(default_factory=dict)  # by subject
    tool: Tool | None = None
    inspecting: bool = False  # the top of the file
    # By scope: the last data that could be fitted, which stay in view while the settings ask for some that cannot.
    working: Mapping[str, Data] = field(default_factory=dict)
    # By scope: the subject that the sliders' values are for. Without one, they are for whatever is fitted next.
    subjects: Mapping[str, Key] = field(default_factory=dict)
    # The settings of data that are out of view, by scope and subject.
    parked: Mapping[tuple[str, Key], Mapping[str, Any]] = field(default_factory=dict)
    asked: Mapping[tuple[str, str], str] = field(default_factory=dict)  # the Predict boxes, by scope and column
    refused: Mapping[tuple[str, str], Refusal] = field(default_factory=dict)  # by scope and key
    notices: tuple[Notice, ...] = ()

    @property
    def settings(self) -> Settings:
        """Of the open page, as the visitor has set them."""
        return self.settings_of(self.scope)

    @property
    def fits_data(self) -> bool:
        return self.scope in tuple(Task)

    @property
    def files(self) -> set[File]:
        """All that it keeps in memory."""
        return self.uploads.files.union(*(notice.before.files for notice in self.notices if notice.before))

    def settings_of(self, scope: str) -> Settings:
        return self.scopes.get(scope) or Settings.defaults(scope)

    def with_settings(self, settings: Settings) -> "State":
        return replace(self, scopes={**self.scopes, settings.scope: settings})

    def drawing_of(self, subject: Key) -> Drawing:
        return self.drawings.get(subject, Drawing())

    def with_drawing(self, subject: Key, drawing: Drawing) -> "State":
        return replace(self, drawings={**self.drawings, subject: drawing})

    def with_uploads(self, **changes: Any) -> "State":
        return replace(self, uploads=replace(self.uploads, **changes))

    def with_notice(self, notice: Notice) -> "State":
        return replace(self, notices=(*self.notices, notice))


def without(mapping: Mapping[Any, Any], *keys: object) -> dict[Any, Any]:
    return {key: value for key, value in mapping.items() if key not in keys}
