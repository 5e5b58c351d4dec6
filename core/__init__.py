"""Fitscope's algorithms and data reading. The mathematics needs NumPy alone.

Each name is loaded when it is first used, so importing this costs next to nothing.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import progress
    from .datasets import SAMPLES, Dataset, Roles, Task, build_dataset, guess_roles
    from .datasets.generators import CLASSES, CURVES
    from .datasets.levels import levels
    from .datasets.split import split_rows
    from .diagnosis import Diagnosis, diagnose, diagnose_local
    from .errors import DataError
    from .files import cells_as_written, join_tables, read_table, top_of_file
    from .limits import LIMITS, Limits
    from .logistic import (
        BFGS,
        Ascent,
        FeatureMap,
        Iterate,
        LocalLogistic,
        LogisticFit,
        LogisticProblem,
        Newton,
        Outcome,
        Ranking,
        Rule,
        Trace,
        accuracy,
        fit_logistic,
        gradient_ascent,
        logit,
        logits,
        mean_loss,
        newton,
        optimise,
        profile_intervals,
        resume,
        sigmoid,
        wald,
    )
    from .polynomial import polynomial_features, polynomial_names
    from .regression import LeastSquares, LocalRegression, Loess, least_squares, weights
    from .scaling import Scaling
    from .table import ENCODINGS, ReadOptions, Table

__all__ = [
    "BFGS",
    "CLASSES",
    "CURVES",
    "ENCODINGS",
    "LIMITS",
    "SAMPLES",
    "Ascent",
    "DataError",
    "Dataset",
    "Diagnosis",
    "FeatureMap",
    "Iterate",
    "LeastSquares",
    "Limits",
    "LocalLogistic",
    "LocalRegression",
    "Loess",
    "LogisticFit",
    "LogisticProblem",
    "Newton",
    "Outcome",
    "Ranking",
    "ReadOptions",
    "Roles",
    "Rule",
    "Scaling",
    "Table",
    "Task",
    "Trace",
    "accuracy",
    "build_dataset",
    "cells_as_written",
    "diagnose",
    "diagnose_local",
    "fit_logistic",
    "gradient_ascent",
    "guess_roles",
    "join_tables",
    "least_squares",
    "levels",
    "logit",
    "logits",
    "mean_loss",
    "newton",
    "optimise",
    "polynomial_features",
    "polynomial_names",
    "profile_intervals",
    "progress",
    "read_table",
    "resume",
    "sigmoid",
    "split_rows",
    "top_of_file",
    "wald",
    "weights",
]

# Where the names are looked for, with the mathematics first.
_HOMES = (
    *("errors", "limits", "scaling", "polynomial", "table", "files", "logistic", "regression"),
    *("datasets", "datasets.generators", "datasets.split", "diagnosis"),
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name.isidentifier() and find_spec(f"{__name__}.{name}"):
            return import_module(f".{name}", __name__)
        if name in __all__:
            for home in _HOMES:
                module = import_module(f".{home}", __name__)
                if name in getattr(module, "__all__", vars(module)):
                    return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(__all__)
