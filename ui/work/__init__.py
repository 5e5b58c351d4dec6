"""Sharing one server: its processor between jobs, and its memory between visitors."""
