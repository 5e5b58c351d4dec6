"""Every size limit and work budget. A host sets one with FITSCOPE_<NAME>, such as FITSCOPE_CELLS=1000000."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from .errors import DataError
from .memory import allowed_megabytes

IDLE_MEGABYTES = 300  # the app and its libraries, with no data
AMPLE_MEGABYTES = 4_500  # enough for every limit at its highest


@dataclass(frozen=True)
class Limits:
    file_megabytes: int = 200
    cells: int = 25_000_000
    features: int = 2_000
    generated_rows: int = 1_000_000
    iterations: int = 100_000
    compared_taus: int = 8
    link_characters: int = 8_000
    # Memory for uploaded files and for results, each shared by all visitors.
    upload_megabytes: int = 1_000
    cache_megabytes: int = 1_000
    # Work that starts without a click, one slider's frames, and one click on "Go on".
    work_seconds: float = 3.0
    sweep_seconds: float = 1.0
    requested_seconds: float = 60.0

    @classmethod
    def for_memory(cls, megabytes: float) -> "Limits":
        """The limits on size, scaled down so that the app stays within that much memory."""
        share = min(max((megabytes - IDLE_MEGABYTES) / (AMPLE_MEGABYTES - IDLE_MEGABYTES), 0.02), 1.0)
        return cls(
            file_megabytes=round(cls.file_megabytes * share),
            cells=round(cls.cells * share),
            features=round(cls.features * min(2 * share, 1.0) ** 0.5),  # H grows with their square
            generated_rows=round(cls.generated_rows * min(3 * share, 1.0)),
            upload_megabytes=round(cls.upload_megabytes * share),
            cache_megabytes=round(cls.cache_megabytes * share),
        )

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Limits":
        """Those that suit the memory, but for any that the environment sets. None was tested above its default."""
        memory = _read(environment, "FITSCOPE_MEMORY_MEGABYTES", float("inf")) or allowed_megabytes()
        given = {
            field.name: _read(environment, f"FITSCOPE_{field.name.upper()}", field.default) for field in fields(cls)
        }
        return replace(cls.for_memory(memory), **{name: value for name, value in given.items() if value})


def _read(environment: Mapping[str, str], name: str, most: Any) -> Any:
    """A number of the same type as `most`, or None if the variable is not set."""
    if name not in environment:
        return None
    try:
        value = type(most)(environment[name])
    except ValueError:
        value = 0
    if not 0 < value <= most:
        raise ValueError(f"{name} must be a number above 0 and at most {most}, not {environment[name]!r}.")
    return value


LIMITS = Limits.from_environment(os.environ)
# Each column has a fixed cost however short it is, so a file may not have far more than could be features.
MOST_COLUMNS = 5 * LIMITS.features
KEEP_LESS = "so keep only the rows and columns that you need."


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is too large, before it is allocated."""
    if rows * columns > LIMITS.cells:
        raise DataError(f"The table has about {rows * columns:,} cells and the limit is {LIMITS.cells:,}, {KEEP_LESS}")


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise DataError(
            f"The table has {columns:,} columns and the limit is {MOST_COLUMNS:,}, "
            "so remove some, or say that the data run along rows."
        )


def check_unpacked(size: int) -> None:
    """Refuse a workbook or Parquet file whose contents take `size` bytes, if that is too many."""
    if size > (most := 5 * LIMITS.file_megabytes) * 1e6:
        raise DataError(f"The file unpacks to more than the limit of {most:,} MB, {KEEP_LESS}")
