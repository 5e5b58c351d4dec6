"""Read one sheet of an Excel or ODS workbook."""

from dataclasses import dataclass
from typing import Any

from ..errors import DataError
from ..limits import LIMITS, check_size
from ..table import ReadOptions
from ..wording import listed, quoted
from .archives import PASSWORD
from .grid import read_grid, texts_of
from .pace import paced
from .reading import Reading, Source
from .worker import ask_worker

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MOST_TRIES = 4


@dataclass(frozen=True)
class Sheet:
    """One of a workbook's `sheets`, and the `problems` of any that could not be read. It may be one of those."""

    name: str
    sheets: tuple[str, ...]
    rows: list[list[Any]]
    problems: dict[str, str]


def open_workbook(raw: bytes, options: ReadOptions) -> Source:
    """A sheet that cannot be loaded refuses the workbook only if it was chosen, or if no other has rows."""
    failed: dict[str, str] = {}
    for _ in range(_MOST_TRIES if options.sheet is None else 1):
        sheet = _load(raw, options.sheet, list(failed))
        failed |= sheet.problems
        if sheet.name not in failed:
            break
    if not sheet.rows:
        empty = f"The sheet {quoted(sheet.name)} is empty, so choose another sheet or file."
        raise DataError(next(iter(failed.values()), empty))

    def read() -> Reading:
        notes = [f"Read the sheet {quoted(sheet.name)}, one of {len(sheet.sheets)}."] if len(sheet.sheets) > 1 else []
        reading = read_grid(sheet.rows, options).noting(*notes, *failed.values())
        return reading.changed(sheets=sheet.sheets, sheet=sheet.name)

    return Source(read, lambda count: texts_of(sheet.rows[:count]))


def _load(raw: bytes, wanted: str | None, passed_over: list[str]) -> Sheet:
    """A sheet came whole only if the worker got as far as "merged", which is the last thing that it says."""
    said: dict[str, Any] = {}
    rows, problems = [], {}
    for subject, value in paced(ask_worker("sheet", raw, wanted, passed_over, LIMITS.cells)):
        said[subject] = value
        if subject == "rows":
            rows += value
        elif subject == "stray":
            problems[value[0]] = _about_stray_cell(*value)
    _check_opened(said, wanted)
    name, sheets = said.get("sheet", ""), tuple(said["sheets"])
    if "merged" in said or not name:
        _fill_merged(rows, said.get("merged", []))
        return Sheet(name, sheets, rows, problems)
    check_size(said.get("cells", 0), 1)
    if "damaged" in said:
        problem = f"The sheet {quoted(name)} is damaged, so save it again as .xlsx or CSV."
    elif cell := dict(ask_worker("stray cell", raw, name)).get("stray"):
        problem = _about_stray_cell(name, cell)
    else:
        problem = f"The sheet {quoted(name)} needs far more memory or time than its size suggests, so save it as CSV."
    return Sheet(name, sheets, [], problems | {name: problem})


def _about_stray_cell(sheet: str, cell: str) -> str:
    return f"The sheet {quoted(sheet)} is almost empty but reaches as far as {cell}, so delete the stray cells there."


def _check_opened(said: dict[str, Any], wanted: str | None) -> None:
    if "started" not in said:
        raise DataError("The program that opens workbooks could not be started, so save the sheet as CSV.")
    if "sheets" not in said:
        if "password" in said:
            raise DataError(PASSWORD)
        if "damaged" in said:
            raise DataError("The file is damaged or is not a workbook, so save it again as .xlsx or CSV.")
        raise DataError(
            "The workbook needs far more memory or time than its size suggests, "
            "so delete any stray cells far from the table, or save the sheet as CSV."
        )
    if not said["sheets"]:
        raise DataError("The workbook has no sheet of cells, so choose another file.")
    if wanted is not None and wanted not in said["sheets"]:
        raise DataError(f"The workbook has no sheet {quoted(wanted)}, so choose from {listed(said['sheets'])}.")


def _fill_merged(rows: list[list[Any]], merged: list[tuple[int, int, int]]) -> None:
    """A cell that is merged down over several rows belongs to each of them."""
    for first, last, column in paced(merged):
        if 0 <= first < len(rows) and 0 <= column < len(rows[first]):
            for row in rows[first + 1 : last + 1]:
                row[column] = rows[first][column]
