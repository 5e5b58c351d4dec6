"""What a visitor sees and sets, for any host. It needs NumPy and contourpy alone. Start at `update.py`."""
