"""Momentum, decay, batches, BFGS and the course's stop rule, against plain loops."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import core
from core.logistic import Run, Terrain, ascents

RAW, Y = core.CLASSES["overlapping"](103)
X = (RAW - RAW.mean(axis=0)) / RAW.std(axis=0)
A, FREE = np.c_[np.ones(103), X], np.array([0, 1, 1])
PROBLEM = core.LogisticProblem(X, Y)


def gradient(theta, rows=slice(None), l2=0.0):
    return A[rows].T @ (Y[rows] - expit(A[rows] @ theta)) - l2 * len(Y[rows]) / 103 * FREE * theta


@pytest.mark.parametrize(
    "options",
    [
        {"momentum": 0.9},
        {"decay": 0.5},
        {"batch": 1, "seed": None},
        {"batch": 10, "seed": 3, "momentum": 0.5, "decay": 0.2},
        {"batch": 500},
    ],
    ids=str,
)
def test_ascents_equal_a_plain_loop_and_resume_where_they_were(options):
    rule = core.Ascent(0.02, **options)
    theta, velocity, batches, passes, expected = np.zeros(3), 0, [], 0, [np.zeros(3)]
    for k in range(1, 121):
        if not batches:
            order = np.arange(103)
            if rule.batch and rule.seed is not None:
                order = np.random.RandomState(np.random.PCG64([rule.seed, passes])).permutation(103)
            batches, passes = [order[j : j + (rule.batch or 103)] for j in range(0, 103, rule.batch or 103)], passes + 1
        velocity = rule.momentum * velocity + gradient(theta, batches.pop(0), l2=2.0)
        expected.append(theta := theta + 0.02 / k**rule.decay * velocity)
    early = core.optimise(core.LogisticProblem(X, Y, l2=2.0), rule, 37, tolerance=0)
    for _ in range(2):
        assert_allclose(core.resume(early, 83).thetas, expected, rtol=1e-9, atol=1e-12)


def test_bfgs_equals_a_plain_loop_and_needs_few_steps():
    def value(theta):
        return Y @ (A @ theta) - np.logaddexp(0, A @ theta).sum()

    trace, theta, B = core.optimise(PROBLEM, core.BFGS(), 100, start=[6, -5, 2]), np.array([6.0, -5, 2]), None
    for recorded in trace.thetas[1:]:
        g = gradient(theta)
        s = g / np.linalg.norm(g) if B is None else B @ g
        while value(theta + s) < value(theta) - 1e-11:
            s = s / 2
        change = g - gradient(theta := theta + s)
        B = np.eye(3) * (s @ change) / (change @ change) if B is None else B
        V = np.eye(3) - np.outer(s, change) / (s @ change)
        B = V @ B @ V.T + np.outer(s, s) / (s @ change)
        assert_allclose(recorded, theta, rtol=1e-9)
    assert (trace.outcome, trace.last_step < 40, trace.halvings.any()) == ("converged", True, True)


@pytest.mark.parametrize("shape", core.CLASSES)
def test_bfgs_on_raw_features_finds_the_maximum_or_says_that_there_is_none(shape):
    raw, y = core.CLASSES[shape]()
    best, trace = core.fit_logistic(raw * 50, y), core.optimise(core.LogisticProblem(raw * 50, y), core.BFGS(), 500)
    assert trace.outcome == best.outcome
    assert best.outcome != "converged" or trace.thetas[-1] == pytest.approx(best.theta, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize("beta", [0.5, 0.9, 0.98])
def test_momentum_is_called_unstable_only_if_it_does_not_converge(beta):
    limit = (1 + beta) * Terrain(PROBLEM).largest_alpha
    for share in (0.003, 0.03, 0.2, 3):
        rule = core.Ascent(share * limit, momentum=beta)
        assert (core.optimise(PROBLEM, rule, 30_000).outcome == "converged") == (share < 1)
        outcomes = {core.optimise(PROBLEM, rule, steps).outcome for steps in (30, 300, 1000)}
        assert ("unstable" in outcomes) == (share > 1), share


@pytest.mark.parametrize("seed", [None, 0, 1, 2])
def test_a_constant_rate_hovers_and_decay_brings_it_closer(seed):
    constant, decaying = (
        core.optimise(PROBLEM, core.Ascent(0.3, decay=p, batch=1, seed=seed), 20_000) for p in (0, 0.4)
    )
    assert (constant.outcome, decaying.outcome) == ("hovering", "unfinished")
    gaps = [
        np.median(core.fit_logistic(X, Y).log_likelihood - each.log_likelihoods[-2000:])
        for each in (constant, decaying)
    ]
    assert gaps[0] > 10 * gaps[1] > 0
    assert core.optimise(PROBLEM, core.Ascent(1e-3, batch=1, seed=seed), 1000).outcome == "unfinished"
    assert core.optimise(PROBLEM, core.Ascent(300, batch=5, seed=seed), 1000).outcome == "unstable"
    assert constant.passes[-1] == 20_000 / 103


def test_a_column_of_momenta_equals_each_run_alone():
    rule = core.Ascent(0.05, momentum=np.array([[0.0], [0.5], [0.9]]), batch=7)
    for together, alone in zip(
        ascents(Run(Terrain(PROBLEM), rule, 1e-6), [3, 90], np.zeros(3)), rule.each(), strict=True
    ):
        assert_allclose(
            together.thetas, core.optimise(PROBLEM, alone, 90).thetas[together.steps], rtol=1e-9, atol=1e-13
        )


@pytest.mark.parametrize("norm", [1, 2])
def test_the_courses_stop_rule_ends_where_its_own_loop_does_and_an_early_end_is_not_convergence(norm):
    for alpha, tolerance, outcome in ((0.05, 1e-9, "converged"), (1e-4, 1e-3, "halted")):
        theta, steps = np.zeros(3), 1
        while np.linalg.norm(alpha * gradient(theta), norm) >= tolerance:
            theta, steps = theta + alpha * gradient(theta), steps + 1
        trace = core.optimise(PROBLEM, core.Ascent(alpha), 50_000, tolerance=tolerance, norm=norm)
        assert (trace.last_step, trace.outcome) == (steps, outcome)


@pytest.mark.parametrize(
    "options", [{"momentum": 1}, {"decay": -1}, {"batch": 0}, {"batch": 2.5}, {"seed": -1}], ids=str
)
def test_a_setting_out_of_range_is_named(options):
    with pytest.raises(core.DataError, match=next(iter(options))):
        core.Ascent(0.1, **options)
