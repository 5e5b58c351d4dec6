"""Choose a target and features, so that dropping a file is enough to see a fit."""

import re

import numpy as np

from ..arrays import Array
from ..column import Column
from ..errors import DataError
from ..limits import LIMITS
from ..table import Table
from ..wording import quoted
from .levels import levels, natural_positive
from .roles import Roles, Task

_ID = re.compile(
    r"(?:.* )?(?:id|uuid|key|zip|zipcode|postcode|phone)|id .*|#|no|nr|idx|index|rows?|row ?(?:names?|num|number|no)"
    r"|unnamed \d+|obs|(?:serial|sl|s|sr|case|record|sample|subject|patient|customer|order) (?:no|nr|num|number)"
)
_TARGET = re.compile(r"y|(?:.* )?(?:target|label|class|outcome|response)")
_OUTCOME = re.compile(r"(?:is|has) .*|survived|admit(?:ted)?|default|churn|diagnosis|pass(?:ed)?|result|success|status")
_MEASUREMENT = re.compile(r"(?:.* )?(?:price|sales|value|average|mean)")
_TIME = re.compile(r"(?:decimal )?(?:year|date)|month|week|day|time|t|hour|minute|second")
# Columns are judged on this many rows, spread over the table.
_JUDGED_ROWS = 5_000
_FEW_LEVELS = 10


def guess_roles(table: Table, task: Task) -> Roles:
    """Roles that leave out ids, row numbers and constant columns. Raises DataError if there are none to be had."""
    if len(table.columns) == 1:
        raise DataError("The table has only one column, so add the file with the other half: y for X, or X for y.")
    if table.length < 2:
        raise DataError("The table has only one row, and a fit needs at least two.")
    sample = table.part(list(table.columns), slice(None, None, table.length // _JUDGED_ROWS + 1))
    distinct = {name: _count_distinct(sample, table, name) for name in table.columns}
    if not any(column.labels is None for name, column in sample.columns.items() if distinct[name]):
        raise DataError("The table has no numeric column, so check its separator and header, or choose another file.")
    varying = [name for name in table.columns if distinct[name] > 1]
    all_differ = {name: distinct[name] == _count_filled(sample.columns[name]) for name in varying}
    useful = [name for name in varying if not _is_id(table, sample, name, all_differ[name], len(varying))]
    if len(useful) < 2:
        raise DataError(_why_too_few(list(table.columns), distinct, useful, task))
    if task == Task.regression:
        return _guess_regression(sample, useful, distinct)
    return _guess_classification(table, sample, useful, distinct)


def _words(name: str) -> str:
    """A name as lower-case words: "PassengerId" and "passenger_id" both give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r" \(\d+\)$", "", str(name)))
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def _count_filled(column: Column) -> int:
    return len(column) - int(column.missing.sum())


def _count_distinct(sample: Table, table: Table, name: str) -> int:
    """Exact where it is small, because a rare value decides whether a column is constant or two-valued."""
    count = sample.columns[name].count_distinct()
    return table.columns[name].count_distinct() if count <= 2 and sample.length < table.length else count


def _is_id(table: Table, sample: Table, name: str, all_differ: bool, varying: int) -> bool:
    if not sample.columns[name].is_number:
        return all_differ and table.length > 2 and not sample.columns[name].is_date
    values, words = table.columns[name].numbers(), _words(name)
    start = values[:_JUDGED_ROWS]
    if (start != np.round(start))[np.isfinite(start)].any():
        return False
    if _ID.fullmatch(words):
        # "No" and "index" can also name a measurement, whose values would repeat.
        return all_differ or words not in ("no", "index", "obs", "key")
    counts_rows = values[0] in (0, 1) and bool((values == values[0] + np.arange(len(values))).all())
    is_variable = re.fullmatch(r"[xy] ?\d*", words) or _TIME.fullmatch(words)
    return counts_rows and varying > 2 and not (is_variable and name != "X")


def _why_too_few(names: list[str], distinct: dict[str, int], useful: list[str], task: Task) -> str:
    unused = [name for name in names if name not in useful]
    name = next((name for name in reversed(unused) if distinct[name] == 1), unused[-1])
    if distinct[name] == 0:
        return f"The column {quoted(name)} is empty, and a fit needs two columns with values."
    if distinct[name] > 1:
        return f"The column {quoted(name)} only names or numbers the rows, so add a file or a column with x or y."
    if task == Task.classification and (name == names[-1] or _TARGET.fullmatch(_words(name))):
        return f"The column {quoted(name)} has only one class, so add rows of the other class."
    return f"The column {quoted(name)} is constant, and a fit needs an x and a y that both vary."


def _named(pattern: re.Pattern[str], names: list[str]) -> list[str]:
    return [name for name in names if pattern.fullmatch(_words(name))]


def _guess_regression(sample: Table, useful: list[str], distinct: dict[str, int]) -> Roles:
    numbers = [name for name in useful if sample.columns[name].is_number]
    dates = [name for name in useful if sample.columns[name].is_date]
    if not numbers or len(numbers) + len(dates) < 2:
        raise DataError("Regression needs a numeric y and a numeric or date x, so add a column or try classification.")
    # A curve needs many values on both axes, so codes and classes come last.
    many = [name for name in numbers if distinct[name] > min(_FEW_LEVELS, max(2, sample.length // 2))]
    several = [name for name in numbers if distinct[name] > 2]
    pool = next(names for names in (many, several, numbers) if len(names) >= (1 if dates else 2))
    times = dates + _named(_TIME, pool)
    measured = [name for name in pool if name not in times and _words(name) != "x"] or pool
    named = _named(_TARGET, several) or _named(_MEASUREMENT, measured)
    target = (named or (measured if dates else measured[::-1]))[0]
    others = [name for name in (several if set(several) - {target} and pool is numbers else pool) if name != target]
    plain_x = [name for name in numbers if _words(name) == "x" and name != target]
    feature = plain_x or [name for name in times if name != target] or [_closest(sample, others, target)]
    return Roles(target, (feature[0],))


def _closest(sample: Table, names: list[str], target: str) -> str:
    """The column that rises or falls most steadily with the target."""
    target_ranks = _ranks(sample.columns[target])
    return max(names[:50], key=lambda name: abs(_correlation(_ranks(sample.columns[name]), target_ranks)))


def _ranks(column: Column) -> Array:
    """Ties share a rank, and a missing value has none."""
    values = column.numbers()
    ordered = np.sort(values)
    return np.where(column.missing, np.nan, ordered.searchsorted(values) + ordered.searchsorted(values, "right"))


def _correlation(a: Array, b: Array) -> float:
    both = ~np.isnan(a + b)
    varies = both.any() and np.ptp(a[both]) > 0 and np.ptp(b[both]) > 0
    return round(float(np.corrcoef(a[both], b[both])[0, 1]), 12) if varies else 0.0


def _guess_classification(table: Table, sample: Table, useful: list[str], distinct: dict[str, int]) -> Roles:
    numbers = [name for name in useful if sample.columns[name].is_number]
    dates = [name for name in useful if sample.columns[name].is_date]
    candidates = [name for name in useful if name not in dates and numbers != [name]] or numbers or useful
    few = [name for name in candidates if distinct[name] <= min(_FEW_LEVELS, max(2, table.length // 2))]
    if not few and not table.has_header:
        raise DataError("No column holds classes, so add the y file with the labels, or a header to split a column.")
    two = [name for name in few if distinct[name] == 2]
    ends = [name for name in (useful[-1], useful[0]) if name in two]
    labels = [name for name in few if name not in numbers]
    measured = [name for name in candidates if name in numbers]
    preferred = (
        _named(_TARGET, two) or _named(_TARGET, few) or _named(_OUTCOME, two) or ends or two[::-1] or labels[::-1]
    )
    to_split = _named(_TARGET, measured) or _named(_MEASUREMENT, measured) or measured[::-1]
    target = (preferred or to_split or candidates[::-1])[0]

    rest = [name for name in useful if name != target]
    least_filled = _count_filled(table.columns[target]) / 2
    features = [name for name in rest if name in numbers and _count_filled(table.columns[name]) >= least_filled]
    # The year of a study is a record of when, and seldom meant as a feature beside real measurements.
    features = [name for name in features if _words(name) != "year"] or features
    features = features or [name for name in rest if name in numbers or name in dates][:1] or rest[:1]
    chosen = tuple(features[: LIMITS.features])
    if target in numbers and distinct[target] > 2 and not (target in few and _TARGET.fullmatch(_words(target))):
        return Roles(target, chosen, threshold=even_cut(table, target))
    names = levels(table, target)
    return Roles(target, chosen, positive=natural_positive(names) if names else None)


def even_cut(table: Table, name: str) -> float:
    """The shortest number that splits the column most evenly into those below it and the rest."""
    values = table.column(name).numbers()
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    if len(distinct) < 2:
        raise DataError(f"The column {quoted(name)} has only one finite value, so choose another target.")
    place = np.abs(np.cumsum(counts)[:-1] - counts.sum() / 2).argmin()
    low, high = distinct[place : place + 2].tolist()
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18) for value in (low / 2 + high / 2, high))
    return next(value for value in rounded if low < value <= high)
