"""Find the smallest set of mistakes that gives the student's numbers, to the digits that they typed."""

import html
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any

import numpy as np

from ..arrays import Array
from ..progress import each

Changes = Mapping[str, Any]
UNKNOWN = ("unknown",)
ARITHMETIC = 1e-8  # Two right programs differ by this share of their largest number, through rounding.
FEWEST_DIGITS = 3  # With fewer, some mistake would fit by chance.
TOO_FEW_DIGITS = "These are not our numbers, and they have too few digits to show why. Print five digits or more."


@dataclass(frozen=True)
class Mistake:
    """`variants` are the ways of making it, each as changes to the right run. `wrong` and `right` are lines of NumPy.

    `what` completes "These are the numbers for". A `slow` one is tried only if no other set of its size fits.
    """

    key: str
    what: str
    wrong: str
    right: str
    variants: Sequence[Changes]
    advice: str = ""
    slow: bool = False


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """`causes` is () if the numbers are right, and ("unknown",) if no mistake or pair of mistakes gives them.

    `alternatives` are other sets that fit as well. `typed` holds the student's numbers, a row for each of `steps`.
    `replayed` is the whole of the run that gives theirs, and `true` the right run. `first_difference` is the first
    step, or the place of the first prediction, at which the two differ.
    """

    causes: tuple[str, ...]
    sentence: str
    mistakes: tuple[Mistake, ...] = ()
    alternatives: tuple[tuple[str, ...], ...] = ()
    first_difference: int | None = None
    typed: Array = field(default_factory=lambda: np.empty(0), repr=False)
    steps: Array = field(default_factory=lambda: np.empty(0), repr=False)
    replayed: Array | None = field(default=None, repr=False)
    true: Array = field(default_factory=lambda: np.empty(0), repr=False)

    def __str__(self) -> str:
        lines = (f"\n  yours: {mistake.wrong}\n  right: {mistake.right}" for mistake in self.mistakes)
        return self.sentence + "".join(lines)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


Match = tuple[tuple[Mistake, ...], Changes]


def agree(typed: Array, doubt: Array, computed: Array) -> np.ndarray:
    """For each number. The last axis is one θ, or one set of predictions."""
    slack = ARITHMETIC * np.abs(typed).max(axis=-1, keepdims=True)
    with np.errstate(invalid="ignore"):
        return np.abs(typed - computed) <= 1.001 * doubt + slack


def has_enough_digits(typed: Array, doubt: Array) -> bool:
    return bool((np.abs(typed) >= 2 * doubt * 10 ** (FEWEST_DIGITS - 1)).any())


def smallest_sets(mistakes: Sequence[Mistake], fits: Callable[[Changes], bool]) -> list[Match]:
    """Each set with the changes that fit: the empty one, or single mistakes, or pairs. There may be none."""
    for size, slow in product(range(3), (False, True)):
        sets = [some for some in combinations(mistakes, size) if any(mistake.slow for mistake in some) == slow]
        found = []
        for some in each(sets):
            if (changes := next(filter(fits, _ways(some)), None)) is not None:
                found.append((some, changes))
        if found:
            return found
    return []


def _ways(mistakes: tuple[Mistake, ...]) -> Iterator[Changes]:
    """Two that change the same thing cannot both be made."""
    for variants in product(*(mistake.variants for mistake in mistakes)):
        changes = {name: value for variant in variants for name, value in variant.items()}
        if len(changes) == sum(map(len, variants)):
            yield changes


def explained(matches: list[Match], to_decide: str, **numbers: str) -> dict[str, Any]:
    """The fields of a `Diagnosis` that name the cause. `numbers` fill in the mistakes' advice."""
    (mistakes, _), *others = matches
    if not mistakes:
        return {"causes": (), "sentence": "Your numbers are right, to every digit that you gave."}
    sentence = f"These are the numbers for {_in_words(mistakes)}."
    if others:
        sentence += f" They are also the numbers for {', and for '.join(_in_words(some) for some, _ in others[:3])}."
        sentence += f" {to_decide}"
    elif len(mistakes) == 1 and mistakes[0].advice:
        sentence += f" {mistakes[0].advice.format(**numbers)}"
    keys = [tuple(mistake.key for mistake in some) for some, _ in matches]
    shown = {mistake.key: mistake for some, _ in matches[:4] for mistake in some}
    return {
        "causes": keys[0],
        "sentence": sentence,
        "mistakes": tuple(shown.values()),
        "alternatives": tuple(keys[1:]),
    }


def _in_words(mistakes: tuple[Mistake, ...]) -> str:
    return ", together with ".join(mistake.what for mistake in mistakes)
