"""Decide which data a page shows. When a choice or a file is bad, the data from before stay in place."""

from dataclasses import dataclass, field
from typing import Any

from core import DataError, ReadOptions, Roles, Task, build_dataset
from ui.data.drawing import Edit, edits_of
from ui.data.files import Files, key_of, slots, sort_out, table_of
from ui.data.prepared import Data, prepare
from ui.data.source import NoFile, Source, chosen_roles, file_source, find_source, guessed_roles, read_options
from ui.state.packing import unpack
from ui.state.settings import DATA_BOUND, DATA_KEYS, READING, ROLES
from ui.state.view import View
from ui.work import remember

HELD_OUT = ("validation", "test")


@dataclass
class Loading:
    """`source` and `roles` are what the settings ask for. If that led to `trouble`, `data` are the last that worked."""

    data: Data | None = None
    source: Source | None = None
    roles: Roles | None = None
    edits: list[Edit] = field(default_factory=list)
    trouble: DataError | None = None


def load(view: View, task: Task) -> Loading:
    if view.opened:
        _open_link(view)
    if "incoming" in slots(view.visitor):
        _receive(view, task)
    loading, good = Loading(), view.visitor.own.setdefault("good", {})
    before: tuple[Data, dict[str, Any]] | None = good.get(view.scope)
    try:
        loading.source = find_source(view, task)
        loading.roles = chosen_roles(view, loading.source, task)
        loading.edits = edits_of(view, (*loading.source.key, task, loading.roles))
        loading.data = _prepare(view, task, loading.source, loading.roles, loading.edits)
    except DataError as error:
        loading.trouble = error
        if before:
            loading.data = before[0]
            view.shown |= before[1]
        elif isinstance(error, NoFile):
            loading.trouble = NoFile(
                "This view was made from a file that the link does not hold. "
                "Drop that file on the box in the sidebar, and these settings will apply to it."
            )
        return loading

    data = loading.data
    if before and _units(before[0]) != _units(data):
        view.reset(*DATA_BOUND)
    if view["data"] != "generate":
        view.resolved |= data.role_settings
    if data.own:
        view.shown |= data.role_settings | {"data": "file"}
        view.packed = None if loading.edits else view.visitor.own.get("packed")
    good[view.scope] = data, {key: view[key] for key in DATA_KEYS} | view.shown
    return loading


def _units(data: Data) -> tuple:
    return data.title, data.train.features, data.train.target


def _prepare(view: View, task: Task, source: Source, roles: Roles, edits: list[Edit]) -> Data:
    visitor, options = view.visitor, read_options(view, sheet=False)
    files = {part: slots(visitor)[part] for part in HELD_OUT if part in slots(visitor) and view["data"] == "file"}
    split = view["validation"], view["test"], view["split_seed"]
    key = (*source.key, task, roles, split)
    if edits or files:
        key = (
            visitor.id,
            *key,
            tuple(edits),
            *((part, key_of(visitor, group, options)) for part, group in files.items()),
        )

    def build() -> Data:
        held = source.held | {part: table_of(visitor, group, options) for part, group in files.items()}
        return prepare(key, source, roles, task, split, held, tuple(edits))

    return remember(key, build, "Preparing the data")


def _open_link(view: View) -> None:
    """A link replaces the view, so nothing from before may stand in for its data."""
    own = view.visitor.own
    own.setdefault("good", {}).pop(view.scope, None)
    own.pop(f"tool.{view.scope}", None)
    if view["data"] != "file":
        own["edits"] = {key: edits for key, edits in own.get("edits", {}).items() if key[0] == view.visitor.id}
    elif view.opened and view.opened.packed:
        try:
            unpack(view.opened.packed)
            own["packed"] = view.opened.packed
        except DataError as error:
            view.visitor.link_notes.append(str(error))


def _receive(view: View, task: Task) -> None:
    """Take up newly dropped files if they can be fitted. If they can only be read, they wait."""
    visitor, held = view.visitor, slots(view.visitor)
    awaited = view["data"] == "file" and view.scope not in visitor.own.get("good", {})
    sorted_out: dict[str, Files] = {}
    try:
        sorted_out = sort_out(visitor, held["incoming"])
        source = file_source(visitor, sorted_out["data"], read_options(view) if awaited else ReadOptions())
        held["waiting"] = sorted_out["data"]
        keep = awaited and {view["y"], *(view["x"] or ())} <= {None, *source.table.frame.columns}
        build_dataset(source.table, chosen_roles(view, source, task) if keep else guessed_roles(source, task), task)
        adopt(view, sorted_out, keep_settings=keep)
    except DataError as error:
        names = " + ".join(file.name for file in sorted_out.get("data", held["incoming"]))
        visitor.own["trouble"] = f"{names} was not opened. {error}"
    del held["incoming"]


def adopt(view: View, files: dict[str, Files], keep_settings: bool = False) -> None:
    """Make `files` the data of every fitting page."""
    own = view.visitor.own
    for slot in ("waiting", "predict", *HELD_OUT):
        slots(view.visitor).pop(slot, None)
    slots(view.visitor).update(files)
    own.pop("packed", None)
    for task in Task:
        page = View(view.page, task, view.visitor)
        if not (keep_settings and task == view.scope):
            page.reset(*READING, *ROLES, *DATA_BOUND)
        page.set(data="file")
