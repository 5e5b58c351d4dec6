from dataclasses import replace

import numpy as np
import pytest

from core import fit_logistic
from core.datasets import Roles, Task, build_dataset, guess_roles, left_out
from core.datasets.dataset import usable_rows
from core.errors import DataError

# Bliss's (1935) beetles.
DOSE = np.array([1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839])
N = np.array([59, 60, 62, 56, 63, 59, 62, 60])
KILLED = np.array([6, 13, 18, 28, 52, 53, 61, 60])
BEETLES = {"dose": DOSE, "n": N, "killed": KILLED}
TRIALS = Roles("killed", ("dose",), trials="n")
ONE_ROW_AN_OUTCOME = {"dose": [*DOSE, *DOSE], "state": ["dead"] * 8 + ["alive"] * 8}


@pytest.mark.parametrize(
    ("columns", "counts"),
    [
        (BEETLES, {"trials": "n"}),
        ({"a": DOSE, "b": N, "c": KILLED}, {"trials": "b"}),
        ({"a": KILLED, "b": N, "c": DOSE}, {"trials": "b"}),
        ({"a": DOSE, "b": N, "c": (KILLED / N).round(5)}, {"trials": "b"}),
        ({"dose": DOSE, "n": N, "lost": (100 * KILLED / N).round(3)}, {"trials": "n"}),
        ({**BEETLES, "percent": (100 * KILLED / N).round(1)}, {"trials": "n"}),
        ({"a": DOSE, "b": KILLED, "c": N - KILLED}, {"failures": "c"}),
        ({"dose": DOSE, "alive": N - KILLED, "dead": KILLED, "total": N}, {"failures": "alive"}),
        ({**ONE_ROW_AN_OUTCOME, "count": [*KILLED, *(N - KILLED)]}, {"weight": "count"}),
        ({**ONE_ROW_AN_OUTCOME, "Anzahl": [*KILLED, *(N - KILLED)]}, {"weight": "Anzahl"}),
    ],
)
def test_every_layout_of_the_beetles_gives_the_same_fit(plain, columns, counts):
    table = plain(columns)
    roles = guess_roles(table, Task.classification)
    assert {role: getattr(roles, role) for role in counts} == counts
    data = build_dataset(table, roles, Task.classification)
    assert data.weights.sum() == 481
    assert fit_logistic(data.X, data.y, weights=data.weights).theta == pytest.approx([-60.717, 34.270], abs=2e-3)


def test_whole_numbers_that_merely_fit_inside_each_other_are_no_counts(plain):
    rng = np.random.default_rng(0)
    hits, total = rng.integers(0, 40, 60), rng.integers(40, 90, 60)
    table = plain({"hits": hits, "total": total, "hired": rng.integers(0, 2, 60)})
    assert guess_roles(table, Task.classification) == Roles("hired", ("hits", "total"), positive="1")


def test_named_groups_are_the_feature_of_a_short_table(plain):
    table = plain({"group": ["low", "mid", "top"], "yes": [12, 19, 33], "no": [310, 204, 71]})
    assert guess_roles(table, Task.classification) == Roles("yes", ("group",), failures="no")


def test_a_count_in_regression_is_a_weight_only_where_it_counts_pairs(plain):
    pairs = plain({"a": [1, 1, 2, 2, 3, 3, 4, 4], "b": [1, 2, 2, 3, 3, 4, 4, 5], "count": [4, 1, 7, 2, 9, 1, 5, 2]})
    assert guess_roles(pairs, Task.regression) == Roles("b", ("a",), weight="count")
    trial = plain({"a": np.repeat([1, 2, 4], 3), "b": np.tile([5, 6, 8], 3), "count": [3, 5, 9, 4, 8, 14, 7, 12, 20]})
    assert guess_roles(trial, Task.regression).target == "count"


def test_trials_give_shares_weights_classes_and_one_note(plain):
    data = build_dataset(plain(BEETLES), TRIALS, Task.classification)
    assert (data.y.tolist(), data.weights.tolist()) == ((KILLED / N).tolist(), N.tolist())
    assert data.classes == ("not killed", "killed")
    assert data.notes == (
        "Read “killed” as a count of successes out of the trials in “n”, so the 8 rows stand for 481 trials.",
        "The positive class (y = 1) is “killed”, in 291 of 481 trials.",
    )
    swapped = build_dataset(plain(BEETLES), replace(TRIALS, positive="not killed"), Task.classification)
    assert (swapped.classes, swapped.y[0]) == (("killed", "not killed"), pytest.approx(53 / 59))


def test_a_frequency_multiplies_the_trials_and_a_label_drops_no_row(plain):
    table = plain({"x": [1, 2], "won": [1, 3], "lost": [3, 2], "times": [2, 10], "who": ["a", None]})
    roles = Roles("won", ("x",), weight="times", failures="lost", label="who")
    assert roles.columns == ("x", "times", "lost", "won")
    data = build_dataset(table, roles, Task.classification)
    assert (data.y.tolist(), data.weights.tolist(), data.classes) == ([0.25, 0.6], [8, 50], ("lost", "won"))
    assert left_out(table, roles) == {}
    assert build_dataset(table, Roles("won", ("x",), weight="times"), Task.regression).weights.tolist() == [2, 10]
    assert build_dataset(table, Roles("won", ("x",)), Task.regression).weights is None


def test_round_percentages_are_told_from_counts(plain):
    table = plain({"dose": [1, 2, 3, 4], "n": [20, 20, 20, 20], "killed": [5, 25, 60, 95]})
    assert build_dataset(table, TRIALS, Task.classification).y.tolist() == [0.05, 0.25, 0.6, 0.95]


def test_bad_counts_are_left_out_and_counted(plain):
    table = plain({"dose": range(6), "n": [9, 9, 9, 0, 9, 9], "killed": [1, -2, 12, 0, 4, 8]})
    rows, notes = usable_rows(table, TRIALS, Task.classification)
    assert rows.tolist() == [0, 4, 5]
    assert notes == [
        "Left out 3 of 6 rows: 1 with a negative count in “killed”, 1 with more successes in “killed” than trials, "
        "1 with no trials."
    ]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"failures": "zero"}, "keep only one"),
        ({"trials": "dose"}, "another role"),
        ({"trials": "text"}, "Counts must be numbers"),
        ({"target": "text"}, "Successes must be numbers"),
        ({"target": "zero"}, "same outcome"),
        ({"weight": "zero"}, "8 with a count of zero in “zero”"),
    ],
)
def test_refusals(plain, changes, cause):
    table = plain({**BEETLES, "zero": [0] * 8, "text": list("abababab")})
    with pytest.raises(DataError, match=cause):
        build_dataset(table, replace(TRIALS, **changes), Task.classification)


def test_another_table_is_counted_like_the_training_data(plain):
    data = build_dataset(plain({**BEETLES, "killed": 100 * KILLED / N}), TRIALS, Task.classification)
    other = data.encode(plain({"killed": [1, 50, 120], "dose": [1.7, 1.8, 1.9], "n": [100, 10, 10]}))
    assert (other.y.tolist(), other.weights.tolist(), other.rows.tolist()) == ([0.01, 0.5], [100, 10], [0, 1])
    for table in (plain({"dose": [1.75]}), plain({"column 1": [1.75]}, has_header=False)):
        predicted = data.encode(table, with_target=False)
        assert (predicted.X.tolist(), predicted.weights) == ([[1.75]], None)
