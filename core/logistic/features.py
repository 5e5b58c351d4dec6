"""From a data set's columns to the features that are fitted, and from their θ back to the data's units."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array, matrix, queries, row_weights
from ..collinearity import independent_terms
from ..design import Design
from ..named_columns import Names, column_names
from ..polynomial import Term, feature_terms, polynomial_features, shifted, term_values
from ..scaling import Scaling
from .result import LogisticFit


@dataclass(frozen=True, eq=False)
class FeatureMap:
    """Standardise, take products up to `degree`, keep the terms that are not redundant, and standardise those.

    Standardising before the products keeps the powers of a year or a timestamp apart. Without `standardise` both
    scalings do nothing. `kept` indexes the list of all terms.
    """

    degree: int
    inner: Scaling
    kept: NDArray[np.intp]
    outer: Scaling
    to_data: Array  # θ in the data's units = to_data @ θ as fitted
    names: Names = None  # of the columns, if X was a data frame
    extra: tuple[Term, ...] = ()

    @classmethod
    def learn(
        cls,
        X: ArrayLike,
        degree: int = 1,
        standardise: bool = True,
        keep_all: bool = False,
        weights: ArrayLike | None = None,
        extra: tuple[Term, ...] = (),
    ) -> "FeatureMap":
        """From the training rows X, (m, n). A penalty settles redundant terms, so it can `keep_all`.

        A row of weight 3 counts as three rows.
        `extra` adds products of two columns, such as (0, 2), or (1, 1) for a square.
        """
        names, X = column_names(X), matrix(X)
        if weights is not None:
            weights = row_weights(weights, len(X))
            X, weights = X[weights > 0], weights[weights > 0]
        inner = Scaling.of(X, weights)
        terms = polynomial_features(inner.apply(X), degree, extra)
        outer = Scaling.of(terms, weights)
        every = [(), *feature_terms(X.shape[1], degree, extra)]
        kept = np.arange(terms.shape[1]) if keep_all else _independent(X, every, outer.apply(terms))
        outer = Scaling(outer.centre[kept], outer.scale[kept])
        if not standardise:
            inner, outer = Scaling.identity(X.shape[1]), Scaling.identity(len(kept))
        with_intercept = np.r_[0, kept + 1]
        expansion = _expansion(inner, every)[np.ix_(with_intercept, with_intercept)]
        return cls(degree, inner, kept, outer, expansion @ outer.to_data_units(np.eye(len(kept) + 1)).T, names, extra)

    def apply(self, X: ArrayLike) -> Array:
        X = queries(X, len(self.inner.centre), self.names, "X")
        return self.outer.apply(polynomial_features(self.inner.apply(X), self.degree, self.extra)[:, self.kept])

    def to_data_units(self, theta: Array) -> Array:
        """θ is (..., terms + 1) on both sides."""
        return theta @ self.to_data.T

    def from_data_units(self, theta: Array) -> Array:
        return np.linalg.solve(self.to_data, theta)

    def gradient_in_data_units(self, gradient: Array) -> Array:
        return np.linalg.solve(self.to_data.T, gradient)

    def fit_in_data_units(self, fit: LogisticFit) -> LogisticFit:
        """A fit to these features, restated for the data's own."""
        whitening = self.to_data @ fit.whitening
        errors = np.where(np.isnan(fit.standard_errors), np.nan, np.linalg.norm(whitening, axis=1))
        n = len(self.inner.centre)
        terms = feature_terms(n, self.degree, self.extra)
        design = Design(n, self.names, products=tuple(terms[j] for j in self.kept))
        theta = self.to_data_units(fit.theta)
        return replace(fit, theta=theta, standard_errors=errors, whitening=whitening, given_design=design)


def _independent(X: Array, terms: list[Term], centred: Array) -> NDArray[np.intp]:
    """Which terms of X are not redundant. `centred` holds their values, each less its mean."""
    independent = set(independent_terms(X, terms, gram=centred.T @ centred))
    return np.flatnonzero([term in independent for term in terms[1:]])


def _expansion(scaling: Scaling, terms: list[Term]) -> Array:
    """Column j holds term j of the scaled features, multiplied out into terms of the raw ones."""
    centred = np.diag(1 / term_values(scaling.scale[None], terms)[:, 0])  # in powers of x − centre
    return shifted(centred, terms, -scaling.centre).T
