"""How closely one column follows another. Each takes (m,) floats, and skips the rows where either is not finite."""

import numpy as np

from ...arrays import Array

# With fewer rows than this, a perfect match between two columns may well be luck.
_ENOUGH_ROWS = 20
# With fewer than this, a number that merely predicts well often separates the classes.
_ENOUGH_ROWS_FOR_A_CUT = 50


def correlation(a: Array, b: Array) -> float:
    a, b = _paired(a, b)
    if len(a) < 2 or a.min() == a.max() or b.min() == b.max():
        return 0.0
    a, b = _centred(a), _centred(b)
    return round(float(a @ b / np.sqrt((a @ a) * (b @ b))), 12)


def steadiness(x: Array, y: Array) -> float:
    """From 0 to 1, how steadily y rises or falls with x: the size of the correlation of their ranks."""
    x, y = _paired(x, y)
    return abs(correlation(_ranks(x), _ranks(y)))


def closeness(x: Array, y: Array) -> float:
    """Like `steadiness`, but a curve that turns also counts, by how alike y is in rows that are neighbours in x."""
    x, y = _paired(x, y)
    # Rows tied in x are shuffled, or a file sorted by y would make every such x look close.
    shuffled = np.random.default_rng(0).permutation(len(x))
    along_x = _ranks(y)[shuffled[np.argsort(x[shuffled], kind="stable")]]
    return max(steadiness(x, y), correlation(along_x[:-1], along_x[1:]))


def beyond_chance(strength: float, rows: int) -> bool:
    """Whether a correlation is three standard errors from zero, or is very high in a short table."""
    return bool(strength > min(0.9, 3 / np.sqrt(rows)))


def same_quantity(a: Array, b: Array) -> bool:
    """Whether one is the other in different units, or its logarithm, apart from rounding."""
    a, b = _paired(a, b)
    forms = [(a, b)] + [(np.log(u), v) for u, v in ((a, b), (b, a)) if (u > 0).all()]
    return any(abs(correlation(u, v)) > 0.9999 for u, v in forms)


def gives_away(x: Array, y: Array, is_text: bool) -> bool:
    """Whether the classes y, of 0 and 1, can be read off x, as if one had been made from the other."""
    x, y = _paired(x, y)
    if len(y) < _ENOUGH_ROWS or min(y.sum(), (1 - y).sum()) < _ENOUGH_ROWS / 4:
        return False
    if not is_text:
        # Classes that were cut from a number meet at the cut, where classes that merely differ leave a gap.
        gap = max(x[y == 1].min() - x[y == 0].max(), x[y == 0].min() - x[y == 1].max())
        return len(y) >= _ENOUGH_ROWS_FOR_A_CUT and bool(0 < gap <= max(x.std() / 4, np.median(np.diff(np.unique(x)))))
    rows, ones = np.bincount(x.astype(int)), np.bincount(x.astype(int), weights=y)
    of_one_class = (ones == 0) | (ones == rows)
    chance = np.where(ones == 0, 1 - y.mean(), y.mean()) ** rows
    return bool(of_one_class.all() or rows[of_one_class & (chance < 1e-6)].sum() > 0.6 * len(y))


def _paired(a: Array, b: Array) -> tuple[Array, Array]:
    both = np.isfinite(a) & np.isfinite(b)
    return a[both], b[both]


def _centred(values: Array) -> Array:
    """Scaled first, so that tiny values do not vanish when squared."""
    scaled = values / np.abs(values).max()
    return scaled - scaled.mean()


def _ranks(values: Array) -> Array:
    """Ties share a rank."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[places]
