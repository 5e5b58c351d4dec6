"""What every script has: the training rows, a function `fit(X, y, w)`, and one printed line for each result."""

import textwrap

import numpy as np

from core import Dataset
from core.arrays import Array
from core.datasets.encoding import Encoding
from scenes.text import date, typable

EMBEDDED_CELLS = 20_000
TRAINING_FILE = "fitscope-training.csv"
SPREAD = "np.sqrt(np.average((X - np.average(X, 0, w)) ** 2, 0, w))"
STANDARDISE = f"X = (X - np.average(X, 0, w)) / np.where(np.ptp(X, axis=0) > 0, {SPREAD}, 1)"


def training_columns(train: Dataset) -> list[tuple[str, Array]]:
    """X, y and any weights as numbers, under names of one line."""
    names = [" ".join(name.split()) for name in (*train.features, train.target)]
    columns = list(zip(names, [*train.X.T, train.y], strict=True))
    return columns if train.weights is None else [*columns, ("weight", train.weights)]


def embeds_data(train: Dataset) -> bool:
    return train.X.size + len(train.y) <= EMBEDDED_CELLS


def script(what: str, train: Dataset, body: str, labels: list[str]) -> str:
    names, values = zip(*training_columns(train), strict=True)
    parts = "data[:, :-1], data[:, -1], np.ones(len(data))"
    if train.weights is not None:
        parts = "data[:, :-2], data[:, -2], data[:, -1]"
    if embeds_data(train):
        rows = "".join(f"    {row},\n" for row in np.column_stack(values).tolist())
        data = f"np.array([\n{rows}])"
    else:
        data = f'np.loadtxt("{TRAINING_FILE}", delimiter=",", skiprows=1, comments=None, encoding="utf-8-sig")'
    dates = "  # Dates count days since 1970." if any(train.dates) else ""
    return (
        f'"""{what}, as Fitscope computed it."""\n\nimport numpy as np\n\n\ndef fit(X, y, w):\n'
        f"{textwrap.indent(body.strip(), '    ')}\n\n\n"
        f"columns = {list(names)!a}{dates}\ndata = {data}\n\n"
        f"labels = {labels!a}\nresult = fit({parts})\n"
        "for label, value in zip(labels, result.tolist()):\n"
        '    print(f"{label}: {value}")\n'
    )


def place(train: Dataset, row: Array) -> str:
    """A row of X, in the data's own terms."""

    def cell(encoding: Encoding) -> str:
        values = row[train.columns_of(encoding.name)]
        if encoding.levels:
            return encoding.level_in(values)
        return date(values[0]) if encoding.date else typable(float(encoding.transform.undo(values[0])), 10)

    return ", ".join(f"{encoding.name} = {cell(encoding)}" for encoding in train.encodings)
