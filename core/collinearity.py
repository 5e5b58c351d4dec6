"""Find the columns that add nothing to the ones before them."""

import numpy as np
from numpy.typing import NDArray

from .arrays import Array

# A column is redundant when the earlier ones leave less than this share of its variance unexplained. A Gram matrix
# carries rounding of about 1e-15 times a modest factor, so a smaller share could not be told from zero.
TOLERANCE = 1e-13


def independent_columns(gram: Array, tolerance: float = TOLERANCE) -> NDArray[np.intp]:
    """The columns to keep, chosen from left to right. `gram` is XᵀX, (n, n), for columns near zero or centred.

    The squared pivots of its Cholesky factor are what is left of each column after the earlier ones.
    """
    n, floor = len(gram), tolerance * gram.diagonal()
    try:
        if (np.linalg.cholesky(gram).diagonal() ** 2 > floor).all():
            return np.arange(n)
    except np.linalg.LinAlgError:
        pass
    factor = np.zeros((n, n))
    kept: list[int] = []
    for j in range(n):
        earlier = factor[: len(kept)]
        left = gram[j] - earlier[:, j] @ earlier
        if left[j] > floor[j]:
            factor[len(kept)] = left / np.sqrt(left[j])
            kept.append(j)
    return np.array(kept, dtype=np.intp)
