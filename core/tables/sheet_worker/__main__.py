"""Answer one request: send a sheet's rows, or say why there are none. `workbook.py` reads the messages.

They come in this order: "started", "sheets" with all the names, "sheet" with the name of each that is tried, "rows" as
often as needed, and "merged". "stray" follows a sheet that is almost empty, and "cells" one that is over the limit.
"password", "damaged" or "too large" may end them at any point.
"""

import io
import pickle
import re
import sys
import zipfile
import zlib
from contextlib import suppress
from itertools import islice
from typing import Any

from .ods import CONTENT, OdsBook
from .sheets import Book, Sheet, StrayCell
from .xlsx import XlsxBook, refuse_stray_cell

_ENOUGH_VALUES = 20
_CELLS_AT_A_TIME = 5_000
# The record that starts an .xls workbook, and after it FilePass, perhaps with WriteProtect between them.
_XLS_PASSWORD = rb"\x09\x08\x10\0\0\x06\x05\0.{12}(?:\x86\0\0\0)?\x2f\0"


def send(subject: str, value: Any = None) -> None:
    pickle.dump((subject, value), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def send_sheet(raw: bytes, wanted: str | None, passed_over: list[str], most_cells: int) -> None:
    """Send the wanted sheet, or the first with data that is not `passed_over`."""
    book = _open(raw)
    send("sheets", list(book.sheets))
    visible = [name for name, is_visible in book.sheets.items() if is_visible] or list(book.sheets)
    choices = [name for name in visible if name not in passed_over] if wanted is None else [wanted]
    if (sheet := _first_with_data(book, [name for name in choices if name in book.sheets])) is None:
        send("sheet", "")
    elif sheet.height * sheet.width > most_cells:
        send("cells", sheet.height * sheet.width)
    else:
        rows = sheet.rows()
        while some := list(islice(rows, _CELLS_AT_A_TIME // max(sheet.width, 1) + 1)):
            send("rows", some)
        top, left = sheet.corner
        send("merged", [(first - top, last - top, column - left) for (first, column), (last, _) in sheet.merged])


def send_stray_cell(raw: bytes, sheet: str) -> None:
    try:
        refuse_stray_cell(raw, sheet)
    except StrayCell as cell:
        send("stray", str(cell))


def _open(raw: bytes) -> Book:
    if raw.startswith(b"PK"):
        return OdsBook(raw) if CONTENT in zipfile.ZipFile(io.BytesIO(raw)).namelist() else XlsxBook(raw)
    from .xls import XlsBook  # xlrd is slow to import, and most workbooks do not need it.

    return XlsBook(raw)


def _first_with_data(book: Book, names: list[str]) -> Sheet | None:
    """The first sheet that is not just a cover or notes, going by how many values each begins with."""
    counts = {}
    for name in names:
        send("sheet", name)
        try:
            sheet = book.load(name)
        except StrayCell as cell:
            send("stray", (name, str(cell)))
            continue
        cells = (str(cell) for row in islice(sheet.rows(), 120) for cell in row[:50])
        counts[name] = sum(bool(re.fullmatch(r"\W{0,2}\d[\d\W]*", cell)) for cell in cells)
        if counts[name] >= _ENOUGH_VALUES or len(names) == 1:
            return sheet
        del sheet
    good_enough = [name for name, count in counts.items() if 2 * count >= max(counts.values())]
    return _first_with_data(book, good_enough[:1]) if counts else None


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
