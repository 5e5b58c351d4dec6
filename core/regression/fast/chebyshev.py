"""Polynomial interpolation on [−1, 1], at the Chebyshev nodes, where it is accurate to rounding."""

import numpy as np

from ...arrays import Array

ORDER = 20
_angles = np.pi * (np.arange(ORDER)[::-1] + 0.5) / ORDER
NODES = np.cos(_angles)

# values at the nodes @ TO_SERIES = the coefficients of T₀, T₁, ...; those @ TO_POWERS = the coefficients of 1, u, ...
# Apply them one after the other. TO_POWERS is large only where the series is tiny, and their product would lose that.
TO_SERIES = np.cos(np.outer(_angles, np.arange(ORDER))) * np.r_[1, np.full(ORDER - 1, 2)] / ORDER
TO_POWERS = np.eye(ORDER)
for _k in range(2, ORDER):
    TO_POWERS[_k] = 2 * np.roll(TO_POWERS[_k - 1], 1) - TO_POWERS[_k - 2]


def powers(u: Array) -> Array:
    """1, u, u², ... as (rows, ORDER, columns), for u of shape (rows, columns)."""
    table = np.empty((ORDER, *u.shape))
    table[0], table[1] = 1, u
    known = 2
    while known < ORDER:
        more = min(known - 1, ORDER - known)
        np.multiply(table[1 : more + 1], table[known - 1], out=table[known : known + more])
        known += more
    return table.transpose(1, 0, 2)


def power_sums(u: Array, *weights: Array) -> Array:
    """Σ weight uᵏ along each row of u, as (rows, weights, ORDER). Writing k = 5a + b makes it one matrix product."""
    low, high = np.empty((5, *u.shape)), np.empty((len(weights), ORDER // 5, *u.shape))
    low[0], low[1] = 1, u
    np.multiply(u, u, out=low[2])
    np.multiply(low[1:3], low[2], out=low[3:])
    fifth = low[4] * u
    for k, weight in enumerate(weights):
        high[k, 0] = weight
    for a in range(1, ORDER // 5):
        np.multiply(high[:, a - 1], fifth, out=high[:, a])
    sums = high.reshape(-1, *u.shape).transpose(1, 0, 2) @ low.transpose(1, 2, 0)
    return sums.reshape(len(u), len(weights), ORDER)
