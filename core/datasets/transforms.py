"""The logarithm or the square root of a column, and the way back to the data's units."""

from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array


class Transform(StrEnum):
    none = "none"
    log = "log"  # the natural one
    sqrt = "sqrt"

    def apply(self, values: ArrayLike) -> Array:
        """It is not finite for a value that has no logarithm or no square root."""
        values = np.asarray(values, dtype=float)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.log(values) if self is Transform.log else np.sqrt(values) if self is Transform.sqrt else values

    def undo(self, values: ArrayLike) -> Array:
        """A fitted square root can fall below zero, and then stands for zero."""
        values = np.asarray(values, dtype=float)
        if self is Transform.sqrt:
            return np.maximum(values, 0) ** 2
        with np.errstate(over="ignore"):
            return np.exp(values) if self is Transform.log else values

    def named(self, column: str) -> str:
        return column if self is Transform.none else f"{self}({column})"

    @property
    def noun(self) -> str:
        return "logarithm" if self is Transform.log else "square root"
