"""A data frame's columns are matched by name. The same numbers as plain arrays are the oracle."""

import numpy as np
import pandas as pd
import pytest

import core

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)) * [1, 3], columns=["a", "b"])
Y = np.arange(30) % 2

MODELS = {
    "LocalRegression": lambda X, at: core.LocalRegression(X, Y).predict(at, 1.0),
    "local_fits": lambda X, at: core.LocalRegression(X, Y).local_fits(at, 1.0),
    "least_squares": lambda X, at: core.least_squares(X, Y).predict(at),
    "LocalLogistic": lambda X, at: core.LocalLogistic(X, Y).logits(at, 1.0),
    "FeatureMap": lambda X, at: core.FeatureMap.learn(X, 2).apply(at),
}
every_model = pytest.mark.parametrize("ask", MODELS.values(), ids=MODELS)


@every_model
def test_order_and_extra_columns_do_not_matter(ask):
    X, shuffled = FRAME.to_numpy(), FRAME.assign(note="text")[["note", "b", "a"]]
    for training, query in ((FRAME, shuffled), (FRAME, X), (X, FRAME)):
        assert ask(training, query) == pytest.approx(ask(X, X))
    for row in (shuffled.iloc[3], pd.Series(X[3])):
        assert ask(FRAME, row) == pytest.approx(ask(X, X[3]))
    assert ask(FRAME.a, shuffled) == pytest.approx(ask(X[:, 0], X[:, 0]))


@every_model
def test_a_missing_or_repeated_column_is_named(ask):
    with pytest.raises(core.DataError, match="“b”, which the query lacks"):
        ask(FRAME, FRAME.rename(columns={"b": "c"}))
    with pytest.raises(core.DataError, match="named “a”"):
        ask(FRAME, FRAME[["a", "b", "a"]])


def test_the_weights_of_a_query_row():
    expected = core.weights(FRAME.to_numpy(), FRAME.to_numpy()[3], 1.0)
    assert core.weights(FRAME, FRAME[["b", "a"]].iloc[3], 1.0) == pytest.approx(expected)
