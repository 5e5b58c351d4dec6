"""Check a student's θ from gradient ascent or Newton's method."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, labelled_rows, not_negative, positive
from ..errors import DataError
from . import mistakes
from .matching import UNKNOWN, Changes, Diagnosis, agree, explained, has_enough_digits, smallest_sets
from .printed import Printed, read_printed
from .replay import Replay

TOO_FEW_DIGITS = "These are not our numbers, and they have too few digits to show why. Paste five or more of each."


def diagnose(
    X: ArrayLike, y: ArrayLike, theta: str | ArrayLike, step: int | None, alpha: float | None = None, l2: float = 0.0
) -> Diagnosis:
    """`theta` is θ after `step` steps from zero, or a list of iterates that ends there, as numbers or as printed text.

    A list that begins with the start or the first step needs no `step`. Without `alpha`, the method is Newton's.
    """
    X, y, _ = labelled_rows(X, y, None)
    alpha, l2 = None if alpha is None else positive(alpha, "alpha"), not_negative(l2, "l2")
    typed, doubt = _as_iterates(read_printed(theta), X.shape[1] + 1)
    steps = _steps_of(typed, step)

    @cache
    def run(replay: Replay) -> Array:
        return replay.thetas(X, y, l2, alpha, int(steps[-1]) + 1)

    def agreement(changes: Changes) -> np.ndarray:
        """For each typed row."""
        replay, at = _replay_of(changes), steps + changes.get("extra_steps", 0)
        if typed.shape[1] < X.shape[1] + bool(replay.intercept):
            return np.zeros(len(steps), bool)
        computed = run(replay)[np.maximum(at, 0)]
        computed = np.insert(computed, 0, 0.0, axis=1) if computed.shape[1] < typed.shape[1] else computed
        return agree(typed, doubt, computed).all(axis=1) & (at >= 0)

    usual = (
        mistakes.EITHER_METHOD + mistakes.WITH_A_PENALTY * bool(l2) + (mistakes.ASCENT if alpha else mistakes.NEWTON)
    )
    enough = has_enough_digits(typed, doubt)
    matches = smallest_sets(usual if enough else [], lambda changes: bool(agreement(changes).all()))
    true, wrong = run(Replay())[:-1], steps[~agreement({})]
    common: dict[str, Any] = {"steps": steps, "true": true, "first_difference": int(wrong[0]) if len(wrong) else None}
    if not matches:
        shown = Replay(intercept="first" if typed.shape[1] > X.shape[1] else None).in_our_terms(typed, X)
        return Diagnosis(UNKNOWN, _unknown(steps, wrong[0], true) if enough else TOO_FEW_DIGITS, typed=shown, **common)
    changes = matches[0][1]
    replay = _replay_of(changes)
    replayed = replay.in_our_terms(run(replay)[: steps[-1] + changes.get("extra_steps", 0) + 1], X)
    cause = explained(matches, "Paste θ after another step as well, to tell which.", m=f"{len(y):,}")
    return Diagnosis(**cause, typed=replayed[steps + changes.get("extra_steps", 0)], replayed=replayed, **common)


def _replay_of(changes: Changes) -> Replay:
    return Replay(**{name: value for name, value in changes.items() if name != "extra_steps"})


def _as_iterates(printed: Printed, size: int) -> tuple[Array, Array]:
    """A row for each θ, which has `size` numbers or, without an intercept, one fewer."""
    count, widths, sizes = len(printed.values), set(printed.widths), [size, size - 1][: 1 + (size > 1)]
    if count in sizes:
        shape = (1, count)
    elif len(printed.widths) > 1 and len(widths) == 1 and printed.widths[0] in sizes:
        shape = (len(printed.widths), printed.widths[0])
    elif len(widths) == 1 and len(printed.widths) in sizes and len(printed.widths) > 1:  # a column for each step
        return printed.values.reshape(len(printed.widths), -1).T, printed.doubt.reshape(len(printed.widths), -1).T
    elif count and count % size == 0:
        shape = (count // size, size)
    else:
        raise DataError(f"θ has {size:,} numbers here, with the intercept, but there are {count:,}. Paste θ alone.")
    return printed.values.reshape(shape), printed.doubt.reshape(shape)


def _steps_of(typed: Array, step: int | None) -> np.ndarray:
    if step is None and len(typed) == 1:
        raise DataError("Say after how many steps you got this θ.")
    if step is None:
        step = len(typed) - bool((typed[0] == 0).all() or (typed[0] == 1).all())
    if not not_negative(step, "step").is_integer() or step + 1 < len(typed):
        raise DataError(f"The step must be a whole number, and for this list at least {len(typed) - 1:,}, not {step}.")
    return np.arange(int(step) + 1 - len(typed), int(step) + 1)


def _unknown(steps: np.ndarray, first: int, true: Array) -> str:
    ours = ", ".join(f"{value:.6g}" for value in true[first, :6]).replace("-", "\N{MINUS SIGN}") + ", …" * (
        true.shape[1] > 6
    )
    sentence = f"No known mistake gives this. The first step that differs is step {first:,}, where we have ({ours})."
    if first == steps[0] > 1:
        sentence += " An earlier one may differ too, so paste θ after each of your first few steps."
    return sentence
