"""The kinds of setting, and how each is read from text and written back."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

HUGE, TINY = 1e100, 1e-100
# What a setting changes. Those of "Results" touch only what stands under the charts.
Group = Literal["Data", "Model", "Method", "Chart", "Results"]


@dataclass(frozen=True)
class Setting:
    """`read` turns text into a value, or raises ValueError. `needs` says in words what it accepts.

    A default of None means "decide from the data". A `repeated` setting holds a tuple. `options` has a title for each
    value of a choice. A setting matters only while each of `only_with` has the value given there.
    A lasting link that is older than the setting gets `in_older_links`, where the default would change its numbers.
    """

    label: str
    default: Any
    read: Callable[[str], Any]
    needs: str
    group: Group = "Model"
    repeated: bool = False
    bounds: tuple[float, float] = (-HUGE, HUGE)
    options: Mapping[Any, str] = field(default_factory=dict)
    only_with: Mapping[str, Any] = field(default_factory=dict)
    help: str | None = None
    in_older_links: Any = None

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


def days_since_1970(text: str) -> float:
    """For an ISO date, which may leave out its day or the zeros that pad its parts."""
    padded = re.sub(r"(?<=[-: T])(\d)(?![\d.])", r"0\1", text)
    if len(padded) == len("2024-03"):
        padded += "-01"
    moment = datetime.fromisoformat(padded)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / 86_400


def _number_needed(low: float, high: float) -> str:
    if (low, high) == (-HUGE, HUGE):
        return "a number, or a date such as 2024-03-01"
    return "a number above zero" if (low, high) == (TINY, HUGE) else f"a number from {low:g} to {high:g}"


def _read_number(text: str, low: float, high: float) -> float:
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError("a number without a comma, as that one could mark thousands or decimals")
    try:
        value = days_since_1970(text) if re.match(r"\d{4}-\d", text) else float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        raise ValueError(_number_needed(low, high))
    return value


def real(label: str, default: float | None, low: float = -HUGE, high: float = HUGE, **more: Any) -> Setting:
    needs = _number_needed(low, high)
    return Setting(label, default, lambda text: _read_number(text, low, high), needs, bounds=(low, high), **more)


def whole(label: str, default: int | None, low: int, high: int, **more: Any) -> Setting:
    needs = f"a whole number from {low:,} to {high:,}"

    def read(text: str) -> int:
        digits = re.sub(r"(?<=\d)(?<!\b0)[,. ](?=\d{3}\b)", "", text)
        try:
            if (value := _read_number(digits, low, high)).is_integer():
                return int(value)
        except ValueError:
            pass
        raise ValueError(needs)

    return Setting(label, default and min(default, high), read, needs, bounds=(low, high), **more)


def reals(label: str, most: int, low: float = -HUGE, high: float = HUGE, **more: Any) -> Setting:
    """A list such as "0.1, 0.5", "[0.1 0.5]" or, with decimal commas, "0,1; 0,5"."""
    needs = f"at most {most:,} numbers"

    def read(text: str) -> tuple[float, ...]:
        text = text.strip("()[] ")
        decimal_commas = ";" in text or re.fullmatch(r"(-?\d+(,\d+)?\s+)+-?\d+(,\d+)?", text)
        parts = re.split(r"[;\s]+" if decimal_commas else r"[,\s]+", text)
        if len(parts := [part for part in parts if part]) > most:
            raise ValueError(needs)
        return tuple(_read_number(part, low, high) for part in parts)

    return Setting(label, (), read, needs, **more)


def row_numbers(label: str, **more: Any) -> Setting:
    needs = "up to 20 row numbers"

    def read(text: str) -> tuple[int, ...]:
        if not re.fullmatch(r"[1-9]\d{0,5}(, *[1-9]\d{0,5}){0,19}", text, re.ASCII):
            raise ValueError(needs)
        return tuple(map(int, text.split(",")))

    return Setting(label, None, read, needs, **more)


def choice(label: str, default: Any, options: Mapping[Any, str], **more: Any) -> Setting:
    """`options` may gain entries later, as the samples do."""

    def by_text() -> dict[str, Any]:
        return {written(option): option for option in options}

    def needs() -> str:
        return f"one of {', '.join(text or 'nothing' for text in by_text())}"

    def read(text: str) -> Any:
        if text not in by_text():
            raise ValueError(needs())
        return by_text()[text]

    return Setting(label, default, read, needs(), options=options, **more)


def switch(label: str, default: bool, **more: Any) -> Setting:
    return choice(label, default, {False: "Off", True: "On"}, **more)


def seed(label: str, **more: Any) -> Setting:
    return whole(label, 0, 0, 2**32 - 1, **more)


def name(label: str, default: tuple[()] | None = None, **more: Any) -> Setting:
    return Setting(label, default, str, "a name", **more)
