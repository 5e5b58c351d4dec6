"""Numbers as text, and the one place where visitors' own text is made safe to show."""

import html
import math
import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Columns = dict[str, Any]  # a table of results: the values of each column, by its name

_MARKUP = re.compile(r"[`*\[\]<>~$\\|&#@{}]|:.|www\.|--", re.IGNORECASE)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MINUS = "\N{MINUS SIGN}"
DIGITS, HAND_DIGITS = 4, 7  # significant ones: for reading, and for checking a calculation


def for_markdown(text: str) -> str:
    """For Streamlit's labels and alerts. Backslashes do not stop automatic links, so risky words become code spans."""

    def literal(word: str) -> str:
        if not _MARKUP.search(word):
            return word.replace("_", r"\_")
        fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
        return f"{fence} {word} {fence}"

    line = " ".join(map(literal, text.split()))
    # A line that starts with "-", "+" or "1." would be a list, and one that starts with a fence a block of code.
    return "\N{ZERO WIDTH SPACE}" + line if re.match(r"[-+=`]|\d+[.)]", line) else line


def for_plotly(text: str) -> str:
    """For titles and legends, where Plotly reads tags, entities, %{templates} and $TeX$."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def for_html(text: str) -> str:
    return html.escape(text)


def for_spreadsheet(text: str) -> str:
    """For a CSV cell. A leading apostrophe stops a spreadsheet from running it as a formula."""
    runs = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return "'" + text if runs and not re.fullmatch(r"[-+]?\d+\.?\d*", text) else text


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def typable(value: float, digits: int = 6) -> str:
    """As a keyboard or a program would have it, for boxes and scripts."""
    text = f"{value + 0.0:.{digits}g}"
    return f"{value:.0f}" if "e+" in text and abs(value) < 1e12 else text


def number(value: float, digits: int = DIGITS) -> str:
    """As a book would have it."""
    if math.isnan(value):
        return "–"
    text = f"{value + 0.0:.{digits}g}"
    if "e" in text and 1 < abs(value) < 1e6:
        text = f"{value:.0f}"
    lead, _, power = text.replace("inf", "∞").partition("e")
    lead = lead.replace("-", MINUS)
    return f"{lead}×10{str(int(power)).translate(_SUPERSCRIPTS)}" if power else lead


def numbers(values: ArrayLike, digits: int = DIGITS) -> list[str]:
    return [number(value, digits) for value in np.asarray(values).tolist()]


def _entries(values: ArrayLike, digits: int, most: int, rest: str) -> list[str]:
    values = np.asarray(values)
    return numbers(values[:most], digits) + [rest] * (len(values) > most)


def vector(values: ArrayLike, digits: int = DIGITS, most: int = 6) -> str:
    return f"({', '.join(_entries(values, digits, most, '…'))})"


def column(values: ArrayLike, digits: int = DIGITS) -> str:
    """For a vector in a typeset formula."""
    return ";".join(_entries(values, digits, 4, "⋮"))


def p_value(p: float) -> str:
    """As a journal would have it: three places, or two where the third tells nothing."""
    if math.isnan(p):
        return "–"
    return "< 0.001" if p < 0.001 else "> 0.99" if p > 0.99 else f"{p:.{3 if p < 0.1 else 2}f}"


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def duration(seconds: float) -> str:
    return f"{number(seconds, 2)} s" if seconds >= 0.9995 else f"{number(1e3 * seconds, 2)} ms"


def date(days: float) -> str:
    """Days since 1970 as an ISO date, with the time of day where there is one."""
    moment = np.datetime64(round(min(max(days, -7e5), 2.9e6) * 86_400), "s")
    return str(moment).replace("T", " ").removesuffix(" 00:00:00")


def theta_name(j: int) -> str:
    return "θ" + str(j).translate(_SUBSCRIPTS)
