"""What an analyst asks of the best fit: intervals, the deviance and likelihood-ratio tests."""

import numpy as np

from core import costs, progress, wald
from core.arrays import Array
from core.logistic.deviance import aic, chi_squared_tail, deviance, log_orders
from core.logistic.profile import Profile
from core.polynomial import count_terms, term_name
from scenes.logistic.model import Features, Model
from scenes.settings import Settings
from scenes.text import Columns, number, p_value
from scenes.work import remembered

PROFILE_SECONDS = 0.5  # Firth's fit opens with profile intervals if they take less than this.
WHOLE_MODEL = "All terms together"


def usual_intervals(model: Model) -> str:
    """Wald's are poor where Firth's fit is needed."""
    (m, n), features = model.data.train.X.shape, model.features
    terms = 1 + count_terms(n, features.degree, features.extra)
    return "profile" if model.firth and costs.profile_intervals(m, terms, True) < PROFILE_SECONDS else "wald"


@remembered("Refitting", Features.refit_seconds)
def _profile(features: Features, firth: bool) -> Profile:
    return Profile(features.terrain(0.0).problem, firth)


def _profile_seconds(features: Features, firth: bool) -> float:
    return costs.profile_intervals(*features.shape, firth)


@remembered("Finding the profile intervals", _profile_seconds)
def _profile_intervals(features: Features, firth: bool) -> Array:
    return _profile(features, firth).intervals(features.map.to_data)


def by_profile(settings: Settings, model: Model) -> bool:
    return settings["intervals"] == "profile" and not model.l2


def intervals(settings: Settings, model: Model) -> Array:
    """For θ in the data's units, (n + 1, 2). They are NaN where the fit has none."""
    if by_profile(settings, model):
        return _profile_intervals(model.features, model.firth)
    tests = wald(model.best)
    return np.column_stack([tests.low, tests.high])


def tested_terms(features: Features) -> dict[str, list[int]]:
    """The entries of θ that each term has. A category has one for each level but its reference.

    Last come the features that are in several terms, each with the entries of them all.
    """
    names = [each.transform.named(each.name) for each in features.data.train.column_encodings]
    terms: dict[str, list[int]] = {}
    holding: dict[str, set[str]] = {name: set() for name in names}
    redundant = features.terrain(0.0).best.redundant
    for j, term in enumerate(features.terms):
        if j not in redundant:
            name = term_name(names, term)
            terms.setdefault(name, []).append(j + 1)
            for feature in term:
                holding[names[feature]].add(name)
    return terms | {
        f"Every term with {feature}": [j for name in terms if name in its_terms for j in terms[name]]
        for feature, its_terms in holding.items()
        if len(its_terms) > 1
    }


@remembered(
    "Testing the terms", lambda features, firth: (len(tested_terms(features)) + 1) * features.refit_seconds(firth)
)
def likelihood_ratio_tests(features: Features, firth: bool) -> Columns:
    """Each row compares the model with the same one in which those entries of θ are zero."""
    profile, terms = _profile(features, firth), tested_terms(features)
    every = sorted({j for entries in terms.values() for j in entries})
    contrasts = [np.eye(len(features.terms) + 1)[every], *(features.map.to_data[entries] for entries in terms.values())]
    statistics = []
    for k, each in enumerate(contrasts):
        with progress.stretch(k / len(contrasts), (k + 1) / len(contrasts)):
            statistics.append(profile.statistic(each))
    freedoms = [len(each) for each in contrasts]
    return {
        "Left out": [WHOLE_MODEL, *terms],
        "Degrees of freedom": freedoms,
        "χ²": statistics,
        "p": list(map(chi_squared_tail, statistics, freedoms)),
    }


def tests_to_read(model: Model) -> Columns:
    columns = likelihood_ratio_tests(model.features, model.firth)
    return columns | {"p": list(map(p_value, columns["p"]))}


def about_tests(model: Model) -> str:
    penalised = "penalised " * model.firth
    text = f"These are likelihood-ratio tests. χ² is twice the fall in {penalised}ℓ when a term is left out."
    text += " A category goes as a whole."
    if model.features.curved:
        text += " A feature that is also in a product or a power is tested where that other factor is zero."
        text += " To see whether it matters at all, read the test of every term with it."
    return text + " Under separation ℓ is the value that it approaches." * (not model.has_maximum)


@remembered("Scoring")
def deviances(model: Model) -> Columns:
    """As R's glm has them. Firth's θ does not maximise ℓ, so it has no AIC."""
    train, problem = model.data.train, model.problem
    value = float(problem.log_likelihood(model.fit.theta)) if model.firth else model.ceiling
    share, parameters = np.average(train.y, weights=train.weights), problem.n + 1 - len(model.fit.redundant)
    null = model.m * float(share * np.log(share) + (1 - share) * np.log(1 - share))
    observations, orders = model.m, 0.0
    if model.data.roles.grouped and train.weights is not None:
        column, table = model.data.roles.weight, model.data.parts().rows["training"].table
        frequencies = table.column(column).numbers() if column else np.ones(len(train.y))
        observations, orders = float(frequencies.sum()), log_orders(train.y, train.weights / frequencies, frequencies)
    columns: Columns = {
        "Deviance": [deviance(value, train.y, train.weights)],
        "Residual degrees of freedom": [f"{observations - parameters:.10g}"],
        "Null deviance": [deviance(null, train.y, train.weights)],
    }
    return columns if model.firth else columns | {"AIC": [aic(value + orders, parameters)]}


def digits_for_deviances(settings: Settings, model: Model) -> int:
    """It is their differences that count, so they keep two decimals however large they are."""
    return max(settings.digits, len(number(round(2 * model.m), 15)) + 2)
