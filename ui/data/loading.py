"""Decide which data a page shows. When a choice or a file is bad, the data from before stay in place."""

from dataclasses import dataclass, field, replace
from typing import Any

from core import DataError, ReadOptions, Roles, Task, build_dataset
from ui.data.drawing import Edit, draw, edits_of
from ui.data.files import Files, key_of, names_of, slots, sort_out, table_of
from ui.data.prepared import Data, prepare
from ui.data.source import NoFile, Source, chosen_roles, file_source, find_source, guessed_roles, read_options
from ui.state.packing import unpack
from ui.state.settings import DATA_BOUND, DATA_KEYS, READING, ROLES
from ui.state.view import View
from ui.work import remember

HELD_OUT = ("validation", "test")
ASK_FOR_FILE = (
    "This view was made from a file that the link does not hold. "
    "Drop that file on the box in the sidebar, and these settings will apply to it."
)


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
        loading.source = source = find_source(view, task)
        loading.roles = roles = chosen_roles(view, source, task)
        loading.edits = edits_of(view, (*source.key, roles.features, roles.target))
        if before:
            draw(view, before[0].train, before[0].frames["training"], loading.edits)
        loading.data = data = _prepare(view, task, source, roles, loading.edits)
    except DataError as error:
        loading.trouble = NoFile(ASK_FOR_FILE) if isinstance(error, NoFile) and not before else error
        if before:
            loading.data = before[0]
            view.shown |= before[1]
        return loading

    if before and before[1]["data"] == view["data"] and _units(before[0]) != _units(data):
        view.reset(*DATA_BOUND)
    view.shown["omitted"] = ("drawing",) * bool(loading.edits) + tuple(_held_out_files(view))
    if view["data"] != "generate":
        view.resolved |= data.role_settings
    if view["data"] == "file":
        view.shown |= data.role_settings
        view.packed = view.visitor.own.get("packed")
    good[view.scope] = data, {key: view[key] for key in DATA_KEYS} | view.shown
    return loading


def _units(data: Data) -> tuple:
    return data.title, data.train.features, data.train.target


def _held_out_files(view: View) -> dict[str, Files]:
    return {part: files for part in HELD_OUT if view["data"] == "file" and (files := slots(view.visitor).get(part))}


def _prepare(view: View, task: Task, source: Source, roles: Roles, edits: list[Edit]) -> Data:
    visitor, files = view.visitor, _held_out_files(view)
    options = replace(source.table.conventions, header=view["header"], along_rows=view["along_rows"])
    split = view["validation"], view["test"], view["split_seed"]
    key = (*source.key, task, roles, split)
    if edits or files:
        key = (visitor.id, *key, tuple(edits), *((part, key_of(visitor, files[part], options)) for part in files))

    def build() -> Data:
        held = source.held | {part: table_of(visitor, files[part], options) for part in files}
        return prepare(key, source, roles, task, split, held, tuple(edits))

    return remember(key, build, "Preparing the data")


def _open_link(view: View) -> None:
    """A link replaces the view, so nothing from before may stand in for its data."""
    own = view.visitor.own
    own.setdefault("good", {}).pop(view.scope, None)
    own.pop(f"tool.{view.scope}", None)
    if omitted := view["omitted"]:
        parts = " or ".join("drawn points" if part == "drawing" else f"{part} file" for part in omitted)
        view.visitor.link_notes.append(f"it does not hold the sender's {parts}, so these are not quite their data")
        view.reset("omitted")
    if view["data"] != "file":
        own["edits"] = {key: edits for key, edits in own.get("edits", {}).items() if key[0] == view.visitor.id}
    elif view.opened and view.opened.packed:
        try:
            unpack(view.opened.packed)
        except DataError as error:
            view.visitor.link_notes.append(str(error))
        else:
            own["packed"] = view.opened.packed
            _show_file(view, keep_settings=True)


def _receive(view: View, task: Task) -> None:
    """Take up newly dropped files if they can be fitted. If they can only be read, they wait."""
    visitor, held = view.visitor, slots(view.visitor)
    awaited = view["data"] == "file" and view.scope not in visitor.own.get("good", {})
    sorted_out: dict[str, Files] = {}
    try:
        sorted_out = sort_out(visitor, held["incoming"])
        if "data" not in sorted_out:
            held |= sorted_out
            view.set(data="file")
        else:
            source = file_source(visitor, sorted_out["data"], read_options(view) if awaited else ReadOptions())
            held["waiting"] = sorted_out["data"]
            keep = awaited and {view["y"], *(view["x"] or ())} <= {None, *source.table.frame.columns}
            build_dataset(source.table, chosen_roles(view, source, task) if keep else guessed_roles(source, task), task)
            adopt(view, sorted_out, keep_settings=keep)
    except DataError as error:
        visitor.own["trouble"] = f"{names_of(sorted_out.get('data', held['incoming']))} was not opened. {error}"
    del held["incoming"]


def adopt(view: View, files: dict[str, Files], keep_settings: bool = False) -> None:
    """Make `files` the data of every fitting page."""
    for slot in ("waiting", "predict", *HELD_OUT):
        slots(view.visitor).pop(slot, None)
    slots(view.visitor).update(files)
    view.visitor.own.pop("packed", None)
    _show_file(view, keep_settings)
    view.set()


def _show_file(view: View, keep_settings: bool) -> None:
    """`keep_settings` keeps this page's, and has the other pages read the file as this one does."""
    view.visitor.own.pop("parked", None)
    reading = {key: view[key] if keep_settings else None for key in READING}
    for page in view.fitting_views():
        if not (keep_settings and page.scope == view.scope):
            page.reset(*ROLES, *DATA_BOUND)
        page.values.update(reading, data="file")
