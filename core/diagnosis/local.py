"""Check a student's predictions from locally weighted regression."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, positive, queries, training_rows
from ..blocks import cached_blocks
from ..errors import DataError
from ..named_columns import column_names
from ..polynomial import all_terms
from ..progress import each
from ..regression.formula import weighted_fits
from . import mistakes
from .matching import TOO_FEW_DIGITS, UNKNOWN, Changes, Diagnosis, agree, explained, has_enough_digits, smallest_sets
from .printed import read_printed

FIRST_QUERIES = 3  # rule out most mistakes


@dataclass(frozen=True)
class LocalReplay:
    """w = exp(−dᵃ / (2τᵇ)), to some power. The defaults give the right predictions."""

    distance_power: int = 2
    two: int = 2
    tau_power: int = 2
    weight_power: int = 1
    model: Literal["line", "through zero", "mean"] = "line"

    def predictions(self, X: Array, y: Array, at: Array, tau: float) -> Array:
        return np.concatenate([self._some(X, y, at[some], tau) for some in each(cached_blocks(len(at), X.size))])

    @np.errstate(all="ignore")
    def _some(self, X: Array, y: Array, at: Array, tau: float) -> Array:
        distances = np.linalg.norm(X - at[:, None], axis=2)
        log_w = -self.weight_power * distances**self.distance_power / (self.two * tau**self.tau_power)
        if self.model == "through zero":  # Each row and its mirror image, whose best line passes through zero.
            X, y, log_w = np.vstack([X, -X]), np.r_[y, -y], np.hstack([log_w, log_w])
        terms = all_terms(X.shape[1], 0 if self.model == "mean" else 1)
        return weighted_fits(X[None], y[None], log_w, at, terms).theta[:, 0]


def diagnose_local(x: ArrayLike, y: ArrayLike, at: ArrayLike, predictions: str | ArrayLike, tau: float) -> Diagnosis:
    """`predictions` are the student's at the queries `at`, with their τ, as numbers or as printed text."""
    X, y = training_rows(x, y)
    places, tau = queries(at, X.shape[1], column_names(x)), positive(tau, "τ")
    typed, doubt, *_ = read_printed(predictions)
    if len(typed) != len(places) or not len(typed):
        raise DataError(
            f"Each x needs one prediction, but there are {len(places):,} of x and {len(typed):,} predictions."
        )

    @cache
    def run(replay: LocalReplay, count: int) -> Array:
        return replay.predictions(X, y, places[:count], tau)

    def fits(changes: Changes) -> bool:
        counts = (min(FIRST_QUERIES, len(typed)), len(typed))
        return all(agree(typed[:k], doubt[:k], run(LocalReplay(**changes), k)).all() for k in counts)

    enough, true = has_enough_digits(typed, doubt), run(LocalReplay(), len(typed))
    wrong = np.flatnonzero(~agree(typed, doubt, true))
    common: dict[str, Any] = {"typed": typed, "true": true, "first_difference": int(wrong[0]) if len(wrong) else None}
    if matches := smallest_sets(mistakes.LOCAL if enough else [], fits):
        cause = explained(matches, _to_decide({mistake.key for some, _ in matches for mistake in some}))
        return Diagnosis(**cause, replayed=run(LocalReplay(**matches[0][1]), len(typed)), **common)
    ours = f"{true[wrong[0]]:.6g}".replace("-", "\N{MINUS SIGN}")
    where = f"The first prediction that differs is number {wrong[0] + 1:,}, where we have {ours}."
    sentence = f"No known mistake gives this. {where}"
    return Diagnosis(UNKNOWN, sentence if enough else TOO_FEW_DIGITS, **common)


def _to_decide(keys: set[str]) -> str:
    if keys >= {"no_two", "weights_squared"}:
        return "A missing 2 and squared weights always give the same numbers, so look for both in your code."
    return "Try another τ, to tell which."
