"""On many rows, a narrow τ costs the most to score and is seldom the best. A sample of the rows can rule it out.

Each τ is compared with the best wider one, whose error at every point is known. Points are sampled in proportion to
that error plus its mean. A point's gain then has a bound, so no unsampled point can hide a large one.
"""

import numpy as np

from ... import progress
from ...arrays import Array
from ..scores import squares_at
from ..search import Scan
from ..smoother import Smoother

FEWEST_POINTS = 1_500
SHARE, FEWEST_SAMPLED, MOST_SAMPLED = 1 / 16, 200, 20_000
SURE = 3.0  # standard errors
LARGEST_LOSS = 3.0  # that one point may count for, as a gain is at most 1
DEAR = 2.0  # times the cost of the widest τ


def applies(smoother: Smoother) -> bool:
    return len(smoother.points.x) >= FEWEST_POINTS and smoother.points.rows is None


def sample_size(points: int) -> int:
    return int(np.clip(SHARE * points, FEWEST_SAMPLED, MOST_SAMPLED))


def scan(smoother: Smoother, taus: Array) -> Scan:
    """The errors at `taus`, which rise. They are estimates where the τ is surely not the best."""
    sums, estimated = np.empty((2, len(taus))), np.zeros(len(taus), dtype=bool)
    cheap = DEAR * smoother.seconds_at_points(taus[-1])
    best: Leader | None = None
    for done, k in enumerate(reversed(range(len(taus)))):
        with progress.stretch(done / len(taus), (done + 1) / len(taus)):
            if best and smoother.seconds_at_points(taus[k]) > cheap and (worse := best.beats(taus[k])) is not None:
                sums[:, k], estimated[k] = worse, True
                continue
            squares = squares_at(smoother, np.arange(len(smoother.points.x)), taus[k])
        sums[:, k] = squares.sum(axis=1)
        if 0 < sums[1, k] < (best.sums[1] if best else np.inf):
            best = Leader(smoother, squares)
    training, loo = sums / smoother.points.weight
    return Scan(training, loo, estimated)


def seconds(smoother: Smoother, taus: Array) -> float:
    """A rough cost of `scan`. The more rows there are, the smaller a loss the sample can be sure of."""
    points = len(smoother.points.x)
    size = sample_size(points)
    # A guess, in gaps between points: up to 100 in one feature, and a few in two.
    hopeless = taus < smoother.spacing * (size / FEWEST_SAMPLED) ** (1 / smoother.points.x.shape[1] ** 2)
    return float(np.where(hopeless, size / points, 1) @ [smoother.seconds_at_points(tau) for tau in taus.tolist()])


class Leader:
    """The best τ so far, given by its squared training and leave-one-out errors, (2, points)."""

    def __init__(self, smoother: Smoother, squares: Array) -> None:
        self.smoother, self.sums = smoother, squares.sum(axis=1)
        chances = squares[1] + squares[1].mean()
        edges, size = chances.cumsum(), sample_size(len(chances))
        # One draw from each of `size` equal stretches, so that the sample covers all of x.
        draws = (np.arange(size) + np.random.RandomState(0).uniform(size=size)) / size
        self.sample, self.drawn = np.unique(edges.searchsorted(draws * edges[-1]), return_inverse=True)
        self.chances = chances[self.sample]
        self.own = self._weighed(squares[:, self.sample])

    def beats(self, tau: float) -> Array | None:
        """An estimate of the two sums at `tau` if its leave-one-out error is surely higher, and otherwise None."""
        theirs = self._weighed(squares_at(self.smoother, self.sample, tau))
        losses = np.minimum(theirs[1] - self.own[1], LARGEST_LOSS)
        if not losses.mean() > SURE * losses.std() / np.sqrt(len(losses)):
            return None
        return self.sums * theirs.sum(axis=1) / np.maximum(self.own.sum(axis=1), 1e-300)

    def _weighed(self, squares: Array) -> Array:
        """For each draw, divided by its chance."""
        return (squares / self.chances)[:, self.drawn]
