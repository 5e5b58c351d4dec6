"""Typing the columns: numbers, dates and labels."""

import os
import subprocess
import sys
from pathlib import Path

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
        ("1000:30:00|-0:15|1 days 06:00:00|0:07.2|1:30 PM", [1000.5, -0.25, 30, 0.002, 13.5]),
        ("<1|< 0.5|<1|4|>100", [0.5, 0.25, 0.5, 4, np.nan]),
        ("12.5*|3†|4 [a]|5(p)", [12.5, 3, 4, 5]),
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
        "2024-W09-5|2024W11-4",
    ],
)
def test_dates(cells):
    table = read(cells, "date")
    assert table.frame["date"].tolist() == [pd.Timestamp("2024-03-01"), pd.Timestamp("2024-03-14")]
    assert not table.questions


@pytest.mark.parametrize(
    ("cells", "name", "first", "last"),
    [
        ("2020-W01|2020-W53", "v", "2019-12-30", "2020-12-28"),
        ("1-09|1-10|1-11|1-12|2-01|2-02", "v", "2001-09-01", "2002-02-01"),
        ("09/19|10/19|11/19|12/19|01/20|02/20", "v", "2019-09-01", "2020-02-01"),
        ("19-Sep|19-Oct|19-Nov|19-Dec|20-Jan|20-Feb", "v", "2019-09-01", "2020-02-01"),
        ("Sep19|Oct19|Nov19|Dec19|Jan20|Feb20", "v", "2019-09-01", "2020-02-01"),
        ("2020-01|2020-14", "week", "2019-12-30", "2020-03-30"),
        ("201912|202001", "month", "2019-12-01", "2020-01-01"),
        ("01/11/2020|01/12/2020|01/01/2021|01/02/2021|01/03/2021", "v", "2020-11-01", "2021-03-01"),
        ("11/01/2020|12/01/2020|01/01/2021|02/01/2021|03/01/2021", "v", "2020-11-01", "2021-03-01"),
    ],
)
def test_weeks_and_months(cells, name, first, last):
    dates = read(cells, name).frame[name]
    assert (dates.iloc[0], dates.iloc[-1]) == (pd.Timestamp(first), pd.Timestamp(last))


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Year,Month,Day,y\n2023,2,28,1\n2023,2,30,2\n", "date", ["2023-02-28", None]),
        ("year,month,y\n2023,Dec,1\n2024,January,2\n", "date", ["2023-12-01", "2024-01-01"]),
        ("year,quarter,y\n2023,4,1\n2024,1,2\n", "date", ["2023-10-01", "2024-01-01"]),
        ("year,month,day,hour\n2023,2,1,5\n2023,2,1,6\n", "date and time", ["2023-02-01 05:00", "2023-02-01 06:00"]),
        ("Date,Time\n2023-02-01,9:30\n2023-02-01,1:00 PM\n", "date and time", ["2023-02-01 09:30", "2023-02-01 13:00"]),
    ],
)
def test_the_parts_of_a_date_are_joined_beside_them(text, name, expected):
    table = read_table(text.encode(), "a.csv")
    assert list(table.frame) == [*text.split()[0].split(","), name]
    np.testing.assert_array_equal(table.frame[name], np.array(expected, "datetime64[us]"))
    assert "Joined" in table.notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        "year,month,decimal\n2001,2,2001.125\n2001,5,2001.375\n",
        "date,year,month\n2001-02-03,2001,2\n2001-05-03,2001,5\n",
        "date,sleep\n2001-02-03,7:30\n2001-02-04,8:15\n",
        "year,month,y\n3,14,1\n4,2,2\n",
    ],
)
def test_no_date_is_added_where_it_would_be_needless_or_wrong(text):
    assert list(read_table(text.encode(), "a.csv").frame) == text.split()[0].split(",")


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


@pytest.mark.parametrize(
    ("cells", "missing"),
    [
        ("EU|NA|APAC", 0),
        ("K|Na|Ca|NA", 1),
        ("M|F|NA", 1),
        ("P|S|PS|NA", 1),
        ("YES|NO|NA", 1),
        ("north|NA|south", 1),
        ("<18|18-30|>65|>65", 0),
        ("0-4|5-9|10-14|15-19|20-24|25-29", 0),
    ],
)
def test_labels_that_look_like_something_else(cells, missing):
    column = read(cells).frame["v"]
    assert (column.dtype, column.isna().sum()) == ("str", missing)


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


def test_a_column_of_nothing_but_bounds_with_a_unit_holds_labels():
    incomes = ["<=50K", "<=50K", ">50K", "<=50K"]
    raw = "age,income\n" + "".join(f"{age},{income}\n" for age, income in enumerate(incomes, start=30))
    assert read_table(raw.encode(), "a.csv").frame["income"].tolist() == incomes


def test_quarters_with_two_digit_years():
    table = read_table(b"when,y\nQ3-99,1\nQ4-99,2\nQ1-00,4\n", "a.csv")
    assert table.frame["when"].astype(str).tolist() == ["1999-07-01", "1999-10-01", "2000-01-01"]
    assert "two-digit years" in table.notes[0]


def test_mixed_decimal_marks_are_read_alike_in_every_process():
    """The order of a set of strings differs from one process to the next."""
    raw = b'v,day\n1.5,03/04/2020\n"2,5",01/02/2020\n3.5,05/06/2020\n'
    script = f"import core; table = core.read_table({raw!r}, 'a.csv'); print(ascii(table.notes), table.frame)"
    root = Path(__file__).parents[3]
    said = {
        subprocess.check_output([sys.executable, "-c", script], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(said) == 1
