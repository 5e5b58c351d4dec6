"""Small files that would fill the memory are refused by a process that has little of it."""

import gzip
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
import xlwt
from pyarrow import parquet

READ_UNDER_A_CAP = """
import resource, sys
from pathlib import Path
import pyarrow.parquet, python_calamine
from core.datasets import Roles, Task, build_dataset
from core.errors import DataError
from core import read_table

read_table(b"x,y\\n1,2\\n", "start the parser's threads")
used = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_DATA, (used + 250_000_000,) * 2)
for path in Path(sys.argv[1]).iterdir():
    try:
        build_dataset(read_table(path.read_bytes(), path.name), Roles("y", ("x",), ("x",)), Task.regression)
    except DataError as error:
        print(path.name, error, sep="\\t")
"""
FLOAT_CELLS = '<table:table-cell table:number-columns-repeated="90" office:value-type="float" office:value="1"/>'
LONG_CELL = f'<table:table-cell office:value-type="string"><text:p>{"terms " * 2_000}</text:p></table:table-cell>'
DELTA = {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}


def zipped(parts: dict[str, str]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def stray_cell(place: str) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active[place] = 1
    book.save(file)
    return file.getvalue()


def far_cell_in_xls() -> bytes:
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Data")
    sheet.write(0, 0, 1)
    sheet.write(65_535, 255, 1)
    book.save(file)
    return file.getvalue()


def repeated_row(cells: str, times: int) -> bytes:
    row = f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f'<table:table table:name="Data">{row}</table:table>',
        }
    )


def as_parquet(column: pa.Array | pa.ChunkedArray, **options) -> bytes:
    file = io.BytesIO()
    parquet.write_table(pa.table({"x": column, "y": column}), file, **options)
    return file.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_refusals_come_before_allocation(tmp_path):
    one_long_label = pa.DictionaryArray.from_arrays(np.zeros(100_000, np.int32), ["a" * 10_000])
    files = {
        "far.xlsx": (stray_cell("XFD1048576"), "XFD1048576"),
        "within the limit on cells.xlsx": (stray_cell("ALL19000"), "ALL19000"),
        "repeated.ods": (repeated_row(FLOAT_CELLS, 1_000_000), "more memory"),
        "repeated text.ods": (repeated_row(LONG_CELL, 200_000), "more memory"),
        "far.xls": (far_cell_in_xls(), "IV65536"),
        "bomb.csv.gz": (gzip.compress(b"1,2\n" * 2_000_000, 1), "unpacks to more than the limit of 5 MB"),
        "bomb.zip": (zipped({"a.csv": "1,2\n" * 2_000_000}), "unpacks to more than the limit of 5 MB"),
        "bomb.xlsx": (zipped({"xl/workbook.xml": " " * 30_000_000}), "unpacks to more than"),
        "long.parquet": (as_parquet(pa.chunked_array([pa.nulls(1_000_000, pa.int8())] * 13)), "26,000,000 cells"),
        "wordy.parquet": (as_parquet(one_long_label), "unpacks to more than"),
        "delta.parquet": (as_parquet(pa.array(["a" * 3_000] * 10_000), **DELTA), "unpacks to more than"),
        "large.csv": (b"1,2\n" * 1_500_000, "limit of 5 MB"),
        "ragged.csv": ((b"1," * 999 + b"1\n") * 200 + b"1\n" * 1_000_000, "cells and the limit"),
        "wide.csv": ((b"1," * 20_000 + b"1\n") * 10, "20,001 columns"),
        "sparse.json": ("".join(f'{{"k{k}": 1}}\n' for k in range(9_000)).encode(), "cells and the limit"),
        "levels.csv": (b"x,y\n" + b"".join(b"%d,1\n" % (k % 1_500) for k in range(60_000)), "25,000,000 cells"),
    }
    for name, (raw, _) in files.items():
        (tmp_path / name).write_bytes(raw)
    result = subprocess.run(
        [sys.executable, "-c", READ_UNDER_A_CAP, tmp_path],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"FITSCOPE_FILE_MEGABYTES": "5", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    messages = dict(line.split("\t") for line in result.stdout.splitlines())
    for name, (_, cause) in files.items():
        assert cause in messages[name]
