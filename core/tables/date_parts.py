"""Add one column of dates where a file spreads them over several: year, month and day, or date and time."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Array
from ..column import DATES
from ..table import FrameColumns, Table
from ..wording import listed, quoted
from .columns import Open, Settled
from .dates import MONTHS
from .names import unique_names

_PART_NAMES = re.compile(
    r"(?P<year>year|yr|yyyy|yy|jahr|année|annee|año|ano)|(?P<month>month|mon|mo|mnth|mm|monat|mois|mes)"
    r"|(?P<quarter>quarter|qtr)|(?P<day>day|dy|dd|da|day.?of.?(?:the.)?month|tag|jour|día|dia)"
    r"|(?P<hour>hour|hr|hh|stunde)|(?P<minute>minute|min|mn)|(?P<second>second|sec|ss)"
)
_CLOCK_NAME = re.compile(
    r"(?:local |utc )?(?:time|(?:uhr)?zeit|heure|hora|hour)(?: of day|[ _(]+(?:utc|gmt|local)\)?)?"
)
# Each part of a time of day, with its seconds and its largest value.
_CLOCK_PARTS = {"hour": (3_600, 24), "minute": (60, 59), "second": (1, 60)}


def with_joined_date(table: Table, read: Mapping[str, Settled | Open]) -> Table:
    """`table` with the finest date that its columns give together, unless one of them is already as fine."""
    frame = table.frame
    parts = {found.lastgroup: name for name in reversed(list(read)) if (found := _PART_NAMES.fullmatch(name.lower()))}
    dated = list(frame.select_dtypes("datetime").columns)
    used, days = _days_from_parts(frame, parts)
    if dated and (not used or frame[dated[0]].nunique() >= pd.Series(days).nunique()):
        used, days = dated[:1], frame[dated[0]].to_numpy(DATES)
    if not used:
        return table
    clock, seconds = _time_of_day(frame, parts, read, used[0])
    if clock and (len(used) == 2 or _has_time_of_day(days)):
        clock, seconds = [], np.zeros(1)
    if len(used + clock) == 1:
        return table
    dates = days + np.round(np.multiply(seconds, 1e6)).astype("timedelta64[us]")
    if _has_as_fine(frame, dates, dated, parts.get("year")):
        return table
    name = unique_names([*read, "date and time" if clock else "date"])[-1]
    joined = pd.concat([frame, pd.Series(dates, name=name)], axis="columns")
    note = f"Joined {listed(used + clock, most=6)} into the new column {quoted(name)}."
    return replace(table, columns=FrameColumns(joined), notes=(*table.notes, note))


def _whole_numbers(frame: pd.DataFrame, name: str | None, low: int, high: int) -> Array | None:
    """The column, if there is one and all its values are whole and in the range. Month names count as 1 to 12."""
    if name is None or frame[name].dtype.kind == "M":
        return None
    column = frame[name]
    if column.dtype.kind != "f":
        codes, labels = column.factorize()
        column = pd.Series(np.array([*(MONTHS.get(text.lower().rstrip("."), -1) for text in labels), np.nan])[codes])
    values = column.to_numpy(np.float64)
    known = values[~np.isnan(values)]
    return values if len(known) and known.min() >= low and known.max() <= high and not (known % 1).any() else None


def _days_from_parts(frame: pd.DataFrame, parts: Mapping[str | None, str]) -> tuple[list[str], np.ndarray]:
    """The columns that give year, month and perhaps day, and those days. A day that does not exist is missing."""
    year = _whole_numbers(frame, parts.get("year"), 1000, 2999)
    month, within = _whole_numbers(frame, parts.get("month"), 1, 12), "month"
    if month is None and (quarter := _whole_numbers(frame, parts.get("quarter"), 1, 4)) is not None:
        month, within = 3 * quarter - 2, "quarter"
    if year is None or month is None:
        return [], np.empty(0, DATES)
    months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
    day = _whole_numbers(frame, parts.get("day"), 1, 31) if within == "month" else None
    if day is None:
        return [parts["year"], parts[within]], months.astype(DATES)
    days = months + (day - 1).astype("timedelta64[D]")
    days[days.astype("datetime64[M]") != months] = np.datetime64("NaT")
    return [parts["year"], parts["month"], parts["day"]], days.astype(DATES)


def _has_time_of_day(dates: np.ndarray) -> bool:
    return bool((dates > dates.astype("datetime64[D]")).any())


def _time_of_day(
    frame: pd.DataFrame, parts: Mapping[str | None, str], read: Mapping[str, Settled | Open], date: str
) -> tuple[list[str], Array]:
    """The columns that give the time of day, and its seconds. A name must say so, as 7:30 could be a duration."""
    partner = date.lower().replace("date", "time")
    for name, column in read.items():
        is_clock = isinstance(column, Open) and column.is_clock and frame[name].dropna().between(0, 24).all()
        if is_clock and (_CLOCK_NAME.fullmatch(name.lower()) or name.lower() == partner or name.startswith("column ")):
            return [name], frame[name].to_numpy() * 3_600
    used, seconds = [], np.zeros(len(frame))
    for part, (size, largest) in _CLOCK_PARTS.items():
        if (values := _whole_numbers(frame, parts.get(part), 0, largest)) is None:
            break
        used.append(parts[part])
        seconds = seconds + size * values
    return used, seconds


def _has_as_fine(frame: pd.DataFrame, dates: np.ndarray, dated: list[str], year: str | None) -> bool:
    """Whether a column of dates, or of decimal years such as 2001.125, tells as many moments apart."""
    rivals = list(dated)
    if year is not None and frame[year].dtype.kind == "f":
        numbers = (str(name) for name in frame.select_dtypes("float") if name != year)
        rivals += [name for name in numbers if (frame[name] - frame[year]).between(0, 1).mean() > 0.9]
    return any(frame[name].nunique() >= pd.Series(dates).nunique() > 1 for name in rivals)
