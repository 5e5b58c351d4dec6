"""Whether a point that is to be predicted lies outside the training data."""

import numpy as np

from core import Dataset
from core.arrays import Array
from scenes.text import date, number, shortened


def outside(train: Dataset, X: Array) -> np.ndarray:
    """For each row of X, words on the first feature that is beyond its range in the training rows, or none."""
    words = np.full(len(X), "", dtype=object)
    for j, encoding in reversed(list(enumerate(train.column_encodings))):
        low, high = train.X[:, j].min(), train.X[:, j].max()
        ends = " to ".join(map(date if encoding.date else number, encoding.transform.undo([low, high]).tolist()))
        words[(X[:, j] < low) | (X[:, j] > high)] = f"outside the data: {shortened(encoding.name)} runs from {ends}"
    return words
