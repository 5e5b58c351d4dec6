"""Each mistake is made here as a student would make it, in a plain loop."""

import numpy as np
import pytest

import core
from core.diagnosis import mistakes, read_printed


def data(seed, m=80):
    random = np.random.RandomState(seed)
    X = random.standard_normal((m, 2)) * [1, 0.7] + [0.3, -0.4]
    return X, (random.uniform(size=m) < core.sigmoid(X @ [1.0, -0.8] - 0.5)) * 1.0


def student(X, y, steps, alpha, made, l2=0.0):
    m = len(y)
    X = (X - X.mean(0)) / X.std(0) if "standardised" in made else X
    X = X if "no_intercept" in made else np.c_[X, np.ones(m)] if "intercept_last" in made else np.c_[np.ones(m), X]
    y = 2 * y - 1 if "labels_pm1" in made else y
    P = l2 * np.diag((X != 1).any(axis=0) | ("penalised_intercept" in made))
    thetas = [np.full(X.shape[1], float("start_ones" in made))]

    def gradient(theta):
        h = X @ theta if "no_sigmoid" in made else 1 / (1 + np.exp(-X @ theta))
        return (
            (X.T @ (y - h) - P @ theta)
            * (-1 if "sign" in made else 1)
            / (m if {"mean", "mean_gradient_only"} & {*made} else 1)
        )

    for _ in range(steps + ("step_count" in made)):
        theta = thetas[-1].copy()
        if "in_place" in made:
            for j in range(len(theta)):
                theta[j] += alpha * gradient(theta)[j]
        elif alpha:
            theta += alpha * gradient(theta)
        else:
            h = 1 / (1 + np.exp(-X @ theta))
            H = (
                -(X.T * (1 if "unweighted_hessian" in made else h * (1 - h * ("hessian_h_only" not in made)))) @ X - P
            ) / (m if "mean_hessian_only" in made else 1)
            theta -= gradient(theta) / np.diag(H) if "diagonal_hessian" in made else np.linalg.solve(H, gradient(theta))
        thetas.append(theta)
    return np.array(thetas)


def typed(values):
    return [float(f"{value:.5g}") for value in values]


COMMON = [each.key for each in mistakes.EITHER_METHOD + mistakes.WITH_A_PENALTY]


@pytest.mark.parametrize(
    ("alpha", "key"),
    [(0.004, key) for key in [*COMMON, "mean", "in_place"]]
    + [(None, key) for key in [*COMMON, *(each.key for each in mistakes.NEWTON)]],
)
def test_each_mistake_is_named_from_five_digits(alpha, key):
    for seed in range(4):
        (X, y), steps, l2 = data(seed), 25 if alpha else 2, 0.7 * (key == "penalised_intercept" or seed == 0)
        steps -= key == "mean_hessian_only"
        found = core.diagnose(X, y, typed(student(X, y, steps, alpha, [key], l2)[-1]), steps, alpha, l2)
        assert (found.causes, found.alternatives) == ((key,), ()), seed


@pytest.mark.parametrize("pair", [("sign", "mean"), ("no_intercept", "in_place"), ("step_count", "standardised")])
def test_a_pair_is_named_from_a_printed_list(pair):
    X, y = data(5)
    thetas = student(X, y, 6, 0.01, pair)[1 + ("step_count" in pair) :]
    assert core.diagnose(X, y, str(thetas), None, 0.01).causes == pair


def test_right_numbers_a_convention_a_tie_and_a_near_miss():
    X, y = data(1, 100)
    right = student(X, y, 9, 0.01, [])
    assert (
        core.diagnose(X, y, right[-1], 9, 0.01).causes
        == core.diagnose(X, y, right.astype("float32"), 9, 0.01).causes
        == ()
    )
    assert core.diagnose(X, y, typed(core.fit_logistic(X, y).theta), 50).causes == ()
    mean = core.diagnose(X, y, student(X, y, 9, 1.0, ["mean"])[-1], 9, 1.0)
    assert mean.sentence == "These are the numbers for the mean gradient. Your code is right; its α is ours times 100."
    assert mean.replayed == pytest.approx(right)

    right[4:, 1] += 3e-5
    near = core.diagnose(X, y, np.round(right, 5), 9, 0.01)
    assert (near.causes, near.first_difference) == (("unknown",), 4)
    four = X[:4], np.array([0.0, 1, 1, 0])  # With m = 4, the first step divides by m where h (1 − h) is ¼.
    tie = core.diagnose(*four, typed(student(*four, 1, None, ["unweighted_hessian"])[-1]), 1)
    assert {tie.causes, *tie.alternatives} == {("mean_gradient_only",), ("unweighted_hessian",)}
    assert "another step" in tie.sentence
    assert "too few digits" in core.diagnose(X, y, [0.1, 0.2, 0.3], 9, 0.01).sentence


def test_random_thetas_are_never_explained():
    (X, y), random = data(2, 20), np.random.RandomState(0)
    thetas = random.standard_normal((1000, 3)) * 10.0 ** random.uniform(-2, 1, (1000, 1))
    assert {core.diagnose(X, y, typed(theta), 1, 0.02).causes for theta in thetas} == {("unknown",)}


@pytest.mark.parametrize(
    "text",
    [
        "array([-1.6379e+01,  1.4830e-01,  2.0000e+00], dtype=float32)",
        "[[-16.379 ]\n [  0.1483]\n [  2.    ]]",
        "[np.float64(-16.379), np.float64(0.1483), np.float64(2.0)]",
        "theta =\n\n  -16.3790\n    0.1483\n    2.0000\n",
        "theta =\n   1.0e+01 *\n Columns 1 through 3:\n  -1.6379   0.01483   0.2000",
        "[1] -16.3790   0.1483   2.0000",
        "         [,1]\n[1,] -16.3790\n[2,]   0.1483\n[3,]   2.0000",
        "(Intercept)  x1  x2\n  -16.379  0.1483  2.000",
        "Iteration 12: θ = (−16.379; 0.1483; 2)",
        "theta[0] = -16.379\ntheta[1] = .1483\ntheta[2] = 2",
    ],
)
def test_numbers_are_read_as_programs_print_them(text):
    printed = read_printed(text)
    assert printed.values == pytest.approx([-16.379, 0.1483, 2])
    assert printed.doubt[1] == pytest.approx(5e-6 + 1.6379e-4 if "float32" in text else 5e-5)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[nan nan nan]", "overflowed"),
        ("[1.5 ... 2.5]", "not printed"),
        ("exit()", "no numbers"),
        ("np.linspace(-4, 4, 3)", "not run"),
        ("1.5 2 3 4 5", "3 numbers"),
    ],
)
def test_text_that_cannot_be_checked_says_why(text, said):
    with pytest.raises(core.DataError, match=said):
        core.diagnose(*data(0), text, 3, 0.1)


@pytest.mark.parametrize(
    "made", [(), *((each.key,) for each in mistakes.LOCAL), ("tau_not_squared", "average")], ids=str
)
def test_each_local_mistake_is_named(made):
    (X, y), at, tau, predictions = core.CURVES["sine"](60), np.array([1.0, 4.4, 7.3, 9.0]), 0.6, []
    for q in at:
        d = np.abs(X[:, 0] - q) ** (1 if "distance_not_squared" in made else 2)
        w = np.exp(
            -d
            / (
                (1 if "no_two" in made else 2)
                * tau ** (1 if "tau_not_squared" in made else -2 if "no_brackets" in made else 2)
            )
        )
        A, a = (X, [q]) if "no_intercept" in made else (np.c_[np.ones(60), X], [1, q])
        root = w if "weights_squared" in made else np.sqrt(w)
        predictions.append(
            w @ y / w.sum() if "average" in made else a @ np.linalg.lstsq(A * root[:, None], y * root)[0]
        )
    found = core.diagnose_local(X, y, at, typed(predictions), tau)
    twins = {("no_two",), ("weights_squared",)}
    assert {found.causes, *found.alternatives} == (twins if made in twins else {made})
    assert core.diagnose_local(X, y, at, typed(np.add(predictions, 1e-3)), tau).causes == ("unknown",)


def test_large_numbers_are_known_only_to_their_printed_digits():
    X, y = data(0)
    theta = student(X, y, 8, 0.1, ["no_sigmoid"])[-1]
    assert np.abs(theta).min() > 1e5
    assert core.diagnose(X, y, " ".join(f"{value:.4e}" for value in theta), 8, 0.1).causes == ("no_sigmoid",)
    assert read_printed("1.250e+07 1200 0e999").doubt.tolist() == [5e3, 0.5, 0.5]


def test_one_long_replay_can_be_stopped():
    reports = []
    with core.progress.listening(reports.append):
        X, y = data(0, 50_000)
        assert core.diagnose(X, y, student(X, y, 60, 1e-6, [])[-1], 60, 1e-6).causes == ()
    assert len(reports) > 15


@pytest.mark.parametrize("shift", [0, 1], ids=["printed before each step", "printed after it"])
def test_a_log_may_count_from_zero(shift):
    X, y = data(3)
    thetas = student(X, y, 7, 0.001, [])
    log = "\n".join(f"Iteration {k}: theta = {thetas[k + shift]}" for k in (0, 3, 6))
    assert core.diagnose(X, y, log, None, 0.001).causes == ()


def test_a_log_of_every_hundredth_step_a_final_theta_and_a_course_on_the_mean_loss():
    X, y = data(3)
    thetas = student(X, y, 300, 0.05, ["mean"])
    log = "\n".join(f"Iteration {k}: theta = {thetas[k]}, loss = 0.6841" for k in (100, 200, 300))
    assert core.diagnose(X, y, log, None, 0.05, mean=True).causes == ()
    assert core.diagnose(X, y, log, None, 0.05 / 80, mean=True).causes == ("summed",)
    for made in ((), ("standardised",)):
        assert core.diagnose(X, y, typed(student(X, y, 9, None, made)[-1]), None, 0.05).causes == made
    with pytest.raises(core.DataError, match="after how many steps"):
        core.diagnose(X, y, thetas[-1], None, 0.05)
