"""Every size limit and work budget. A host lowers one with FITSCOPE_<NAME>, such as FITSCOPE_CELLS=1000000."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields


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
    def from_environment(cls, environment: Mapping[str, str]) -> "Limits":
        """The defaults, lowered where the environment says so. Nothing was tested above them, so none can be raised."""
        lowered = {}
        for field in fields(cls):
            name, default = f"FITSCOPE_{field.name.upper()}", getattr(cls, field.name)
            if name not in environment:
                continue
            try:
                value = type(default)(environment[name])
            except ValueError:
                value = 0
            if not 0 < value <= default:
                raise ValueError(f"{name} must be a number above 0 and at most {default}, not {environment[name]!r}.")
            lowered[field.name] = value
        return cls(**lowered)


LIMITS = Limits.from_environment(os.environ)
