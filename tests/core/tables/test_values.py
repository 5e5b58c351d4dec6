"""Typing the columns: numbers, dates and labels."""

import numpy as np
import pandas as pd
import pytest

from core import ReadOptions, Table, read_table


def read(cells: str, name: str = "v", separator: str = ",", **options) -> Table:
    """A file whose second column holds `cells`, which are given with | between them."""
    lines = [f'{place}{separator}"{text}"\n' for place, text in enumerate(cells.split("|"))]
    return read_table(f"k{separator}{name}\n{''.join(lines)}".encode(), "data.csv", ReadOptions(**options))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1,234.5|2,000|3", [1234.5, 2000, 3]),
        ("1.234,5|2.000|3", [1234.5, 2000, 3]),
        ("1\xa0234,5|2\u202f000|1 000 000", [1234.5, 2000, 1e6]),
        ("1'234.5|12,34,567", [1234.5, 1234567]),
        ("−1.5|(2.5)|3-|+4", [-1.5, -2.5, -3, 4]),
        ("$1.50|-$2|($1,200.00)|7", [1.5, -2, -1200, 7]),
        ("1,5 €|20 €", [1.5, 20]),
        ("12%|0.7 %|0.5", [0.12, 0.007, 0.5]),
        ("12 kg|3.5kg|500 g", [12, 3.5, np.nan]),
        ("5|6|7k|10²", [5, 6, np.nan, np.nan]),
        ("１２|1.5D+02|1e-3|.5", [12, 150, 0.001, 0.5]),
        ("1|NA|n/a|-|?||NULL|2", [1, *[np.nan] * 6, 2]),
        ("1|inf|-Infinity|∞", [1, np.inf, -np.inf, np.inf]),
        ("0.1000000000000000055|2.2250738585072011e-308", [0.1, 2.2250738585072011e-308]),
        ("1:30|10:15:00", [1.5, 10.25]),
    ],
)
def test_numbers(cells, expected):
    table = read(cells)
    np.testing.assert_array_equal(table.frame["v"], expected)
    assert not table.questions


@pytest.mark.parametrize(
    "cells",
    [
        "2024-03-01|2024-03-14",
        "2024/3/1|2024/3/14",
        "01/03/2024|14/03/2024",
        "3/1/24|03/14/2024",
        "1.3.2024|14.3.2024",
        "1 Mar 2024|14-Mar-24",
        "March 1st, 2024|Thu, 14 Mar 2024",
        "1. März 2024|14 de marzo de 2024",
        "2024-03|2024-03-14 12:00 AM",
        "2024-03-01T02:00:00+02:00|2024-03-13 19:00 EST",
        "20240301|20240314",
        "45352|45365",
    ],
)
def test_dates(cells):
    table = read(cells, "date")
    assert table.frame["date"].tolist() == [pd.Timestamp("2024-03-01"), pd.Timestamp("2024-03-14")]
    assert not table.questions


def test_ambiguous_dates_are_asked_about_even_once_answered():
    for day_first, month in ((None, 3), (True, 4), (False, 3)):
        table = read("03/04/2024|05/06/2024", day_first=day_first)
        (question,) = table.questions
        assert table.frame["v"][0].month == month
        assert (question.option, question.columns, question.choices[0][1]) == ("day_first", ("v",), False)
        assert question.text in table.notes


@pytest.mark.parametrize(
    ("cells", "separator", "decimal", "first"),
    [
        ("1,234|5,678", ",", None, 1234),
        ("1,234|5,678", ",", ",", 1.234),
        ("1,234|5,678", ";", None, 1.234),
        ("1.200|3.400", ";", ",", 1200),
    ],
)
def test_ambiguous_numbers_are_asked_about(cells, separator, decimal, first):
    table = read(cells, separator=separator, decimal=decimal)
    assert table.frame["v"][0] == first
    assert [question.option for question in table.questions] == ["decimal"]


def test_bare_pairs_may_be_one_column():
    assert read_table(b"1,5\n2,25\n", "x.txt").frame.shape == (2, 2)
    table = read_table(b"1,5\n2,25\n", "x.txt", ReadOptions(decimal=","))
    assert table.frame["column 1"].tolist() == [1.5, 2.25]
    assert table.questions


def test_other_columns_settle_what_one_leaves_open():
    table = read_table(b"a;b;c;d\n1.200;0,5;03/04/2024;25/04/2024\n3.400;1,5;05/04/2024;26/04/2024\n", "data.csv")
    assert table.frame.iloc[0].tolist()[:3] == [1200, 0.5, pd.Timestamp("2024-04-03")]
    assert not table.questions


def test_unreadable_cells_are_told_from_missing_ones():
    table = read("1|NA|#DIV/0!|4|about 5|6")
    assert table.unreadable["v"].to_dict() == {2: "#DIV/0!", 4: "about 5"}


def test_junk_and_evidence_far_down_a_file_count():
    body = "01/02/2024,1.5\n" * 50_000
    table = read_table(f"d,y\n{body}13/02/2024,oops\n{body}".encode(), "data.csv")
    assert table.frame["d"][0] == pd.Timestamp("2024-02-01")
    assert table.unreadable["y"].to_dict() == {50_000: "oops"}
    assert table.frame["y"].sum() == 150_000


def test_labels():
    assert read("YES| yes|yes.|yes|No|no|no").frame["v"].tolist() == ["yes"] * 4 + ["no"] * 3
    assert read("AA|Aa|aa|None|AA").frame["v"].tolist() == ["AA", "Aa", "aa", "None", "AA"]
    assert read("+|-|+").frame["v"].tolist() == ["+", "-", "+"]
    assert read("1st|2nd|3rd").frame["v"].tolist() == ["1st", "2nd", "3rd"]
    assert read("1A|1B|2A|2B").frame["v"].tolist() == ["1A", "1B", "2A", "2B"]


@pytest.mark.parametrize(
    ("cells", "missing"),
    [
        ("12.5|-999|13.5", [1]),
        ("0|5000|-999|-9999", [2, 3]),
        ("-10|35|-99.99", [2]),
        ("0.6|99999999|-1.2", [1]),
        ("1|5|99|3", [2]),
        ("399|699|999", []),
        ("1.99|2.49|9.99", []),
        ("-70|20|-99", []),
        ("0|999|0", []),
    ],
)
def test_nines_far_outside_a_column_are_missing(cells, missing):
    table = read(cells)
    assert np.flatnonzero(table.frame["v"].isna()).tolist() == missing
    assert [question.option for question in table.questions] == ["keep_placeholders"] * bool(missing)


def test_placeholders_can_be_kept():
    table = read("12.5|-999|13.5", keep_placeholders=True)
    (question,) = table.questions
    assert table.frame["v"][1] == -999
    assert (question.columns, question.choices[1][1]) == (("v",), True)
    assert "−999" in question.text
    assert question.text in table.notes
