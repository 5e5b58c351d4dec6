"""Every setting: its key in a link, its default, and the values that it may take.

Keys and spellings are stored in people's links, so they may be added to but never changed.
A default of None means "work it out from the data".
"""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from core import CLASSES, CURVES, LIMITS, SAMPLES, Task
from core.datasets.generators import FEWEST_ROWS
from core.datasets.polynomial import HIGHEST_DEGREE
from core.lessons.cost import CORRELATIONS
from core.lessons.growth import FEWEST, MOST
from core.logistic import TOLERANCE

HUGE, TINY = 1e100, 1e-100


@dataclass(frozen=True)
class Setting:
    """`read` turns text into a value, or raises ValueError with what was needed. A `repeated` one holds a tuple."""

    default: Any
    read: Callable[[str], Any]
    repeated: bool = False
    bounds: tuple[float, float] = (-HUGE, HUGE)

    def parse(self, texts: list[str]) -> Any:
        if texts[-1] == "" and self.default in (None, ()):
            return self.default
        return tuple(map(self.read, texts)) if self.repeated else self.read(texts[-1])

    def write(self, value: Any) -> list[str]:
        return list(value) if self.repeated and value else [written(value)]


def written(value: Any) -> str:
    """Floats are written with every digit, so that they read back exactly."""
    if isinstance(value, tuple):
        return ", ".join(map(written, value))
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return "" if value is None else str(value)


def _read_number(text: str, low: float, high: float) -> float:
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError("a number without a comma, as that one could mark thousands or decimals")
    try:
        if re.match(r"\d{4}-\d\d", text):
            value = pd.Timestamp(text).timestamp() / 86_400
        else:
            value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        span = {(-HUGE, HUGE): ", or a date such as 2024-03-01", (TINY, HUGE): " above zero"}.get(
            (low, high), f" from {low:g} to {high:g}"
        )
        raise ValueError(f"a number{span}")
    return value


def real(default: float | None, low: float = -HUGE, high: float = HUGE) -> Setting:
    return Setting(default, lambda text: _read_number(text, low, high), bounds=(low, high))


def whole(default: int, low: int, high: int) -> Setting:
    def read(text: str) -> int:
        digits = re.sub(r"[,. ](?=\d{3}\b)", "", text)
        try:
            if (value := _read_number(digits, low, high)).is_integer():
                return int(value)
        except ValueError:
            pass
        raise ValueError(f"a whole number from {low:,} to {high:,}")

    return Setting(min(default, high), read, bounds=(low, high))


def reals(most: int, low: float = -HUGE) -> Setting:
    """A list such as "0.1, 0.5", "[0.1 0.5]" or, with decimal commas, "0,1; 0,5"."""

    def read(text: str) -> tuple[float, ...]:
        text = text.strip("()[] ")
        decimal_commas = ";" in text or re.fullmatch(r"(-?\d+(,\d+)?\s+)+-?\d+(,\d+)?", text)
        parts = re.split(r"[;\s]+" if decimal_commas else r"[,\s]+", text)
        if len(parts := [part for part in parts if part]) > most:
            raise ValueError(f"at most {most:,} numbers")
        return tuple(_read_number(part, low, HUGE) for part in parts)

    return Setting((), read)


def choice(default: Any, options: Collection[Any]) -> Setting:
    by_text = {written(option): option for option in options}

    def read(text: str) -> Any:
        if text not in by_text:
            raise ValueError(f"one of {', '.join(by_text)}")
        return by_text[text]

    return Setting(default, read)


def switch(default: bool | None) -> Setting:
    return choice(default, (False, True))


def seed() -> Setting:
    return whole(0, 0, 2**32 - 1)


def _data(task: Task, shapes: Mapping[str, object]) -> dict[str, Setting]:
    return {
        "data": choice("generate", ("generate", "sample", "file")),
        "shape": choice(next(iter(shapes)), shapes),
        "rows": whole(200, FEWEST_ROWS, LIMITS.generated_rows),
        "noise": real(0.3, 0, 1),
        "seed": seed(),
        "sample": choice("penguins", [key for key, sample in SAMPLES.items() if task in sample.roles]),
        **READING,
        **ROLES,
        "validation": whole(0, 0, 45),
        "test": whole(0, 0, 45),
        "split_seed": seed(),
        "omitted": replace(choice((), ("drawing", "validation", "test")), repeated=True),
    }


READING = {
    "sheet": Setting(None, str),
    "header": switch(None),
    "along_rows": switch(None),
    "decimal": choice(None, (".", ",")),
    "day_first": switch(None),
}
ROLES = {
    "x": Setting(None, str, repeated=True),
    "y": Setting(None, str),
    "categories": Setting((), str, repeated=True),
    "positive": Setting(None, str),
    "cut": real(None),
}
DATA_KEYS = tuple(_data(Task.regression, CURVES))
REGRESSION = {
    **_data(Task.regression, CURVES),
    "tau": real(None, TINY),
    "query": real(None),
    "query2": real(None),
    "degree": whole(1, 0, 2),
    "band": switch(False),
    "taus": reals(LIMITS.compared_taus, TINY),
    "standardise": switch(True),
    "tab": choice("scores", ("scores", "line", "residuals", "predict", "data", "download")),
}
CLASSIFICATION = {
    **_data(Task.classification, CLASSES),
    "method": choice("ascent", ("ascent", "newton")),
    "alpha": real(None, TINY),
    "iterations": whole(1000, 0, LIMITS.iterations),
    "hand": switch(False),
    "standardise": switch(True),
    "halving": switch(True),
    "start": choice("zero", ("zero", "random", "typed")),
    "start_seed": seed(),
    "start_theta": reals(LIMITS.features + 1),
    "degree": whole(1, 1, HIGHEST_DEGREE),
    "l2": real(0.0, 0, 1e12),
    "tolerance": real(TOLERANCE, 1e-12, 1),
    "threshold": real(0.5, 1e-9, 1 - 1e-9),
    "probe": reals(LIMITS.features + 1),
    "local": switch(False),
    "tau": real(0.5, 1e-3, 1e3),
    "axis": choice("steps", ("steps", "time")),
    "across": whole(1, 0, LIMITS.features),
    "up": whole(2, 0, LIMITS.features),
    "surface": switch(False),
    "tab": choice("coefficients", ("coefficients", "scores", "iterates", "probe", "predict", "data", "download")),
}
# These are in the data's units or count its columns, so other data make them meaningless.
DATA_BOUND = ("tau", "query", "query2", "taus", "alpha", "start", "start_theta", "probe", "across", "up")

# Pages of one scope share their settings.
SCOPES: dict[str, dict[str, Setting]] = {
    "regression": REGRESSION,
    "classification": CLASSIFICATION,
    "home": {"tau": real(0.15, 1e-3, 1e3)},
    "why_least_squares": {
        "slope": real(0.1, -100, 100),
        "intercept": real(2.6, -100, 100),
        "sigma": real(1.0, 1e-3, 1e3),
        "noise": choice("gaussian", ("gaussian", "laplace")),
    },
    "parametric_or_not": {"rows": whole(40, FEWEST, MOST), "discard": switch(False)},
    "why_not_a_line": {"far": real(34.0, 0, 1e3)},
    "newtons_tangent": {
        "start": real(-1.2, -50, 50),
        "iterations": whole(0, 0, 8),
        "halving": switch(False),
        "goal": choice("likelihood", ("likelihood", "loss", "squares")),
    },
    "cost_of_newton": {"correlation": choice(0.3, CORRELATIONS)},
}
