"""A classifier's scores, and its predictions for any rows."""

import numpy as np

from core import Ranking, logit, mean_loss, sigmoid
from core.arrays import Array
from core.logistic import brier_score, probability_interval
from core.wording import quoted
from scenes.data.parts import Data
from scenes.data.ranges import outside
from scenes.logistic.classifiers import Classifier
from scenes.logistic.model import Model
from scenes.text import Columns
from scenes.work import remembered, run

SCORES = ("Part", "Rows", "Accuracy", "Mean loss", "Brier score", "Recall", "Specificity")


@remembered("Ranking the rows")
def ranking(classifier: Classifier, part: str) -> Ranking:
    rows = classifier.data.parts().datasets[part]
    return Ranking.of(classifier.logits_of(part), rows.y, rows.weights)


@remembered("Scoring")
def scores(classifier: Classifier, threshold: float) -> Columns:
    lines = []
    for part, rows in classifier.data.parts().datasets.items():
        z, counts = classifier.logits_of(part), ranking(classifier, part).confusion(logit(threshold))
        with np.errstate(invalid="ignore"):  # A part may lack a class.
            specificity, recall = (counts.diagonal() / counts.sum(axis=1)).tolist()
        losses = mean_loss(z, rows.y, rows.weights), brier_score(z, rows.y, rows.weights)
        right = float(counts.trace() / counts.sum())
        lines.append([part.capitalize(), f"{len(rows.y):,}", right, *losses, recall, specificity])
    return dict(zip(SCORES, zip(*lines, strict=True), strict=True))


def predictions(classifier: Classifier, model: Model | None, threshold: float, X: Array) -> Columns:
    """With a `model`, also at its maximum, and there with an interval if it has one."""
    train = classifier.data.train
    z = run(lambda: classifier.logits(X), "Predicting", classifier.cost(len(X)))
    columns: Columns = {"P(y = 1)": sigmoid(z), "Called": np.array(train.classes)[(z >= logit(threshold)) * 1]}
    if model and model.has_maximum and not model.firth:
        columns["P(y = 1) at the maximum"] = sigmoid(model.logits(X, model.fit.theta))
    if model and model.has_errors:
        columns["95% from"], columns["95% to"] = probability_interval(model.fit, model.map.apply(X))
    return columns | {"Caution": outside(train, X)}


def about_predictions(data: Data, model: Model | None) -> str:
    positive = (data.train.classes or ("0", "1"))[1]
    text = f"P(y = 1) is the probability of {quoted(positive)}, and Called is the class that the threshold then gives."
    if model and model.has_errors:
        return f"{text} The interval is for that probability at the maximum, by Wald's z."
    why = "Separated classes give" if model and not model.l2 else "A penalised fit gives"
    return f"{text} {why} no interval."
