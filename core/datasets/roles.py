"""What each column is for."""

from dataclasses import dataclass
from enum import StrEnum


class Task(StrEnum):
    regression = "regression"
    classification = "classification"


@dataclass(frozen=True)
class Roles:
    """`categories` are number columns to treat as labels.

    In classification, y is 1 where the target is at least `threshold`, or else where it is the level `positive`.
    With neither, a two-valued target gets its natural positive class.
    """

    target: str
    features: tuple[str, ...]
    categories: tuple[str, ...] = ()
    positive: str | None = None
    threshold: float | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        """Those in use, with the target last."""
        return (*self.features, self.target)
