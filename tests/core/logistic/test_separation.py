"""Verdicts on separation, against a linear program that SciPy solves."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.linalg import orth
from scipy.optimize import linprog

import core

ELECTION = ("election", "vote", ("left_right", "age", "education", "income_band", "tv_news_days"))


def verdict_by_plain_linear_program(X, y):
    """Give each row a slack s in [0, 1] with margin ≥ s. The most that they can sum to counts the separable rows."""
    A, m = orth(np.c_[np.ones(len(y)), X], 1e-11) * (2 * y - 1)[:, None], len(y)
    A /= np.linalg.norm(A, axis=1, keepdims=True)
    bounds = [(None, None)] * A.shape[1] + [(0, 1)] * m
    best = -linprog(np.r_[np.zeros(A.shape[1]), -np.ones(m)], np.c_[-A, np.eye(m)], np.zeros(m), bounds=bounds).fun
    return {0: "converged", m: "separated"}.get(round(best), "quasi_separated")


def test_verdicts_on_small_tied_data():
    seen = set()
    for seed in range(300):
        random = np.random.RandomState(seed)
        m, n = random.randint(4, 25), random.randint(1, 4)
        X = random.randint(0, random.randint(2, 6), (m, n)).astype(float)
        y = np.r_[0, 1, X[2:].sum(axis=1) + random.standard_normal(m - 2) / 2 > X.sum(axis=1).mean()]
        expected = verdict_by_plain_linear_program(X, y)
        assert core.fit_logistic(X * 10.0 ** random.randint(-3, 6, n), y).outcome == expected, seed
        seen.add(expected)
    assert len(seen) == 3


def test_verdicts_on_polynomials_of_survey_answers(sample):
    answers, votes = sample(*ELECTION)
    seen = set()
    for seed in range(30):
        random = np.random.RandomState(seed)
        some, degree = random.choice(len(votes), random.randint(30, 120)), random.randint(2, 7)
        X, y = answers[some][:, random.choice(5, random.randint(1, 4), replace=False)], votes[some]
        standardised, raw = (core.FeatureMap.learn(X, degree, switch).apply(X) for switch in (True, False))
        expected = verdict_by_plain_linear_program(standardised, y)
        assert core.fit_logistic(standardised, y).outcome == core.fit_logistic(raw, y).outcome == expected, seed
        seen.add(expected)
    assert len(seen) == 3


@pytest.mark.parametrize("degree", [5, 6])
def test_separable_rows_with_one_under_both_labels_are_quasi_separated(degree):
    """The separating line times the squared distance from that row is a cubic that is zero only there."""
    for seed in range(12):
        X = np.random.RandomState(seed).standard_normal((100, 2))
        X, y = np.r_[X, X[:1]], np.r_[X.sum(axis=1) > 0, X[0].sum() <= 0]
        assert core.fit_logistic(core.FeatureMap.learn(X, degree).apply(X), y).outcome == "quasi_separated", seed


@pytest.mark.parametrize(("degree", "categories"), [(6, ()), (4, ("left_right",))])
def test_the_election_at_a_high_degree_is_quasi_separated_and_reports_all_the_way(sample, degree, categories):
    X, y = sample(*ELECTION, categories)
    features, reports = core.FeatureMap.learn(X, degree), []
    with core.progress.listening(reports.append):
        fit = core.fit_logistic(features.apply(X), y)
    assert (fit.outcome, fit.redundant) == ("quasi_separated", ())
    assert len(reports) > len(features.kept)


@pytest.mark.parametrize(("overlap", "outcome"), [(0, "quasi_separated"), (1, "converged")])
def test_a_rare_flag_among_many_rows(overlap, outcome):
    """With no overlap, ℓ approaches the maximum over the rows without the flag."""
    X, y = core.CLASSES["overlapping"](60_000)
    flag = (np.arange(len(y)) % 100 == 1) | (np.arange(len(y)) < overlap)
    fit = core.fit_logistic(np.c_[X + 1e4, flag], y)
    rows, columns = (slice(None), np.c_[X, flag]) if overlap else (~flag, X)
    oracle = sm.Logit(y[rows], sm.add_constant(columns[rows])).fit(disp=0, tol=1e-12)
    assert (fit.outcome, fit.separating) == (outcome, () if overlap else (2,))
    assert fit.log_likelihood == pytest.approx(oracle.llf, abs=1e-6)
