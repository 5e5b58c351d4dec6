"""One scene for each lesson."""
