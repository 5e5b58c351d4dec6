"""The controls that give each column its role."""

from collections.abc import Sequence

import streamlit as st

from core import Roles, Task
from scenes.data.roles import levels_of, role_settings
from scenes.data.sources import Source
from scenes.state.events import Assigned, Changed
from scenes.state.state import State
from ui import controls


def column_controls(state: State, source: Source, roles: Roles | None) -> None:
    settings, table = state.settings, source.table()
    names, pinned = list(table.columns), role_settings(roles) if roles else {}
    features = [name for name in pinned.get("x") or settings["x"] or () if name in names]
    target = settings["y"] or pinned.get("y")

    def choosing(**changes: object) -> Changed:
        # The guess is pinned with it, so that changing one column does not move the others.
        return Changed(pinned | changes)

    def several(key: str, options: Sequence[str], shown: Sequence[str], placeholder: str) -> None:
        arguments = controls.bound(state, key, shown, lambda chosen: choosing(**{key: tuple(chosen)}))
        st.multiselect(settings.declared[key].label, options, placeholder=placeholder, **arguments)

    several("x", names, features, "Choose columns")
    controls.select(state, "y", target, {name: name for name in names}, lambda name: Assigned(name, "y"))
    if state.scope == Task.classification and target in names and roles and not roles.grouped:
        classes: dict[str | None, str] = {name: name for name in levels_of(source, target)}
        if table.column(target).is_number and len(classes) != 2:
            classes = {None: "At or above a threshold"} | classes
        shown = None if roles.threshold is not None else roles.positive
        controls.select(state, "positive", shown, classes, lambda name: choosing(positive=name, cut=None))
        if roles.threshold is not None:
            controls.typed(state, "cut", roles.threshold)
    if numeric := [name for name in features if table.column(name).is_number]:
        several("categories", numeric, [name for name in pinned.get("categories", ()) if name in numeric], "None")
