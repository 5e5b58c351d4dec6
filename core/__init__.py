"""Fitscope's algorithms and data reading. Nothing here imports Streamlit or Plotly."""

from .datasets import SAMPLES, Dataset, Roles, Task, build_dataset, guess_roles, levels
from .datasets.generators import CLASSES, CURVES
from .datasets.polynomial import polynomial_features, polynomial_names
from .datasets.split import split_rows
from .errors import DataError
from .limits import LIMITS, Limits
from .logistic import (
    FeatureMap,
    LocalLogistic,
    LogisticFit,
    LogisticProblem,
    Outcome,
    Ranking,
    Trace,
    accuracy,
    fit_logistic,
    gradient_ascent,
    gradient_ascents,
    logit,
    logits,
    mean_loss,
    newton,
    sigmoid,
    wald,
)
from .regression import LeastSquares, LocalRegression, least_squares, weights
from .scaling import Scaling
from .tables import ReadOptions, Table, join_tables, read_table

__all__ = [
    "CLASSES",
    "CURVES",
    "LIMITS",
    "SAMPLES",
    "DataError",
    "Dataset",
    "FeatureMap",
    "LeastSquares",
    "Limits",
    "LocalLogistic",
    "LocalRegression",
    "LogisticFit",
    "LogisticProblem",
    "Outcome",
    "Ranking",
    "ReadOptions",
    "Roles",
    "Scaling",
    "Table",
    "Task",
    "Trace",
    "accuracy",
    "build_dataset",
    "fit_logistic",
    "gradient_ascent",
    "gradient_ascents",
    "guess_roles",
    "join_tables",
    "least_squares",
    "levels",
    "logit",
    "logits",
    "mean_loss",
    "newton",
    "polynomial_features",
    "polynomial_names",
    "read_table",
    "sigmoid",
    "split_rows",
    "wald",
    "weights",
]
