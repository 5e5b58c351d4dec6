"""Local fits in two features on many rows. A wide τ goes through panels, and a narrow one visits only nearby tiles."""

import math

import numpy as np
from numpy.typing import NDArray

from ... import costs
from ...arrays import Array
from ...polynomial import term_values
from ...progress import each
from ..points import Indices
from ..smoother import Fits
from . import panels
from .chebyshev import ORDER
from .surface import Surface
from .tiles import Tiles, tiles

FEWEST_POINTS = 500  # With fewer, `Surface` is as quick.
TILE_POINTS, TILE_QUERIES = 32, 64
DEPTH = 32.0  # how far the log weight falls before the rest of the rows, all together, are ignored
TOLERANCE = 2e-9  # for a prediction from panels, in standard deviations of y
NARROW = 0.7  # gaps between rows. Below this τ, most normal equations cannot be trusted.
MOST_NODES = 1_200  # along one feature


class CrowdedSurface(Surface):
    def __init__(self, X: Array, y: Array, degree: int, unit: Array, weights: Array | None = None) -> None:
        super().__init__(X, y, degree, unit, weights)
        self.batch, self.tiles = 1 << 16, Tiles(self.places, TILE_POINTS)
        self._depth = DEPTH + math.log(self.points.weight / self.points.lightest)
        sample = self.places[np.random.RandomState(0).choice(len(self.places), min(len(self.places), 512), False)]
        self._sampled_squares = np.sort(np.square(sample[:64, None] - sample).sum(axis=2), axis=None)
        self._sorted = np.sort(self.places[:: len(self.places) // 2000 + 1], axis=0)

    def _by_normal_equations(self, at: Array, tau: Array, variance: bool) -> tuple[Fits, NDArray[np.bool_]]:
        fits, trusted = Fits.empty(len(at), len(self.terms)), np.zeros(len(at), dtype=bool)
        values, counts = np.unique(tau, return_counts=True)
        for value, count in zip(values.tolist(), counts.tolist(), strict=True):
            some = np.flatnonzero(tau == value)
            if count > TILE_QUERIES and self._panel_seconds(value, count) < self._tile_seconds(value, count):
                found, trusted[some] = self._by_panels(at[some], value, variance)
                fits.fill(some, found)
            rest = some[~trusted[some] & (value > NARROW * self.spacing)]
            for tile in each(tiles(at[rest] / self.unit, TILE_QUERIES) if len(rest) else []):
                queries = at[rest[tile]]
                near = self.tiles.around((queries - self.centre) / self.unit, 1, 2 * value**2 * self._depth)
                middle = np.median(queries, axis=0)
                origin = self.points.x[near[np.abs((self.points.x[near] - middle) / self.unit).sum(axis=1).argmin()]]
                found, trusted[rest[tile]] = self._on_points(queries, tau[rest[tile]], variance, near, origin)
                fits.fill(rest[tile], found)
        return fits, trusted

    def _by_panels(self, at: Array, tau: float, variance: bool) -> tuple[Fits, NDArray[np.bool_]]:
        """The sums are taken about each query itself, so its θ needs no shifting."""
        points, queries = self.points, (at - self.centre) / self.unit
        queries = self.places if np.array_equal(queries, self.places) else queries
        unit = np.minimum(tau, np.ptp(self.places, axis=0))
        own = [(term.count(0), term.count(1)) for term in self.terms]
        products = sorted({(a + c, b + d) for a, b in own for c, d in own})
        square = np.array([[products.index((a + c, b + d)) for a, b in own] for c, d in own])
        sums, rounding = panels.moments(
            self.places, [(points.count, products), (points.total, own)], queries, tau, unit
        )

        rounding += 1e-40 * points.weight
        gram, right = sums[:, square], sums[:, len(products) :]
        inverse = np.linalg.inv(gram + rounding[:, None, None] * np.eye(len(own)) * 1e-3)
        theta, z = np.matvec(inverse, right), inverse[:, 0]
        error = rounding * np.abs(z).sum(axis=1) * (np.abs(theta).sum(axis=1) + points.y_deviation)
        trusted = (error <= TOLERANCE * points.y_deviation) & (rounding * np.abs(inverse).max(axis=(1, 2)) < 1e-7)

        squares = np.zeros(len(at))
        if variance:  # w² is the weight for τ / √2.
            squared, _ = panels.moments(self.places, [(points.count, products)], queries, tau / math.sqrt(2), unit)
            squares = np.vecdot(z, np.matvec(squared[:, square], z))
        in_scale = term_values((self.scale / (unit * self.unit))[None], self.terms).T
        return Fits(theta * in_scale, z[:, 0], squares), trusted

    def _candidates(self, places: Array, k: int) -> list[tuple[Indices, Indices]]:
        return [(tile, self.tiles.around(places[tile], k)) for tile in tiles(places, TILE_QUERIES)]

    def _panel_seconds(self, tau: float, queries: int) -> float:
        widths = panels.panel_widths(np.ptp(self._sorted, axis=0) + 1e-300, tau)
        across, up = (np.count_nonzero(np.diff(self._sorted // widths, axis=0), axis=0) + 1).tolist()
        if ORDER * max(across, up) > MOST_NODES:
            return math.inf
        return costs.panels(len(self.places), queries, len(self.terms), across, up)

    def _tile_seconds(self, tau: float, queries: int) -> float:
        share = self._sampled_squares.searchsorted(2 * self._depth * tau**2) / len(self._sampled_squares)
        return costs.tiles(len(self.places), share, queries, len(self.terms))

    def seconds(self, queries: int) -> float:
        """At the τ that is worst for it."""
        return costs.crowded_surface(len(self.places), len(self.terms), queries)

    def seconds_at_points(self, tau: float) -> float:
        m = len(self.places)
        return min(self._panel_seconds(tau, m), self._tile_seconds(tau, m)) + costs.crowded_rows(m, tau / self.spacing)
