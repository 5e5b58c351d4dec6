"""Settings to a query string and back. docs/links-and-hosting.md describes the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from core import LIMITS
from ui.state.settings import Setting
from ui.text import shortened

VERSION = "1"
Params = dict[str, list[str]]


@dataclass
class Link:
    """What a query string holds: valid `values`, any `packed` data, and a note of each part that was `ignored`."""

    values: dict[str, Any] = field(default_factory=dict)
    packed: str | None = None
    present: bool = False
    ignored: list[str] = field(default_factory=list)


def read_link(params: Params, settings: Mapping[str, Setting]) -> Link:
    """Nothing in `params` is trusted: a value is kept only if its setting accepts it."""
    link, params = Link(), dict(params)
    if (version := params.pop("v", None)) is not None:
        if version != [VERSION]:
            link.ignored.append("its format is not one that this release knows, so the view may differ")
        if params.pop("end", None) != ["1"]:
            link.ignored.append("it was cut off, so its last setting was ignored and any after it are missing")
            # The last value may have lost digits and still look valid.
            if params and next(reversed(params)) != "data":
                params.popitem()
    link.present = params.pop("present", None) == ["1"]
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


def write_link(link: Link, settings: Mapping[str, Setting], lasting: bool) -> Params:
    """The lasting form has a version, every value and an end mark. The short form leaves the defaults out."""
    params = {"v": [VERSION]} if lasting else {}
    for key, setting in settings.items():
        if lasting or link.values[key] != setting.default:
            params[key] = setting.write(link.values[key])
    if link.present:
        params["present"] = ["1"]
    if link.packed:
        params["table"] = [link.packed]
    return params | ({"end": ["1"]} if lasting else {})


def query_string(params: Params) -> str:
    return urlencode(params, doseq=True)
