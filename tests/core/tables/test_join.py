import numpy as np
import pytest

from core import Table, join_tables, read_table
from core.errors import DataError


def join(**files: str) -> Table:
    return join_tables([read_table(text.encode(), name) for name, text in files.items()], list(files))


def test_either_order_puts_y_last():
    x, y = "1 5\n2 6\n3 7\n", "0\n1\n0\n"
    expected = {"x1": [1, 2, 3], "x2": [5, 6, 7], "y": [0, 1, 0]}
    assert join(a=x, b=y).frame.to_dict("list") == join(b=y, a=x).frame.to_dict("list") == expected


def test_names_tell_two_single_columns_apart():
    assert join(q2y="4\n5\n6\n", q2x="1\n2\n3\n").frame.to_dict("list") == {"x": [1, 2, 3], "y": [4, 5, 6]}


@pytest.mark.parametrize(
    ("y", "expected"),
    [
        ("7\n\n8\n9\n", [7, np.nan, 8, 9]),
        ("7\nNA\n8\n9\n", [7, np.nan, 8, 9]),
        ("\n7\n8\n9\n", [np.nan, 7, 8, 9]),
        ("y\n7\n8\n9\nNA\n", [7, 8, 9, np.nan]),
        ("6\n\n7\n\n8\n\n9\n\n", [6, 7, 8, 9]),
    ],
)
def test_rows_stay_in_line(y, expected):
    frame = join(x="1\n2\n3\n4\n", y=y).frame
    np.testing.assert_array_equal(frame, np.column_stack([[1, 2, 3, 4], expected]))


def test_gaps_in_both_files_and_unreadable_cells_keep_their_rows():
    table = join(x="1\n\n3\n4\n5\n6\n", y="1\n2\n\n4\noops\n6\n")
    assert table.frame.dropna().to_dict("list") == {"x": [1, 4, 6], "y": [1, 4, 6]}
    assert table.unreadable["y"].to_dict() == {4: "oops"}


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ("1\n2\n3\n", "1\n2\n", "“x” has 3 and “y” has 2"),
        ("1\n\n3\n4\n", "1\n2\n3\n\n", "empty lines"),
        ("a,b\n1,2\n3,4\n", "a,b\n5,6\n7,8\n", "same columns"),
        ("id,a\n1,2\n2,4\n", "id,b\n2,6\n1,8\n", "sort both"),
    ],
)
def test_files_that_do_not_line_up_are_refused(x, y, cause):
    with pytest.raises(DataError, match=cause):
        join(x=x, y=y)
