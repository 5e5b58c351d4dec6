from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import Table, read_table
from core.datasets import Roles, Task, build_dataset
from core.errors import DataError
from core.table import FrameColumns


def from_frame(frame):
    return Table(FrameColumns(frame))


def read(text: str) -> Table:
    return read_table(text.encode(), "data.csv")


TABLE = read(
    """day,dose,sex,rank,same,cured
1970-01-02,1.5,male,1,7,yes
1970-01-03,NA,female,2,7,no
1970-01-04,3.5,female,2,7,no
1970-01-05,oops,male,3,7,yes
1970-01-06,5.5,male,10,7,no
1970-01-07,inf,male,1,7,no
1970-01-08,7.5,other,1,7,
1970-01-09,8.5,female,1,7,yes
1970-01-10,9.5,female,2,7,yes
"""
)
ROLES = Roles("cured", ("day", "dose", "sex", "rank"), categories=("rank",))
DATA = build_dataset(TABLE, ROLES, Task.classification)


def test_columns_of_x():
    assert DATA.features == ("day", "dose", "sex = male", "rank = 2", "rank = 10")
    assert DATA.dates == (True, False, False, False, False)
    assert DATA.X[:3].tolist() == [[1, 1.5, 1, 0, 0], [3, 3.5, 0, 1, 0], [5, 5.5, 1, 0, 1]]
    assert DATA.X.flags.c_contiguous
    assert (DATA.y.tolist(), DATA.classes) == ([1, 0, 0, 1, 1], ("no", "yes"))


def test_rows_left_out_are_counted_with_their_reasons():
    assert DATA.rows.tolist() == [0, 2, 4, 7, 8]
    assert DATA.notes[0] == (
        "Left out 4 of 9 rows: 1 with a missing value in “dose”, 1 with an infinite value in “dose”, "
        "1 with an unreadable value in “dose”, 1 with a missing value in “cured”."
    )
    assert "“female” as its reference" in DATA.notes[1]


@pytest.mark.parametrize(
    ("roles", "classes", "y"),
    [
        (Roles("cured", ("dose",), positive="no"), ("yes", "no"), [0, 1, 1, 0, 0]),
        (Roles("sex", ("dose",), positive="male"), ("not male", "male"), [1, 0, 1, 0, 0, 0]),
        (Roles("rank", ("dose", "same"), threshold=2), ("< 2", "≥ 2"), [0, 1, 1, 0, 0, 1]),
    ],
)
def test_positive_class(roles, classes, y):
    data = build_dataset(TABLE, roles, Task.classification)
    assert (data.classes, data.y.tolist()) == (classes, y)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"features": ()}, "No feature"),
        ({"features": ("cured",)}, "same column"),
        ({"features": ("weight",)}, "no column “weight”"),
        ({"features": ("same",)}, "constant"),
        ({"categories": ("day", "dose")}, "more features"),
        ({"target": "same"}, "one class"),
        ({"target": "same", "threshold": 9}, "one class"),
        ({"threshold": 1}, "needs numbers"),
        ({"positive": "maybe"}, "choose the positive class"),
    ],
)
def test_refusals(changes, cause):
    with pytest.raises(DataError, match=cause):
        build_dataset(TABLE, replace(ROLES, **changes), Task.classification)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (read("x,y\n1,a\n2,b\n"), "holds text"),
        (read("x,y\n1,2\n2,NA\n"), "Only one row"),
        (read("x,y\n1,NA\nNA,2\n"), "No row"),
        (from_frame(pd.DataFrame({"x": [f"p{k}" for k in range(3_000)], "y": 1.0})), "2,000 features"),
    ],
)
def test_refusals_in_regression(table, cause):
    with pytest.raises(DataError, match=cause):
        build_dataset(table, Roles("y", ("x",)), Task.regression)


def test_another_table_gets_the_same_levels_and_classes():
    other = DATA.encode(
        read("cured,Rank,sex,dose,day\nno,10,male,2,1970-01-21\nno,4,male,2,1970-01-22\nmaybe,1,male,2,1970-01-23\n")
    )
    assert (other.X.tolist(), other.y.tolist(), other.rows.tolist()) == ([[20, 2, 1, 0, 1]], [0], [0])
    assert "Left out 2 of 3 rows: 1 with a value that the training data lack in “Rank”" in other.notes[0]


@pytest.mark.parametrize(
    "table",
    [
        read("1970-01-21,1.5,male,2,7,no\n"),
        read("1970-01-21,1.5,male,2,7\n"),
        read("1970-01-21,1.5,male,2\n"),
        from_frame(pd.DataFrame([{"day": "21 Jan 1970", "dose": " 1,5", "sex": "Male", "rank": "2.0"}])),
    ],
)
def test_rows_to_predict(table):
    other = DATA.encode(table, with_target=False)
    assert other.X.tolist() == [[20, 1.5, 1, 1, 0]]
    assert np.isnan(other.y).all()


def test_another_table_must_have_the_columns():
    with pytest.raises(DataError, match="no column “day”"):
        DATA.encode(read("dose,sex\n1,male\n"))
    with pytest.raises(DataError, match="no header"):
        DATA.encode(read("1,2\n3,4.5\n"))
