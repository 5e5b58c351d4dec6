"""Reading a clean CSV file, against pandas with its defaults."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.harness import Case
from core import Table, read_table

ROWS = 1_000_000


def same_numbers(ours: Table, theirs: pd.DataFrame) -> bool:
    """pandas' default parser may be off in the last digits, and leaves dates as text."""
    numbers = theirs.select_dtypes("number")
    return ours.frame.shape == theirs.shape and np.allclose(
        ours.frame[numbers.columns], numbers, rtol=1e-12, atol=1e-15
    )


def with_pandas(raw: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(raw))


def cases() -> Iterator[Case]:
    rng = np.random.default_rng(0)
    columns: dict[str, dict[str, Any]] = {
        "three numeric columns": {
            "x1": rng.normal(size=ROWS),
            "x2": rng.normal(size=ROWS),
            "y": rng.integers(2, size=ROWS),
        },
        "dates, labels and short numbers": {
            "time": pd.date_range("2020-01-01", periods=ROWS, freq="min"),
            "site": rng.choice(["north", "south", "east"], ROWS),
            "level": rng.normal(50, 10, ROWS).round(2),
        },
    }
    for name, data in columns.items():
        raw = pd.DataFrame(data).to_csv(index=False).encode()
        yield Case(
            f"Read a CSV of {ROWS:,} rows, {name}",
            partial(read_table, raw, "data.csv"),
            {"pandas.read_csv": partial(with_pandas, raw)},
            same_numbers,
            target=1 / 1.5,
        )
