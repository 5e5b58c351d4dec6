"""Dates in the usual spellings, read both day first and month first."""

import datetime
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Array
from .pace import in_pieces, paced

# A time of day or a duration: 1:30, 1:30:15.2, 1:30 PM, or "2 days 01:30:00" as Python writes it.
CLOCK = r"(?:([0-9]{1,6}) days?,? )?(-?)([0-9]{1,7}(?::[0-5][0-9]){1,2}(?:\.[0-9]+)?)(?: ?([AaPp])\.?[Mm]\.?)?"
ISO = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,6})?)?)?"
_TIME_PART = r"(?:T|,? +(?:at )?)([0-9]{1,2}:[0-9]{2}.*)$"
_TIME = re.compile(
    r"(\d\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt|[a-z]{1,3}t)?\s*"
    r"(?:([+-])(\d\d?):?(\d\d)?)?"
)
_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "bst": 1, "jst": 9}
_ZONE_HOURS |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
# English, German, French and Spanish. Any start of three letters or more stands for the name.
_MONTH_NAMES = (
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_DATE_NAME = re.compile(r"(?<![a-z])(?:(?P<day>date|datum|fecha|datetime|yyyymmdd)|month|yyyymm|period)(?![a-z])")
_FILLER = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de)\b")


def _day(year: str, month: str | int, day: str | int = 1) -> float:
    """Days since 1970, or NaN if there is no such day. Two-digit years run from 1969 to 2068."""
    number = int(year) if len(year) == 4 else 1969 + (int(year) - 69) % 100
    try:
        return (datetime.date(number, int(month), int(day)) - datetime.date(1970, 1, 1)).days
    except ValueError:
        return np.nan


def _day_in_week(year: str, week: str, weekday: str) -> float:
    """Days since 1970 in an ISO week, which starts on a Monday, or NaN if there is no such week."""
    try:
        return (datetime.date.fromisocalendar(int(year), int(week), int(weekday)) - datetime.date(1970, 1, 1)).days
    except ValueError:
        return np.nan


def read_day(text: str) -> tuple[float, float]:
    """Days since 1970 if the day comes first, and if the month does. They are equal where the order is plain."""
    text = text.lower()
    if found := re.fullmatch(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)", text):
        return _day(found[4], found[3], found[1]), _day(found[4], found[1], found[3])
    if found := re.fullmatch(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?", text):
        day = _day(found[1], found[2], found[3])
    elif found := re.fullmatch(r"(?=[12])(\d{4})(?:[-/]|[- ]?m)(\d\d?)", text):
        day = _day(found[1], found[2])
    elif found := re.fullmatch(r"(\d\d?)[-/](?=[12])(\d{4})", text):
        day = _day(found[2], found[1])
    elif found := re.fullmatch(r"(\d{4})[- ]?q([1-4])", text):
        day = _day(found[1], 3 * int(found[2]) - 2)
    elif found := re.fullmatch(r"q([1-4])[- /']+(\d{4}|\d\d)", text):
        day = _day(found[2], 3 * int(found[1]) - 2)
    elif found := re.fullmatch(r"(\d{4})[- ]?w(\d\d?)(?:-([1-7]))?", text):
        day = _day_in_week(found[1], found[2], found[3] or "1")
    elif found := re.fullmatch(r"(?:w|wk|week|kw) ?(\d\d?)[-/ ,]+(\d{4})", text):
        day = _day_in_week(found[2], found[1], "1")
    else:
        day = _day_with_month_name(text)
    return day, day


def _day_with_month_name(text: str) -> float:
    words = re.findall(r"\d+|[^\d\s,./'-]+", _FILLER.sub(" ", text[:60]))
    months = [MONTHS[word] for word in words if word in MONTHS]
    numbers = [word for word in words if word.isdecimal()]
    if len(months) != 1 or len(numbers) not in (1, 2) or len(words) != len(numbers) + 1:
        return np.nan
    *day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    # "Mar-24" is how spreadsheets write a month, while "24 Mar" and "Mar 24" are days without a year.
    short_year = len(year) == 2 and (day or re.fullmatch(r"\D+[-'/]\d\d", text))
    return _day(year, months[0], *day) if (len(year) == 4 or short_year) and len("".join(day)) <= 2 else np.nan


def read_time(text: str) -> tuple[float, bool]:
    """Seconds after midnight, in UTC if a zone is given, and whether one is."""
    if not text:
        return 0.0, False
    if not (found := _TIME.fullmatch(text.lower())):
        return np.nan, False
    hour, minute, second, half, zone, sign, offset_hours, offset_minutes = found.groups("")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    offset = _ZONE_HOURS.get(zone or "utc", np.nan) * 60
    offset += (int(offset_hours or 0) * 60 + int(offset_minutes or 0)) * (-1 if sign == "-" else 1)
    seconds = (hours * 60 + int(minute) - offset) * 60 + float(second.replace(",", ".") or 0)
    return seconds if hours <= 24 else np.nan, bool(zone or sign)


def read_hours(text: str) -> float:
    """The hours in a `CLOCK`, or NaN. With a fraction after two parts, as in 1:23.4, those are minutes and seconds."""
    if not (found := re.fullmatch(CLOCK, text)):
        return np.nan
    days, sign, clock, half = found.groups("")
    parts = [float(part) for part in clock.split(":")]
    if len(parts) == 2 and "." in clock:
        parts.insert(0, 0)
    if half:
        parts[0] = parts[0] % 12 + 12 * (half.lower() == "p")
    hours = 24 * int(days or 0) + sum(part / 60**place for place, part in enumerate(parts))
    return -hours if sign else hours


def is_date(text: str) -> bool:
    day, *time = re.split(_TIME_PART, text)
    return not np.isnan(np.fmax(*read_day(day)) + read_time("".join(time))[0])


@dataclass(frozen=True)
class Dates:
    """Some texts as microseconds since 1970, read in both orders, NaN where that is impossible."""

    day_first: Array
    month_first: Array
    zoned: bool


def read_dates(texts: pd.Series) -> Dates:
    """Days and times of day are read apart, because each repeats far more often than their pairs do."""
    day_codes, days = pd.factorize(in_pieces(lambda some: some.str.replace(_TIME_PART, "", regex=True), texts))
    time_codes, times = pd.factorize(in_pieces(_times_of_day, texts))
    clock = np.array([read_time(time) for time in paced(times)])
    midnights = np.array([read_day(day) for day in paced(days)]) * 86_400e6
    both = midnights[day_codes] + np.round(clock[time_codes, :1] * 1e6)
    return Dates(both[:, 0], both[:, 1], zoned=bool(clock[:, 1].any()))


def _times_of_day(texts: pd.Series) -> pd.Series:
    return texts.where(texts.str.contains(":"), "").str.replace(f"^.*?{_TIME_PART}", r"\1", regex=True)


def read_short_months(texts: pd.Series) -> Array | None:
    """Texts such as 1-01, 01/20 or 20-Jan as microseconds since 1970, if as months they follow without a gap."""
    if not 6 <= len(texts) <= 1_200:
        return None
    pairs = [re.fullmatch(r"(\d\d?(?=\D)|[^\W\d]+)[-/ ]?(\d\d?|[^\W\d]+)", text.lower()) for text in texts]
    for year, month in ((1, 2), (2, 1)):
        days = np.array([_short_month(pair[year], pair[month]) if pair else np.nan for pair in pairs])
        steps = np.diff(np.sort(days))
        if ((steps >= 28) & (steps <= 31)).all():
            return days * 86_400e6
    return None


def _short_month(year: str, month: str) -> float:
    return _day(year, MONTHS.get(month, month)) if year.isdecimal() else np.nan


def as_datetimes(microseconds: Array) -> np.ndarray:
    return np.round(microseconds).astype("datetime64[us]")


def dates_from_numbers(name: str, values: Array) -> tuple[np.ndarray, str] | None:
    """The dates and the name of their spelling, if a column called "date" holds 20240301, 202403 or 45352."""
    named = _DATE_NAME.search(name.lower())
    if not named or not len(known := values[~np.isnan(values)]):
        return None
    if named["day"] and known.min() >= 10_000 and known.max() < 80_000:
        return as_datetimes(np.round((values - 25_569) * 86_400) * 1e6), "spreadsheet day numbers"
    spelling = "year, month and day without separators"
    if known.min() >= 1800_01 and known.max() <= 2199_12:
        values, known, spelling = 100 * values + 1, 100 * known + 1, "year and month without separators"
    if known.min() < 1000_01_01 or known.max() > 2999_12_31 or (known % 1).any():
        return None
    codes, distinct = pd.factorize(values)
    days = np.array([_day(str(int(n) // 10_000), int(n) // 100 % 100, int(n) % 100) for n in paced(distinct)])
    return None if np.isnan(days).any() else (as_datetimes(np.append(days, np.nan)[codes] * 86_400e6), spelling)
