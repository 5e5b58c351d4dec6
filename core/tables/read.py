"""Tell a file's format from its contents, and hand it to the right reader."""

import re

import pandas as pd

from ..errors import DataError
from ..limits import LIMITS
from ..table import ReadOptions, Table
from ..wording import quoted
from .clean import read_clean
from .reading import Reading
from .records import read_json, read_parquet
from .text import read_text
from .workbook import read_workbook

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*"),
    "a PDF document": (b"%PDF-",),
    "a compressed archive": (b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ", b"Rar!\x1a"),
    "a formatted document": (b"{\\rtf",),
}
_JSON_START = r'\s*(?:\{\s*["}]|\[\s*[\[{\]]|\[[-\d\s.,eE+]+\]\s*$)'
_REMEDY = "so save the data as CSV, Excel, ODS, Parquet or JSON."


def read_table(raw: bytes, filename: str, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    """The table in a file. Its contents decide the format, since names are often wrong. Raises DataError."""
    clean = read_clean(raw, lambda ends: _read(ends, filename, options).table) if _may_be_text(raw) else None
    return clean or _read(raw, filename, options).table


def cells_as_written(raw: bytes, filename: str, options: ReadOptions) -> pd.DataFrame:
    return _read(raw, filename, options).written()


def _may_be_text(raw: bytes) -> bool:
    return len(raw) <= LIMITS.file_megabytes * 2**20 and not raw.startswith((*_WORKBOOKS, b"PAR1"))


def _read(raw: bytes, filename: str, options: ReadOptions) -> Reading:
    name = quoted(filename)
    if len(raw) > LIMITS.file_megabytes * 2**20:
        raise DataError(
            f"{name} is larger than the limit of {LIMITS.file_megabytes:,} MB, "
            "so keep only the rows and columns that you need."
        )
    if raw.startswith(_WORKBOOKS):
        return read_workbook(raw, options)
    if raw.startswith(b"PAR1\x15"):
        return read_parquet(raw, options)
    for what, starts in _OTHER_FORMATS.items():
        if raw.startswith(starts):
            raise DataError(f"{name} is {what} and not a table, {_REMEDY}")
    return _read_bytes_as_text(raw, filename, options)


def _read_bytes_as_text(raw: bytes, filename: str, options: ReadOptions) -> Reading:
    name, text = quoted(filename), _decode(raw)
    if text is None or len(re.findall(r"[\x01-\x08\x0e-\x19]", text[:2_000])) > len(text[:2_000]) / 50:
        raise DataError(f"{name} is not a table or text in UTF-8, UTF-16 or Windows-1252, {_REMEDY}")
    text = text.replace("\x00", "").lstrip("\ufeff").rstrip("\x1a")
    if not text or text.isspace():
        raise DataError(f"{name} is empty, so check that it was saved completely.")
    if re.match(r"\s*<(?:!doctype|html|\?xml|table)", text, re.IGNORECASE):
        raise DataError(f"{name} is a web page or XML and not a table, {_REMEDY}")
    if re.match(_JSON_START, text) or (filename.lower().endswith(".json") and re.match(r"\s*[\[{]", text)):
        return read_json(text, options)
    return read_text(text, options)


def _decode(raw: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Its tests of plausibility are made for prose and mistake "−1.5" for Windows-1252. Sampling a single
    # character switches them off, so the first of these encodings that fits every byte wins.
    match = from_bytes(
        raw,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    return None if match is None else str(match)
