"""Check a student's θ from gradient ascent or Newton's method."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, labelled_rows, not_negative, positive
from ..errors import DataError
from . import mistakes
from .matching import (
    TOO_FEW_DIGITS,
    UNKNOWN,
    Changes,
    Diagnosis,
    Mistake,
    agree,
    explained,
    has_enough_digits,
    smallest_sets,
)
from .printed import Printed, read_printed
from .replay import Replay

STEPS_TO_THE_MAXIMUM = 30  # of Newton's method
# Only a mistake in the model moves its maximum.
MOVE_THE_MAXIMUM = ("no_intercept", "intercept_last", "standardised", "penalised_intercept")


def diagnose(
    X: ArrayLike,
    y: ArrayLike,
    theta: str | ArrayLike,
    step: int | None,
    alpha: float | None = None,
    l2: float = 0.0,
    mean: bool = False,
) -> Diagnosis:
    """`theta` is θ after `step` steps from zero, or a list of iterates that ends there, as numbers or as printed text.

    A list needs no `step` if it numbers its steps, or has them all. One θ without a `step` is taken as the maximum.
    Without `alpha`, the method is Newton's. With `mean`, the right ascent is the one on the mean loss.
    """
    X, y, _ = labelled_rows(X, y, None)
    alpha, l2 = None if alpha is None else positive(alpha, "alpha"), not_negative(l2, "l2")
    printed = read_printed(theta)
    typed, doubt = _as_iterates(printed, X.shape[1] + 1)
    final = step is None and len(typed) == 1 and not printed.steps
    if final:
        alpha, step = None, STEPS_TO_THE_MAXIMUM
    steps = _steps_of(typed, step, printed.steps)
    right: Changes = {"mean_gradient": "all"} if mean and alpha else {}

    @cache
    def run(replay: Replay) -> Array:
        return replay.thetas(X, y, l2, alpha, int(steps[-1]) + 1)

    def agreement(changes: Changes) -> np.ndarray:
        """For each typed row."""
        replay, at = _replay_of({**right, **changes}), steps + changes.get("extra_steps", 0)
        if typed.shape[1] < X.shape[1] + bool(replay.intercept):
            return np.zeros(len(steps), bool)
        computed = run(replay)[np.maximum(at, 0)]
        computed = np.insert(computed, 0, 0.0, axis=1) if computed.shape[1] < typed.shape[1] else computed
        return agree(typed, doubt, computed).all(axis=1) & (at >= 0)

    usual = _usual_mistakes(bool(alpha), bool(l2), mean, final)
    enough = has_enough_digits(typed, doubt)
    matches = smallest_sets(usual if enough else [], lambda changes: bool(agreement(changes).all()))
    true, wrong = run(_replay_of(right))[:-1], steps[~agreement({})]
    common: dict[str, Any] = {"steps": steps, "true": true, "first_difference": int(wrong[0]) if len(wrong) else None}
    if final and not matches:
        raise DataError("This θ is not the maximum of ℓ. To find out why, say after how many steps you got it.")
    if not matches:
        shown = Replay(intercept="first" if typed.shape[1] > X.shape[1] else None).in_our_terms(typed, X)
        return Diagnosis(UNKNOWN, _unknown(steps, wrong[0], true) if enough else TOO_FEW_DIGITS, typed=shown, **common)
    changes = matches[0][1]
    replay = _replay_of({**right, **changes})
    their_steps = steps + changes.get("extra_steps", 0)
    replayed = replay.in_our_terms(run(replay)[: their_steps[-1] + 1], X)
    cause = explained(matches, "Paste θ after another step as well, to tell which.", m=f"{len(y):,}")
    return Diagnosis(**cause, typed=replayed[their_steps], replayed=replayed, **common)


def _usual_mistakes(ascent: bool, penalised: bool, mean: bool, final: bool) -> list[Mistake]:
    usual = mistakes.EITHER_METHOD + (mistakes.WITH_A_PENALTY if penalised else [])
    if final:
        return [each for each in usual if each.key in MOVE_THE_MAXIMUM]
    own = mistakes.ASCENT if ascent else mistakes.NEWTON
    return usual + [mistakes.SUMMED if mean and each.key == "mean" else each for each in own]


def _replay_of(changes: Changes) -> Replay:
    """A miscount of the steps changes only which iterates are compared, so it shares the run."""
    return Replay(**{name: value for name, value in changes.items() if name != "extra_steps"})


def _as_iterates(printed: Printed, size: int) -> tuple[Array, Array]:
    """A row for each θ, which has `size` numbers or, without an intercept, one fewer."""
    sizes = (size, size - 1) if size > 1 else (size,)
    count, lines = len(printed.values), len(printed.widths)
    is_a_table = lines > 1 and len(set(printed.widths)) == 1
    if count in sizes:
        shape = (1, count)
    elif is_a_table and printed.widths[0] in sizes:
        shape = (lines, printed.widths[0])
    elif is_a_table and lines in sizes:  # a column for each step
        return printed.values.reshape(lines, -1).T, printed.doubt.reshape(lines, -1).T
    elif count and count % size == 0:
        shape = (count // size, size)
    else:
        raise DataError(f"θ has {size:,} numbers here, with the intercept, but there are {count:,}. Paste θ alone.")
    return printed.values.reshape(shape), printed.doubt.reshape(shape)


def _steps_of(typed: Array, step: int | None, labels: tuple[int, ...]) -> np.ndarray:
    shows_the_start = (typed[0] == 0).all() or (typed[0] == 1).all()
    if len(labels) == len(typed) and (np.diff(labels) > 0).all() and (len(labels) > 1 or step is None):
        counts_from_zero = labels[0] == 0 and not shows_the_start  # as `for i in range(n)` does
        return np.array(labels) + counts_from_zero
    if step is None:
        step = len(typed) - 1 if shows_the_start else len(typed)
    if not not_negative(step, "step").is_integer() or step + 1 < len(typed):
        raise DataError(f"The step must be a whole number, and for this list at least {len(typed) - 1:,}, not {step}.")
    return np.arange(int(step) + 1 - len(typed), int(step) + 1)


def _unknown(steps: np.ndarray, first: int, true: Array) -> str:
    ours = ", ".join(f"{value:.6g}" for value in true[first, :6]).replace("-", "\N{MINUS SIGN}")
    if true.shape[1] > 6:
        ours += ", …"
    sentence = f"No known mistake gives this. The first step that differs is step {first:,}, where we have ({ours})."
    if first == steps[0] > 1:
        sentence += " An earlier one may differ too, so paste θ after each of your first few steps."
    return sentence
