"""One visitor's state. Settings have a single home here: controls, sliders and links all read and write it."""

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import streamlit as st

from core import Task
from ui.state.links import Link, read_link
from ui.state.settings import SCOPES, Setting
from ui.text import shortened

if TYPE_CHECKING:
    from ui.data.drawing import Edit
    from ui.data.files import Files
    from ui.data.prepared import Data
    from ui.work import Key


class Click(NamedTuple):
    figure: str
    x: float
    y: float


@dataclass
class Belongings:
    """What a visitor brought or made, which is dropped when they leave. Most of it is kept by scope."""

    # By purpose: "data", "validation", "test" and "predict"; "incoming" until read; "waiting" if not yet usable.
    files: dict[str, "Files"] = field(default_factory=dict)
    packed: str | None = None  # data that came in a link
    trouble: str | None = None  # why the last file was not opened
    uploads: int = 0
    tools: dict[str, str] = field(default_factory=dict)
    edits: dict["Key", list["Edit"]] = field(default_factory=dict)
    # The last data that worked, with the settings that gave them.
    good: dict[str, tuple["Data", dict[str, Any]]] = field(default_factory=dict)
    # The settings of the kinds of data that are not in view.
    parked: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)
    # For a text box: the value in force, the text that was refused, and why.
    refused: dict[tuple[str, str], tuple[Any, str, str | None]] = field(default_factory=dict)


@dataclass
class Visitor:
    """All that is kept between runs."""

    id: str = field(default_factory=lambda: secrets.token_hex(16))
    page: str | None = None
    present: bool = False
    values: dict[str, dict[str, Any]] = field(default_factory=dict)
    last_event: float = 0
    link_notes: list[str] = field(default_factory=list)
    own: Belongings = field(default_factory=Belongings)


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor()
    return st.session_state["visitor"]


@dataclass
class View:
    """One run of one page: its settings, and what the browser asked for since the last run."""

    page: str
    scope: str
    visitor: Visitor
    opened: Link | None = None
    clicks: list[Click] = field(default_factory=list)
    go_on: bool = False
    refusals: list[str] = field(default_factory=list)
    # What this run shows where that is not what is set, and what it worked out for the settings that are None.
    shown: dict[str, Any] = field(default_factory=dict)
    resolved: dict[str, Any] = field(default_factory=dict)
    packed: str | None = None

    @property
    def settings(self) -> dict[str, Setting]:
        return SCOPES[self.scope]

    @property
    def values(self) -> dict[str, Any]:
        if self.scope not in self.visitor.values:
            self.visitor.values[self.scope] = {key: setting.default for key, setting in self.settings.items()}
        return self.visitor.values[self.scope]

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def set(self, **changes: Any) -> None:
        self.values.update(changes)
        self.visitor.link_notes.clear()
        self.visitor.own.trouble = None

    def reset(self, *keys: str) -> None:
        self.values.update({key: self.settings[key].default for key in keys if key in self.settings})

    def fitting_views(self) -> list["View"]:
        """The settings of every kind of fitting page, which share the visitor's files."""
        return [View(self.page, task, self.visitor) for task in Task]

    def or_else(self, key: str, worked_out: Any) -> Any:
        """The setting's value, or `worked_out` if the visitor has not set one."""
        self.resolved[key] = worked_out if self[key] is None else self[key]
        return self.resolved[key]

    def set_from_text(self, key: str, text: str) -> str | None:
        """Set a typed value, or leave the old one and say why."""
        try:
            self.set(**{key: self.settings[key].parse([text.strip()])})
        except ValueError as needed:
            return f"“{shortened(text)}” was not used: this needs {needed}."
        return None

    def link(self, lasting: bool = False) -> Link:
        values = self.values | self.shown | (self.resolved if lasting else {})
        return Link(values, self.packed, self.visitor.present and not lasting)

    def open_link(self) -> None:
        """Read the address bar on arriving at a page. After that the settings lead and the address bar follows."""
        arrived, self.visitor.page = self.visitor.page != self.page, self.page
        if not arrived:
            return
        self.visitor.link_notes.clear()
        if params := {key: st.query_params.get_all(key) for key in st.query_params}:
            self.opened = read_link(params, self.settings)
            self.reset(*self.settings)
            self.values.update(self.opened.values)
            self.visitor.link_notes.extend(self.opened.ignored)
        self.visitor.present = bool(self.opened and self.opened.present)

    def apply(self, events: list[dict[str, Any]]) -> None:
        """Act on a scene's events. The browser repeats each one until it is acknowledged, so none is lost."""
        for event in sorted(events, key=lambda event: event["id"]):
            if event["id"] <= self.visitor.last_event:
                continue
            self.visitor.last_event = event["id"]
            self.go_on = self.go_on or "go_on" in event
            if "click" in event:
                self.clicks.append(Click(str(event["click"]), float(event["x"]), float(event["y"])))
            for key, text in event.get("set", {}).items():
                if key in self.settings and (refusal := self.set_from_text(key, str(text))):
                    self.refusals.append(refusal)
