"""A = QR, kept up to date as columns of A come and go. Each change costs about k², where starting again costs k³."""

import math

import numpy as np

from ..arrays import Array

BLOCK = 64  # rows of R that are solved together


class UpdatedQR:
    """A is (k, count). Q is square, and is kept as its transpose so that each of its columns lies together."""

    def __init__(self, k: int) -> None:
        self.Qt, self.R, self.count = np.eye(k), np.zeros((k, k)), 0

    def remainder(self, vector: Array) -> Array:
        """The part of `vector` that is at right angles to every column."""
        others = self.Qt[self.count :]
        return (others @ vector) @ others

    def solve(self, vector: Array) -> Array:
        """The multiples of the columns whose sum comes nearest to `vector`, by back substitution."""
        x = self.Qt[: self.count] @ vector
        for end in range(self.count, 0, -BLOCK):
            start = max(end - BLOCK, 0)
            x[start:end] = np.linalg.solve(self.R[start:end, start:end], x[start:end])
            x[:start] -= self.R[:start, start:end] @ x[start:end]
        return x

    def append(self, column: Array) -> None:
        """One reflection turns what the other columns leave of it onto the next column of Q."""
        j, parts = self.count, self.Qt @ column
        mirror = parts[j:].copy()
        length = -math.copysign(float(np.linalg.norm(mirror)), mirror[0])
        mirror[0] -= length
        self.Qt[j:] -= np.outer(mirror * (2 / (mirror @ mirror)), mirror @ self.Qt[j:])
        self.R[:j, j], self.R[j, j] = parts[:j], length
        self.count += 1

    def remove(self, place: int) -> None:
        """The later columns move left, which leaves each with one entry below the diagonal. Rotations clear those."""
        self.count -= 1
        self.R[:, place : self.count] = self.R[:, place + 1 : self.count + 1]
        self.R[:, self.count] = 0
        for j in range(place, self.count):
            a, b = self.R[j : j + 2, j].tolist()
            rotation = np.array([[a, b], [-b, a]]) / math.hypot(a, b)
            self.R[j : j + 2] = rotation @ self.R[j : j + 2]
            self.Qt[j : j + 2] = rotation @ self.Qt[j : j + 2]
            self.R[j + 1, j] = 0
