"""From a caller's rows to the columns that θ multiplies, so that a fit can name its terms and predict."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array, queries
from .datasets.encoding import Encoding
from .errors import DataError
from .named_columns import Names, column_names, in_training_order
from .polynomial import Term, term_name, term_values
from .table import plain_column
from .wording import quoted


@dataclass(frozen=True)
class Design:
    """Rows have n columns, with `names` if they came in a data frame.

    If any column needs more than to be read as numbers, each has one of `encodings`. If there are `products` of the
    encoded columns, θ multiplies those.
    """

    n: int
    names: Names = None
    encodings: tuple[Encoding, ...] = ()
    products: tuple[Term, ...] = ()

    @classmethod
    def learn(cls, X: Any) -> tuple["Design", Any]:
        """With X as numbers. A data frame's dates become days, and its categories an indicator for each later level."""
        names = column_names(X)
        if not names or not hasattr(X, "iloc") or X.ndim != 2:
            return cls(len(names or ()), names), X
        encodings = tuple(_encoding(str(name), X.iloc[:, j]) for j, name in enumerate(names))
        if not any(each.levels or each.date for each in encodings):
            return cls(len(names), names), X
        design = cls(len(names), names, encodings)
        return design, design.apply(X)

    def or_numbered(self, n: int) -> "Design":
        """An array does not say how many columns it has until it has been checked."""
        return self if self.n else Design(n)

    @property
    def terms(self) -> list[str]:
        if self.encodings:
            columns = [name for encoding in self.encodings for name in encoding.columns]
        else:
            columns = list(map(str, self.names or (f"x{j + 1}" for j in range(self.n))))
        return [term_name(columns, term) for term in self.products] or columns

    def apply(self, X: Any) -> Array:
        """(q, terms), without a column of ones."""
        X = self._encoded(in_training_order(X, self.names)) if self.encodings else queries(X, self.n, self.names, "X")
        return term_values(X, self.products).T if self.products else X

    def _encoded(self, X: Any) -> Array:
        import pandas as pd  # Only data frames and notebooks come this way.

        frame = pd.DataFrame(X if np.ndim(X) == 2 else np.array(X, dtype=object).reshape(-1, self.n)).infer_objects()
        if frame.shape[1] != self.n:
            raise DataError(f"X must have {self.n} columns, one for each feature, not {frame.shape[1]}.")
        return np.hstack([_columns(each, frame.iloc[:, j]) for j, each in enumerate(self.encodings)])


def _encoding(name: str, column: Any) -> Encoding:
    if column.dtype.name == "category":  # All of its levels count, whether or not these rows have them.
        return Encoding(name, levels=tuple(column.cat.categories.astype("str")))
    if column.dtype.kind == "O" and not _reads_as_numbers(column):
        return Encoding(name, levels=plain_column(column).levels())
    return Encoding(name, date=column.dtype.kind == "M")


def _columns(encoding: Encoding, series: Any) -> Array:
    """The columns of X that one column of a data frame fills."""
    if encoding.levels is None and series.dtype.kind == "b":
        series = series.astype(float)  # A table would hold True and False as labels.
    column = plain_column(series)
    values, columns = encoding.read(column), np.empty((len(column), len(encoding.columns)))
    if bad := np.count_nonzero(~np.isfinite(encoding.transform.apply(values))):
        kind = "a level that the training data lack" if encoding.levels else "not usable as a number"
        raise DataError(f"In {bad:,} of {len(column):,} rows, {quoted(encoding.name)} is missing or is {kind}.")
    encoding.write(values, columns)
    return columns


def _reads_as_numbers(column: Any) -> bool:
    try:
        np.asarray(column, dtype=float)
    except (TypeError, ValueError):
        return False
    return True
