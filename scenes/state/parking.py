"""Each subject keeps its own columns, split and sliders, so a look at other data loses nothing."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from core import Task
from core.wording import counted
from scenes.data.sources import Uploaded
from scenes.settings.declared import DATA_BOUND, SOURCE_BOUND, SPLIT
from scenes.state.events import Changed
from scenes.state.loading import load, source_of
from scenes.state.state import Notice, Offer, State, without
from scenes.work import Key

COLUMNS = (*SOURCE_BOUND, *SPLIT)
RUN = ("alpha", "iterations")


def _parked(state: State, scope: str, subject: Key | None, values: Mapping[str, Any]) -> State:
    if subject is None:
        return state
    return replace(state, parked={**state.parked, (scope, subject): values})


def _fetched(state: State, scope: str, subject: Key | None, afresh: Iterable[str]) -> State:
    """With what was parked for `subject`. If nothing was, the settings `afresh` go back to their defaults."""
    kept = state.parked.get((scope, subject), {}) if subject else {}
    return state.with_settings(state.settings_of(scope).reset(afresh).changed(**kept))


def _source_subject(state: State, scope: str) -> Key | None:
    source = source_of(state, scope)
    return source.subject() if source else None


def park_everything(state: State, scope: str) -> State:
    """Before a link replaces the settings of `scope`."""
    settings = state.settings_of(scope)
    state = _parked(state, scope, _source_subject(state, scope), settings.only(COLUMNS))
    state = _parked(state, scope, state.subjects.get(scope), settings.only(DATA_BOUND))
    return replace(state, subjects=without(state.subjects, scope), working=without(state.working, scope))


def follow_sources(before: State, after: State, but: str | None = None) -> State:
    """Wherever the source has changed, put its columns away and take out those of the new one."""
    for scope in (task for task in Task if task != but):
        left, reached = _source_subject(before, scope), _source_subject(after, scope)
        if left != reached:
            after = _parked(after, scope, left, before.settings_of(scope).only(COLUMNS))
            after = _fetched(after, scope, reached, afresh=SOURCE_BOUND)
    replaced = [
        scope
        for scope, data in after.working.items()
        if isinstance(data.source, Uploaded) and data.source.files != after.uploads.data
    ]
    return replace(after, working=without(after.working, *replaced))


def follow_data(state: State, just_set: Collection[str] = ()) -> State:
    """Note the data that the open page now shows. If their subject is new, swap the sliders' values to match.

    Those that were `just_set`, together with the data, are meant for the new subject.
    """
    loading, scope = load(state), state.scope
    if loading.trouble or not (data := loading.data):
        return state
    left = state.subjects.get(scope)
    if left not in (None, data.subject):
        had, meant = state.settings.only(RUN), state.settings.only(key for key in just_set if key in DATA_BOUND)
        state = _parked(state, scope, left, state.settings.only(DATA_BOUND))
        state = _fetched(state, scope, data.subject, afresh=DATA_BOUND)
        state = state.with_settings(state.settings.changed(**meant))
        if isinstance(data.source, Uploaded) and had.get("alpha") and not state.settings["alpha"]:
            again = Offer("Use the same as before", Changed(had))
            text = "α and the iterations were chosen again, to suit these data."
            state = state.with_notice(Notice(text, offers=(again,)))
        if left and (edits := state.drawing_of(left).edits):
            kept = f"Your drawing ({counted(len(edits), 'change')}) stays with the data and columns that you have left."
            state = state.with_notice(Notice(f"{kept} It comes back with them."))
    return replace(state, working={**state.working, scope: data}, subjects={**state.subjects, scope: data.subject})
