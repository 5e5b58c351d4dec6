"""A visitor's files, and the table in them."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import ClassVar

from core import ReadOptions, Table, costs, join_tables, read_table
from scenes.work import Keyed, remembered


@dataclass(frozen=True)
class File(Keyed):
    """Its bytes are hashed once, so the same file dropped again finds the settings and drawing that it had."""

    name: str
    raw: bytes = field(repr=False, compare=False)
    digest: str = field(init=False)

    private: ClassVar[bool] = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "digest", sha256(self.raw).hexdigest())


Files = tuple[File, ...]


def names_of(files: Files) -> str:
    return " + ".join(file.name for file in files)


@remembered("Reading the file", lambda files, options: costs.reading(sum(len(f.raw) for f in files)), need="data")
def table_of(files: Files, options: ReadOptions) -> Table:
    """Several files are X and y, to be joined row by row."""
    if len(files) == 1:
        return read_table(files[0].raw, files[0].name, options)
    return join_tables([table_of((file,), options) for file in files], [file.name for file in files])
