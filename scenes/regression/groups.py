"""One curve for each group that the categories make, and how each looks."""

from typing import NamedTuple

import numpy as np

from core import Dataset, LocalRegression
from core.arrays import Array
from core.regression.groups import GroupedRegression
from scenes.data.parts import Data
from scenes.figures.style import DASHES, GROUP_LOOKS
from scenes.work import remembered

MOST_GROUPS = len(GROUP_LOOKS)


class Curve(NamedTuple):
    """`uid` ends the names of its layers. `rows` are its places among the rows that are drawn."""

    model: LocalRegression
    rows: np.ndarray
    uid: str = ""
    name: str = ""
    colour: str = "curve"
    symbol: str = "circle"
    dash: str = "solid"


def numeric_columns(train: Dataset) -> list[int]:
    return [j for j, encoding in enumerate(train.column_encodings) if encoding.levels is None]


def has_categories(train: Dataset) -> bool:
    return any(encoding.levels for encoding in train.encodings)


@remembered()
def group_count(data: Data) -> int:
    return len(np.unique(np.delete(data.train.X, numeric_columns(data.train), axis=1), axis=0))


def why_not_by_group(data: Data) -> str:
    """For data with a category. It is empty if each group can have a curve."""
    if len(numeric_columns(data.train)) != 1:
        return "A curve for each group needs exactly one numeric feature beside the categories."
    if (count := group_count(data)) > MOST_GROUPS:
        return f"The categories make {count:,} groups, and at most {MOST_GROUPS} can each have a curve."
    return ""


def group_name(train: Dataset, across: int, key: Array) -> str:
    """Such as "smoker = Yes" or, for two categories, "Yes, Dinner"."""
    row, categories = np.insert(key, across, 0), [each for each in train.encodings if each.levels]
    levels = [each.level_in(row[train.columns_of(each.name)]) for each in categories]
    return f"{categories[0].name} = {levels[0]}" if len(levels) == 1 else ", ".join(levels)


def curves_of(data: Data, model: LocalRegression | GroupedRegression) -> list[Curve]:
    drawn = data.train.X[data.drawn()]
    if isinstance(model, LocalRegression):
        return [Curve(model, np.arange(len(drawn)))]
    each = zip(model.models, model.rows_of(drawn), model.keys, GROUP_LOOKS, ("solid", *DASHES) * 2, strict=False)
    return [
        Curve(one, rows, f"_{k}", group_name(data.train, model.across, key), colour, symbol, dash)
        for k, (one, rows, key, (colour, symbol), dash) in enumerate(each)
    ]
