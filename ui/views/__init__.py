"""The scenes of each page: they ask `core` for numbers and lay them out as figures and frames."""
