"""Fitscope's algorithms and data reading. Nothing here imports Streamlit or Plotly."""

from .errors import DataError
from .limits import LIMITS, Limits

__all__ = ["LIMITS", "DataError", "Limits"]
