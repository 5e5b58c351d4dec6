"""Tell a file's format from its contents, and hand it to the right reader."""

import re
from functools import partial

from ..errors import DataError
from ..limits import LIMITS
from .clean import read_clean
from .records import read_json, read_parquet
from .table import ReadOptions, Table
from .text import read_text
from .wording import quoted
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

    read = partial(_read_bytes_as_text, filename=filename, options=options)
    return read_clean(raw, read) or read(raw)


def _read_bytes_as_text(raw: bytes, filename: str, options: ReadOptions) -> Table:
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
