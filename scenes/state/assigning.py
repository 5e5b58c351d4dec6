"""Giving one column a role."""

from dataclasses import replace
from typing import Any

from core import Roles
from scenes.data.roles import OTHER_ROLES, role_settings
from scenes.state.changes import change
from scenes.state.loading import load
from scenes.state.state import State


def assign(state: State, column: str, role: str) -> State:
    """The column loses whatever role it had. The others stay as they are, even if they were only guessed."""
    loading = load(state)
    if not loading.source or column not in loading.source.table().columns:
        return state
    if loading.roles is None:  # Nothing could be guessed, so the roles are gathered one at a time.
        target, features = state.settings["y"], state.settings["x"] or ()
        roles = _with_role(Roles(target or "", features), column, role, is_text=False)
        return change(state, {"y": roles.target or None, "x": roles.features or None})
    is_text = loading.source.table().column(column).labels is not None
    return change(state, role_settings(_with_role(loading.roles, column, role, is_text)))


def _with_role(before: Roles, column: str, role: str, is_text: bool) -> Roles:
    if column == before.target:
        return before
    freed: dict[str, Any] = {name: None for name in OTHER_ROLES if getattr(before, name) == column}
    features = tuple(name for name in before.features if name != column)
    categories = tuple(name for name in before.categories if name != column)
    roles = replace(before, features=features, categories=categories, **freed)
    if role == "y":  # Where the only feature becomes y, the two change places.
        if not features and before.target:
            features = (before.target,)
        return replace(roles, target=column, features=features, positive=None, threshold=None)
    if role in ("feature", "category"):
        features = before.features if column in before.features else (*features, column)
        if role == "category" and not is_text:  # Text is a category without being told.
            categories = (*categories, column)
        return replace(roles, features=features, categories=categories)
    if role in ("trials", "failures"):  # Either says all that the other would, and y is now a count.
        counts: dict[str, Any] = {"trials": None, "failures": None, role: column}
        return replace(roles, positive=None, threshold=None, **counts)
    named: dict[str, Any] = {role: column} if role in ("weight", "label") else {}
    return replace(roles, **named)
