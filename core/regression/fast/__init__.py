"""Exact local fits with the Gaussian kernel, at speed. The tests hold them to the plain engine."""
