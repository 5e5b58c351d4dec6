"""Rows that each of many queries weighs in its own way."""

from ...arrays import Array
from ..rows import Formula, Rows
from .reuse import ReusesOdds


class QueryRows(ReusesOdds):
    """`weights` is (q, m), to go with a stack of q values of θ. `products` holds each row's a aᵀ, (m, (n + 1)²)."""

    def __init__(self, signed: Array, weights: Array | None, products: Array) -> None:
        super().__init__(signed, weights)
        self.products = products

    @classmethod
    def of_rows(cls, rows: Rows) -> "QueryRows":
        """These keep the rows' own weights, (m,), until they are `weighted` for some queries."""
        return cls(rows.signed, rows.weights, (rows.signed[:, None] * rows.signed).reshape(-1, rows.count).T)

    def weighted(self, weights: Array) -> "QueryRows":
        return QueryRows(self.signed, weights, self.products)

    def add_up(self, formula: Formula, theta: Array, width: int = 1) -> Array:
        """The caller takes the queries in blocks, so the rows need none."""
        return formula(self, theta)

    def sum_of_squares(self, values: Array) -> Array:
        """Every query's sum comes from one matrix product."""
        return (self.weighed(values) @ self.products).reshape(-1, self.size, self.size)
