"""Measure a zipped workbook by streaming through it, because its reader allocates each sheet's whole rectangle."""

import io
import re
import zipfile
import zlib
from functools import lru_cache
from xml.parsers import expat

from ..errors import DataError
from ..limits import LIMITS
from ..table import check_size

_UNPACKED_RATIO = 5
# A rectangle larger than this, and almost all empty, is a stray cell and not a table.
_SPARSE_CELLS = 1_000_000
_NOT_A_WORKBOOK = (
    "The file is damaged or is not an .xlsx or .ods workbook, so unzip it or save it again as .xlsx or CSV."
)


def check_unpacked(size: int) -> None:
    if size > (most := _UNPACKED_RATIO * LIMITS.file_megabytes) * 1e6:
        raise DataError(
            f"The file unpacks to {size / 1e6:,.0f} MB and the limit is {most:,} MB, "
            "so keep only the rows and columns that you need."
        )


def check_archive(raw: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            check_unpacked(sum(part.file_size for part in archive.infolist()))
            if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
                raise DataError(_NOT_A_WORKBOOK)
            for part in archive.infolist():
                if part.filename.lower().endswith(".xml"):
                    extent, parser = _Extent(), expat.ParserCreate()
                    parser.StartElementHandler = extent.enter
                    with archive.open(part) as stream:
                        parser.ParseFile(stream)
                    extent.next_sheet()
    except DataError:
        raise
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, ValueError, LookupError, RuntimeError, EOFError, OSError):
        raise DataError(_NOT_A_WORKBOOK) from None


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()[:7])))


class _Extent:
    """Follows the elements of an .xlsx sheet or an .ods file, and keeps the rectangle that holds the filled cells."""

    def __init__(self) -> None:
        self.earlier_sheets = 0
        self.row = self.column = self.last_row = self.last_column = self.filled = 0
        self.rows_repeated = 1

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag.startswith("table:"):
            self._enter_ods(tag, attributes)
            return
        tag = tag.rpartition(":")[2]
        if tag == "c":
            if place := re.fullmatch(r"([A-Za-z]+)(\d+)", attributes.get("r", "")):
                self.column, self.row = _column_number(place[1]), int(place[2])
            else:
                self.column += 1
        elif tag in ("v", "is"):
            self._fill(1)
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0

    def _enter_ods(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.next_sheet()
        elif tag == "table:table-row":
            self.rows_repeated = int(attributes.get("table:number-rows-repeated", 1))
            self.row, self.column = self.row + self.rows_repeated, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            repeated = int(attributes.get("table:number-columns-repeated", 1))
            self.column += repeated
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                self._fill(repeated * self.rows_repeated)

    def _fill(self, count: int) -> None:
        self.filled += count
        if self.row > self.last_row or self.column > self.last_column:
            self.last_row, self.last_column = max(self.row, self.last_row), max(self.column, self.last_column)
            if self.last_row * self.last_column + self.earlier_sheets > LIMITS.cells:
                self.next_sheet()

    def next_sheet(self) -> None:
        """Judge the sheet so far. An .ods file's sheets are all loaded at once, so they count together."""
        area = self.last_row * self.last_column
        if area > max(_SPARSE_CELLS, 50 * self.filled):
            raise DataError(
                f"A sheet reaches row {self.last_row:,} and column {self.last_column:,} but is almost empty, "
                "so delete the stray cells far from the table, or copy the table to a new workbook."
            )
        self.earlier_sheets += area
        check_size(self.earlier_sheets, 1)
        self.row = self.column = self.last_row = self.last_column = self.filled = 0
