"""A seeded split into training, validation and test rows."""

import numpy as np
from numpy.typing import NDArray

from ..errors import DataError


def split_rows(m: int, validation: float, test: float = 0.0, seed: int = 0) -> list[NDArray[np.intp]]:
    """The row numbers for training, validation and test, each in order. The two shares are fractions of m."""
    if not (0 <= validation < 1 and 0 <= test < 1):
        raise DataError(f"A share of the rows must be from 0 to under 1, not {validation:g} and {test:g}.")
    held_validation, held_test = round(m * validation), round(m * test)
    if m - held_validation - held_test < 2:
        raise DataError("The split leaves fewer than two rows to train on. Hold out a smaller share.")
    # Test rows come first, so that changing the validation share never moves one of them into training.
    shuffled = np.random.RandomState(seed).permutation(m)
    return [np.sort(part) for part in np.split(shuffled, [held_test, held_test + held_validation])[::-1]]
