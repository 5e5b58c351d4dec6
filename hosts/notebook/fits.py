"""The fit that a scene shows, as an object to go on with in code. It takes and gives the data's own units."""

from dataclasses import dataclass, replace
from typing import Any

from core import LocalLogistic, LocalRegression, LogisticFit, Task, sigmoid
from core.arrays import Array
from core.datasets.transforms import Transform
from core.design import Design
from core.printing import Printable, Printout
from core.regression.groups import GroupedRegression
from scenes.data.parts import Data
from scenes.logistic.analysis import Analysis
from scenes.logistic.classifiers import local_model
from scenes.regression.fit import LocalFit
from scenes.regression.groups import curves_of
from scenes.settings import Settings


@dataclass(frozen=True, repr=False)
class LocalResult(Printable):
    """A local `model` with the τ, or the span, that was on the slider."""

    model: LocalRegression | GroupedRegression | LocalLogistic
    tau: float
    design: Design
    y_transform: Transform = Transform.none
    setting: str = "bandwidth"
    group_names: tuple[str, ...] = ()

    def predict(self, X: Any, tau: float | None = None) -> Array:
        """For each row of X, y or P(y = 1), at this τ unless another is given."""
        at, tau = self.design.apply(X), self.tau if tau is None else tau
        if isinstance(self.model, LocalLogistic):
            return sigmoid(self.model.logits(at, tau))
        return self.y_transform.undo(self.model.predict(at, tau))

    def printout(self) -> Printout:
        title, columns, _ = self.model.printout()
        names = {"Feature": self.design.terms, "Group": self.group_names}
        named = {heading: names.get(heading, values) for heading, values in columns.items()}
        return Printout(title, named, f"The {self.setting} is {self.tau:g}.")


def fit_of(page: str, settings: Settings, data: Data) -> LogisticFit | LocalResult:
    design = Design(len(data.roles.features), data.roles.features, data.train.encodings)
    if data.task == Task.regression:
        fit = LocalFit.of(settings, data)
        names = tuple(curve.name for curve in curves_of(data, fit.model))
        setting = "span" if fit.by_span else "bandwidth"
        return LocalResult(fit.model, settings[fit.setting], design, fit.y_transform, setting, names)
    if not (model := Analysis.of(page, settings, data).model):
        return LocalResult(local_model(data), settings["tau"], design)
    best = model.best.named_by(replace(design, products=tuple(model.features.terms)))
    _, positive = data.train.outcome.classes or (0, 1)
    return best.titled(model.l2, model.firth, positive)
