"""Take the one table out of a .gz or .zip file."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from ..errors import DataError
from ..limits import KEEP_LESS, LIMITS, check_unpacked
from ..wording import listed
from .pace import paced

GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
PASSWORD = "The file is protected by a password, so save a copy without one."
_DAMAGED = "The file is damaged or cut short, so save or download it again."
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
# Where an archive has files of the first kinds, the others are taken for its documentation.
_TABLE_ENDINGS = (
    (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet", ".arff", ".dta", ".npy", ".data"),
    (".txt", ".dat", ".json", ".jsonl"),
)


def is_workbook(raw: bytes) -> bool:
    """Whether a zip file is an .xlsx or .ods file. One that would unpack too far is refused."""
    parts = _open_zip(raw).infolist()
    names = [part.filename.replace("\\", "/").lstrip("/").lower() for part in parts]
    if not any(name.startswith("xl/") or name in ("content.xml", "encrypted-package") for name in names):
        return False
    check_unpacked(sum(part.file_size for part in parts))
    return True


def unpack(raw: bytes, filename: str) -> tuple[bytes, str]:
    """The file inside, and its name."""
    if raw.startswith(GZIP):
        return _read_all(lambda: gzip.open(io.BytesIO(raw))), filename.removesuffix(".gz")
    archive = _open_zip(raw)
    part = _only_table(archive.infolist())
    if part.flag_bits & 1:
        raise DataError(PASSWORD)
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DataError("The archive is packed in an unusual way, so unpack it first.")
    return _read_all(partial(archive.open, part)), PurePosixPath(part.filename).name


def _open_zip(raw: bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(raw))
    except _FAULTS:
        raise DataError(_DAMAGED) from None


def _only_table(parts: list[zipfile.ZipInfo]) -> zipfile.ZipInfo:
    files = [
        part
        for part in parts
        if part.file_size and not PurePosixPath(part.filename).name.lower().startswith((".", "readme", "licen"))
    ]
    for endings in _TABLE_ENDINGS:
        if tables := [part for part in files if part.filename.lower().endswith(endings)]:
            break
    else:
        tables = files if len(files) == 1 else []
    if not tables:
        raise DataError("The archive holds no table, so save the data as CSV or as an Excel workbook.")
    if len(tables) > 1:
        raise DataError(f"The archive holds {listed([part.filename for part in tables])}, so unpack it and choose one.")
    return tables[0]


def _read_all(open_stream: Callable[[], Any]) -> bytes:
    """A stated size can be false, so the contents are measured first, without being kept."""
    size = 0
    for piece in paced(_pieces(open_stream)):
        if (size := size + len(piece)) > LIMITS.file_megabytes * 2**20:
            raise DataError(f"The file unpacks to more than the limit of {LIMITS.file_megabytes:,} MB, {KEEP_LESS}")
    contents = io.BytesIO()
    contents.writelines(paced(_pieces(open_stream)))
    return contents.getvalue()


def _pieces(open_stream: Callable[[], Any]) -> Iterator[bytes]:
    try:
        with open_stream() as stream:
            while piece := stream.read(2**20):
                yield piece
    except _FAULTS:
        raise DataError(_DAMAGED) from None
