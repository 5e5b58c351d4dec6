"""Decide which data a page shows. When a choice or a file is bad, the data from before stay in place."""

from dataclasses import dataclass, field, replace
from typing import Any

from core import DataError, Roles, Task
from ui.data.arrivals import open_link, receive
from ui.data.drawing import Edit, draw, edits_of
from ui.data.files import HELD_OUT, Files, key_of, table_of
from ui.data.prepared import Data, prepare
from ui.data.source import NoFile, Source, chosen_roles, find_source
from ui.state.settings import DATA_BOUND, DATA_KEYS
from ui.state.view import View
from ui.work import remember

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
        open_link(view)
    if "incoming" in view.visitor.own.files:
        receive(view, task)
    loading, good = Loading(), view.visitor.own.good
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
    view.shown["omitted"] = ("drawing",) * bool(loading.edits) + tuple(held_out_files(view))
    if view["data"] != "generate":
        view.resolved |= data.role_settings
    if view["data"] == "file":
        view.shown |= data.role_settings
        view.packed = view.visitor.own.packed
    good[view.scope] = data, {key: view[key] for key in DATA_KEYS} | view.shown
    return loading


def _units(data: Data) -> tuple:
    return data.title, data.train.features, data.train.target


def held_out_files(view: View) -> dict[str, Files]:
    return {part: files for part in HELD_OUT if view["data"] == "file" and (files := view.visitor.own.files.get(part))}


def _prepare(view: View, task: Task, source: Source, roles: Roles, edits: list[Edit]) -> Data:
    visitor, files = view.visitor, held_out_files(view)
    options = replace(source.table.conventions, header=view["header"], along_rows=view["along_rows"])
    split = view["validation"], view["test"], view["split_seed"]
    key = (*source.key, task, roles, split)
    if edits or files:
        key = (visitor.id, *key, tuple(edits), *((part, key_of(visitor, files[part], options)) for part in files))

    def build() -> Data:
        held = source.held | {part: table_of(visitor, files[part], options) for part in files}
        return prepare(key, source, roles, task, split, held, tuple(edits))

    return remember(key, build, "Preparing the data")
