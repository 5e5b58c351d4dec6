"""Match the columns of a query to those of the training rows by name, when both are data frames."""

from collections.abc import Hashable
from typing import Any

from .errors import DataError
from .wording import listed

Names = tuple[Hashable, ...] | None


def column_names(X: Any) -> Names:
    """A data frame's column names, a named series' one name, or None for a plain array."""
    if hasattr(X, "columns"):
        names = tuple(X.columns)
        return names if all(isinstance(name, Hashable) for name in names) else None
    name = getattr(X, "name", None)
    return (name,) if name and getattr(X, "ndim", 1) == 1 else None


def in_training_order(query: Any, names: Names) -> Any:
    """The columns of `query` that have these `names`, in that order. Where either has no names, position decides."""
    labels = None if names is None else _labels(query, len(names))
    if names is None or labels is None or labels == names:
        return query
    given = [label if label in names else str(label) for label in labels]  # A table's names are all text.
    if missing := [str(name) for name in names if name not in given]:
        raise DataError(f"The model was fitted with {listed(missing)}, which the query lacks. Add or rename columns.")
    if repeated := [str(name) for name in dict.fromkeys(names) if given.count(name) > 1 or names.count(name) > 1]:
        raise DataError(f"More than one column is named {listed(repeated)}, so they cannot be matched. Rename them.")
    label_of = dict(zip(given, labels, strict=True))
    return query[[label_of[name] for name in names]]


def _labels(query: Any, features: int) -> Names:
    """With several features a series is one row of a data frame, and its index holds the names, unless it counts."""
    if hasattr(query, "columns"):
        return column_names(query)
    if features > 1 and hasattr(query, "keys"):
        labels = tuple(query.keys())
        return None if labels == tuple(range(len(labels))) else labels
    return None
