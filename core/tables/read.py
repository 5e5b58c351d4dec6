"""Tell a file's format from its contents, and hand it to the right reader."""

import re
from dataclasses import replace

import pandas as pd

from .. import progress
from ..errors import DataError
from ..limits import KEEP_LESS, LIMITS
from ..table import ReadOptions, Table
from ..wording import quoted
from .archives import GZIP, ZIP, is_workbook, unpack
from .arff import ARFF_START, read_arff
from .decoding import as_utf8
from .foreign import refuse_foreign_bytes, refuse_foreign_text
from .json_tables import JSON_START, read_json
from .pace import steady_reports
from .parquet import read_parquet
from .reading import Source
from .text import read_text, top_of_text
from .typed_files import STATA_START, read_npy, read_stata
from .workbook import OLD_EXCEL, open_workbook


def read_table(raw: bytes, filename: str, options: ReadOptions) -> Table:
    with steady_reports():
        return _open(raw, filename, options).read().table


def cells_as_written(raw: bytes, filename: str, options: ReadOptions) -> pd.DataFrame:
    with steady_reports():
        return pd.DataFrame(_open(raw, filename, options).read().written())


def top_of_file(raw: bytes, filename: str, options: ReadOptions, rows: int) -> list[list[str]]:
    with steady_reports():
        return _open(raw, filename, options).top(rows)


def _open(raw: bytes, filename: str, options: ReadOptions) -> Source:
    progress.report(0)
    if len(raw) > LIMITS.file_megabytes * 2**20:
        raise DataError(f"{quoted(filename)} is larger than the limit of {LIMITS.file_megabytes:,} MB, {KEEP_LESS}")
    if raw.startswith(GZIP) or (raw.startswith(ZIP) and not is_workbook(raw)):
        raw, filename = unpack(raw, filename)
    if raw.startswith(OLD_EXCEL) or (raw.startswith(ZIP) and is_workbook(raw)):
        return open_workbook(raw, options)
    if raw.startswith(b"PAR1\x15"):
        return Source(lambda: read_parquet(raw, options))
    if raw.startswith(b"\x93NUMPY"):
        return Source(lambda: read_npy(raw, options))
    if STATA_START.match(raw):
        return Source(lambda: read_stata(raw, options))
    refuse_foreign_bytes(raw, filename)
    text, question = as_utf8(raw, options.encoding)
    source = _open_text(text, filename, options)
    return replace(source, read=lambda: source.read().asking(question)) if question else source


def _open_text(text: bytes, filename: str, options: ReadOptions) -> Source:
    if not text or text.isspace():
        raise DataError(f"{quoted(filename)} is empty, so check that it was saved completely.")
    refuse_foreign_text(text, filename)
    if JSON_START.match(text) or (filename.lower().endswith(".json") and re.match(rb"\s*[\[{]", text)):
        return Source(lambda: read_json(text.decode(), options))
    if ARFF_START.match(text):
        return Source(lambda: read_arff(text.decode(), options))
    return Source(lambda: read_text(text, options), lambda count: top_of_text(text, options, count))
