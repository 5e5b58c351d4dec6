"""Open an .xls workbook with xlrd, which unlike calamine can load one sheet alone, and only as far as each row goes."""

import datetime
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import xlrd  # type: ignore[import-untyped]

from .sheets import Sheet, rectangle, refuse_if_sparse

# A number format such as [h]:mm, whose hours do not start again at 24.
_DURATION = re.compile(r"\[(?:h+|m+|s+)\]", re.IGNORECASE)


class XlsBook:
    def __init__(self, raw: bytes) -> None:
        self.book = xlrd.open_workbook(
            file_contents=raw,
            on_demand=True,
            ragged_rows=True,
            formatting_info=True,
            ignore_workbook_corruption=True,
            logfile=sys.stderr,
        )
        # The public way to tell whether a sheet is hidden would load it.
        hidden = self.book._sheet_visibility
        self.sheets = {name: not hidden[place] for place, name in enumerate(self.book.sheet_names())}
        formats = {key: each.format_str or "" for key, each in self.book.format_map.items()}
        self.durations = {xf.xf_index for xf in self.book.xf_list if _DURATION.search(formats.get(xf.format_key, ""))}

    def load(self, name: str) -> Sheet:
        sheet = self.book.sheet_by_name(name)
        self.book.unload_sheet(name)
        ends, filled = [], 0
        for row in range(sheet.nrows):
            if columns := [column for column, value in enumerate(sheet.row_values(row)) if value != ""]:
                ends += [(row, columns[0]), (row, columns[-1])]
                filled += len(columns)
        (top, left), height, width = rectangle(ends)
        refuse_if_sparse(height * width, filled, ends)

        def rows() -> Iterator[list[Any]]:
            for row in range(top, top + height):
                cells = [self._value(cell) for cell in sheet.row(row)[left : left + width]]
                yield cells + [""] * (width - len(cells))

        merged = [((row, column), (end - 1, right - 1)) for row, end, column, right in sheet.merged_cells]
        return Sheet((top, left), height, width, rows, merged)

    def _value(self, cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        # A number that is too large for its format stays a number.
        with suppress(OverflowError, ValueError):
            if cell.xf_index in self.durations and cell.ctype in (xlrd.XL_CELL_DATE, xlrd.XL_CELL_NUMBER):
                return datetime.timedelta(milliseconds=round(cell.value * 86_400_000))
            if cell.ctype == xlrd.XL_CELL_DATE:
                moment = xlrd.xldate_as_datetime(cell.value, self.book.datemode)
                return moment.time() if 0 <= cell.value < 1 else moment if cell.value % 1 else moment.date()
        return cell.value
