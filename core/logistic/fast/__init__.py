"""Quicker ways to the same answers. None of them has a formula for ℓ of its own: they all call `LogisticProblem`."""
