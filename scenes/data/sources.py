"""Where a table comes from. Each source is a small frozen value, and its table is remembered."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from core import DataError, ReadOptions, Roles, Table, Task
from core.arrays import Array
from core.column import Column
from scenes.data.files import Files, names_of, table_of
from scenes.data.packing import unpack
from scenes.settings.declared import GENERATORS, READING
from scenes.shelf import SHELF
from scenes.work import Key, Keyed, key_of, remembered


class Source(Keyed, ABC):
    @abstractmethod
    def table(self) -> Table: ...

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """Those that choose it."""

    def subject(self) -> Key:
        """What the data are about. Columns, sliders and drawings are kept for each subject."""
        return self.key

    def row_identity(self) -> Key:
        """While this stays the same, a row's number means the same row."""
        return self.subject()

    def known_roles(self, task: Task) -> Roles | None:
        return None

    def held_out(self) -> dict[str, Table]:
        """Validation and test rows that come with it."""
        return {}

    def credit(self) -> str:
        return ""

    def truth(self) -> Callable[[Array], Array] | None:
        """From X to the mean of y, or to the log of its odds, if that is known."""
        return None


@dataclass(frozen=True)
class Generated(Source):
    task: Task
    shape: str
    rows: int
    noise: float
    seed: int

    @remembered("Generating data", need="data")
    def table(self) -> Table:
        X, y = GENERATORS[self.task][self.shape](self.rows, self.noise, self.seed)
        names = ["x"] if X.shape[1] == 1 else ["x1", "x2"]
        return Table({name: Column(values) for name, values in zip([*names, "y"], [*X.T, y], strict=True)})

    def title(self) -> str:
        return GENERATORS[self.task][self.shape].title

    def settings(self) -> dict[str, Any]:
        return {"data": "generate", "shape": self.shape, "rows": self.rows, "noise": self.noise, "seed": self.seed}

    def subject(self) -> Key:
        return key_of(self.shape)

    def row_identity(self) -> Key:
        return key_of(self.shape, self.rows, self.seed)

    def truth(self) -> Callable[[Array], Array] | None:
        truth = GENERATORS[self.task][self.shape].truth
        return truth and (lambda X: truth(X, self.noise))

    def known_roles(self, task: Task) -> Roles:
        *features, target = self.table().columns
        return Roles(target, tuple(features))


@dataclass(frozen=True)
class Sampled(Source):
    name: str

    @remembered(need="data")
    def table(self) -> Table:
        return SHELF.samples[self.name].load()

    def title(self) -> str:
        return SHELF.samples[self.name].title

    def settings(self) -> dict[str, Any]:
        return {"data": "sample", "sample": self.name}

    def known_roles(self, task: Task) -> Roles:
        return SHELF.samples[self.name].roles[task]

    def credit(self) -> str:
        return SHELF.samples[self.name].credit


@dataclass(frozen=True)
class Linked(Source):
    """Data that came in a link."""

    packed: str

    private: ClassVar[bool] = True

    @remembered(need="data")
    def parts(self) -> dict[str, Table]:
        return unpack(self.packed)

    def table(self) -> Table:
        return self.parts()["training"]

    def title(self) -> str:
        return "Data from the link"

    def settings(self) -> dict[str, Any]:
        return {"data": "file"} | {key: setting.default for key, setting in READING.items()}

    def held_out(self) -> dict[str, Table]:
        return {part: table for part, table in self.parts().items() if part != "training"}


@dataclass(frozen=True)
class Uploaded(Source):
    files: Files
    options: ReadOptions

    def table(self) -> Table:
        return table_of(self.files, self.options)

    def title(self) -> str:
        names, table = names_of(self.files), self.table()
        return f"{names}, sheet {table.sheet}" if len(table.sheets) > 1 else names

    def settings(self) -> dict[str, Any]:
        return {"data": "file", **asdict(self.options)}

    def subject(self) -> Key:
        """Another sheet or layout has other columns. Another decimal mark does not."""
        try:
            return key_of(self.files, self.table().sheet, list(self.table().columns))
        except DataError:
            return self.key
