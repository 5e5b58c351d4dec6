"""How columns of counts become the weight of each row and, with trials or failures, a share as y."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..wording import quoted
from .hints import SHARE
from .roles import Roles

_MOST_DECIMALS = 6


@dataclass(frozen=True)
class Counts:
    """Reads the count columns of `roles` from `values`, which holds each column's numbers under its name.

    `out_of` is 1 where the target is a share of the trials, 100 where it is a percentage, and None for a count.
    """

    roles: Roles
    out_of: int | None = None

    def trials(self, values: Mapping[str, Array]) -> Array:
        """A row that is not a group of trials is a single one."""
        if self.roles.trials is not None:
            return values[self.roles.trials]
        if self.roles.failures is not None:
            return values[self.roles.target] + values[self.roles.failures]
        return np.ones(len(values[self.roles.target]))

    def shares(self, values: Mapping[str, Array]) -> Array:
        return values[self.roles.target] / (self.out_of or self.trials(values))

    def weights(self, values: Mapping[str, Array]) -> Array | None:
        if self.roles.weight is not None:
            return self.trials(values) * values[self.roles.weight]
        return self.trials(values) if self.roles.grouped else None

    def faults(self, values: Mapping[str, Array]) -> dict[str, NDArray[np.bool_]]:
        """The rows that cannot be fitted, under what is wrong with them."""
        roles = self.roles
        counted = (*roles.counts, roles.target) if roles.grouped else roles.counts
        faults = {f"a negative count in {quoted(name)}": values[name] < 0 for name in counted}
        if roles.grouped:
            too_many = values[roles.target] > (self.out_of or self.trials(values))
            faults[f"more successes in {quoted(roles.target)} than trials"] = too_many
            faults["no trials"] = self.trials(values) == 0
        if roles.weight is not None:
            faults[f"a count of zero in {quoted(roles.weight)}"] = values[roles.weight] == 0
        return faults

    def note(self, weights: Array) -> str:
        """One sentence on how the counts were read."""
        roles, target = self.roles, quoted(self.roles.target)
        readings = []
        if roles.trials is not None:
            form = {None: "a count", 1: "a share", 100: "a percentage"}[self.out_of]
            readings.append(f"{target} as {form} of successes out of the trials in {quoted(roles.trials)}")
        if roles.failures is not None:
            readings.append(f"{target} as a count of successes and {quoted(roles.failures)} as a count of failures")
        if roles.weight is not None:
            readings.append(f"{quoted(roles.weight)} as the number of times that each row occurs")
        total = f"{weights.sum():,.10g} {'trials' if roles.grouped else 'observations'}"
        return f"Read {', and '.join(readings)}, so the {len(weights):,} rows stand for {total}."


def plan_counts(roles: Roles, values: Mapping[str, Array]) -> Counts:
    if roles.trials is None:
        return Counts(roles)
    return Counts(roles, target_scale(roles.target, values[roles.target], values[roles.trials]))


def target_scale(name: str, target: Array, trials: Array) -> int | None:
    """1 for shares of the trials, 100 for percentages, and None for counts. A few bad rows do not change it."""
    fractional = target != np.round(target)
    if SHARE.fits(name) or fractional.mean() > 0.25:
        if (target > 1).mean() < 0.25:
            return 1
        if (target > 100).mean() < 0.25:
            return 100
    # Round percentages look like counts, until they pass the number of trials or a fraction turns up.
    unlike_counts = np.count_nonzero(target > trials) > 1 or fractional.any()
    for out_of in (1, 100):
        if unlike_counts and target.max() <= out_of and chance_of_whole_successes(target, trials, out_of) < 1:
            return out_of
    return None


def chance_of_whole_successes(target: Array, trials: Array, out_of: int) -> float:
    """How often unrelated numbers would give whole successes as these do, to the digits shown. 1 if these do not."""
    decimals = next((k for k in range(_MOST_DECIMALS) if (target == np.round(target, k)).all()), _MOST_DECIMALS)
    rounding = 0.5 * 10.0**-decimals * trials / out_of
    successes = target / out_of * trials
    if (np.abs(successes - np.round(successes)) > rounding + 1e-9).any():
        return 1.0
    return float(np.prod(np.minimum(1, 2 * rounding[target % out_of != 0])))
