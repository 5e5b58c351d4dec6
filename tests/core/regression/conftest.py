"""Awkward data, and the weighted fit in as many digits as it takes."""

import mpmath
import numpy as np
import pytest

from core.polynomial import all_terms

KINDS = {
    "uniform": lambda rng, m: rng.uniform(-3, 7, m),
    "log-normal": lambda rng, m: rng.lognormal(0, 2, m),
    "clustered": lambda rng, m: rng.choice([0, 1, 40, 100], m) + rng.normal(size=m) * 0.01,
    "tied": lambda rng, m: rng.poisson(6, m) / 10,
    "timestamps": lambda rng, m: 1.7e9 + rng.uniform(0, 100, m).round(3),
    "outlier": lambda rng, m: np.r_[rng.uniform(0, 1, m - 1), 1e6],
}


@pytest.fixture(params=KINDS)
def awkward(request):
    """Makes m rows of one awkward kind of x, with a y that waves across their ranks."""

    def rows(m, seed=0):
        rng = np.random.default_rng(seed)
        x = KINDS[request.param](rng, m)
        return x, 50 + np.sin(9 * np.sort(x).searchsorted(x) / m) + 0.3 * rng.normal(size=m)

    return rows


@pytest.fixture
def exact():
    return exact_theta


def exact_theta(x, y, query, tau, degree=1):
    """θ in powers of x − query, from the normal equation in hundreds of digits.

    A step in log weight of more than 150 from one row to the next is shortened to that. It changes θ by about e⁻¹⁵⁰,
    and keeps the digits needed finite.
    """
    X = np.reshape(x, (len(y), -1))
    terms = all_terms(X.shape[1], degree)
    with mpmath.workdps(100 + 100 * len(terms)):
        d = [
            [mpmath.mpf(a) - mpmath.mpf(b) for a, b in zip(row, np.ravel(query).tolist(), strict=True)]
            for row in X.tolist()
        ]
        depths = [mpmath.fdot(row, row) / (2 * mpmath.mpf(tau) ** 2) for row in d]
        design, weighted, targets, depth, last = [], [], [], 0, min(depths)
        for i in sorted(range(len(y)), key=depths.__getitem__):
            depth, last = depth + min(depths[i] - last, 150), depths[i]
            if depth > 200 * len(terms):
                break
            design.append([mpmath.fprod(d[i][j] for j in term) for term in terms])
            w = mpmath.exp(-depth)
            weighted.append([w * value for value in design[-1]])
            targets.append(float(y[i]))
        XtW = mpmath.matrix(weighted).T
        return np.array(mpmath.lu_solve(XtW * mpmath.matrix(design), XtW * mpmath.matrix(targets)), dtype=float).ravel()
