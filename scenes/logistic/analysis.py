"""What the tables under a logistic chart are about: the classifier on it and, unless it is local, its model."""

from dataclasses import dataclass

from scenes.data.parts import Data
from scenes.logistic.classifiers import Classifier, LocalFits, OneTheta
from scenes.logistic.model import Model
from scenes.logistic.page import all_racers, one_method
from scenes.logistic.paths import Moment
from scenes.settings import Settings
from scenes.text import number


@dataclass(frozen=True)
class Analysis:
    """In a race the classifier is that of the last method. Firth's fit has no `moments`."""

    settings: Settings
    name: str
    classifier: Classifier
    model: Model | None = None
    moments: tuple[Moment, ...] = ()

    @classmethod
    def of(cls, page: str, settings: Settings, data: Data) -> "Analysis":
        if settings["local"]:
            return cls(settings, f"the local fit at τ = {number(settings['tau'])}", LocalFits(data, settings["tau"]))
        if (model := Model.of(settings, data)).firth:
            return cls(settings, "Firth's fit", OneTheta(data, model.features, model.fit.theta), model)
        contest = all_racers(settings, data) if page == "ascent_vs_newton" else one_method(settings, data)
        moments = tuple(contest.moments.values())
        last = moments[-1]
        name = f"{last.method.in_a_sentence} at step {last.row:,}"
        return cls(settings, name, OneTheta(data, model.features, last.theta), model, moments)

    @property
    def data(self) -> Data:
        return self.classifier.data

    @property
    def about(self) -> str:
        return f"These are for {self.name}, with a threshold of {number(self.settings['threshold'])}."
