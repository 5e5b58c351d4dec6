"""How the target column becomes y."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..column import Column, label
from ..errors import DataError
from ..wording import listed, quoted
from .encoding import Encoding
from .levels import natural_positive
from .roles import Roles, Task

_MOST_LEVELS = 1_000


@dataclass(frozen=True)
class Target:
    """y is the value itself, or whether it reaches `threshold`, or whether it is level number `positive`.

    For a share of successes, `swapped` makes y the share of failures.
    """

    encoding: Encoding
    classes: tuple[str, str] | None = None
    threshold: float | None = None
    positive: int | None = None
    swapped: bool = False

    def y(self, values: Array) -> Array:
        if self.swapped:
            return 1 - values
        if self.threshold is not None:
            return (values >= self.threshold).astype(np.float64)
        if self.positive is not None:
            return (values == self.positive).astype(np.float64)
        return self.encoding.transform.apply(values)


def plan_target(column: Column, roles: Roles, task: Task) -> Target:
    """`column` holds the target in the usable rows. Both classes must be among them."""
    name = quoted(roles.target)
    if task == Task.regression:
        return Target(Encoding(roles.target, transform=roles.transform(roles.target)))
    if roles.grouped:
        failure = f"not {roles.target}" if roles.failures is None else roles.failures
        if roles.positive == failure:
            return Target(Encoding(roles.target), (roles.target, failure), swapped=True)
        return Target(Encoding(roles.target), (failure, roles.target))
    if roles.threshold is not None:
        if not column.is_number:
            raise DataError(f"A threshold needs numbers, which {name} does not hold, so choose a positive class.")
        values, shown = column.numbers(), label(float(roles.threshold))
        if not values.min() < roles.threshold <= values.max():
            raise DataError(
                f"A threshold of {shown} leaves only one class, since {name} runs from {values.min():g} "
                f"to {values.max():g}, so choose one between those."
            )
        return Target(Encoding(roles.target), (f"< {shown}", f"≥ {shown}"), threshold=roles.threshold)

    distinct = column.count_distinct()
    if distinct > _MOST_LEVELS or (distinct > 2 and roles.positive is None):
        raise DataError(
            f"{name} has {distinct:,} different values, so choose a threshold, a positive class or another target."
        )
    names = column.levels()
    if len(names) == 1:
        raise DataError(f"{name} has only one class, {quoted(names[0])}, in the usable rows, so add rows of another.")
    positive = natural_positive(names) if roles.positive is None else roles.positive
    if positive not in names:
        raise DataError(
            f"No usable row of {name} is {quoted(str(positive))}, so choose the positive class from {listed(names)}."
        )
    place = names.index(positive)
    negative = names[1 - place] if len(names) == 2 else f"not {positive}"
    return Target(Encoding(roles.target, levels=names), (negative, positive), positive=place)
