"""One exp for both derivatives."""

from ...arrays import Array
from ..rows import Rows


class ReusesOdds(Rows):
    """For rows that serve one fit, which asks for ∇ℓ and H at the same θ and never changes a θ in place."""

    _last: tuple[Array, Array] | None = None

    def odds(self, theta: Array) -> Array:
        if self._last is None or self._last[0] is not theta:
            self._last = theta, super().odds(theta)
        return self._last[1]
