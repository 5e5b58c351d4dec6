"""Numbers as people write them: 1,234.5 and 1.234,5, −3, (40), $5, 12 % and 7 kg."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Array
from .pace import in_pieces, paced

_EXPONENT = r"(?:[eE][+-]?[0-9]+)?"
# Groups of two before the last group of three are the Indian style.
_WITH_POINT = rf"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:,[0-9]{{2,3}})*,[0-9]{{3}})(?:\.[0-9]*)?|\.[0-9]+){_EXPONENT}"
_WITH_COMMA = rf"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:\.[0-9]{{3}})+)(?:,[0-9]+)?|,[0-9]+){_EXPONENT}"
_BARE = re.compile(f"{_WITH_POINT}|{_WITH_COMMA}")
EITHER_WAY = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
# A measurement that is only known to lie below a limit, or on either side of one.
BELOW = r"(?:<=?|≤) ?"
BOUND = r"(?:[<>]=?|[≤≥]) ?[0-9.,]*[0-9] ?(?:%|[A-Za-z]{1,6})?"

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪¢]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|kr\.?|Rs\.?|zł)"
_DRESSED = re.compile(
    rf"(?P<before>[+-]?) ?(?P<currency>{_CURRENCY})? ?(?P<sign>[+-]?) ?"
    r"(?P<digits>[0-9]{1,3}(?:[ '’][0-9]{3})+(?:[.,][0-9]+)?|[0-9.,]*[0-9]\.?)(?P<exponent>[eEdD][+-]?[0-9]+)?"
    rf"(?P<after>-?) ?(?P<unit>{_CURRENCY}|%|‰|°|°? ?[^\W\d_]{{1,12}}[23]?(?:/[^\W\d_]{{1,6}}[23]?)?\.?)?"
)
_INFINITY = re.compile(r"([+-]?)(?:inf|infinity|∞)", re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"(?<=[\d%]) ?(?:[*†‡]+|\[\w{1,3}\]|\([a-z]\))$")
_DASHES = str.maketrans("−–—‐‑", "-----")


def is_symbol(unit: str) -> bool:
    """Whether `unit` is nothing, a percent sign or a currency, none of which could be the end of a label."""
    return unit in ("", "%") or bool(re.fullmatch(_CURRENCY, unit))


def split_number(text: str) -> tuple[str, str] | None:
    """The signed digits, with their points and commas still undecided, and the unit. None if `text` is no number."""
    if _BARE.fullmatch(text):
        return text, ""
    # Folding would turn 10² into 102 and 1½ into 11⁄2.
    if len(text) > 60 or re.search(r"\d ?[⁰¹²³⁴-⁹¼½¾]", text):
        return None
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).strip().removeprefix("'")
    text = _FOOTNOTE_MARK.sub("", text)
    if infinity := _INFINITY.fullmatch(text):
        return f"{infinity[1]}1e999", ""
    if bracketed := re.fullmatch(r"([^(\d]*)\(([^()]+)\)([^)\d]*)", text):
        text = "-" + "".join(bracketed.groups())
    if not (parts := _DRESSED.fullmatch(text)):
        return None
    sign = parts["before"] + parts["sign"] + parts["after"]
    digits = sign + re.sub("[ '’]", "", parts["digits"]) + (parts["exponent"] or "").lower().replace("d", "e")
    return (digits, (parts["currency"] or "") + (parts["unit"] or "")) if _BARE.fullmatch(digits) else None


def exact_floats(texts: pd.Series) -> Array:
    """Plain digits as correctly rounded floats. Raises ValueError on anything else."""
    return np.asarray(texts.astype("float64[pyarrow]").to_numpy(np.float64, na_value=np.nan))


@dataclass(frozen=True)
class Numbers:
    """Some texts read with a decimal point and with a decimal comma, NaN where that is impossible."""

    with_point: Array
    with_comma: Array
    unit: str


def read_numbers(texts: pd.Series, counts: NDArray[np.intp]) -> Numbers:
    """Read distinct `texts`, which occur `counts` times. One in another unit than the rest is unreadable."""
    parts = in_pieces(_digits_and_units, texts)
    digits, units = parts["digits"], parts["unit"]
    codes, distinct = units.factorize(sort=True)
    unit = _column_unit(pd.Series(np.bincount(codes, counts * (digits != "").to_numpy()), distinct))
    digits = digits.where(units.isin(["", unit]), "")

    def read(pattern: str, thousands: str) -> Array:
        def as_plain(some: pd.Series) -> pd.Series:
            return some.where(some.str.fullmatch(pattern)).str.replace(thousands, "").str.replace(",", ".")

        plain = in_pieces(as_plain, digits)
        if unit == "%":
            # Moving the point in the text rounds once, where dividing by 100 would round twice.
            plain = plain.mask(units == "%", plain.where(~plain.str.contains("[eE]")) + "e-2")
        return exact_floats(plain)

    return Numbers(read(_WITH_POINT, ","), read(_WITH_COMMA, "."), unit)


def _digits_and_units(texts: pd.Series) -> pd.DataFrame:
    """What `split_number` gives for each text, with "" for both if it is no number."""
    if texts.str.fullmatch(_BARE.pattern).all():
        return pd.DataFrame({"digits": texts, "unit": ""})
    parts = [split_number(text) or ("", "") for text in paced(texts.tolist())]
    return pd.DataFrame(parts, texts.index, ["digits", "unit"], dtype="str")


def _column_unit(uses: pd.Series) -> str:
    """The commonest unit. Spreadsheets often put a currency sign on the first row only, so one alone is enough."""
    units = [str(unit) for unit in uses.index if unit]
    if len(units) == 1 and is_symbol(units[0]):
        return units[0]
    return str(uses.idxmax()) if len(uses) else ""
