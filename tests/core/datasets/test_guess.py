from importlib.resources import files

import numpy as np
import pandas as pd
import pytest

from core import Table, read_table
from core.datasets import SAMPLES, Roles, Task, build_dataset, guess_roles, levels
from core.errors import DataError
from core.table import FrameColumns

RNG = np.random.default_rng(0)
A, B = RNG.normal(size=(2, 30))
CLASSES = np.arange(30) % 2
COUNTER = np.arange(1, 31)


def table(**columns) -> Table:
    return Table(FrameColumns(pd.DataFrame(columns)))


@pytest.mark.parametrize(
    ("columns", "x", "y"),
    [
        ({"n": COUNTER, "b": B}, "n", "b"),
        ({"n": COUNTER, "ones": 1.0, "a": A, "b": B}, "a", "b"),
        ({"PatientId": COUNTER * 7, "a": A, "b": B, "group": CLASSES}, "a", "b"),
        ({"y": B, "noise": A, "cause": B + A / 10}, "cause", "y"),
        ({"level": A, "when": pd.date_range("2024-01-01", periods=30), "b": B}, "when", "level"),
    ],
)
def test_regression(columns, x, y):
    assert guess_roles(table(**columns), Task.regression) == Roles(y, (x,))


@pytest.mark.parametrize(
    ("target", "positive"),
    [
        (CLASSES, "1"),
        (2.0 * CLASSES - 1, "1"),
        (np.where(CLASSES, "ill", "not ill"), "ill"),
        (np.tile(list("abc"), 10), "c"),
    ],
)
def test_the_label_may_be_first_or_last(target, positive):
    for data in (table(id=COUNTER, k=target, a=A, b=B), table(a=A, b=B, k=target)):
        assert guess_roles(data, Task.classification) == Roles("k", ("a", "b"), positive=positive)


def test_a_measured_target_is_split_evenly_at_a_short_number():
    roles = guess_roles(table(x=A, y=COUNTER + 0.4321), Task.classification)
    assert roles == Roles("y", ("x",), threshold=16)


def test_a_rare_class_in_a_long_table_is_found():
    y = np.zeros(100_000)
    y[77] = 1
    assert guess_roles(table(x=RNG.normal(size=len(y)), y=y), Task.classification).positive == "1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n2\n3\n", "both x and y"),
        ("1.5 2.5\n3.5 4.5\n5.5 1.5\n", "y file"),
        ("a,b\nu,v\nw,z\n", "no numeric column"),
        ("x,y\n1,2\n", "one row"),
        ("x,y\n1,0\n1,1\n1,0\n", "“x” is constant"),
        ("x,y\n1,1\n2,1\n3,1\n", "one class"),
    ],
)
def test_what_is_missing_is_named(text, cause):
    with pytest.raises(DataError, match=cause):
        guess_roles(read_table(text.encode(), "data.csv"), Task.classification)


def test_levels():
    data = table(k=[10, 2.0, np.nan, np.inf, 2.5], d=pd.to_datetime(["2024-03-01"] * 5))
    assert levels(data, "k") == ("2", "2.5", "10")
    assert levels(data, "k", most=2) == ()
    assert levels(data, "d") == ("2024-03-01",)


@pytest.mark.parametrize(
    ("key", "rows"), [("penguins", [342, 333]), ("co2", [2225]), ("engel", [235]), ("election", [944])]
)
def test_samples(key, rows):
    sample = SAMPLES[key]
    read = read_table(files("core.datasets").joinpath("sample_files", sample.filename).read_bytes(), sample.filename)
    pd.testing.assert_frame_equal(sample.load().frame, read.frame, check_exact=True)
    assert [len(build_dataset(sample.load(), roles, task).y) for task, roles in sample.roles.items()] == rows
