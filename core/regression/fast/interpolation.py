"""Evaluate a function that is smooth on the scale of τ at many sorted points, from its values at a few."""

from collections.abc import Callable

import numpy as np

from ...arrays import Array
from ...blocks import blocks
from .chebyshev import NODES, ORDER, TO_POWERS, TO_SERIES, powers

WIDEST_PIECE = 2.5  # in units of τ
SMALLEST_PIECE = 32  # points; with fewer, the nodes cost as much as the points themselves
BLOCK = 8192

# function(base, offset, tau) gives (outputs, q) at the q places base + offset.
Function = Callable[[Array, Array, Array], Array]


def evaluate(function: Function, x: Array, taus: Array, tolerance: Array) -> Array:
    """The function at every x for every τ, (outputs, taus, x), each output within its `tolerance`.

    A run of points is halved until it is narrow and its Chebyshev series dies away, or is too short to be worth it.
    """
    m = len(x)
    size = 1 << (m - 1).bit_length()
    values, done = np.empty((len(tolerance), len(taus), size)), np.zeros((len(taus), size), dtype=bool)
    padded = np.r_[x, np.full(size - m, x[-1])]
    done[:, m:] = True
    while size >= SMALLEST_PIECE and not done.all():
        pieces, finished = padded.reshape(-1, size), done.reshape(len(taus), -1, size)
        low, width = pieces[:, 0], pieces[:, -1] - pieces[:, 0]
        # The middle of a piece is done if a larger piece held it, or if the piece is mostly padding.
        tau, piece = np.nonzero(~finished[:, :, size * 5 // 8] & (width <= WIDEST_PIECE * taus[:, None]))
        if len(piece):
            offsets = np.outer(width[piece] / 2, NODES + 1).ravel()
            at_nodes = function(low[piece].repeat(ORDER), offsets, taus[tau].repeat(ORDER))
            series = at_nodes.reshape(len(tolerance), -1, ORDER).transpose(1, 0, 2) @ TO_SERIES
            smooth = (np.abs(series[:, :, -3:]).max(axis=2) <= tolerance).all(axis=1)
            tau, piece, coefficients = tau[smooth], piece[smooth], series[smooth] @ TO_POWERS
            finished[tau, piece] = True
            u = (pieces[piece] - low[piece, None]) * (2 / width[piece, None]) - 1
            values.reshape(len(tolerance), len(taus), -1, size)[:, tau, piece] = _polynomials(coefficients, u)
        size //= 2
    tau, point = np.nonzero(~done)
    if len(point):
        values[:, tau, point] = function(x[point], np.zeros(len(point)), taus[tau])
    return values[:, :, :m]


def _polynomials(coefficients: Array, u: Array) -> Array:
    """(outputs, pieces, points), for coefficients (pieces, outputs, ORDER) and u (pieces, points)."""
    values = np.empty((*coefficients.shape[:2], u.shape[1]))
    for pieces in blocks(len(u), BLOCK // u.shape[1]):
        for points in blocks(u.shape[1], BLOCK):
            np.matmul(coefficients[pieces], powers(u[pieces, points]), out=values[pieces, :, points])
    return values.transpose(1, 0, 2)
