"""Read one sheet of an Excel or ODS workbook."""

import io
from typing import TYPE_CHECKING, Any

from ..errors import DataError
from ..table import ReadOptions
from ..wording import listed, quoted
from .cells import is_value
from .grid import HEAD_ROWS, read_grid, texts_of
from .reading import Reading
from .sheet_size import check_archive

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook


def read_workbook(raw: bytes, options: ReadOptions) -> Reading:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    if raw.startswith(b"PK"):
        check_archive(raw)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets = tuple(sheet.name for sheet in worksheets)
        visible = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
        if not sheets:
            raise DataError("The workbook has no sheet of cells, so choose another file.")
        if options.sheet is not None and options.sheet not in sheets:
            raise DataError(f"The workbook has no sheet {quoted(options.sheet)}, so choose from {listed(sheets)}.")
        sheet = options.sheet or _first_with_data(book, visible or list(sheets))
        rows = _cells(book, sheet)
    except PasswordError:
        raise DataError("The workbook is protected by a password, so save a copy without one.") from None
    except BaseException as error:
        # Some damage makes the Rust reader panic, which arrives as a class that cannot be imported.
        if not isinstance(error, CalamineError | OSError) and type(error).__name__ != "PanicException":
            raise
        raise DataError("The file is damaged or is not a workbook, so save it again as .xlsx or CSV.") from None
    if not rows:
        raise DataError(f"The sheet {quoted(sheet)} is empty, so choose another sheet or file.")
    reading = read_grid(rows, options)
    notes = [f"Read the sheet {quoted(sheet)}, one of {len(sheets)}."] if len(sheets) > 1 else []
    return reading.changed(notes=(*notes, *reading.table.notes), sheets=sheets, sheet=sheet)


def _cells(book: "CalamineWorkbook", sheet: str, count: int | None = None) -> list[list[Any]]:
    return book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(nrows=count, preserve_errors=True)


def _first_with_data(book: "CalamineWorkbook", sheets: list[str]) -> str:
    """The first sheet that is not just a cover or notes, going by how many values each begins with."""
    if len(sheets) == 1:
        return sheets[0]
    values = [
        sum(is_value(text) for row in texts_of(_cells(book, sheet, HEAD_ROWS[0])) for text in row[:50])
        for sheet in sheets
    ]
    return next(sheet for sheet, count in zip(sheets, values, strict=True) if count >= min(20, max(values) / 2))
