"""Plotly figures and their frames. Nothing here imports Streamlit."""
