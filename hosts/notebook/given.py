"""Arrays and data frames as a source of data."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from core import DataError, Roles, Table, Task
from core.limits import check_size, check_width
from core.table import plain_column
from core.wording import listed
from scenes.data.sources import Source
from scenes.work import Key, key_of


@dataclass(frozen=True)
class Given(Source):
    """A copy of the caller's columns. Without `roles`, they are guessed as for a file."""

    contents: Key
    roles: Roles | None
    columns: Table = field(compare=False, repr=False)

    private: ClassVar[bool] = True

    @classmethod
    def of(cls, X: Any, y: Any) -> "Given":
        import pandas as pd  # Generated data do without it.

        try:
            frame = pd.DataFrame(X).infer_objects()
        except ValueError:
            raise DataError("X must be a data frame, or an array of shape (m,) or (m, n).") from None
        check_width(frame.shape[1])
        check_size(*frame.shape)
        names = _feature_names(list(frame.columns), named=hasattr(X, "columns") or bool(getattr(X, "name", None)))
        series = {name: frame.iloc[:, j] for j, name in enumerate(names)}
        if y is None or isinstance(y, str):
            target = y
        else:
            target = str(getattr(y, "name", None) or "y")
            if target in series:
                raise DataError(f"X has a column {listed([target])} too. Drop it from X, or pass just that name as y.")
            series[target] = _target(y, frame)
        table = Table({name: plain_column(each).take(np.arange(len(each))) for name, each in series.items()})
        if target is not None:
            table.column(target)
        roles = None if target is None else Roles(target, tuple(name for name in series if name != target))
        return cls(key_of(dict(table.columns)), roles, table)

    def table(self) -> Table:
        return self.columns

    def title(self) -> str:
        return "Your data"

    def settings(self) -> dict[str, Any]:
        return {"data": "file"}

    def known_roles(self, task: Task) -> Roles | None:
        return self.roles


def _feature_names(labels: list[Any], named: bool) -> list[str]:
    if not named and labels == list(range(len(labels))):
        return ["x"] if len(labels) == 1 else [f"x{j + 1}" for j in labels]
    names = list(map(str, labels))
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise DataError(f"More than one column is named {listed(repeated)}, so rename them.")
    return names


def _target(y: Any, frame: Any) -> Any:
    """Rows are paired by position, as in scikit-learn."""
    import pandas as pd

    if np.shape(y) not in ((len(frame),), (len(frame), 1)):
        raise DataError(f"y must have one value for each of the {len(frame):,} rows of X, not shape {np.shape(y)}.")
    return pd.DataFrame(y).infer_objects().iloc[:, 0]
