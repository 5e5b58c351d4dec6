"""From a file's bytes to a table with typed columns."""

from .join import join_tables
from .read import read_table
from .table import Question, ReadOptions, Table

__all__ = ["Question", "ReadOptions", "Table", "join_tables", "read_table"]
