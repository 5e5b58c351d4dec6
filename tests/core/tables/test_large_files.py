"""Size changes nothing but the time, and a long read can be followed and stopped."""

import csv
import io
import json
import tracemalloc
from dataclasses import replace
from unittest import mock

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import LIMITS, DataError, cells_as_written, progress, read_table
from core.tables import columns as column_reader
from core.tables import fields, json_tables

KINDS = [
    ["1", "2.5", "-3e2", "", "NA", "None", "inf", "nan", " 4 "],
    ["1", "20", "300", "1.234", "-999", "oops", "<1"],
    ["1,5", "-2,25", "3", "1,234", "", "1.234", "5,"],
    ["1,234.5", "$7", "12", "n/a"],
    ["None", "Mild", "mild", "Severe", "null", 'a "b"', "two\nlines"],
    ["EU", "NA", "APAC", ""],
    ["True", "False", "true"],
    ["2024-03-01", "2024-03-14 10:30:00", "", "14 Mar 2024"],
]
COLUMNS = st.sampled_from(KINDS).flatmap(lambda cells: st.lists(st.sampled_from(cells), min_size=5, max_size=5))


def as_csv(rows: list, separator: str = ",") -> bytes:
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue().encode()


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(st.lists(COLUMNS, min_size=1, max_size=3), st.sampled_from(",;\t"))
def test_a_table_repeated_past_a_megabyte_reads_the_same(columns, separator):
    head = as_csv([["k", "x", *"abc"[: len(columns)]]], separator)
    body = as_csv(list(zip(range(5), ["0.2500000000000000000000000000"] * 5, *columns, strict=True)), separator)
    times = 1_100_000 // len(body)
    small, large = (read_table(head + body * count, "a.csv").frame for count in (1, times))
    pd.testing.assert_frame_equal(large, small.iloc[np.tile(range(5), times)].reset_index(drop=True), check_exact=True)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(COLUMNS, min_size=1, max_size=6), st.sampled_from([(",", 0), (";", 0), (";", 120)]))
def test_converting_columns_together_gives_what_reading_each_cell_does(columns, form):
    separator, plain_rows = form
    rows = list(zip(range(5), *columns, strict=True))
    raw = as_csv([["k", *"abcdef"[: len(columns)]], *[rows[0]] * plain_rows, *rows], separator)
    together = read_table(raw, "a.csv")
    with mock.patch.object(column_reader, "read_clean", return_value={}):
        closely = read_table(raw, "a.csv")
    pd.testing.assert_frame_equal(together.frame, closely.frame, check_exact=True)
    assert together.notes == closely.notes


@pytest.mark.parametrize(("separator", "decimal"), [(",", "."), (";", ",")])
def test_a_wide_table_keeps_each_column_in_its_place(separator, decimal):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 3_000)).round(4)).add_prefix("gene ")
    frame["gene 7"] = pd.date_range("2024-01-01", periods=20, unit="us")
    frame["gene 2500"] = ["on", "off"] * 10
    frame.loc[3, "gene 2900"] = np.nan
    written = frame.fillna({"gene 2900": -999}).to_csv(index=False, sep=separator, decimal=decimal)
    pd.testing.assert_frame_equal(read_table(written.encode(), "a.csv").frame, frame, check_exact=True)


@pytest.mark.parametrize("padded", ["7, a b,1", "7,a b ,1", " 7,a b,1", "7,a b,1 ", "7,a b\t,1", '7,"a b ",1'])
def test_one_padded_cell_among_inner_spaces_is_trimmed(padded):
    lines = ["7,a b,1"] * 2_000
    table = read_table("\n".join(["k,site,y", *lines, padded, *lines]).encode(), "a.csv")
    assert table.frame.drop_duplicates().to_dict("list") == {"k": [7], "site": ["a b"], "y": [1]}


@pytest.mark.parametrize(
    "odd",
    [
        "",
        ",,",
        "# a remark",
        "k,site,y",
        "7,Subtotal,3",
        "7,north",
        "7,north,1,234.5",
        '7,"no\nrth",3',
        '7, "a, b",3',
        '7,5" pipe,3',
    ],
)
def test_an_odd_line_reads_the_same_wherever_the_blocks_end(monkeypatch, odd):
    lines = [f"{k},{'north' if k % 3 else ' south'},{k / 8}" for k in range(400)]
    raw = "\n".join(["k,site,y", *lines[:200], *[odd, lines[0]] * 20, *lines[200:]]).encode()
    whole = read_table(raw, "a.csv")
    monkeypatch.setattr(fields, "_BLOCK_BYTES", 1)
    monkeypatch.setattr(fields, "_tail", lambda width: 11)
    in_blocks = read_table(raw, "a.csv")
    pd.testing.assert_frame_equal(in_blocks.frame, whole.frame, check_exact=True)
    assert in_blocks.notes == whole.notes
    assert len(cells_as_written(raw, "a.csv")) == whole.length


def test_reports_rise_and_a_listener_can_stop_the_read():
    raw = as_csv([["x", "y"], *([k, f"${k}"] for k in range(20_000))])
    reports = []
    with progress.listening(reports.append):
        read_table(raw, "a.csv")
    assert reports == sorted(reports)
    assert reports[0] == 0 < reports[-1] <= 1

    def stop(done: float) -> None:
        if done > 0:
            raise ValueError("stopped")

    with progress.listening(stop), pytest.raises(ValueError, match="stopped"):
        read_table(raw, "a.csv")


def test_json_records_take_little_more_memory_than_their_text():
    raw = json.dumps([{"x": k / 7, "y": k % 2, "site": "north"} for k in range(30_000)]).encode()
    read_table(b'[{"x": 1}]', "load the reader")
    tracemalloc.start()
    before, in_arrow = pa.total_allocated_bytes(), [0]
    with progress.listening(lambda done: in_arrow.append(pa.total_allocated_bytes() - before)):
        assert read_table(raw, "a.json").length == 30_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak + max(in_arrow) < 6 * len(raw)


def test_json_that_is_parsed_whole_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(json_tables, "LIMITS", replace(LIMITS, file_megabytes=1))
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(15_000, 2)), columns=["a", "b"])
    assert read_table(frame.to_json(orient="records").encode(), "a.json").length == 15_000
    with pytest.raises(DataError, match="must be a list of records"):
        read_table(frame.to_json(orient="values").encode(), "a.json")
