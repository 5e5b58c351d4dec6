"""The files that a visitor has dropped, and which of them belong together."""

import re
import secrets
from dataclasses import dataclass, field
from pathlib import PurePath

import streamlit as st

from core import LIMITS, DataError, ReadOptions, Table, join_tables, read_table
from core.tables.join import completes
from ui.state.view import Visitor
from ui.work import Key, remember
from ui.work.visits import take

# The parts that can be held out, and how their files are named.
HELD_OUT = {"validation": r"(?<![a-z])(val|valid|validation|dev)(?![a-z])", "test": r"(?<![a-z])test(?![a-z])"}


@dataclass(frozen=True, eq=False)
class File:
    """`token` stands for the bytes in cache keys, so that they are never hashed."""

    name: str
    raw: bytes = field(repr=False)
    token: str = field(default_factory=lambda: secrets.token_hex(8))


Files = tuple[File, ...]


def names_of(files: Files) -> str:
    return " + ".join(file.name for file in files)


def key_of(visitor: Visitor, files: Files, options: ReadOptions) -> Key:
    return (visitor.id, tuple(file.token for file in files), options)


def table_of(visitor: Visitor, files: Files, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    def read() -> Table:
        if len(files) == 1:
            return read_table(files[0].raw, files[0].name, options)
        return join_tables([table_of(visitor, (file,), options) for file in files], [file.name for file in files])

    seconds = min(sum(len(file.raw) for file in files) / 1e8, LIMITS.work_seconds)
    return remember((*key_of(visitor, files, options), "table"), read, "Reading the file", seconds)


def drop_box(visitor: Visitor, slot: str, label: str, help: str | None = None) -> None:
    """An upload box that hands its files to `slot` and is then empty again, ready for the next."""
    generation = visitor.own.uploads
    key = f"upload.{slot}.{generation}"

    def receive() -> None:
        if not st.session_state[key]:
            return
        visitor.own.uploads = generation + 1
        try:
            visitor.own.files[slot] = tuple(File(*taken) for taken in take(st.session_state[key]))
        except DataError as error:
            visitor.own.trouble = str(error)

    st.file_uploader(
        label, accept_multiple_files=True, key=key, on_change=receive, max_upload_size=LIMITS.file_megabytes, help=help
    )


def _named(slot: str, files: Files) -> Files:
    return tuple(file for file in files if re.search(HELD_OUT[slot], PurePath(file.name).stem.lower()))


def sort_out(visitor: Visitor, files: Files) -> dict[str, Files]:
    """Newly dropped files by slot. A file that goes with the one before, as y or as held-out rows, joins it."""
    held = {slot: group for slot in HELD_OUT if (group := _named(slot, files))}
    training = tuple(file for file in files if not any(file in group for group in held.values()))
    if training and len(files) > 1:
        return {"data": training} | held
    waiting, current = (visitor.own.files.get(slot, ()) for slot in ("waiting", "data"))
    if not training and current and not any(_named(slot, current) for slot in HELD_OUT):
        columns = table_of(visitor, current).frame.columns
        if all(table_of(visitor, group).frame.columns.equals(columns) for group in held.values()):
            return held
    if len(files) > 1:
        return {"data": files}

    new = table_of(visitor, files)
    if len(waiting) == 1:
        earlier = table_of(visitor, waiting)
        one_column = new.frame.shape[1] == 1
        # Two lone columns, or X and then y, are meant as a pair even if their lengths differ, and are told so.
        if one_column or (earlier.frame.shape[1] == 1 and len(new.frame) == len(earlier.frame)):
            return {"data": waiting + files}
    if len(current) == 1 and completes(new, files[0].name, table_of(visitor, current)):
        return {"data": current + files}
    return {"data": files}
