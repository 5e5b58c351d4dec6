"""Settings to a query string and back. docs/links-and-hosting.md describes the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs, urlencode

from core import LIMITS
from scenes.settings.kinds import Setting
from scenes.settings.values import Settings
from scenes.shelf import SHELF
from scenes.text import shortened

VERSION = "1"
Params = dict[str, list[str]]


@dataclass
class Link:
    """What a query string holds: valid `values`, any `packed` data, and a note of each part that was `ignored`."""

    values: dict[str, Any] = field(default_factory=dict)
    packed: str | None = None
    lasting: bool = False
    ignored: list[str] = field(default_factory=list)


def read_link(params: Params, settings: Mapping[str, Setting]) -> Link:
    """Nothing in `params` is trusted: a value is kept only if its setting accepts it."""
    link, params = Link(), dict(params)
    params.pop("embed", None)  # Streamlit's own
    if (version := params.pop("v", None)) is not None:
        link.lasting = True
        link.values = {key: each.in_older_links for key, each in settings.items() if each.in_older_links is not None}
        if version != [VERSION]:
            link.ignored.append("its format is not one that this release knows, so the view may differ")
        if params.pop("end", None) != ["1"]:
            link.ignored.append("it was cut off, so its last setting was ignored and any after it are missing")
            # The last value may have lost digits and still look valid.
            if params and next(reversed(params)) != "data":
                params.popitem()
    params.pop("present", None)  # It and the slide are no settings. `presents` and `slide_in` read them.
    slide = slide_in(params)
    if params.pop("slide", None) and not slide:
        link.ignored.append("it is for a slide of a course that is not here, so it has no caption")
    link.packed = params.pop("table", [None])[-1]
    for key, texts in params.items():
        try:
            if key not in settings:
                link.ignored.append(f"“{shortened(key)}” is not a setting of this page, and was ignored")
            elif sum(map(len, texts)) + len(texts) > LIMITS.link_characters:
                raise ValueError("something shorter")
            else:
                link.values[key] = settings[key].parse(texts)
        except ValueError as needed:
            link.ignored.append(f"{key} = “{shortened(texts[-1])}” was ignored, as it needs {needed}")
    return link


def presents(params: Params) -> bool:
    return params.get("present") == ["1"]


def slide_in(params: Params) -> int | None:
    """Its number in the host's course, if that has such a slide."""
    numbers = {str(number): number for number in range(1, len(SHELF.course.slides) + 1)}
    return numbers.get(params.get("slide", [""])[-1])


def lasting_link(settings: Settings, packed: str | None = None, present: bool = False) -> Params:
    """With a version, every value and an end mark, so that later releases give the same numbers."""
    written = {key: setting.write(settings[key]) for key, setting in settings.declared.items()}
    return {"v": [VERSION], **written, **_extras(packed, present), "end": ["1"]}


def short_link(
    settings: Settings, packed: str | None = None, present: bool = False, slide: int | None = None
) -> Params:
    """For the address bar. It leaves out defaults, and whatever would be decided from the data again."""
    params = {
        key: setting.write(settings[key])
        for key, setting in settings.declared.items()
        if settings[key] != setting.default and key not in settings.decided
    }
    params |= ({"slide": [str(slide)]} if slide else {}) | _extras(packed, present)
    if len(query_string(params)) > LIMITS.link_characters:  # So long an address could not be loaded again.
        return {key: texts for key, texts in params.items() if len(query_string({key: texts})) < 500}
    return params


def _extras(packed: str | None, present: bool) -> Params:
    return ({"present": ["1"]} if present else {}) | ({"table": [packed]} if packed else {})


def params_of(query: str) -> Params:
    return parse_qs(query, keep_blank_values=True)


def query_string(params: Params) -> str:
    return urlencode(params, doseq=True)
