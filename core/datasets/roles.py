"""What each column is for."""

from dataclasses import dataclass
from enum import StrEnum

from .transforms import Transform


class Task(StrEnum):
    regression = "regression"
    classification = "classification"


@dataclass(frozen=True)
class Roles:
    """`categories` are number columns to treat as labels.

    In classification, y is 1 where the target is at least `threshold`, or else where it is the level `positive`.
    With neither, a two-valued target gets its natural positive class.

    `weight` says how many times each row occurs. With `trials`, the target is a count of successes out of that many,
    or their share or percentage. With `failures`, it is a count of successes. `label` only names the rows.

    `logs` and `roots` are features, or a regression's target, of which the logarithm or the square root is fitted.
    `references` pairs a category with the level that the others are compared with, if that is not its first.
    """

    target: str
    features: tuple[str, ...]
    categories: tuple[str, ...] = ()
    positive: str | None = None
    threshold: float | None = None
    weight: str | None = None
    trials: str | None = None
    failures: str | None = None
    label: str | None = None
    logs: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    references: tuple[tuple[str, str], ...] = ()

    def transform(self, column: str) -> Transform:
        return Transform.log if column in self.logs else Transform.sqrt if column in self.roots else Transform.none

    @property
    def counts(self) -> tuple[str, ...]:
        """The columns of counts beside the target."""
        return tuple(name for name in (self.weight, self.trials, self.failures) if name is not None)

    @property
    def grouped(self) -> bool:
        """Whether each row is a group of trials, so that y is the share of them that succeeded."""
        return self.trials is not None or self.failures is not None

    @property
    def columns(self) -> tuple[str, ...]:
        """Those that the fit needs, with the target last."""
        return (*self.features, *self.counts, self.target)
