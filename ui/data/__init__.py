"""The controls for choosing, reading, splitting and drawing data."""
