"""Reading files: clean ones against pandas with its defaults, and untidy ones against the same table when clean."""

import io
import json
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


def same_table(ours: Table, clean: Table) -> bool:
    return ours.frame.equals(clean.frame)


def with_json(raw: bytes) -> pd.DataFrame:
    return pd.DataFrame(json.loads(raw))


def csv_cases(name: str, frame: pd.DataFrame) -> Iterator[Case]:
    raw = frame.to_csv(index=False).encode()
    clean = partial(read_table, raw, "data.csv")
    yield Case(f"Read a CSV of {name}", clean, {"pandas.read_csv": partial(with_pandas, raw)}, same_numbers)
    untidy = partial(read_table, b"Results of the survey\n\n" + raw + b"\nSource: our own records\n", "data.csv")
    yield Case("The same with a title and a footer", untidy, {"the clean file": clean}, same_table)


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
        yield from csv_cases(f"{ROWS:,} rows, {name}", pd.DataFrame(data))
    wide = pd.DataFrame(rng.normal(size=(20, 10_000)).round(4)).add_prefix("gene ")
    yield from csv_cases("20 rows by 10,000 columns", wide)

    # This case is here for its memory, which should stay under six times the file's size.
    raw = pd.DataFrame(columns["three numeric columns"]).head(ROWS // 5).to_json(orient="records").encode()
    name = f"Read {len(raw) / 1e6:.1f} MB of JSON records"
    yield Case(name, partial(read_table, raw, "data.json"), {"json.loads": partial(with_json, raw)}, same_numbers)
