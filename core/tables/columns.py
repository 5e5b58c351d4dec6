"""Decide whether one column holds numbers, dates or text, and read it in every way that is possible."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from .. import progress
from ..arrays import Array
from ..wording import counted, quoted
from .cells import DATE, EMPTY, MISSING, NUMBER, WORD, kind
from .clean import read_clean
from .dates import CLOCK, read_dates, read_hours, read_short_months
from .labels import read_labels
from .numbers import BELOW, BOUND, read_numbers
from .pace import in_batches, in_pieces, paced

_SAMPLE = 100
_SHORT_YEAR = r"(?:\d\d?[-/. ]+\w+|[A-Za-z]+|[Qq][1-4])[-/. ']+\d\d(?:$| \d+:)"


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
    is_clock: bool = False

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


def read_columns(
    texts: Mapping[str, pa.ChunkedArray], stored: Mapping[str, Array], points: bool = False
) -> dict[str, Settled | Open]:
    """`stored` has what the file holds as true numbers, and `points` rules out 1.234 = 1234."""
    stored = {name: numbers for name, numbers in paced(stored.items()) if not np.isnan(numbers).all()}
    read: dict[str, Settled | Open] = {}
    for names in in_batches([name for name in texts if name not in stored], len(next(iter(texts.values()), ()))):
        progress.report(len(read) / len(texts))
        for place, clean in read_clean([texts[name] for name in names], points).items():
            read[names[place]] = Settled(*clean)
    for name in paced([name for name in texts if name not in read]):
        progress.report(len(read) / len(texts))
        read[name] = _read_closely(name, texts[name], stored.get(name))
    return {name: read[name] for name in texts}


def read_column(name: str, texts: pa.ChunkedArray, stored: Array | None = None) -> Settled | Open:
    return read_columns({name: texts}, {} if stored is None else {name: stored})[name]


def _read_closely(name: str, texts: pa.ChunkedArray, stored: Array | None) -> Settled | Open:
    """A column is numbers, or dates, when at least half of its filled cells are."""
    if stored is not None and not compute.binary_length(texts).to_numpy()[np.isnan(stored)].any():
        return Settled(stored)
    encoded = texts.dictionary_encode().combine_chunks()
    codes = encoded.indices.to_numpy().astype(np.intp)
    return _read_distinct(name, pd.Series(encoded.dictionary, dtype="str"), codes, stored)


def _read_distinct(name: str, texts: pd.Series, codes: NDArray[np.intp], stored: Array | None) -> Settled | Open:
    """`codes` gives each row's place among the distinct `texts`."""
    filled = ~in_pieces(lambda some: some.str.lower().isin(MISSING), texts).to_numpy()
    if not filled.any():
        return Settled(np.full(len(codes), np.nan))
    if re.search(r"(?i)week|woche|semaine", name):
        texts = texts.str.replace(r"^([12]\d{3})-(\d\d)$", r"\1-W\2", regex=True)
    # A bound such as <1 or >65 is at home among numbers and among labels, so the other cells decide.
    bounds = in_pieces(lambda some: some.str.fullmatch(BOUND), texts).to_numpy()
    counts = np.bincount(codes, minlength=len(texts)) * (filled & ~bounds)
    sample = _sample(texts, counts)
    kinds = Counter[str]()
    for text, weight in sample.items():
        kinds[CLOCK if re.fullmatch(CLOCK, text) else kind(text)] += weight
    total, column = kinds.total(), None
    if 2 * kinds[CLOCK] > total:
        return _as_hours(name, texts, codes)
    if not kinds[NUMBER] and not kinds[DATE] and (months := _as_short_months(name, texts, codes, filled)):
        return months
    if total > 0 and 2 * kinds[DATE] >= total:
        column = _as_dates(name, texts, codes)
    elif total > 0 and 4 * (kinds[WORD] + kinds[EMPTY]) <= 3 * total:
        column = _as_numbers(name, texts, codes, counts, stored)
    # Labels such as 1A, 1B, 2A and 2B pass for numbers with units, so those need a clearer majority.
    share = 0.5 if kinds[NUMBER] or kinds[DATE] else 0.65
    if column and counts[~np.isnan(np.fmax(*column.readings.values()))].sum() >= share * counts.sum():
        return column
    labels, notes = read_labels(name, texts, np.bincount(codes))
    return Settled(pd.Series(labels.array.take(codes)), notes=notes)


def _sample(texts: pd.Series, counts: NDArray[np.intp]) -> dict[str, int]:
    """Some texts, each with the weight of those it stands for. Repeating every row leaves their shares as they are."""
    places = np.flatnonzero(counts)
    weights = counts[places]
    if len(places) > _SAMPLE:
        evenly = (2 * np.arange(_SAMPLE) + 1) * counts.sum() // (2 * _SAMPLE)
        places, weights = np.unique(np.cumsum(counts).searchsorted(evenly, side="right"), return_counts=True)
    return dict(zip(texts.array.take(places).tolist(), weights.tolist(), strict=True))


def _as_hours(name: str, texts: pd.Series, codes: NDArray[np.intp]) -> Open:
    hours = np.array([read_hours(text) for text in paced(texts)])
    note = f"Read the times in {quoted(name)} as hours, so that 1:30 is 1.5."
    return Open("decimal", {".": hours, ",": hours}, texts, codes, (note,), is_clock=True)


def _as_short_months(name: str, texts: pd.Series, codes: NDArray[np.intp], filled: NDArray[np.bool_]) -> Open | None:
    if (known := read_short_months(texts[filled])) is None:
        return None
    months = np.full(len(texts), np.nan)
    months[filled] = known
    note = f"Read {quoted(name)} as months, and took its short years to lie between 1969 and 2068."
    return Open("day_first", {False: months, True: months}, texts, codes, (note,))


def _as_dates(name: str, texts: pd.Series, codes: NDArray[np.intp]) -> Open:
    dates = read_dates(texts)
    notes = [f"Converted the times in {quoted(name)} to UTC."] if dates.zoned else []
    if in_pieces(lambda some: some.str.match(_SHORT_YEAR), texts).any():
        notes.append(f"Took the two-digit years in {quoted(name)} to lie between 1969 and 2068.")
    return Open("day_first", {False: dates.month_first, True: dates.day_first}, texts, codes, tuple(notes))


def _as_numbers(
    name: str, texts: pd.Series, codes: NDArray[np.intp], counts: NDArray[np.intp], stored: Array | None
) -> Open:
    if stored is not None:
        typed = np.zeros(len(texts), bool)
        typed[codes[np.isnan(stored)]] = True
        texts = texts.where(typed, "0")
    below = in_pieces(lambda some: some.str.match(BELOW), texts).to_numpy()
    numbers = read_numbers(texts.str.replace(f"^{BELOW}", "", regex=True) if below.any() else texts, counts)
    notes = []
    if numbers.unit == "%":
        notes.append(f"Read the percentages in {quoted(name)} as fractions, so that 50% is 0.5.")
    elif numbers.unit:
        notes.append(f"Read {quoted(name)} as numbers in {numbers.unit}.")
    if below.any():
        cells, example = counted(int(below[codes].sum()), "cell"), quoted(texts[below].iloc[0])
        notes.append(f"Read {cells} in {quoted(name)}, such as {example}, as half the limit.")

    def halved(values: Array) -> Array:
        return np.where(below, np.where(values > 0, values / 2, np.nan), values)

    readings: dict[str | bool, Array] = {".": halved(numbers.with_point), ",": halved(numbers.with_comma)}
    return Open("decimal", readings, texts, codes, tuple(notes), stored)
