"""Points cut into small boxes, so that a query need only look at those that are near it."""

import numpy as np

from ...arrays import Array
from ..plain import squared_distances
from ..points import Indices


def tiles(places: Array, most: int) -> list[Indices]:
    """Groups of at most `most` of the places, (m, n), made by halving each across its widest side."""
    done, pending = list[Indices](), [np.arange(len(places))]
    while pending:
        members = pending.pop()
        if len(members) <= most:
            done.append(members)
            continue
        some = places[members]
        order = np.argpartition(some[:, np.ptp(some, axis=0).argmax()], len(members) // 2)
        pending += [members[order[: len(members) // 2]], members[order[len(members) // 2 :]]]
    return done


class Tiles:
    def __init__(self, places: Array, most: int) -> None:
        self.places = places
        self.members = members = tiles(places, most)
        self.sizes = np.array([len(each) for each in members])
        self.low, self.high = (np.array([end(places[each], axis=0) for each in members]) for end in (np.min, np.max))

    def around(self, queries: Array, k: int, beyond: float = 0.0) -> Indices:
        """Each query's k nearest points, any whose squared distance is up to `beyond` more, and some others."""
        gaps = np.maximum(np.maximum(self.low - queries.max(axis=0), queries.min(axis=0) - self.high), 0)
        squares = np.vecdot(gaps, gaps)
        order = np.argsort(squares)
        enough = max(self.sizes[order].cumsum().searchsorted(2 * k) + 1, np.count_nonzero(squares == 0))
        sample = self._members(order[:enough])
        # The k-th nearest of any points is no nearer than the k-th nearest of all.
        reach = np.partition(squared_distances(queries, self.places[sample]), min(k, len(sample)) - 1, axis=1)
        return self._members(np.flatnonzero(squares <= reach[:, min(k, len(sample)) - 1].max() + beyond))

    def _members(self, which: Indices) -> Indices:
        return np.concatenate([self.members[tile] for tile in which.tolist()])
