"""Logistic regression and the methods that fit it."""
