"""Logistic regression and its two optimisers."""
