"""Settle the decimal mark and the order of day and month from the whole file, and ask where it does not tell."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ..arrays import Array
from ..column import Column
from ..table import FrameColumns, Question, ReadOptions, Table
from ..wording import counted, listed, quoted
from .cells import MISSING
from .columns import Open, Settled, read_column
from .dates import as_datetimes, dates_from_numbers
from .pace import paced
from .placeholders import about_placeholders, find_placeholders

_SHORT_ROWS = 5_000
_WAYS: dict[str | bool, str] = {
    ".": "a decimal point (1,234.5)",
    ",": "a decimal comma (1.234,5)",
    False: "the month first (03/04 is 4 March)",
    True: "the day first (03/04 is 3 April)",
}


class _Decision(NamedTuple):
    """How one option was settled: for each column, for the file as a whole, and with a question if it was guessed."""

    by_column: dict[str, str | bool]
    in_file: Any  # None if the columns disagree or do not tell, and the visitor has not chosen
    question: Question | None


def settle(columns: Mapping[str, Settled | Open], options: ReadOptions, separator: str = "") -> Table:
    """The table of typed columns. A column's own evidence counts first, then the visitor's choice, then the file's."""
    marks = {column.decimal for column in columns.values() if isinstance(column, Settled) and column.decimal}
    # Semicolons and decimal commas are signs of a country that also puts the day first.
    continental = separator == ";" or "," in marks
    decimal = _decide(_open_to("decimal", columns), marks, options.decimal, separator, continental)
    continental = continental or "," in decimal.by_column.values()
    day_first = _decide(_open_to("day_first", columns), set(), options.day_first, separator, continental)
    choices = decimal.by_column | day_first.by_column
    questions = [decision.question for decision in (decimal, day_first) if decision.question]

    values, unreadable = _chosen_values(columns, choices)
    notes = [note for column in columns.values() for note in column.notes]
    notes += [question.text for question in questions]
    notes += _about_choices(columns, choices)
    notes += [_about_unreadable(name, cells, values[name]) for name, cells in unreadable.items()]

    floats = {name: column for name, column in values.items() if column.dtype.kind == "f"}
    placeholders = find_placeholders(floats)
    for name, numbers in paced(floats.items()):
        if name in placeholders and not options.keep_placeholders:
            values[name] = numbers = np.where(np.isin(numbers, placeholders[name]), np.nan, numbers)
        if dated := dates_from_numbers(name, numbers):
            values[name], spelling = dated
            notes.append(f"Read {quoted(name)} as dates written as {spelling}.")
    if placeholders:
        questions.append(about_placeholders(placeholders, bool(options.keep_placeholders)))
        notes.append(questions[-1].text)
    return Table(
        FrameColumns(_frame_of(values)),
        tuple(notes),
        questions=tuple(questions),
        unreadable=unreadable,
        conventions=ReadOptions(
            decimal=decimal.in_file, day_first=day_first.in_file, keep_placeholders=options.keep_placeholders
        ),
    )


def _open_to(option: str, columns: Mapping[str, Settled | Open]) -> dict[str, Open]:
    return {name: column for name, column in columns.items() if isinstance(column, Open) and column.option == option}


def _chosen_values(
    columns: Mapping[str, Settled | Open], choices: Mapping[str, str | bool]
) -> tuple[dict[str, Any], dict[str, pd.Series]]:
    """Each column's values, and the cells that could not be read in the columns that have any."""
    values: dict[str, Any] = {}
    unreadable = {}
    for name, column in paced(columns.items()):
        if isinstance(column, Settled):
            values[name] = column.values
            continue
        read = column.values(choices[name])
        values[name] = as_datetimes(read) if column.option == "day_first" else read
        if len(failed := _unreadable(column, read)):
            unreadable[name] = failed
    return values, unreadable


def _about_choices(columns: Mapping[str, Settled | Open], choices: Mapping[str, str | bool]) -> list[str]:
    notes = []
    if commas := [name for name, column in columns.items() if _shows_commas(column, choices.get(name))]:
        notes.append(f"Read {listed(commas)} with {_WAYS[',']}.")
    for name, column in columns.items():
        if isinstance(column, Open) and len(column.proven()) == 2:
            both = " and ".join(_WAYS[way] for way in column.readings)
            notes.append(f"{quoted(name)} mixes {both}, so check its values.")
    return notes


def _about_unreadable(name: str, cells: pd.Series, values: np.ndarray) -> str:
    what = "a date" if values.dtype.kind == "M" else "a number"
    return (
        f"{quoted(name)} has {counted(len(cells), 'cell')} that could not be read as {what}, "
        f"such as {quoted(cells.iloc[0])}."
    )


def _frame_of(columns: dict[str, Any]) -> pd.DataFrame:
    """pandas has a fixed cost for each array, so short columns of numbers are copied into one."""
    short = {name: values for name, values in columns.items() if values.dtype.kind == "f" and len(values) < _SHORT_ROWS}
    others = pd.DataFrame({name: values for name, values in columns.items() if name not in short}, copy=False)
    if not short:
        return others
    numbers = pd.DataFrame(np.array(list(short.values())).T, columns=list(short), copy=False)
    return pd.concat([numbers, others], axis="columns")[list(columns)]


def read_as_cells(name: str, column: Column, conventions: ReadOptions) -> Column:
    """Text, such as a visitor typed, read as a file's cells would be."""
    texts = pa.chunked_array([[(text or "").strip() for text in column.cells()]], pa.large_string())
    return settle({name: read_column(name, texts)}, replace(conventions, keep_placeholders=True)).columns[name]


def _decide(
    columns: Mapping[str, Open], known: set, given: str | bool | None, separator: str, continental: bool
) -> _Decision:
    """For the `columns` that one option applies to. `known` has the ways that the file's other columns prove."""
    choices, question = _choose(columns, known, given, separator, continental)
    used = set(known)
    for name, column in columns.items():
        used |= {choices[name]} if len(column.ambiguous()) else column.proven()
    return _Decision(choices, used.pop() if len(used) == 1 else given, question)


def _choose(
    columns: Mapping[str, Open], known: set, given: str | bool | None, separator: str, continental: bool
) -> tuple[dict[str, str | bool], Question | None]:
    """The value of one option for each column, and the question if any had to be guessed."""
    proven = {name: column.proven() for name, column in columns.items()}
    in_file = known.union(*proven.values())
    # A column that proves both ways, or neither, starts with its first reading.
    choices = {
        name: next(iter(proven[name] if len(proven[name]) == 1 else column.readings))
        for name, column in columns.items()
    }
    unsure = {name: column for name, column in columns.items() if len(proven[name]) != 1 and len(column.ambiguous())}
    if not unsure:
        return choices, None
    first = next(iter(unsure.values()))
    doubted = [name for name, column in unsure.items() if _in_doubt(column, in_file, separator)]
    if doubted:
        first = unsure[doubted[0]]
    likelier = next(iter(in_file)) if len(in_file) == 1 else _likelier(first, continental)
    choice = likelier if given is None else given
    for name, column in unsure.items():
        plain = name not in doubted and given is None and len(in_file) != 1
        choices[name] = next(iter(column.readings)) if plain else choice
    if not doubted:
        return choices, None
    ways = sorted(first.readings, key=lambda way: way != likelier)
    text = (
        f"Values such as {quoted(first.ambiguous().iloc[0])} in {listed(doubted)} are ambiguous, "
        f"and were read with {_WAYS[choice]}."
    )
    return choices, Question(first.option, text, tuple(doubted), tuple((f"With {_WAYS[way]}", way) for way in ways))


def _in_doubt(column: Open, in_file: set, separator: str) -> bool:
    """Three digits after a point are decimals, unless something else hints that points mark thousands."""
    if len(in_file) == 1:
        return False
    if column.option == "day_first" or in_file or column.ambiguous().str.contains(",").any():
        return True
    # Spreadsheets, and the text that is saved or copied from them, often show thousands that way.
    return separator in ("", ";", "\t") or bool(column.texts.str.fullmatch(r"-?\d{3}").any() and separator != ",")


def _likelier(column: Open, continental: bool) -> str | bool:
    if column.option == "decimal":
        return "," if continental and column.ambiguous().str.contains(",").any() else "."
    # Read the wrong way, the first of each month becomes twelve days in a row and then a leap of a year.
    even, uneven = sorted(column.readings, key=lambda way: _unevenness(column.values(way)))
    if _unevenness(column.values(even)) < min(4, _unevenness(column.values(uneven)) / 4):
        return even
    in_order = [way for way in column.readings if _is_sorted(column.values(way))]
    if len(in_order) == 1:
        return in_order[0]
    return continental or "/" not in column.ambiguous().iloc[0]


def _unevenness(microseconds: Array) -> float:
    """The longest step between the days that occur, over the usual step."""
    steps = np.diff(np.unique(microseconds[~np.isnan(microseconds)] // 86_400e6))
    return float(steps.max() / np.median(steps)) if len(steps) > 2 else np.inf


def _is_sorted(values: Array) -> bool:
    steps = np.diff(values[~np.isnan(values)])
    return bool((steps >= 0).all() or (steps <= 0).all())


def _shows_commas(column: Settled | Open, choice: str | bool | None) -> bool:
    if isinstance(column, Settled):
        return column.decimal == ","
    return choice == "," and bool(column.texts.str.contains(r"\d[.,]\d").any())


def _unreadable(column: Open, values: Array) -> pd.Series:
    rows = np.flatnonzero(np.isnan(values))
    texts = pd.Series(column.texts.array.take(column.codes[rows]), index=rows)
    return texts[~texts.str.lower().isin(MISSING)]
