"""Put the columns of several files side by side, row for row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import DataError
from ..limits import check_size
from ..table import FrameColumns, Question, Table
from ..wording import listed, quoted
from .names import ROW_NAMES, unique_names

_TARGET_FILE = re.compile(r"(?<![a-z])(?:y|labels?|targets?|outputs?)(?![a-z])|^y(?:train|test|val)|(?:train|test)y$")
_FEATURE_FILE = re.compile(r"(?<![a-z])(?:x|features?|inputs?)(?![a-z])|^x(?:train|test|val)|(?:train|test)x$")


def join_tables(tables: Sequence[Table], names: Sequence[str]) -> Table:
    """X and y files as one table, with the y file's columns last whichever came first."""
    if not tables or len(tables) != len(names):
        raise DataError("Joining needs at least one table, and a file name for each.")
    if len(tables) == 1:
        return tables[0]
    files = sorted(zip(tables, names, strict=True), key=lambda file: _likeness_to_y(*file))
    tables, names = [table for table, _ in files], [name for _, name in files]
    first_names = tables[0].frame.columns
    if len(first_names) > 1 and all(table.has_header and table.frame.columns.equals(first_names) for table in tables):
        raise DataError(f"{listed(names)} have the same columns, so they are not X and y; open one of them at a time.")
    check_size(len(tables[0].frame), sum(table.frame.shape[1] for table in tables))
    places = _line_up(tables, names)
    rows = pd.Index(np.unique(np.concatenate(places)))
    joined_names = iter(unique_names(_column_names(tables)))

    columns, unreadable = {}, {}
    questions: dict[str, Question] = {}
    notes = [f"Joined {listed(names)} row by row."]
    for table, name, place in zip(tables, names, places, strict=True):
        renamed = {column: next(joined_names) for column in table.frame.columns}
        for old, new in renamed.items():
            columns[new] = table.frame[old].set_axis(place).reindex(rows).reset_index(drop=True)
            if old in table.unreadable:
                cells = table.unreadable[old]
                unreadable[new] = cells.set_axis(rows.get_indexer(pd.Index(place[cells.index])))
        for question in table.questions:
            first = questions.get(question.option, replace(question, columns=()))
            affected = (*first.columns, *(renamed[column] for column in question.columns))
            questions[question.option] = replace(first, columns=affected)
        notes += [f"{name}: {note}" for note in table.notes]
        if len(place) < len(rows):
            notes.append(f"{name}: Its empty lines count as missing values, which keeps the rows in line.")
    _check_row_names(tables, names)
    return Table(
        FrameColumns(pd.DataFrame(columns)),
        tuple(notes),
        questions=tuple(questions.values()),
        has_header=any(table.has_header for table in tables),
        unreadable=unreadable,
        conventions=tables[0].conventions,
    )


def completes(table: Table, name: str, earlier: Table) -> bool:
    """Whether `table` reads as the y file for `earlier`, which could be fitted as it is but names no target."""
    named_target = any(_TARGET_FILE.search(str(column).lower()) for column in earlier.frame.columns)
    one_column, by_name, _ = _likeness_to_y(table, name)
    return one_column and by_name >= 0 and not named_target and len(table.frame) == len(earlier.frame)


def _likeness_to_y(table: Table, name: str) -> tuple[bool, int, bool]:
    """Whether it has one column, how far its names speak of y and not of X, and whether it ends with two classes."""
    stem = PurePath(name).stem.lower()
    texts = [stem, str(table.frame.columns[-1]).lower()]
    by_name = sum(bool(_TARGET_FILE.search(text)) - bool(_FEATURE_FILE.search(text)) for text in texts)
    two_valued = table.frame.iloc[:1_000, -1].nunique() <= 2
    return table.frame.shape[1] == 1, by_name, two_valued


def _column_names(tables: Sequence[Table]) -> list[str]:
    """Columns without names become x, or x1, x2, ..., and the last file's one column y."""
    names = [str(name) if table.has_header else "" for table in tables for name in table.frame.columns]
    if not names[-1] and tables[-1].frame.shape[1] == 1:
        names[-1] = "y"
    unnamed = [place for place, name in enumerate(names) if not name]
    for number, place in enumerate(unnamed, start=1):
        names[place] = f"x{number}" if len(unnamed) > 1 else "x"
    return names


def _line_up(tables: Sequence[Table], names: Sequence[str]) -> list[NDArray[np.intp]]:
    """Each row's place in the joined table. An empty line is a missing value if the lengths show that."""
    packed = [np.arange(len(table.frame)) for table in tables]
    spaced = [
        rows + np.searchsorted(table.gaps, rows, side="right") for table, rows in zip(tables, packed, strict=True)
    ]
    if len({rows[-1] for rows in spaced}) == 1:
        return spaced
    if len({len(rows) for rows in packed}) > 1:
        lengths = " and ".join(f"{quoted(name)} has {len(rows):,}" for name, rows in zip(names, packed, strict=True))
        raise DataError(f"The files need the same number of rows to be joined, but {lengths}.")
    # The values pair up, so the empty lines are spacing, unless each file could as well be lacking a value.
    gapped = [rows[-1] >= len(rows) and table.frame.shape[1] == 1 for table, rows in zip(tables, spaced, strict=True)]
    if sum(gapped) > 1 or (any(gapped) and len({len(table.gaps) for table in tables}) == 1):
        raise DataError(
            f"{listed(names)} have empty lines in different places, so delete those or write NA for each missing value."
        )
    return packed


def _check_row_names(tables: Sequence[Table], names: Sequence[str]) -> None:
    """Files that both name their rows must list them in the same order."""
    for key in (ROW_NAMES, "id", "Id", "ID"):
        columns = [table.frame[key] for table in tables if key in table.frame]
        if any(len(column) == len(columns[0]) and not column.equals(columns[0]) for column in columns[1:]):
            raise DataError(f"{listed(names)} differ in their {quoted(key)} columns, so sort both the same way.")
