"""Polynomial interpolation on [−1, 1], at the Chebyshev nodes, where it is accurate to rounding."""

import numpy as np

from ..arrays import Array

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
