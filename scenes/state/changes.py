"""What a change of settings does."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from core import Task
from scenes.settings.declared import READING
from scenes.shelf import SHELF
from scenes.state.events import Changed
from scenes.state.parking import follow_sources
from scenes.state.state import Notice, Offer, Refusal, State, without
from scenes.text import shortened, typable

QUERIES = ("query", "query2")  # one for each of the first two features


def change(state: State, values: Mapping[str, Any]) -> State:
    refused = without(state.refused, *((state.scope, key) for key in values))
    after = replace(state, refused=refused).with_settings(state.settings.changed(**values))
    if not state.fits_data:
        return after
    if reading := {key: value for key, value in values.items() if key in READING}:
        after = after.with_uploads(options=replace(state.uploads.options, **reading))
    # ℓ is a sum, so the α that suits it shrinks as the rows grow. A mean has no such need.
    if "rows" in values and "alpha" not in values and after.settings.values.get("form") != "mean":
        after = after.with_settings(after.settings.reset(["alpha"]))
        if had := state.settings.values.get("alpha"):
            keep = Offer(f"Keep α = {typable(had)}", Changed({"alpha": had}))
            after = after.with_notice(Notice("α was chosen again, to suit this many rows.", offers=(keep,)))
    if "y" in values and "column" not in values:
        after = after.with_settings(after.settings.reset(["column"]))
    if after.settings["data"] == "sample" and values.keys() & {"data", "sample"}:
        after = _sample_shared(after)
    return follow_sources(state, after)


def _sample_shared(state: State) -> State:
    """A sample follows the visitor to the other pages that it suits, unless those show their own file."""
    sample = state.settings["sample"]
    for task in Task:
        if task in SHELF.samples[sample].roles and state.settings_of(task)["data"] != "file":
            state = state.with_settings(state.settings_of(task).changed(data="sample", sample=sample))
    return state


def type_in(state: State, key: str, text: str) -> State:
    """Set a typed value, or leave the old one and say why."""
    setting = state.settings.declared[key]
    try:
        value = setting.parse([_with_years_as_dates(state, key, text.strip())])
    except ValueError as needed:
        refusal = Refusal(text, f"“{shortened(text)}” was not used: {setting.label} needs {needed}.")
        return replace(state, refused={**state.refused, (state.scope, key): refusal})
    return change(state, {key: value})


def _with_years_as_dates(state: State, key: str, text: str) -> str:
    """On a slider of dates, 1985 is the start of that year and 1985.5 its middle."""
    data = state.working.get(state.scope)
    by_group = state.settings.values.get("groups")  # Then a category has no query point.
    axes = [each for each in data.train.column_encodings if not (by_group and each.levels)] if data else []
    dated = any(each.date for name, each in zip(QUERIES, axes, strict=False) if name == key)
    if not (dated and re.fullmatch(r"[1-8]\d{3}(\.\d+)?", text)):
        return text
    year, share = divmod(float(text), 1)
    first, last = ((date(int(year) + k, 1, 1) - date(1970, 1, 1)).days for k in (0, 1))
    return str(int(first + share * (last - first)))
