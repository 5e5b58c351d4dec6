"""A student's own loop, on the default data."""

import numpy as np

import core


def mean_form_theta():
    """After 40 steps at α = 0.1."""
    X, y = core.CLASSES["overlapping"]()
    X, theta = np.c_[np.ones(len(y)), X], np.zeros(3)
    for _ in range(40):
        theta += 0.1 * X.T @ (y - 1 / (1 + np.exp(-X @ theta))) / len(y)
    return theta
