"""Columns that only say again what the target says, and so would make a perfect and empty fit."""

import numpy as np

from ...arrays import Array
from .. import hints
from ..counts import plan_counts
from ..roles import Roles
from .relations import gives_away, same_quantity
from .survey import Profile, Survey


def restates(column: Profile, survey: Survey, roles: Roles) -> bool:
    target = survey.columns[roles.target]
    # Columns called x1 and x2, or called nothing, were put there as features, even if they separate the classes.
    if column.is_named(hints.X) or not survey.table.has_header:
        return False
    if roles.grouped:
        return _restates_counts(column, survey, roles)
    if target.whole.is_number and target.distinct > 2 and roles.positive is None:
        return column.whole.is_number and same_quantity(column.values, target.values)
    return gives_away(column.values, classes_of(target, roles), column.is_text)


def classes_of(target: Profile, roles: Roles) -> Array:
    """y in the judged rows, NaN where the target has no value."""
    if roles.threshold is not None:
        is_positive = target.values >= roles.threshold
    else:
        positive = roles.positive if roles.positive is not None else next(iter(target.levels), None)
        is_positive = np.isin(target.coded.values, [k for k, name in enumerate(target.levels) if name == positive])
    return np.where(np.isfinite(target.values), is_positive, np.nan)


def shares_of(survey: Survey, roles: Roles) -> tuple[Array, Array]:
    """The share of successes and the number of trials in the judged rows. The share is NaN without trials."""
    values = {name: survey.columns[name].values for name in (*roles.counts, roles.target)}
    with np.errstate(all="ignore"):
        counts = plan_counts(roles, values)
        return counts.shares(values), counts.trials(values)


def _restates_counts(column: Profile, survey: Survey, roles: Roles) -> bool:
    """The successes, the failures or the trials once more, as a count, a share or a percentage."""
    if not column.whole.is_number or column.is_named(hints.SETTING):
        return False
    shares, trials = shares_of(survey, roles)
    known = np.isfinite(column.values) & np.isfinite(shares) & np.isfinite(trials)
    values, shares, trials = column.values[known], shares[known], trials[known]
    counts = (trials, shares * trials, (1 - shares) * trials, 100 * shares, 100 * (1 - shares))
    is_a_count = any(np.allclose(values, count, rtol=0, atol=0.5) for count in counts)
    return is_a_count or any(np.allclose(values, share, rtol=0, atol=0.006) for share in (shares, 1 - shares))
