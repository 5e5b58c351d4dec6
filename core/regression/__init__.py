"""Least squares and locally weighted regression. Start with formula.py, which plain.py runs and fast/ speeds up."""

from .formula import weights
from .linear import LeastSquares, least_squares
from .local import LocalRegression
from .loess import Loess
from .scores import Errors
from .search import Search

__all__ = ["Errors", "LeastSquares", "LocalRegression", "Loess", "Search", "least_squares", "weights"]
