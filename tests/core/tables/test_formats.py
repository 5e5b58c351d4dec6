"""Every format gives the same table, and anything else a plain refusal."""

import gzip
import io
import json
import pickle
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from core import ENCODINGS, ReadOptions, cells_as_written, read_table, top_of_file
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


def zipped(parts: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in parts.items():
            archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def as_npy(array: np.ndarray) -> bytes:
    return saved(lambda file: np.save(file, array))


CSV = saved(FRAME.to_csv, index=False)
STATA = saved(FRAME[["day", "site"]].to_stata, write_index=False, version=118, time_stamp=FRAME["day"][0])
ARFF = """% A comment
@RELATION sites
@attribute day date "yyyy-MM-dd"
@attribute 'Temp °C' numeric
@attribute site string
@DATA
% Three rows
2024-03-01,1.234,Zoë
2024-03-14,?,'Al, Jr'
2024-04-02,-20,Zoë
"""
FILES = {
    "gz": gzip.compress(CSV, mtime=0),
    "zip": zipped({"d/a.csv": CSV, "d/README.txt": b"About", "d/codes.txt": b"Codes", "__MACOSX/d/._a.csv": b"\0"}),
    "arff": ARFF.encode(),
    "npy": as_npy(FRAME.to_records(index=False, column_dtypes={"site": "U9"})),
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
    assert cells_as_written(FILES[name], "download")["site"].tolist() == ["Zoë", "Al, Jr", "Zoë"]


@pytest.mark.parametrize("name", ["parquet", "records", "split", "arff", "npy"])
def test_formats_with_their_own_names_have_no_top(name):
    assert top_of_file(FILES[name], "download") == []
    assert list(read_table(FILES[name], "download", ReadOptions(header_rows=(2,))).frame) == list(FRAME)


def test_bytes_that_are_not_unicode_are_asked_about():
    raw = "доза;исход\n1,5;да\n2;нет\n".encode("cp1251")
    assumed, chosen = read_table(raw, "a.csv"), read_table(raw, "a.csv", ReadOptions(encoding="cp1251"))
    assert "Windows-1252 was assumed" in assumed.notes[0]
    assert chosen.frame.to_dict("list") == {"доза": [1.5, 2], "исход": ["да", "нет"]}
    assert [question.option for question in (*assumed.questions, *chosen.questions)] == ["encoding"] * 2
    assert [ReadOptions(encoding=name).encoding for _, name in assumed.questions[0].choices] == list(ENCODINGS)
    assert not read_table(CSV, "a.csv").questions


@pytest.mark.parametrize("name", ["klingon", "", "zlib", "rot13", "punycode", "unicode_escape", "a\0"])
def test_a_bad_encoding_is_refused(name):
    with pytest.raises(DataError, match="no encoding"):
        ReadOptions(encoding=name)


@pytest.mark.filterwarnings("ignore::pandas.errors.CategoricalConversionWarning")
@pytest.mark.parametrize("version", [114, 118])
def test_stata_keeps_its_labels_and_dates(version):
    frame = pd.DataFrame({"day": FRAME["day"], "dose": [1.5, np.nan, 3], "arm": pd.Categorical(["low", None, "high"])})
    raw = saved(frame.to_stata, write_index=False, version=version)
    pd.testing.assert_frame_equal(read_table(raw, "a").frame, frame.astype({"arm": "str"}))


def test_arff_rows_with_more_fields_than_names():
    assert list(read_table(b"@relation a\n@attribute x real\n@data\n1,2\n3,4\n", "a").frame) == ["x", "column 2"]


def test_arrays():
    assert read_table(as_npy(np.arange(6, dtype=">i2").reshape(3, 2)), "a").frame["column 2"].tolist() == [1, 3, 5]
    assert read_table(as_npy(np.arange(60.0).reshape(2, 30)), "a").frame.shape == (30, 2)
    assert not read_table(as_npy(np.arange(3.0)), "a").has_header


@pytest.mark.parametrize(
    ("index", "name", "first"),
    [
        (pd.RangeIndex(1990, 1993, name="year"), "year", 1990),
        (pd.RangeIndex(1990, 1993), "year", 1990),
        (pd.RangeIndex(3), "y", 4),
        (pd.Index([7, 2, 9]), "row", 7),
        (pd.date_range("2020-05-01", periods=3), "date", pd.Timestamp("2020-05-01")),
        (pd.period_range("2020Q2", periods=3, freq="Q", name="quarter"), "quarter", pd.Timestamp("2020-04-01")),
    ],
)
def test_parquet_keeps_the_index_of_pandas(index, name, first):
    frame = read_table(pd.DataFrame({"y": [4, 5, 6]}, index).to_parquet(), "a").frame
    assert (frame.columns[0], frame.iloc[0, 0]) == (name, first)


def test_unusual_parquet_columns_do_not_refuse_the_file():
    columns = {
        "id": pa.array([bytes(16), b"\xff" * 16], pa.uuid()),
        "tensor": pa.FixedShapeTensorArray.from_numpy_ndarray(np.eye(2)),
        "blob": [b"\xff", b"\xfe"],
        "aeon": pa.array([2**31 - 1, 0], pa.date32()),
        "text": ["a", "b"],
        "x": [1, 2],
    }
    options = {"use_dictionary": False, "column_encoding": {"text": "DELTA_BYTE_ARRAY"}}
    table = read_table(saved(lambda file: parquet.write_table(pa.table(columns), file, **options)), "a")
    assert table.frame.iloc[1].to_dict() == {"id": "ffffffff-ffff-ffff-ffff-ffffffffffff", "text": "b", "x": 2}
    assert "“tensor”, “blob” and “aeon”" in table.notes[0]


def test_json_keys_that_come_late_or_lie_deep():
    records = [{"x": k} for k in range(2_500)] + [{"x": 0, "y": 7}]
    frame = read_table(json.dumps({"result": {"ok": True, "records": records}}).encode(), "a").frame
    assert (frame.shape, frame["y"].count(), frame["y"][2_500], frame["x"][2_499]) == ((2_501, 2), 1, 7, 2_499)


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
        (b'[{"x": 1} {"x": 2}]', "column 11"),
        (b'{"x": 1, [1]: 2}', "column 10"),
        (b"@relation a\n@attribute x real\n@data\n{0 1}\n", "sparse"),
        (FILES["gz"][:-9], "damaged"),
        (zipped({"a.csv": CSV, "b.csv": CSV}), "“a.csv” and “b.csv”"),
        (zipped({"word/document.xml": b"<a/>", "word/styles.xml": b"<a/>"}), "no table"),
        (zipped({"a.csv": CSV}).replace(b"\x14\0\0\0\x08", b"\x14\0\x01\0\x08"), "password"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(999) + "EncryptedPackage".encode("utf-16-le"), "password"),
        (zipped({"content.xml": b"?", "META-INF/manifest.xml": b"<manifest:encryption-data/>"}), "password"),
        (b"\xd0\xcf\x11\xe0" + b"\x09\x08\x10\0\0\x06\x05\0" + bytes(12) + b"\x2f\0", "password"),
        (as_npy(np.array([{}, 1])), "pickled"),
        (as_npy(np.zeros((2, 2, 2))), "shape"),
        (pickle.dumps([1, 2]), "pickle"),
        (b"MATLAB 5.0 MAT-file" + bytes(200), "MATLAB.*writematrix"),
        (b"$FL2@(#) IBM SPSS" + bytes(200), "SPSS.*CSV"),
        (gzip.compress(b"X\n\0\0\0\3" + bytes(200)), "an R file.*write.csv"),
        (gzip.compress(b"RDX3\nX\n" + bytes(200)), "an R file.*write.csv"),
        (b"+1 1:0.5 3:12\n-1 2:0.25\n+1 1:4 2:1\n", "libsvm.*load_svmlight_file"),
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
    st.sampled_from([raw for name, raw in FILES.items() if name not in ("xlsx", "ods")]),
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
