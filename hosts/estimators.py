"""Fitscope's two models as scikit-learn estimators."""

# In the wheel, this file is fitscope/estimators.py.

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_array, check_is_fitted, check_X_y, validate_data

from core import DataError, LocalRegression, Loess, Outcome, fit_logistic, logits, sigmoid
from core.arrays import Array
from core.design import Design
from core.logistic.sigmoids import log_sigmoid

__all__ = ["LocalRegressor", "LogisticClassifier"]
MOST_COPIED = 0.25  # of the weight. With more in copied rows, leaving out one copy at a time would mislead.


class LocalRegressor(RegressorMixin, BaseEstimator):
    """Locally weighted regression. Without `tau` or `span`, τ is the one with the least leave-one-out error.

    τ is in the units of x for one feature and in standard deviations for several, unless `standardise` says which.
    A `span` of nearest rows takes its place. `robust` is a number of passes. Sample weights are frequencies.

    After `fit`, `tau_` is the bandwidth in use and `model_` is the `core.LocalRegression`.
    """

    def __init__(
        self,
        tau: float | None = None,
        *,
        degree: int = 1,
        span: float | None = None,
        robust: int = 0,
        standardise: bool | None = None,
    ) -> None:
        self.tau, self.degree, self.span, self.robust, self.standardise = tau, degree, span, robust, standardise

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y = validate_data(self, X, y, y_numeric=True, ensure_min_samples=2)
        if self.tau is not None and self.span is not None:
            raise DataError("Give tau or span, but not both.")
        weights, given = _array(sample_weight), self.tau if self.span is None else self.span
        self.model_ = self._model(X, y, weights)
        if given is not None:
            self.tau_ = self.model_.checked_tau(given)
        elif whole_rows := _without_copies(X, y, weights):
            self.tau_ = self._model(*whole_rows).choose_tau()
        else:
            self.tau_ = self.model_.choose_tau()
        return self

    def _model(self, X: ArrayLike, y: ArrayLike, weights: Array | None) -> LocalRegression:
        standardise = self.n_features_in_ > 1 if self.standardise is None else self.standardise
        kind = LocalRegression if self.span is None else Loess
        return kind(X, y, self.degree, standardise=standardise, weights=weights, robust=self.robust)

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return self.model_.predict(validate_data(self, X, reset=False), self.tau_)


class LogisticClassifier(ClassifierMixin, BaseEstimator):
    """Logistic regression for any two labels, with no penalty unless `l2` gives λ or `firth` asks for Firth's.

    A data frame may have columns of text. Sample weights are frequencies.

    After `fit`, `outcome_` says how it ended and `result_` is the `core.LogisticFit`, which has the standard errors.
    Any outcome but "converged" raises a `ConvergenceWarning`.
    """

    def __init__(self, l2: float = 0.0, *, firth: bool = False) -> None:
        self.l2, self.firth = l2, firth

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        design, numbers = Design.learn(X)
        numbers, y = check_X_y(numbers, y, estimator=self)
        validate_data(self, X, y, skip_check_array=True)
        check_classification_targets(y)
        if (kind := type_of_target(y, input_name="y")) != "binary":
            raise DataError(f"Only binary classification is supported. The type of the target is {kind}.")
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise DataError("y has only one class. Logistic regression needs rows of both classes.")
        self.result_ = fit_logistic(numbers, labels, self.l2, _array(sample_weight), self.firth).named_by(design)
        self.result_ = self.result_.titled(self.l2, self.firth, self.classes_[1])
        self.intercept_, self.coef_ = self.result_.theta[:1], self.result_.theta[None, 1:]
        self.outcome_ = self.result_.outcome
        if self.outcome_ != Outcome.converged:
            warnings.warn(self.result_.verdict, ConvergenceWarning, stacklevel=2)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """θᵀx, the log of the odds of the second of `classes_`."""
        check_is_fitted(self)
        design = self.result_.design
        X = validate_data(self, X, reset=False, skip_check_array=bool(design.encodings))
        return logits(design.apply(X) if design.encodings else np.asarray(X), self.result_.theta)

    def predict_proba(self, X: ArrayLike) -> Array:
        return sigmoid(np.outer(self.decision_function(X), [-1, 1]))

    def predict_log_proba(self, X: ArrayLike) -> Array:
        return log_sigmoid(np.outer(self.decision_function(X), [-1, 1]))

    def predict(self, X: ArrayLike) -> np.ndarray:
        is_second = self.decision_function(X) > 0
        return self.classes_[is_second.astype(int)]


def _without_copies(X: ArrayLike, y: ArrayLike, weights: Array | None) -> tuple[Array, Array, Array] | None:
    """The distinct rows, with weights of at most 1 so that each is left out whole, or None if few rows are copied.

    A copy that stays in predicts its twin exactly, which would favour the smallest τ. Rows that share their x with
    another y are not counted, since there equal rows are to be expected.
    """
    table = pd.DataFrame(np.column_stack([X, y]))
    columns = list(table.columns)
    table["weight"] = 1.0 if weights is None else weights
    rows = table[table["weight"] > 0].groupby(columns, as_index=False, sort=False).sum()
    count = rows["weight"].to_numpy()
    is_copied = (count > 1) & ~rows.duplicated(columns[:-1], keep=False).to_numpy()
    if count[is_copied].sum() <= MOST_COPIED * count.sum():
        return None
    return rows[columns[:-1]].to_numpy(), rows[columns[-1]].to_numpy(), count / count.max()


def _array(weights: Any) -> Array | None:
    return None if weights is None else check_array(weights, ensure_2d=False, input_name="sample_weight")
