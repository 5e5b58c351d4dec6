"""Many columns of y with one x. The prediction is Σ lᵢ yᵢ with the same l for all, so l is found only once."""

import numpy as np

from ...arrays import Array
from ...blocks import blocks
from ...polynomial import all_terms
from ...progress import each
from ..formula import weighted_fits
from ..plain import BLOCK


def smooth_columns(x: Array, Y: Array, at: Array, tau: float, degree: int, weights: Array | None = None) -> Array:
    """Each column of Y, (m, k), at each query, (q, k), with the Gaussian kernel. It costs rows times queries."""
    smoothed, terms = np.empty((len(at), Y.shape[1])), all_terms(1, degree)
    for part in each(blocks(len(at), BLOCK // (len(x) * len(terms)))):
        log_w = -(((x - at[part, None]) / tau) ** 2) / 2 + (0 if weights is None else np.log(weights))
        shares = weighted_fits(x[None, :, None], Y[None, :, 0], log_w, at[part, None], terms).shares
        smoothed[part] = shares @ Y
    return smoothed
