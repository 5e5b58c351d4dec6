"""Whatever gives θᵀx for any row: one θ, or a separate fit at every point. Scores and predictions need no more."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from core import LocalLogistic, costs, logits
from core.arrays import Array
from scenes.data.parts import Data
from scenes.logistic.model import Features
from scenes.work import Keyed, remembered


@dataclass(frozen=True)
class Classifier(Keyed, ABC):
    data: Data

    @abstractmethod
    def logits(self, X: Array) -> Array: ...

    @abstractmethod
    def cost(self, rows: int) -> float: ...

    @remembered("Scoring", lambda self, part: self.cost(len(self.data.parts().datasets[part].y)))
    def logits_of(self, part: str) -> Array:
        return self.logits(self.data.parts().datasets[part].X)


@dataclass(frozen=True)
class OneTheta(Classifier):
    features: Features
    theta: Array

    def logits(self, X: Array) -> Array:
        return logits(self.features.map.apply(X), self.theta)

    def cost(self, rows: int) -> float:
        return costs.log_likelihood(rows, len(self.theta))


@remembered()
def local_model(data: Data) -> LocalLogistic:
    return LocalLogistic(data.train.X, data.train.y, weights=data.train.weights)


@dataclass(frozen=True)
class LocalFits(Classifier):
    tau: float

    def logits(self, X: Array) -> Array:
        return local_model(self.data).logits(X, self.tau)

    def cost(self, rows: int) -> float:
        return local_model(self.data).cost(rows)
