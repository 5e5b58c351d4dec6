"""What `LocalRegression` asks of an engine: the plain one, or one of those in `fast/`."""

from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Array
from ..blocks import blocks
from ..polynomial import Term
from .points import Indices, Points


class Fits(NamedTuple):
    """One local fit for each of q queries. Its prediction is Σ lᵢ yᵢ, for some l that does not depend on y."""

    theta: Array  # (q, terms), in powers of x − query, for y less its mean
    leverage: Array  # the l of one row that lies at the query
    variance: Array  # Σ lᵢ², or 0 if it was not asked for

    @classmethod
    def empty(cls, q: int, terms: int) -> "Fits":
        return cls(np.empty((q, terms)), np.empty(q), np.empty(q))

    def fill(self, queries: Indices | slice | int, found: "Fits") -> None:
        self.theta[queries], self.leverage[queries], self.variance[queries] = found


class Smoother(Protocol):
    """`at` is (q, n) in the data's units, and `tau` is (q,): each query has its own."""

    points: Points
    terms: list[Term]
    batch: int  # queries in a few tens of milliseconds
    spacing: float  # the usual distance from a point to the next, in τ's units

    def fit(self, at: Array, tau: Array, variance: bool = False) -> Fits: ...

    def curves(self, at: Array, taus: Array) -> Array:
        """The prediction alone, for every τ with every query, (taus, q)."""

    def at_points(self, points: slice | Indices, taus: Array, variance: bool = False) -> Array:
        """Prediction, leverage and variance at the training points, (3, taus, points)."""

    def left_out(self, points: Indices, tau: Array) -> Array:
        """The prediction at each of these points from all the others."""

    def distance(self, at: Array) -> Array:
        """From each query to the nearest point, in τ's units."""

    def seconds(self, queries: int) -> float:
        """A rough cost of `fit`."""

    def seconds_at_points(self, tau: float) -> float:
        """A rough cost of `at_points` on all the points, for one τ."""

    @property
    def nbytes(self) -> int: ...


def pair_blocks(taus: int, queries: int, batch: int) -> list[tuple[slice, slice]]:
    """Every τ with every query, about `batch` pairs at a time."""
    return [(some, part) for some in blocks(taus, batch // max(queries, 1)) for part in blocks(queries, batch)]


def every_pair(smoother: Smoother, at: Array, taus: Array) -> Array:
    """`curves` by one fit for each τ and query."""
    return smoother.fit(np.tile(at, (len(taus), 1)), taus.repeat(len(at))).theta[:, 0].reshape(len(taus), -1)
