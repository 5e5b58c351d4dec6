"""The program that opens a workbook, in a process of its own with a cap on memory and time.

The library allocates each sheet's whole rectangle, so a file of a few bytes can ask for gigabytes, and it aborts when
they are refused. This file is run by its path and imports nothing from Fitscope, so that it starts at once. It reads
one pickled request, and writes pickled pairs of a subject and a value as it goes.
"""

import io
import pickle
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

# A rectangle larger than this, and almost all empty, is a stray cell and not a table.
_SPARSE_CELLS = 1_000_000
_ENOUGH_VALUES = 20
_CELLS_AT_A_TIME = 5_000
# A count of a hundred or more on an empty cell, or on a row of nothing else.
_EMPTY_CELL = rb"<table:table-cell(?: table:[^ >]+)*\s*/>"
_ODS_GAPS = (
    rb'((?=%s)[^>]*number-columns-repeated=")\d{3,}' % _EMPTY_CELL,
    rb'(number-rows-repeated=")\d{3,}(?=[^>]*(?:/>|>(?:\s*%s)*\s*</table:table-row>))' % _EMPTY_CELL,
)
_ODS_REWRITTEN_BYTES = 20_000_000
# The record that starts an .xls workbook, and after it FilePass, perhaps with WriteProtect between them.
_XLS_PASSWORD = rb"\x09\x08\x10\0\0\x06\x05\0.{12}(?:\x86\0\0\0)?\x2f\0"


def send(subject: str, value: Any = None) -> None:
    pickle.dump((subject, value), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def send_sheet(raw: bytes, wanted: str | None, passed_over: list[str], most_cells: int) -> None:
    """Send the wanted sheet, or the first with data that is not `passed_over`."""
    is_ods = raw.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(raw)).namelist()
    raw = _without_wide_gaps(raw) if is_ods else raw
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    send("sheets", names)
    visible = [sheet.name for sheet in sheets if sheet.visible == Visibility.Visible] or names
    choices = [name for name in visible if name not in passed_over] if wanted is None else [wanted]
    if not choices or choices[0] not in names:
        return
    sheet = _first_with_data(book, choices, merges=not is_ods)
    area = sheet.height * sheet.width
    if area > _SPARSE_CELLS and area > 50 * sum(len(row) - row.count("") for row in _rows(sheet)):
        send("stray", _farthest(_filled_places(sheet)))
    elif area > most_cells:
        send("cells", area)
    else:
        rows = _rows(sheet)
        while some := list(islice(rows, _CELLS_AT_A_TIME // max(sheet.width, 1) + 1)):
            send("rows", some)
        top, left = sheet.start or (0, 0)
        merged = _merged_in_ods(raw, sheet.name) if is_ods else _merged(sheet)
        send("merged", [(first - top, last - top, column - left) for first, last, column in merged])


def _without_wide_gaps(raw: bytes) -> bytes:
    """An .ods file with its stray cells moved close, since the library loads all the sheets of this format at once."""
    source, file = zipfile.ZipFile(io.BytesIO(raw)), io.BytesIO()
    if sum(part.file_size for part in source.infolist()) > _ODS_REWRITTEN_BYTES or _has_password(raw):
        return raw
    with zipfile.ZipFile(file, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            for gap in _ODS_GAPS if name == "content.xml" else ():
                part = re.sub(gap, rb"\g<1>100", part)
            copy.writestr(name, part)
    return file.getvalue()


def _first_with_data(book: CalamineWorkbook, names: list[str], merges: bool) -> CalamineSheet:
    """The first sheet that is not just a cover or notes, going by how many values each begins with."""
    counts = {}
    for name in names:
        send("sheet", name)
        sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
        cells = (str(cell) for row in islice(_rows(sheet), 120) for cell in row[:50])
        counts[name] = sum(bool(re.fullmatch(r"\W{0,2}\d[\d\W]*", cell)) for cell in cells)
        if counts[name] >= _ENOUGH_VALUES or len(names) == 1:
            return sheet
        del sheet
    return _first_with_data(book, [next(name for name in names if 2 * counts[name] >= max(counts.values()))], merges)


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """The rows from the first that is filled. A spreadsheet error becomes its text, such as #DIV/0!."""
    if sheet.start is not None:
        rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
        for row in islice(rows, sheet.start[0], None):
            yield [cell.value if isinstance(cell, CellError) else cell for cell in row]


def _merged(sheet: CalamineSheet) -> list[tuple[int, int, int]]:
    """The first row, last row and first column of each merged range."""
    return [(first, last, column) for (first, column), (last, _) in sheet.merged_cell_ranges]


def _merged_in_ods(raw: bytes, sheet: str) -> list[tuple[int, int, int]]:
    """The same for .ods, where the library does not list them."""
    merged, name, row, next_row, column = [], "", 0, 0, 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal name, row, next_row, column
        if tag == "table:table":
            name, next_row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            row, next_row, column = next_row, next_row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if name == sheet and "table:number-rows-spanned" in attributes:
                merged.append((row, row + int(attributes["table:number-rows-spanned"]) - 1, column))
            column += int(attributes.get("table:number-columns-repeated", 1))

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    with suppress(expat.ExpatError, ValueError), zipfile.ZipFile(io.BytesIO(raw)).open("content.xml") as content:
        parser.ParseFile(content)
    return merged


def _filled_places(sheet: CalamineSheet) -> Iterator[tuple[int, int]]:
    top, left = sheet.start or (0, 0)
    for row, cells in enumerate(_rows(sheet), start=top + 1):
        if cells.count("") < len(cells):
            yield from ((row, column) for column, cell in enumerate(cells, start=left + 1) if cell != "")


def send_stray_cell(raw: bytes, sheet: str) -> None:
    """Find the stray cell of an .xlsx sheet that was too large to load, in the sheet's XML."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    parts = {name.replace("\\", "/").rpartition("/")[2]: name for name in archive.namelist()}

    def element(part: str, key: str, value: str) -> dict[str, str]:
        return next(each.attrib for each in ElementTree.XML(archive.read(parts[part])).iter() if each.get(key) == value)

    link = next(value for key, value in element("workbook.xml", "name", sheet).items() if key.endswith("}id"))
    xml = archive.read(parts[element("workbook.xml.rels", "Id", link)["Target"].rpartition("/")[2]])
    cells = re.findall(rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"[^>/]*>', xml)
    places = [(int(row), sum((code - 64) * 26**k for k, code in enumerate(letters[::-1]))) for letters, row in cells]
    rows, columns = zip(*places, strict=True)
    if max(rows) * max(columns) > max(_SPARSE_CELLS, 50 * len(places)):
        send("stray", _farthest(places))


def _farthest(places: Iterable[tuple[int, int]]) -> str:
    """The name, such as F900, of the cell nearest to a sheet's far edges. A sheet has 64 rows for each column."""
    row, column = max(places, key=lambda place: place[0] + 64 * place[1])
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(65 + letter) + letters
    return f"{letters}{row}"


def _has_password(raw: bytes) -> bool:
    """Given bytes and not a path, the library says only that it cannot tell the format."""
    if not raw.startswith(b"PK"):
        return "EncryptedPackage".encode("utf-16-le") in raw or bool(re.search(_XLS_PASSWORD, raw, re.DOTALL))
    archive, manifest = zipfile.ZipFile(io.BytesIO(raw)), "META-INF/manifest.xml"
    with suppress(KeyError, zipfile.BadZipFile, zlib.error):
        return b":encryption-data" in archive.read(manifest)
    return False


def _cap(memory: int, seconds: int) -> None:
    """Windows has no `resource`, and macOS may refuse a cap on memory. The caller's clock still holds there."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        # With no core dump, the visitor's data stay off the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def main() -> None:
    job, arguments, memory, seconds = pickle.load(sys.stdin.buffer)
    _cap(memory, seconds)
    send("started")
    try:
        if job == "sheet":
            send_sheet(*arguments)
        else:
            send_stray_cell(*arguments)
    except MemoryError:
        send("too large")
    except BaseException as error:  # Some damage makes the library panic, which is not even an Exception.
        send("password" if _has_password(arguments[0]) else "too large" if "limit" in str(error) else "damaged")


if __name__ == "__main__":
    main()
