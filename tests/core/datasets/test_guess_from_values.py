import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from core import read_table
from core.datasets import Roles, Task, build_dataset, guess_roles, left_out

RNG = np.random.default_rng(1)
M = 60
A, B, C = RNG.normal(size=(3, M)).round(3)
Y = (A + RNG.normal(size=M) > 0).astype(int)
SEX = RNG.choice(["female", "male"], M).tolist()
ROW = np.arange(M)
YEAR, MONTH = 2001 + ROW // 12, 1 + ROW % 12


def test_a_passenger_list(plain):
    ports = RNG.choice(["Cork", "Hull", "Oslo"], M).tolist()
    table = plain(
        {
            "PassengerId": ROW + 1,
            "Survived": Y,
            "Name": [f"Person {k}" for k in ROW],
            "Sex": SEX,
            "Age": np.where(ROW % 6, A, np.nan),
            "Account": RNG.integers(10**7, 10**8, M),
            "Cabin": [None if k % 4 else f"C{k}" for k in ROW],
            "Street": [f"Road {k % 25}" for k in ROW],
            "Ship": ["Aurora"] * M,
            "Pulse": np.where(ROW % 5 < 2, np.nan, B),
            "Port": ports,
            "Letter": [port[0] for port in ports],
            "Alive": np.where(Y, "yes", "no").tolist(),
        }
    )
    roles = guess_roles(table, Task.classification)
    assert roles == Roles("Survived", ("Sex", "Age", "Port"), positive="1", label="Name")
    assert left_out(table, roles) == {
        "PassengerId": "an id",
        "Account": "a code",
        "Cabin": "mostly empty",
        "Street": "too many levels",
        "Ship": "constant",
        "Pulse": "often empty",
        "Letter": "",
        "Alive": "gives the target away",
    }


def test_a_column_that_is_only_partly_numbers_is_used_only_if_it_must_be():
    cells = [f"{k * 37 % 101}" if k % 4 else f"lot Q{k}" for k in ROW]
    lines = [f"{cell},{a},{y}" for cell, a, y in zip(cells, A, Y, strict=True)]
    table = read_table("\n".join(["batch,a,y", *lines]).encode(), "data.csv")
    roles = guess_roles(table, Task.classification)
    assert (roles.features, left_out(table, roles)) == (("a",), {"batch": "only partly numbers"})
    table = read_table("\n".join(["batch,y", *(f"{cell},{y}" for cell, y in zip(cells, Y, strict=True))]).encode(), "d")
    assert guess_roles(table, Task.classification).features == ("batch",)


def test_categories_alone_can_be_classified(plain):
    table = plain({"sex": SEX, "home": ["city", "farm", "town"] * 20, "owns": np.where(Y, "yes", "no").tolist()})
    assert guess_roles(table, Task.classification) == Roles("owns", ("sex", "home"), positive="yes")


def test_of_unnamed_classes_the_outermost_are_the_target(plain):
    table = plain({"a": A, "caught": Y, "b": B, "married": ROW % 2, "c": C, "d": A * B})
    assert guess_roles(table, Task.classification).target == "caught"


def test_in_a_short_table_a_number_that_separates_the_classes_is_a_feature(plain):
    table = plain({"hours": A[:30], "sleep": B[:30], "passed": A[:30] > 0})
    assert guess_roles(table, Task.classification).features == ("hours", "sleep")


def test_the_number_that_the_classes_were_cut_from_is_no_feature(plain):
    assert guess_roles(plain({"grams": A, "b": B, "low": A < 0}), Task.classification).features == ("b",)
    assert guess_roles(plain({"x1": A, "x2": B, "y": A < 0}), Task.classification).features == ("x1", "x2")
    assert guess_roles(plain({"petal": A + 20 * Y, "b": B, "kind": Y}), Task.classification).features == ("petal", "b")


def test_few_rows_get_few_features_and_the_telling_one_is_among_them(plain):
    genes = {f"gene {k}": RNG.normal(size=M) for k in range(200)}
    table = plain({**genes, "marker": Y + B / 2, "ill": Y})
    features = guess_roles(table, Task.classification).features
    assert (len(features), features[-1]) == (M // 4, "marker")


def test_gaps_in_many_columns_do_not_add_up_to_most_rows(plain):
    table = plain({**{f"test {k}": np.where(k == ROW % 6, np.nan, A * k + B) for k in range(6)}, "y": Y})
    assert len(build_dataset(table, guess_roles(table, Task.classification), Task.classification).y) == 40


@pytest.mark.parametrize(
    ("columns", "x", "y"),
    [
        ({"a": YEAR, "b": MONTH, "c": YEAR + MONTH / 12, "d": A, "e": B}, "c", "d"),
        ({"year": YEAR, "month": MONTH, "level": A, "on": np.datetime64("2001-01") + ROW}, "on", "level"),
        ({"year": 1960 + ROW, "methane": 1650 + np.cumsum(np.abs(B) * 3)}, "year", "methane"),
        ({"ozone": A, "wind": B, "sun": A + C / 3, "month": 5 + ROW // 30, "day": 1 + ROW % 30}, "sun", "ozone"),
        ({"growth": A + B, "dose": A}, "dose", "growth"),
        ({"a": A, "b": A + B, "rare": np.where(ROW % 5 < 2, np.nan, A + C)}, "a", "b"),
        ({"year": 1960 + ROW, "reading": A, "error of mean": np.abs(B)}, "year", "reading"),
        ({"climb": A, "time": A + B / 3}, "climb", "time"),
        ({"step": ROW + 1, "mass": A, "glow": np.sin(ROW / 4) + B / 10}, "step", "glow"),
        ({"wind": A + B, "fahrenheit": 32 + 1.8 * A, "celsius": A}, "wind", "celsius"),
        ({"rare": np.where(ROW % 5 < 2, np.nan, A + C / 9), "usual": A + B, "y": A}, "usual", "y"),
    ],
)
def test_the_axes_of_a_curve(plain, columns, x, y):
    assert guess_roles(plain(columns), Task.regression) == Roles(y, (x,))


def test_guessing_and_building_need_no_pandas():
    code = (
        "import sys; sys.modules['pandas'] = None; from core import datasets as d;"
        "t = d.SAMPLES['penguins'].load(); r = d.guess_roles(t, d.Task.classification);"
        "print(len(d.build_dataset(t, r, d.Task.classification).y), d.left_out(t, r))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[3])
    assert done.stdout == "333 {'year': ''}\n", done.stderr


@pytest.mark.parametrize("x", [10 * ROW, -3 * ROW, (2 * ROW // 3) / 2])
def test_an_unnamed_first_column_in_even_steps_is_x_and_its_first_reading_is_y(x):
    counts = 300 * np.exp(-ROW / 20) + 5 * A + 20
    raw = "".join(f"{place} {count:.0f} {count**0.5:.3f}\n" for place, count in zip(x, counts, strict=True))
    assert guess_roles(read_table(raw.encode(), "decay.dat"), Task.regression) == Roles("column 2", ("column 1",))


@pytest.mark.parametrize("name", ["population", "pop"])
def test_a_population_explains_and_is_not_explained(plain, name):
    assert guess_roles(plain({"cases": A + B, name: B}), Task.regression) == Roles("cases", (name,))


def test_whether_someone_responded_is_an_outcome(plain):
    assert guess_roles(plain({"age": A, "responded": Y, "urban": ROW % 2}), Task.classification).target == "responded"


def test_a_column_called_class_may_have_many_levels(plain):
    table = plain({"size": A, "wet": Y, "class": [f"blight {row % 19}" for row in ROW]})
    assert guess_roles(table, Task.classification).target == "class"


def test_text_that_ends_a_table_of_flags_holds_the_classes(plain):
    harm = RNG.choice(["none at all", "slight", "grave"], M).tolist()
    table = plain({"dark": Y, "wet": ROW % 2, "bend": 1 * (B > 0), "speed": A, "harm": harm})
    assert guess_roles(table, Task.classification).target == "harm"


def test_a_position_is_not_the_reading_of_a_series(plain):
    table = plain({"time": ROW / 2, "lat": A, "long": B, "power": C})
    assert guess_roles(table, Task.regression) == Roles("power", ("time",))
