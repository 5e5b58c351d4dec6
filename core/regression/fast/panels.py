"""Gaussian-weighted sums over many points in a plane, at many queries, without visiting every pair.

The plane is cut into panels a few τ wide. Across one, the weight equals its interpolating polynomial to rounding, so
the points can be replaced by Chebyshev nodes, and so can the queries. The weight is a product of one factor for each
feature, so from nodes to nodes is a matrix product on either side.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from ...arrays import Array
from ...progress import report
from ..points import Indices
from .chebyshev import NODES, ORDER, TO_SERIES

WIDTH = 3.0  # of a panel, in units of τ
ROUNDING = 3e-13  # of a sum, as a share of the weight in the panels round its query
Powers = tuple[int, int]


class Side:
    """Some places along one feature. Only the panels that hold any have `nodes`."""

    def __init__(self, values: Array, origin: float, width: float) -> None:
        cells, within = np.divmod((values - origin) / width, 1)
        occupied, self.panel = np.unique(cells, return_inverse=True)
        self.nodes = width * (occupied[:, None] + (NODES + 1) / 2).ravel()
        self.shares = chebvander(2 * within - 1, ORDER - 1) @ TO_SERIES.T  # of each place among its panel's nodes


def moments(
    points: Array, weights: Sequence[tuple[Array, Sequence[Powers]]], queries: Array, tau: float, unit: Array
) -> tuple[Array, Array]:
    """Σ weight · exp(−‖d‖² / (2τ²)) · (d₀ / unit₀)ᵃ (d₁ / unit₁)ᵇ, where d = point − query, (queries, sums).

    Each of `weights` is (m,), and comes with the powers (a, b) that are wanted of it. Also returns how far each
    query's sums of the first may be off, (queries,).
    """
    widths, origin = panel_widths(np.ptp(points, axis=0), tau), points.min(axis=0)
    sources = [Side(points[:, j], origin[j], widths[j]) for j in (0, 1)]
    targets = sources if queries is points else [Side(queries[:, j], origin[j], widths[j]) for j in (0, 1)]

    at_sources = np.zeros((len(weights), len(sources[0].nodes), len(sources[1].nodes)))
    values = np.array([weight for weight, _ in weights])
    for some, across, up in _cells(sources):
        at_sources[:, across, up] = (sources[0].shares[some].T * values[:, None, some]) @ sources[1].shares[some]

    highest = max(max(pair) for _, powers in weights for pair in powers)
    left, right = (_kernels(sources[j].nodes, targets[j].nodes, tau, unit[j], highest) for j in (0, 1))
    at_targets: list[Array] = []
    for nodes, (_, powers) in zip(at_sources, weights, strict=True):
        halfway = {a: left[a] @ nodes for a in {a for a, _ in powers}}
        report(len(at_targets) / sum(len(powers) for _, powers in weights))
        at_targets += [halfway[a] @ right[b].T for a, b in powers]

    sums, stacked = np.empty((len(queries), len(at_targets))), np.array(at_targets)
    for some, across, up in _cells(targets):
        sums[some] = np.vecdot(targets[0].shares[some] @ stacked[:, across, up], targets[1].shares[some]).T
    in_panels = at_sources[0].reshape(-1, ORDER, at_sources.shape[2] // ORDER, ORDER).sum(axis=(1, 3))
    near_x, near_y = (_nearness(sources[j], targets[j], widths[j], tau) for j in (0, 1))
    return sums, ROUNDING * (near_x @ in_panels @ near_y.T)[targets[0].panel, targets[1].panel]


def _nearness(sources: Side, targets: Side, width: float, tau: float) -> Array:
    """How much of one panel's interpolation error reaches another, (targets, sources). It fades slowly."""
    gaps = np.maximum(np.abs(sources.nodes[::ORDER] - targets.nodes[::ORDER, None]) - width, 0)
    return np.exp(-np.minimum((gaps / tau) ** 2 / 4, 100))


def panel_widths(extents: Array, tau: float) -> Array:
    return np.minimum(WIDTH * tau, 1.001 * extents)


def _kernels(sources: Array, targets: Array, tau: float, unit: float, highest: int) -> list[Array]:
    """For each power of d / unit, that times the weight's factor, (targets, sources)."""
    d = sources - targets[:, None]
    exponent = -((d / tau) ** 2) / 2
    kernels = [np.exp(np.maximum(exponent, -100)) * (exponent > -100)]  # Numbers near underflow are slow.
    for _ in range(highest):
        kernels.append(kernels[-1] * (d / unit))
    return kernels


def _cells(sides: list[Side]) -> Iterator[tuple[Indices, slice, slice]]:
    """The places in each occupied cell, and that cell's nodes along either feature."""
    across, up = (side.panel for side in sides)
    order = np.lexsort([up, across])
    for some in np.split(order, np.flatnonzero(np.diff(across[order]) | np.diff(up[order])) + 1):
        i, j = ORDER * int(across[some[0]]), ORDER * int(up[some[0]])
        yield some, slice(i, i + ORDER), slice(j, j + ORDER)
