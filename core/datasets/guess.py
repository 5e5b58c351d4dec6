"""Choose a target and features, so that dropping a file is enough to see a fit."""

import re

import numpy as np
import pandas as pd

from ..errors import DataError
from ..limits import LIMITS
from ..tables import Table
from ..tables.wording import quoted
from .levels import as_numbers, is_date, is_number, levels, natural_positive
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
    frame = table.frame
    if frame.shape[1] == 1:
        raise DataError("The table has only one column, so add the file with the other half: y for X, or X for y.")
    if len(frame) < 2:
        raise DataError("The table has only one row, and a fit needs at least two.")
    sample = frame.iloc[:: len(frame) // _JUDGED_ROWS + 1]
    distinct = {name: _count_distinct(sample[name], frame[name]) for name in frame.columns}
    if not any(is_number(frame[name]) or is_date(frame[name]) for name in frame.columns if distinct[name]):
        raise DataError("The table has no numeric column, so check its separator and header, or choose another file.")
    varying = [name for name in frame.columns if distinct[name] > 1]
    useful = [name for name in varying if not _is_id(frame, name, distinct[name] == sample[name].count(), len(varying))]
    if len(useful) < 2:
        raise DataError(_why_too_few(frame, distinct, useful, task))
    if task == Task.regression:
        return _guess_regression(sample, useful, distinct)
    return _guess_classification(table, useful, distinct)


def _words(name: str) -> str:
    """A name as lower-case words: "PassengerId" and "passenger_id" both give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r" \(\d+\)$", "", str(name)))
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def _count_distinct(sample: pd.Series, column: pd.Series) -> int:
    """Exact where it is small, because a rare value decides whether a column is constant or two-valued."""
    count = sample.nunique()
    return column.nunique() if count <= 2 and len(sample) < len(column) else count


def _is_id(frame: pd.DataFrame, name: str, all_differ: bool, varying: int) -> bool:
    column, words = frame[name], _words(name)
    if is_date(column):
        return False
    if not is_number(column):
        return all_differ and len(frame) > 2
    values = as_numbers(column)
    start = values[:_JUDGED_ROWS]
    if (start != np.round(start))[np.isfinite(start)].any():
        return False
    if _ID.fullmatch(words):
        # "No" and "index" can also name a measurement, whose values would repeat.
        return all_differ or words not in ("no", "index", "obs", "key")
    counts_rows = values[0] in (0, 1) and bool((values == values[0] + np.arange(len(values))).all())
    is_variable = re.fullmatch(r"[xy] ?\d*", words) or _TIME.fullmatch(words)
    return counts_rows and varying > 2 and not (is_variable and name != "X")


def _why_too_few(frame: pd.DataFrame, distinct: dict[str, int], useful: list[str], task: Task) -> str:
    unused = [name for name in frame.columns if name not in useful]
    name = next((name for name in reversed(unused) if distinct[name] == 1), unused[-1])
    if distinct[name] == 0:
        return f"The column {quoted(name)} is empty, and a fit needs two columns with values."
    if distinct[name] > 1:
        return f"The column {quoted(name)} only names or numbers the rows, so add a file or a column with x or y."
    if task == Task.classification and (name == frame.columns[-1] or _TARGET.fullmatch(_words(name))):
        return f"The column {quoted(name)} has only one class, so add rows of the other class."
    return f"The column {quoted(name)} is constant, and a fit needs an x and a y that both vary."


def _named(pattern: re.Pattern[str], names: list[str]) -> list[str]:
    return [name for name in names if pattern.fullmatch(_words(name))]


def _guess_regression(sample: pd.DataFrame, useful: list[str], distinct: dict[str, int]) -> Roles:
    numbers = [name for name in useful if is_number(sample[name])]
    dates = [name for name in useful if is_date(sample[name])]
    if not numbers or len(numbers) + len(dates) < 2:
        raise DataError("Regression needs a numeric y and a numeric or date x, so add a column or try classification.")
    # A curve needs many values on both axes, so codes and classes come last.
    many = [name for name in numbers if distinct[name] > min(_FEW_LEVELS, max(2, len(sample) // 2))]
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


def _closest(sample: pd.DataFrame, names: list[str], target: str) -> str:
    """The column that rises or falls most steadily with the target."""
    ranks = sample[[*names[:50], target]].rank()
    with np.errstate(all="ignore"):
        return str(ranks.corr()[target].drop(target).abs().fillna(0).idxmax())


def _guess_classification(table: Table, useful: list[str], distinct: dict[str, int]) -> Roles:
    frame = table.frame
    numbers = [name for name in useful if is_number(frame[name])]
    candidates = [name for name in useful if not is_date(frame[name]) and numbers != [name]] or numbers or useful
    few = [name for name in candidates if distinct[name] <= min(_FEW_LEVELS, max(2, len(frame) // 2))]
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
    features = [name for name in rest if name in numbers and 2 * frame[name].count() >= frame[target].count()]
    # The year of a study is a record of when, and seldom meant as a feature beside real measurements.
    features = [name for name in features if _words(name) != "year"] or features
    features = features or [name for name in rest if name in numbers or is_date(frame[name])][:1] or rest[:1]
    chosen = tuple(features[: LIMITS.features])
    if target in numbers and distinct[target] > 2 and not (target in few and _TARGET.fullmatch(_words(target))):
        return Roles(target, chosen, threshold=even_cut(frame[target]))
    names = levels(table, target)
    return Roles(target, chosen, positive=natural_positive(names) if names else None)


def even_cut(column: pd.Series) -> float:
    """The shortest number that splits the column most evenly into those below it and the rest."""
    values = as_numbers(column)
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    if len(distinct) < 2:
        raise DataError(f"The column {quoted(str(column.name))} has only one finite value, so choose another target.")
    place = np.abs(np.cumsum(counts)[:-1] - counts.sum() / 2).argmin()
    low, high = distinct[place : place + 2].tolist()
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18) for value in (low / 2 + high / 2, high))
    return next(value for value in rounded if low < value <= high)
