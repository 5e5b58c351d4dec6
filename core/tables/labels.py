"""Tidy a column of labels: what is missing, and what is one label spelt in two ways."""

import re
import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..wording import quoted
from .cells import MISSING_LABELS, SPREADSHEET_ERROR, tidy
from .pace import in_pieces, paced

_MOST_LABELS = 1_000
# Spellings of "missing" that are labels in the right company: North America or Namibia, sodium, and a minus.
_COMPANY = {
    "NA": re.compile(r"(?!NO$|OK$|ON$|UP$)[A-Z]{2}|APAC|EMEA|LATAM"),
    "Na": re.compile(r"(?!No$|Ja$|Si$|Ok$)[A-Z][a-z]|K"),
    "-": re.compile(r"\+"),
}


def read_labels(name: str, texts: pd.Series, counts: NDArray[np.intp]) -> tuple[pd.Series, tuple[str, ...]]:
    """The label for each of the distinct `texts`, which occur `counts` times, and notes on what was changed."""
    texts = in_pieces(_tidied, texts)
    few = texts.tolist() if len(texts) <= _MOST_LABELS else []
    kept = [text for text in _COMPANY if text in few and _is_in_company(text, few)]
    notes = [
        f"Kept {quoted(text)} in {quoted(name)} as a label, like the codes beside it." for text in kept if text != "-"
    ]
    missing = in_pieces(
        lambda some: some.str.lower().isin(MISSING_LABELS) | some.str.fullmatch(SPREADSHEET_ERROR), texts
    )
    if missing.any():
        texts = texts.mask(missing & ~texts.isin(kept))
    if few and (changes := _respellings(texts.tolist(), counts)):
        old, new = next(iter(changes.items()))
        notes.append(f"In {quoted(name)}, merged the spellings of a label, such as {quoted(old)} into {quoted(new)}.")
        texts = texts.replace(changes)
    return texts, tuple(notes)


def _tidied(texts: pd.Series) -> pd.Series:
    untidy = texts.str.contains(r"[^ -~]|  ")
    if not untidy.any():
        return texts
    return texts.mask(untidy, pd.Series(list(map(tidy, paced(texts[untidy]))), texts.index[untidy]))


def _is_in_company(text: str, labels: list[str]) -> bool:
    """Whether the other labels are mostly short, and some are codes of the same kind."""
    others = [label for label in labels if label.lower() not in MISSING_LABELS]
    alike = [label for label in others if _COMPANY[text].fullmatch(label)]
    letters = [label for label in others if len(label) == 1 and label not in alike]  # P, S and PS are no such codes.
    return 2 * sum(len(label) <= 5 for label in others) > len(others) and len(alike) >= max(len(letters), 1)


def _respellings(labels: list[str | float], counts: NDArray[np.intp]) -> dict[str, str]:
    """The commonest spelling for each label that differs from it only in case or by a full stop."""
    usual: dict[str, str] = {}
    changes = {}
    for place in np.argsort(-counts, kind="stable"):
        if not isinstance(text := labels[place], str):
            continue
        key = unicodedata.normalize("NFKC", text).casefold().removesuffix(".")
        # Short codes are left alone, since case can be their whole meaning, as in the genotypes Aa and aa.
        if (len(key) > 2 or key == "no") and usual.setdefault(key, text) != text:
            changes[text] = usual[key]
    return changes
