"""Decide whether one column holds numbers, dates or text, and read it in every way that is possible."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Array
from ..wording import quoted
from .cells import DATE, EMPTY, MISSING, MISSING_LABELS, NUMBER, SPREADSHEET_ERROR, WORD, kind, tidy
from .dates import CLOCK, ISO, read_dates
from .numbers import EITHER_WAY, exact_floats, read_numbers

_SAMPLE = 100
_MOST_LABELS = 1_000
_COMMON_MISSING = ["", "NA", "N/A", "n/a", "null", "NULL", "None", "?", "-", "."]


@dataclass(frozen=True)
class Settled:
    """A column that can be read in only one way. `decimal` is the mark that it shows the file to use."""

    values: pd.Series | np.ndarray
    decimal: str | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Open:
    """A column whose distinct texts have a reading for each value of `option`. `codes` gives each row's text."""

    option: str
    readings: dict[str | bool, Array]
    texts: pd.Series
    codes: NDArray[np.intp]
    notes: tuple[str, ...] = ()
    # What a workbook or JSON file stored as true numbers, by row. No decimal mark applies to those.
    stored: Array | None = None

    def proven(self) -> set[str | bool]:
        """The values of the option without which some text could not be read."""
        (a, first), (b, second) = self.readings.items()
        only = {a: np.isnan(second) & ~np.isnan(first), b: np.isnan(first) & ~np.isnan(second)}
        return {value for value, texts in only.items() if texts.any()}

    def ambiguous(self) -> pd.Series:
        first, second = self.readings.values()
        return self.texts[(first != second) & ~np.isnan(first) & ~np.isnan(second)]

    def values(self, choice: str | bool) -> Array:
        """By row: the chosen reading, or the other where only that is possible."""
        first, second = self.readings.values()
        chosen = self.readings[choice]
        values = np.where(np.isnan(chosen), np.fmax(first, second), chosen)[self.codes]
        return values if self.stored is None else np.where(np.isnan(self.stored), values, self.stored)


def read_column(name: str, texts: pd.Series, stored: Array | None = None, points: bool = False) -> Settled | Open:
    """A column is numbers, or dates, when at least half of its filled cells are. `points` rules out 1.234 = 1234."""
    if stored is not None and (texts[np.isnan(stored)] == "").all():
        return Settled(stored)
    if stored is None and (clean := _read_clean(texts, points)):
        return clean
    codes, distinct = pd.factorize(texts)
    return _read_distinct(name, pd.Series(distinct, dtype="str"), codes, stored)


def _read_clean(texts: pd.Series, points: bool) -> Settled | None:
    """Plain numbers and ISO dates, converted in one step."""
    sample = texts.iloc[:: len(texts) // _SAMPLE + 1].tolist()
    filled = [text for text in sample if text not in _COMMON_MISSING]
    dated = bool(filled) and all(re.fullmatch(ISO, text) for text in filled)
    if not dated and not all(re.fullmatch(r"[-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?", text) for text in filled):
        return None
    # Looking for missing cells costs as much as converting, so it waits until the sample or a failure shows some.
    for has_missing in (True,) if len(filled) < len(sample) else (False, True):
        cells = texts.mask(texts.isin(_COMMON_MISSING)) if has_missing else texts
        with suppress(ValueError):
            if dated:
                return Settled(cells.astype("timestamp[us][pyarrow]").astype("datetime64[us]").to_numpy())
            values = exact_floats(cells)
            if any("." in text and not re.fullmatch(EITHER_WAY, text) for text in filled):
                return Settled(values, decimal=".")
            return None if not points and cells.str.contains(".", regex=False).any() else Settled(values)
    return None


def _read_distinct(name: str, texts: pd.Series, codes: NDArray[np.intp], stored: Array | None) -> Settled | Open:
    filled = ~texts.str.lower().isin(MISSING).to_numpy()
    counts = np.bincount(codes, minlength=len(texts)) * filled
    if not filled.any():
        return Settled(np.full(len(codes), np.nan))
    rows = np.flatnonzero(filled[codes])
    sample = texts.iloc[codes[rows[:: len(rows) // _SAMPLE + 1]]].tolist()
    kinds = [kind(text) for text in sample]
    if 2 * sum(bool(re.fullmatch(CLOCK, text)) for text in sample) > len(sample):
        note = f"Read the times in {quoted(name)} as hours, so that 1:30 is 1.5."
        hours = np.array([_hours(text) for text in texts])
        return Open("decimal", {".": hours, ",": hours}, texts, codes, (note,))
    column = None
    if 2 * kinds.count(DATE) >= len(kinds):
        column = _as_dates(name, texts, codes)
    elif 4 * (kinds.count(WORD) + kinds.count(EMPTY)) <= 3 * len(kinds):
        column = _as_numbers(name, texts, codes, counts, stored)
    # Labels such as 1A, 1B, 2A and 2B pass for numbers with units, so those need a clearer majority.
    share = 0.5 if NUMBER in kinds or DATE in kinds else 0.65
    if column and np.count_nonzero(~np.isnan(column.values(next(iter(column.readings))))) >= share * counts.sum():
        return column
    return _as_labels(name, texts, codes)


def _hours(text: str) -> float:
    if not re.fullmatch(CLOCK, text):
        return np.nan
    return sum(float(part) / 60**place for place, part in enumerate(text.split(":")))


def _as_dates(name: str, texts: pd.Series, codes: NDArray[np.intp]) -> Open:
    dates = read_dates(texts)
    notes = [f"Converted the times in {quoted(name)} to UTC."] if dates.zoned else []
    if texts.str.contains(r"^(?:\d\d?[-/. ]+\w+|[A-Za-z]+)[-/. ']+\d\d(?:$| \d+:)").any():
        notes.append(f"Took the two-digit years in {quoted(name)} to lie between 1969 and 2068.")
    return Open("day_first", {False: dates.month_first, True: dates.day_first}, texts, codes, tuple(notes))


def _as_numbers(
    name: str, texts: pd.Series, codes: NDArray[np.intp], counts: NDArray[np.intp], stored: Array | None
) -> Open:
    if stored is not None:
        typed = np.zeros(len(texts), bool)
        typed[codes[np.isnan(stored)]] = True
        texts = texts.where(typed, "0")
    numbers = read_numbers(texts, counts)
    column = Open("decimal", {".": numbers.with_point, ",": numbers.with_comma}, texts, codes, stored=stored)
    if numbers.unit == "%":
        return replace(column, notes=(f"Read the percentages in {quoted(name)} as fractions, so that 50% is 0.5.",))
    if numbers.unit:
        return replace(column, notes=(f"Read {quoted(name)} as numbers in {numbers.unit}.",))
    return column


def _as_labels(name: str, texts: pd.Series, codes: NDArray[np.intp]) -> Settled:
    untidy = texts.str.contains(r"[^ -~]|  ")
    if untidy.any():
        texts = texts.mask(untidy, texts[untidy].map(tidy))
    signs = {"-"} if (texts == "+").any() else set()
    texts = texts.mask(texts.str.lower().isin(MISSING_LABELS - signs) | texts.str.fullmatch(SPREADSHEET_ERROR))
    notes = []
    if len(texts) <= _MOST_LABELS and (changes := _respellings(texts, codes)):
        old, new = next(iter(changes.items()))
        notes.append(f"In {quoted(name)}, merged the spellings of a label, such as {quoted(old)} into {quoted(new)}.")
        texts = texts.replace(changes)
    return Settled(pd.Series(texts.array.take(codes)), notes=tuple(notes))


def _respellings(texts: pd.Series, codes: NDArray[np.intp]) -> dict[str, str]:
    """The commonest spelling for each label that differs from it only in case or by a full stop."""
    usual: dict[str, str] = {}
    changes = {}
    for text in texts.iloc[np.argsort(-np.bincount(codes), kind="stable")].dropna():
        key = unicodedata.normalize("NFKC", text).casefold().removesuffix(".")
        # Short codes are left alone, since case can be their whole meaning, as in the genotypes Aa and aa.
        if (len(key) > 2 or key == "no") and usual.setdefault(key, text) != text:
            changes[text] = usual[key]
    return changes
