"""Recognise a table in which each row is a group of trials: successes beside trials, or beside failures.

Many pairs of whole numbers could be such counts, so a pair needs two signs in its favour. Each of these is one:
the name of either column, shares that trace a dose-response curve, a table with no column of classes, and
arithmetic that would not come out by chance.
"""

from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from ...arrays import Array
from .. import hints
from ..counts import chance_of_whole_successes, target_scale
from ..levels import reads_as_yes_and_no
from ..roles import Roles
from .features import choose_features
from .relations import correlation, steadiness
from .restating import restates, shares_of
from .survey import MOST_LEVELS, Fault, Profile, Survey
from .times import is_time

# Counts come in narrow tables, and every pair of columns is tried.
_MOST_COLUMNS = 20
# Among more columns than this, some pair would look like counts by chance, so a name has to agree.
_MOST_UNNAMED_COLUMNS = 4
_SIGNS_NEEDED = 2


def guess_groups(survey: Survey) -> Roles | None:
    columns = survey.having(None, Fault.row_number, Fault.constant)
    if len(columns) > _MOST_COLUMNS or _has_outcome(columns):
        return None
    numbers = [column for column in columns if _could_count(column, survey)]
    # Of readings with as many signs the first wins: the one whose successes stand last, after the features.
    signs: dict[Roles, int] = {}
    for target, trials in permutations(reversed(numbers), 2):
        signs[Roles(target.name, (), trials=trials.name)] = _signs_of_trials(target, trials, columns)
    for pair in combinations(numbers, 2):
        for target, failures in (pair, pair[::-1]):
            signs[Roles(target.name, (), failures=failures.name)] = _signs_of_failures(target, failures, columns)
    likely = [roles for roles in signs if signs[roles] >= _SIGNS_NEEDED]
    # A count is exact, so it is better than a rounded share.
    best = max(likely, key=lambda roles: (survey.columns[roles.target].is_whole, signs[roles]), default=None)
    return _with_features(survey, best) if best else None


def _holds_two_classes(column: Profile) -> bool:
    return column.distinct == 2 and (column.is_text or bool((column.finite <= 4).all()))


def _has_outcome(columns: list[Profile]) -> bool:
    """Whether each row is plainly one case: a column of classes is named as the outcome, or ends a long table."""
    for column in filter(_holds_two_classes, columns):
        ends_table = column is columns[-1] and len(column.sample) > 30 and reads_as_yes_and_no(column.levels)
        if ends_table or column.is_named(hints.TARGET) or column.is_named(hints.OUTCOME):
            return True
    return False


def _could_count(column: Profile, survey: Survey) -> bool:
    if not column.whole.is_number or not len(column.finite) or column.finite.min() < 0 or column.finite.max() > 1e12:
        return False
    if any(column.is_named(hint) for hint in (hints.SUCCESSES, hints.FAILURES, hints.TRIALS)):
        return True
    is_feature = column.is_named(hints.SETTING) or column.is_named(hints.TIME) or is_time(column)
    return not is_feature and survey.faults[column.name] != Fault.row_number


def _signs_of_trials(target: Profile, trials: Profile, columns: list[Profile]) -> int:
    known = np.isfinite(target.values) & np.isfinite(trials.values) & (trials.values > 0)
    if known.sum() < 2 or not trials.is_count or target.distinct == 1 or (target.is_whole and not target.is_count):
        return 0
    successes, n = target.values[known], trials.values[known]
    out_of = target_scale(target.name, successes, n)
    shares = successes / (out_of or n)
    trials_named = trials.is_named(hints.TRIALS)
    target_named = target.is_named(hints.SUCCESSES) or target.is_named(hints.SHARE)
    # A mistyped row or two must not hide counts whose names are clear.
    if (shares > 1).mean() > (0.2 if trials_named and target_named else 0):
        return 0
    curve = _traces_a_curve(shares, known, [column for column in columns if column not in (target, trials)])
    stand_alone = _stand_alone(target, trials, columns)
    if out_of is None:
        has_a_hint = trials_named or target_named or len(columns) <= _MOST_UNNAMED_COLUMNS
        return sum([trials_named, target_named, curve, stand_alone]) if target.is_whole and has_a_hint else 0
    # Any small number could be a share, so names alone are not enough.
    comes_out = trials.distinct > 1 and chance_of_whole_successes(successes, n, out_of) < 1e-3
    if not comes_out and not (trials_named and (curve or stand_alone)):
        return 0
    return sum([trials_named, target_named, curve, comes_out, comes_out and stand_alone])


def _signs_of_failures(target: Profile, failures: Profile, columns: list[Profile]) -> int:
    if not all(column.is_count and column.distinct > 1 for column in (target, failures)):
        return 0
    n = target.values + failures.values
    known = np.isfinite(n) & (n > 0)
    if known.sum() < 2 or failures.is_named(hints.TRIALS):
        return 0
    wins, losses, n = target.values[known], failures.values[known], n[known]
    negations = [no + target.words for no in ("not ", "no ", "non ", "un")]
    is_negated = failures.words in negations
    target_named = is_negated or target.is_named(hints.SUCCESSES)
    failures_named = is_negated or failures.is_named(hints.FAILURES)
    curve = _traces_a_curve(wins / n, known, [column for column in columns if column not in (target, failures)])
    stand_alone = _stand_alone(target, failures, columns)
    # Groups are mostly of about one size, so that their failures fall as their successes rise.
    even_groups = len(n) > 3 and bool(n.std() < min(wins.std(), losses.std()) / 2)
    opposed = even_groups or (curve and stand_alone and correlation(wins, losses) < -0.5)
    has_a_hint = target_named or failures_named or len(columns) <= _MOST_UNNAMED_COLUMNS
    if not (opposed and has_a_hint) and not (target_named and failures_named):
        return 0
    return sum([target_named, failures_named, curve, stand_alone, even_groups])


def _stand_alone(first: Profile, second: Profile, columns: list[Profile]) -> bool:
    """Whether two columns are side by side in a narrow table, where no other holds two classes."""
    side_by_side = abs(columns.index(first) - columns.index(second)) == 1
    rest = [column for column in columns if column not in (first, second)]
    return side_by_side and len(rest) <= 4 and not any(map(_holds_two_classes, rest))


def _traces_a_curve(shares: Array, known: NDArray[np.bool_], others: list[Profile]) -> bool:
    """Whether the shares, which are those of the `known` rows, climb or fall all the way along some other column."""
    spans = len(shares) > 3 and shares.min() <= 0.25 and shares.max() >= 0.75
    return bool(spans) and any(steadiness(column.values[known], shares) > 0.8 for column in others)


def _with_features(survey: Survey, roles: Roles) -> Roles | None:
    """In a short table of groups, even a column that differs in every row can be the feature."""
    for faults in ((None,), (Fault.row_number,), (Fault.id, Fault.many_levels)):
        candidates = [
            column
            for column in survey.having(*faults)
            if column.name not in roles.columns
            and not restates(column, survey, roles)
            and (column.distinct <= MOST_LEVELS if column.is_text else survey.faults[column.name] != Fault.id)
        ]
        if candidates:
            shares, trials = shares_of(survey, roles)
            return replace(roles, features=choose_features(survey, candidates, shares, trials))
    return None
