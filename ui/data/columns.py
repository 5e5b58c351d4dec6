"""The controls that give each column its role."""

import streamlit as st

from core import Roles, Task
from core.datasets.levels import is_number
from ui.data.prepared import role_settings
from ui.data.source import Source, levels_of, middle_cut
from ui.state import controls
from ui.state.view import View


def column_controls(view: View, task: Task, source: Source, roles: Roles) -> None:
    names, frame = list(source.table.frame.columns), source.table.frame
    features = [name for name in (view["x"] if view["x"] is not None else roles.features) if name in names]
    target = view["y"] or roles.target

    def choose(**changes: object) -> None:
        # The guess is pinned first, so that changing one column does not move the others.
        view.set(**(role_settings(roles) if roles.target else {}) | changes)

    def choose_target(name: str) -> None:
        choose(y=name, x=tuple(f for f in features if f != name) or tuple(features), positive=None, cut=None)

    st.multiselect(
        "Features, x", names, **controls.bound(view, "x", features, lambda chosen: choose(x=tuple(chosen))),
        placeholder="Choose columns",
    )  # fmt: skip
    controls.select(view, "y", "Target, y", names, target, choose_target)
    if task == Task.classification and target in names:
        classes: dict[str | None, str] = {name: name for name in levels_of(source, target)}
        if is_number(frame[target]) and len(classes) != 2:
            classes = {"": "At or above a threshold"} | classes
        controls.select(
            view, "positive", "Positive class, y = 1", classes, "" if roles.threshold is not None else roles.positive,
            lambda name: choose(positive=name or None, cut=None if name else middle_cut(source, target)),
            help="With more than two values, this one stands against the rest.",
        )  # fmt: skip
        if roles.threshold is not None:
            controls.typed(view, "cut", "Threshold", roles.threshold)
    if numeric := [name for name in features if is_number(frame[name])]:
        marked = [name for name in roles.categories if name in numeric]
        st.multiselect(
            "Treat as categories", numeric, placeholder="None",
            **controls.bound(view, "categories", marked, lambda chosen: choose(categories=tuple(chosen))),
        )  # fmt: skip
