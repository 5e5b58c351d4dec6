"""Fitscope's algorithms and data reading. The mathematics needs NumPy alone."""

from . import progress
from .datasets import SAMPLES, Dataset, Roles, Task, build_dataset, guess_roles, levels
from .datasets.generators import CLASSES, CURVES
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
