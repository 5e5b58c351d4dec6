"""Every format gives the same table, and anything else a plain refusal."""

import io
import json
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import ReadOptions, read_table
from core.datasets import Task, build_dataset, guess_roles
from core.errors import DataError

FRAME = pd.DataFrame(
    {
        "day": pd.to_datetime(["2024-03-01", "2024-03-14", "2024-04-02"]).as_unit("us"),
        "Temp °C": [1.234, np.nan, -20.0],
        "site": ["Zoë", "Al, Jr", "Zoë"],
    }
)
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=120)


def saved(write, **options) -> bytes:
    file = io.BytesIO()
    write(file, **options)
    return file.getvalue()


def workbook(**sheets: list[list]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


FILES = {
    **{name: saved(FRAME.to_csv, index=False, encoding=name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
    "xlsx": saved(FRAME.to_excel, index=False, engine="openpyxl", startrow=3, startcol=2),
    "ods": saved(FRAME.to_excel, index=False, engine="odf"),
    "parquet": saved(FRAME.to_parquet),
    **{name: saved(FRAME.to_json, orient=name, date_format="iso") for name in ("records", "columns", "split", "index")},
    "lines": saved(FRAME.to_json, orient="records", lines=True, date_format="iso"),
}


@pytest.mark.parametrize("name", FILES)
def test_formats_are_told_by_their_contents(name):
    pd.testing.assert_frame_equal(read_table(FILES[name], "download").frame, FRAME)


def test_nested_json():
    raw = json.dumps({"count": 2, "data": [{"x": 1, "at": {"y": "2.5"}}, {"x": 2, "at": {"y": 4}}]}).encode()
    assert read_table(raw, "a.json").frame.to_dict("list") == {"x": [1, 2], "at.y": [2.5, 4]}


def test_the_sheet_with_data_is_chosen_and_can_be_changed():
    raw = workbook(About=[["Version", 2]], First=[["x", "y"], [1, 2], [3, 4]], Second=[["x", "y"], [5, 6], [7, 8]])
    table = read_table(raw, "a.xlsx")
    assert (table.sheet, table.sheets) == ("First", ("About", "First", "Second"))
    assert read_table(raw, "a.xlsx", ReadOptions(sheet="Second")).frame["y"].tolist() == [6, 8]
    with pytest.raises(DataError, match="no sheet"):
        read_table(raw, "a.xlsx", ReadOptions(sheet="Third"))


def test_true_numbers_keep_their_value_among_numbers_stored_as_text():
    raw = workbook(Data=[["x", "y"], [1, 1.234], [2, "2,5"], [3, "1.000,5"]])
    assert read_table(raw, "a.xlsx").frame["y"].tolist() == [1.234, 2.5, 1000.5]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\n", "empty"),
        (b"x,y\n", "no rows"),
        (workbook(Data=[["x", "y"]]), "no rows"),
        (workbook(Data=[]), "empty"),
        (workbook(Data=[["x,y"], ["1,2"], ["3,4"]]), "single cell"),
        (b'"x,y"\n"1,2.5"\n"3,4.5"\n', "single cell"),
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "picture"),
        (bytes(range(256)), "not a table"),
        (b"<!DOCTYPE html><html></html>", "web page"),
        (FILES["xlsx"][:900], "damaged"),
        (FILES["parquet"][:200], "damaged"),
        (b'[{"x": 1}, {"x": ', "line 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(raw, cause):
    with pytest.raises(DataError, match=cause):
        read_table(raw, "data.csv")


PIECES = [
    *',,;\t |\n\n\n\r"#-.:%e{}[]',
    "1",
    "23",
    "4.5",
    "1,234",
    "x",
    "NA",
    "Total",
    "03/04/2024",
    "10:30",
    "é",
    "inf",
]
DAMAGED = st.builds(
    lambda raw, at, patch: raw[: at % len(raw)] + patch + raw[at % len(raw) + len(patch) :],
    st.sampled_from(list(FILES.values())),
    st.integers(0, 10_000),
    st.binary(min_size=1, max_size=3),
)
SCRAMBLED = st.lists(st.sampled_from(PIECES), max_size=60).map(lambda pieces: "".join(pieces).encode())
OPTIONS = st.builds(ReadOptions, header=st.none() | st.booleans(), along_rows=st.none() | st.booleans())


@settings(SEEDED, max_examples=300)
@given(st.binary() | SCRAMBLED | DAMAGED, OPTIONS, st.sampled_from(Task))
def test_arbitrary_bytes_give_a_table_or_a_data_error(raw, options, task):
    with suppress(DataError):
        table = read_table(raw, "data.csv", options)
        assert table.frame.columns.is_unique
        assert table.frame.index.equals(pd.RangeIndex(len(table.frame)))
        assert table.frame.size > 0
        assert np.isfinite(build_dataset(table, guess_roles(table, task), task).X).all()


@SEEDED
@given(
    seed=st.integers(0, 1_000),
    separator=st.sampled_from([",", ";", "\t", "|", " ", "   "]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    marks=st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), ("\xa0", ","), ("'", ".")]),
    above=st.sampled_from([[], ["Results of the run on 12 March", ""], ["# one", "# two"]]),
    below=st.sampled_from([[], ["", ""], ["", "Source: a survey"]]),
    header=st.booleans(),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_table_saved_in_any_way_reads_the_same(seed, separator, line_end, marks, above, below, header, encoding):
    rng = np.random.default_rng(seed)
    values = rng.normal(0, 5_000, (rng.integers(4, 12), rng.integers(2, 5))).round(2)

    def spell(value: float) -> str:
        text = f"{value:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})
        return f'"{text}"' if separator in text else text

    names = [separator.join(f"µ{place}" for place in range(values.shape[1]))] * header
    lines = [*above, *names, *(separator.join(map(spell, row)) for row in values), *below]
    table = read_table(line_end.join(lines).encode(encoding), "data.txt")
    np.testing.assert_array_equal(table.frame, values)
    assert table.frame.columns[0] == ("µ0" if header else "column 1")
