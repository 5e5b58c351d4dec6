"""The small, fixed examples behind the lessons."""
