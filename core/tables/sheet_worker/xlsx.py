"""Open an .xlsx workbook with calamine, which loads one sheet at a time."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from .sheets import SPARSE_CELLS, Place, Sheet, rectangle, refuse_if_sparse


class XlsxBook:
    def __init__(self, raw: bytes) -> None:
        self.book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        self.sheets = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self.book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def load(self, name: str) -> Sheet:
        loaded = self.book.get_sheet_by_name(name, load_merged_cells=True)
        sheet = from_calamine(loaded, loaded.merged_cell_ranges)
        if (area := sheet.height * sheet.width) > SPARSE_CELLS:
            refuse_if_sparse(area, sum(len(row) - row.count("") for row in sheet.rows()), _filled_places(sheet))
        return sheet


def from_calamine(sheet: CalamineSheet, merged: list[tuple[Place, Place]]) -> Sheet:
    def rows() -> Iterator[list[Any]]:
        """A spreadsheet error becomes its text, such as #DIV/0!."""
        if sheet.start is not None:
            every: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
            for row in islice(every, sheet.start[0], None):
                yield [cell.value if isinstance(cell, CellError) else cell for cell in row]

    return Sheet(sheet.start or (0, 0), sheet.height, sheet.width, rows, merged)


def _filled_places(sheet: Sheet) -> Iterator[Place]:
    top, left = sheet.corner
    for row, cells in enumerate(sheet.rows(), start=top):
        if cells.count("") < len(cells):
            yield from ((row, column) for column, cell in enumerate(cells, start=left) if cell != "")


def refuse_stray_cell(raw: bytes, sheet: str) -> None:
    """Look for a stray cell in the XML of a sheet that was too large to load."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    parts = {name.replace("\\", "/").rpartition("/")[2]: name for name in archive.namelist()}

    def element(part: str, key: str, value: str) -> dict[str, str]:
        return next(each.attrib for each in ElementTree.XML(archive.read(parts[part])).iter() if each.get(key) == value)

    link = next(value for key, value in element("workbook.xml", "name", sheet).items() if key.endswith("}id"))
    xml = archive.read(parts[element("workbook.xml.rels", "Id", link)["Target"].rpartition("/")[2]])
    cells = re.findall(rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"[^>/]*>', xml)
    places = [(int(row) - 1, _column_number(letters) - 1) for letters, row in cells]
    _, height, width = rectangle(places)
    refuse_if_sparse(height * width, len(places), places)


def _column_number(letters: bytes) -> int:
    return sum((code - ord("A") + 1) * 26**power for power, code in enumerate(letters[::-1]))
