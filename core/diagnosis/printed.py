"""Numbers as NumPy, Octave or R prints them, with how exactly each is known. The text is only ever read as numbers."""

import re
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite
from ..errors import DataError

MOST_CHARACTERS = 200_000
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
_FREE_NUMBER = re.compile(rf"(?<![\w.]){_NUMBER}(?![\w.])")  # not the 1 of x1, or the 64 of float64
_STEP = re.compile(r"\b(?:step|iter[a-z]*|epoch|k|i|t)\b[ \t]*[:=#]?[ \t]*(\d{1,9})\b(?!\.\d)", re.IGNORECASE)
_RANGE = re.compile(r"\b(?:linspace|a?range|seq)\b|\d:-?\d")
_LABELS = re.compile(
    r"\[\d+,\]|\[,\d+\]|\[\[\d+\]\]|^[ \t]*\[\d+\](?=[ \t]+\S)"  # R's row, column and list numbers
    r"|(?<=\w)\[\d+\]|(?<=[a-zθ])\(\d+\)(?=[ \t]*=)"  # theta[0] = and theta(1) =
    r"|Columns? \d+(?: (?:through|and) \d+)?"  # Octave's
    rf"|{_STEP.pattern}"
    rf"|\b(?:loss|cost|j|ll|[a-z_-]*lik[a-z]*|delta|norm|error|acc[a-z]*)[ \t]*[:=][ \t]*{_NUMBER}"  # in a log
    r"|shape=\([\d, ]*\)",
    re.IGNORECASE | re.MULTILINE,
)
_COMMON_SCALE = re.compile(rf"({_NUMBER})[ \t]*\*[ \t]*$", re.MULTILINE)  # Octave's 1.0e+03 *


class Printed(NamedTuple):
    """Each of `values` is right to within its `doubt`. `widths` has how many stood on each line."""

    values: Array
    doubt: Array
    widths: tuple[int, ...]
    steps: tuple[int, ...] = ()  # from labels such as "Iteration 100"


def read_printed(numbers: str | ArrayLike) -> Printed:
    """Floats count as typed too: 0.1483 is known to four places."""
    if isinstance(numbers, str):
        return _from_text(numbers)
    values = finite(numbers, "The numbers")
    widths = (values.shape[-1],) * (values.size // values.shape[-1]) if values.size and values.ndim else (values.size,)
    doubt = _common_doubt([Decimal(repr(value)) for value in values.ravel().tolist()])
    return Printed(values.ravel(), doubt + _single_precision(values, np.asarray(numbers).dtype == np.float32), widths)


def _single_precision(values: Array, used: bool) -> float:
    """A program that works in float32 prints more digits than it gets right."""
    return 1e-5 * float(np.abs(values).max(initial=0)) * used


def _from_text(text: str) -> Printed:
    if len(text) > MOST_CHARACTERS:
        raise DataError(f"That is over {MOST_CHARACTERS:,} characters, so paste fewer steps.")
    text, scale = text.replace("\N{MINUS SIGN}", "-"), 1.0
    if re.search(r"\b(nan|inf|na)\b", text, re.IGNORECASE):
        raise DataError("Some of these numbers have overflowed, so paste an earlier step, or use a smaller α.")
    if "..." in text or "…" in text:
        raise DataError("The “...” means that some numbers were not printed. Paste them all, or one step alone.")
    if _RANGE.search(_STEP.sub(" ", text)):
        raise DataError("Code and ranges are not run here, so print the numbers themselves and paste those.")
    if common := _COMMON_SCALE.search(text):
        text, scale = text.replace(common[0], ""), float(common[1])
    lines = [found for line in _LABELS.sub(" ", text).splitlines() if (found := _FREE_NUMBER.findall(line))]
    if not lines:
        raise DataError("There are no numbers in that text.")
    typed = [Decimal(number) for line in lines for number in line]
    values = finite([float(each) * scale for each in typed], "The numbers")
    doubt = np.array(list(map(_own_doubt, typed, _common_doubt(typed))))
    return Printed(
        values,
        doubt * abs(scale) + _single_precision(values, "float32" in text),
        tuple(map(len, lines)),
        tuple(map(int, _STEP.findall(text))),
    )


def _own_doubt(number: Decimal, common: float) -> float:
    """Half of its last digit. NumPy drops last zeros, so a whole number, or 1.e+03, is as exact as its neighbours."""
    _, digits, exponent = number.as_tuple()
    last = int(exponent)  # the power of ten of its last digit
    shows_its_digits = last < 0 or (last > 0 and len(digits) > 1)
    return 0.5 * 10.0**last if shows_its_digits else common


def _common_doubt(numbers: list[Decimal]) -> Array:
    """They were all rounded alike, either to some places or to some significant digits."""
    places = max((-int(each.normalize().as_tuple().exponent) for each in numbers if each), default=15)
    digits = max((len(each.normalize().as_tuple().digits) for each in numbers), default=1)
    last_digits = [max(-places, each.adjusted() - digits + 1) if each else -places for each in numbers]
    return 0.5 * 10.0 ** np.minimum(last_digits, 0)
