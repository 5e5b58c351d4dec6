"""The Streamlit host: it keeps each visitor's state, turns widgets into events, and shows the scene."""
