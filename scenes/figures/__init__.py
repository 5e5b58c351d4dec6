"""Plotly figures and their frames."""
