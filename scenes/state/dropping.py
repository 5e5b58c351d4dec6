"""What dropping a file does: the one path from bytes to the data of every fitting page."""

import re
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from core import DataError, ReadOptions, Table, Task
from core.wording import listed
from scenes.data.files import Files, names_of, table_of
from scenes.data.overview import top_rows
from scenes.data.series import first_line_is_x
from scenes.data.sources import Uploaded
from scenes.settings.declared import DATA_BOUND, READING, SOURCE_BOUND
from scenes.state.changes import change
from scenes.state.events import Changed, Dropped, Purpose, Undone
from scenes.state.loading import load
from scenes.state.parking import follow_sources
from scenes.state.state import Notice, Offer, State, Uploads, without
from scenes.state.visiting import suited

# How the files of the parts that can be held out are named.
NAMED = {"validation": r"(?<![a-z])(val|valid|validation|dev)(?![a-z])", "test": r"(?<![a-z])test(?![a-z])"}
UNDO = Offer("Undo", Undone())


def drop(state: State, files: Files, purpose: Purpose | None) -> State:
    if purpose == "data":
        after = _as_the_data(state, Uploads(files))
        return replace(after, inspecting=after.inspecting or bool(load(after).trouble))
    if purpose:
        return _with_undo(state, state.with_uploads(**{purpose: files}), getattr(state.uploads, purpose), files)
    held = {part: group for part in NAMED if (group := _named(part, files))}
    training = tuple(file for file in files if not any(file in group for group in held.values()))
    try:
        if not training and _go_with_the_data(state, held):
            return _as_held_out(state, files, held)
        if training and held:
            return _fitted(state, Uploads(training, validation=held.get("validation", ()), test=held.get("test", ())))
        return _alone_or_joined(state, files)
    except DataError as error:
        return _refused(state, training or files, error)


def discard(state: State, purpose: Purpose) -> State:
    removed = f"Removed {_listed(getattr(state.uploads, purpose))}."
    after = follow_sources(state, state.with_uploads(**{purpose: ()}))
    return after.with_notice(Notice(removed, offers=(UNDO,), before=state))


def _listed(files: Files) -> str:
    return listed([file.name for file in files] or ["nothing"])


def _named(part: str, files: Files) -> Files:
    return tuple(file for file in files if re.search(NAMED[part], PurePath(file.name).stem.lower()))


def _table(files: Files) -> Table:
    return table_of(files, ReadOptions())


def _go_with_the_data(state: State, held: dict[str, Files]) -> bool:
    current = state.uploads.data
    if not current or state.uploads.linked or any(_named(part, current) for part in NAMED):
        return False
    return all(list(_table(files).columns) == list(_table(current).columns) for files in held.values())


def _as_held_out(state: State, files: Files, held: dict[str, Files]) -> State:
    after = state.with_uploads(**held).with_settings(state.settings.changed(data="file"))
    uses = " and ".join(f"{_listed(group)} as {part} data" for part, group in held.items())
    text = f"Going by the name, took {uses} for {_listed(state.uploads.data)}."
    offers = (Offer("Open as the data", Dropped(files, "data")), UNDO)
    return follow_sources(state, after).with_notice(Notice(text, offers=offers, before=state))


def _alone_or_joined(state: State, files: Files) -> State:
    """A file is joined to an earlier one only if it cannot be fitted alone."""
    waiting = state.uploads.waiting
    try:
        after = _fitted(state, Uploads(files))
    except DataError:
        if not (partner := _partner(state, files)):
            raise
        joined = f"Joined {_listed(partner + files)} row by row, as {_listed(files)} cannot be fitted alone."
        after = replace(_fitted(state, Uploads(partner + files)), notices=())
        return after.with_notice(Notice(joined, offers=(UNDO,), before=state))
    if len(files) == len(waiting) == 1 and _could_be_y(_table(waiting), _table(files)):
        join = Offer("Join them", Dropped(waiting + files))
        return after.with_notice(Notice(f"{_listed(waiting)} could be the y of {_listed(files)}.", offers=(join,)))
    return after


def _partner(state: State, files: Files) -> Files:
    from core.tables.join import completes  # Files need pandas, and the rest of this folder does not.

    waiting, current, new = state.uploads.waiting, state.uploads.data, _table(files)
    if len(files) > 1:
        return ()
    if len(waiting) == 1:
        earlier = _table(waiting)
        # Two lone columns, or X and then y, are meant as a pair even if their lengths differ, and are told so.
        if (len(new.columns) == 1 and not _repeats(new, earlier)) or _could_be_y(earlier, new):
            return waiting
    is_its_y = len(current) == 1 and completes(new, files[0].name, _table(current))
    return current if is_its_y and not _repeats(new, _table(current)) else ()


def _could_be_y(lone: Table, other: Table) -> bool:
    return len(lone.columns) == 1 and lone.length == other.length and not _repeats(lone, other)


def _repeats(lone: Table, other: Table) -> bool:
    """Whether the one column of `lone` is already among those of `other`."""
    (column,) = lone.columns.values()
    return any(np.array_equal(column.numbers(), each.numbers(), equal_nan=True) for each in other.columns.values())


def _fitted(state: State, uploads: Uploads) -> State:
    """With these files as the data. Raises DataError unless the open page can fit them."""
    after = _as_the_data(state, uploads)
    if trouble := load(after).trouble:
        raise trouble
    is_guessed = after.scope == Task.regression and after.settings["y"] is None and len(uploads.data) == 1
    return _as_series(after) if is_guessed and first_line_is_x(_table(uploads.data)) else after


def _as_series(state: State) -> State:
    """Each line after the first is smoothed against the first."""
    turned = change(state, {"along_rows": True})
    if not (source := load(turned).source):
        return state
    x, y, *others = source.table().columns
    text = f"The first line looks like x, so each of the {len(others) + 1:,} lines after it is smoothed against that."
    offer = Offer("Read it down the columns", Changed({"along_rows": False}))
    return change(turned, {"x": (x,), "y": y, "many": True}).with_notice(Notice(text, offers=(offer,)))


def _as_the_data(state: State, uploads: Uploads) -> State:
    """The settings of a link that was waiting for its file apply to this one, if it has their sheet and columns."""
    settings = state.settings
    has_data = state.uploads.data or state.uploads.linked or state.working.get(state.scope)
    awaited = settings["data"] == "file" and not has_data
    named = Uploaded(uploads.data, ReadOptions(**settings.only(READING)))
    keep = suited(settings, named) if awaited else None
    after = replace(state, uploads=uploads)
    if keep:
        after = after.with_uploads(options=named.options).with_settings(keep)
    for task in Task:
        after = after.with_settings(after.settings_of(task).changed(data="file"))
    if awaited and not keep:
        after = after.with_settings(after.settings.reset((*SOURCE_BOUND, *DATA_BOUND)))
    after = follow_sources(state, after, but=state.scope if keep else None)
    after = replace(after, working=without(after.working, *Task))
    old = state.uploads
    if old.linked and not after.uploads.linked:
        return after.with_notice(Notice("Closed the data that came in the link.", offers=(UNDO,), before=state))
    return _with_undo(state, after, (*old.data, *old.validation, *old.test, *old.predict), tuple(uploads.files))


def _with_undo(before: State, after: State, old: Files, new: Files) -> State:
    """`after`, with a notice if the `new` files have closed any of the `old`."""
    if not (gone := tuple(file for file in old if file not in new)):
        return after
    return after.with_notice(Notice(f"Closed {_listed(gone)}.", offers=(UNDO,), before=before))


def _refused(state: State, files: Files, error: DataError) -> State:
    """What can be read but not fitted waits, for its other half or for the visitor to choose its columns."""
    text = f"{names_of(files)} was not opened. {error}"
    anyway = Offer("Open it anyway, and choose its header and columns", Dropped(files, "data"))
    try:
        _table(files)
    except DataError:
        has_cells = bool(top_rows(Uploaded(files, ReadOptions())))
        return state.with_notice(Notice(text, "error", (anyway,) if has_cells else ()))
    return state.with_uploads(waiting=files).with_notice(Notice(text, "error", (anyway,)))
