"""A weighted polynomial fit in one feature, by Gram–Schmidt.

Polynomials p₀, p₁, ... that are orthogonal under the weights need no linear system: the fit is Σ cⱼ pⱼ with
cⱼ = Σ w y pⱼ / Σ w pⱼ². They are built from 1, (x − a₁), (x − a₁)(x − a₂), where a₁ and a₂ are the points nearest the
query. Being exactly 0 there, these keep a point that outweighs the others from drowning them in rounding.
"""

import numpy as np

from ...arrays import Array
from ..smoother import Fits


def fit(w: Array, count: Array, total: Array, gaps: list[Array], lead: Array, variance: bool) -> tuple[Fits, Array]:
    """`w`, `count` and `total` are (q, points), and the last two are overwritten. For each anchor aⱼ, `gaps[j]` is
    x − aⱼ, (q, points), and `lead[:, j]` is query − aⱼ.

    Returns the fits, with the leverage of a row of weight 1, and each Σ w pⱼ², (q, terms).
    """
    q, terms = len(w), len(gaps) + 1
    weight, residual = count * w if variance else np.multiply(count, w, out=count), np.multiply(total, w, out=total)
    # Each pⱼ is held twice: as its values at the points, and as its coefficients in powers of x − query.
    values: list[Array] = [np.ones((1, 1))]
    series, norms, c = np.zeros((terms, q, terms)), np.empty((terms, q)), np.empty((terms, q))
    series[0, :, 0] = 1
    for j in range(1, terms):
        values.append(gaps[0] if j == 1 else values[-1] * gaps[j - 1])
        series[j] = lead[:, j - 1, None] * series[j - 1]
        series[j, :, 1:] += series[j - 1, :, :-1]

    for j, p in enumerate(values):
        weighted = weight * p if j else weight
        norms[j] = np.vecdot(weighted, p) if j else np.einsum("ij->i", weight)
        c[j] = (np.vecdot(residual, p) if j else np.einsum("ij->i", residual)) / norms[j]
        for k in range(j + 1, terms):
            overlap = (np.vecdot(weighted, values[k]) / norms[j])[:, None]
            values[k] -= overlap * p
            series[k] -= overlap * series[j]
        if j + 1 < terms:
            residual -= c[j][:, None] * weighted

    at_query = series[:, :, 0] / norms
    squares = np.zeros(q)
    if variance:
        shares = w * sum(factor[:, None] * p for factor, p in zip(at_query, values, strict=True))
        squares = np.maximum(np.vecdot(shares * count, shares), 0)
    theta = (c[:, :, None] * series).sum(axis=0)
    return Fits(theta, (at_query * series[:, :, 0]).sum(axis=0), squares), norms.T
