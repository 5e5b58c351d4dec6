"""Which columns are left out, against exact arithmetic, in every fit that decides it."""

from fractions import Fraction

import numpy as np
import pytest

import core
from core.polynomial import all_terms

rng = np.random.default_rng(0)
A, B, NOISE = rng.normal(size=(3, 35))
YEARS = np.arange(1990.0, 2025)
START, END = (1.7e9 + 100 * A).round(3), (1.7e9 + 500 + 100 * B).round(3)

CASES = {
    "placeholder row": (np.c_[np.r_[99999999, A[1:]], np.r_[99999999, B[1:]]], ()),
    "vast placeholder row": (np.c_[np.r_[1e20, A[1:]], np.r_[1e20, B[1:]]], ()),
    "raw powers of a year": (YEARS[:, None] ** [1, 2, 3, 4], ()),
    "nearly equal": (np.c_[A, A + 1e-9 * B], ()),
    "last digits only": (np.c_[YEARS + 1e15, A, 2 * A], (2,)),
    "other units, far from zero": (np.c_[START, 1.8 * START + 32, B], (1,)),
    "a difference of large numbers": (np.c_[START, END, (END - START).round(3)], (2,)),
    "a total written to 15 digits": (np.c_[A + 100, B, [float(f"{v:.15g}") for v in A + 100 + B]], (2,)),
    "a total with a placeholder row": (np.c_[np.r_[1e9, A[1:]], B, np.r_[1e9, A[1:]] + B], (2,)),
    "a dummy for every level": (np.eye(3)[np.arange(35) % 3], (2,)),
}


@pytest.mark.parametrize(("X", "redundant"), CASES.values(), ids=CASES)
def test_every_fit_leaves_out_the_same_columns(X, redundant):
    assert core.least_squares(X, NOISE).redundant == redundant
    assert core.LocalRegression(X, NOISE).redundant == redundant
    assert core.fit_logistic(X, NOISE > 0).redundant == redundant
    assert core.FeatureMap.learn(X).kept.tolist() == [j for j in range(X.shape[1]) if j not in redundant]


@pytest.mark.parametrize("case", ["placeholder row", "vast placeholder row", "raw powers of a year", "nearly equal"])
def test_least_squares_on_the_columns_that_stay_is_exact(exact, case):
    X = CASES[case][0]
    assert core.least_squares(X, NOISE).theta == pytest.approx(exact(X, NOISE, 0 * X[0], 1e60), rel=1e-5)


def independent_in_fractions(columns):
    kept, pivots = [], []
    for j, column in enumerate(columns.T.tolist()):
        left = np.array([Fraction(value) for value in column])
        for row, pivot in pivots:
            left = left - left[row] / pivot[row] * pivot
        if len(rows := np.flatnonzero(left)):
            kept.append(j)
            pivots.append((rows[0], left))
    return kept


@pytest.mark.parametrize("seed", range(12))
def test_the_terms_kept_are_those_that_exact_fractions_keep(seed):
    random = np.random.RandomState(seed)
    X = random.randint(0, random.randint(2, 9, 2), (random.randint(10, 50), 2)).astype(float)
    degree = random.randint(2, 7)
    expected = independent_in_fractions(np.c_[np.ones(len(X)), core.polynomial_features(X, degree)])
    assert [0, *core.FeatureMap.learn(0.1 * X + 2024, degree).kept + 1] == expected


def test_a_local_quadratic_keeps_every_term_of_two_close_features(exact):
    X = np.c_[A, A + 3e-4 * B]
    model = core.LocalRegression(X, NOISE, degree=2)
    assert model.redundant_terms == ()
    assert model.predict(X[:3], 1.0) == pytest.approx([exact(X, NOISE, q, 1.0, 2)[0] for q in X[:3]], abs=1e-7)


def test_terms_that_a_local_fit_leaves_out_are_listed():
    model = core.LocalRegression(np.c_[np.ones(35), A, B > 0], NOISE, degree=2)
    assert model.redundant == (0,)
    assert [all_terms(3, 2)[1:][j] for j in model.redundant_terms] == [(2, 2)]
    assert core.LocalRegression(B > 0, NOISE, degree=2).redundant_terms == (1,)
