"""The methods that the logistic pages offer. All that the pages know of a method is its entry here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from core import BFGS, Ascent, Newton, Rule, Trace, costs
from scenes.methods import formulas, scripts
from scenes.methods.formulas import Form, NextStep


@dataclass(frozen=True)
class Method:
    """`name` is its spelling in links, and also names its colour and its parts of a figure."""

    name: str
    title: str
    short_title: str
    dash: str
    symbol: str
    rule: Callable[..., Rule]
    knobs: Mapping[str, str]  # for each argument of `rule`, the setting that gives it
    formula: Callable[[Any, Form], str]  # to be typeset, from its rule. #0 stands for α in the other form.
    next_step: Callable[[Trace, int, Form], NextStep | None]  # from that row of a trace
    script: Callable[[Any, bool], scripts.Script]  # from its rule, and whether any step was halved
    cost: Callable[[int, int], float] = costs.ascent_step  # of a step on m rows of n features
    few_steps: bool = False  # so each gets a marker, and a ring if it was halved
    in_a_sentence: str = ""

    @property
    def alpha(self) -> str | None:
        """The setting that holds its learning rate, if it has one."""
        return self.knobs.get("alpha")

    @property
    def in_batches(self) -> bool:
        """Whether a step reads only some of the rows, in a shuffled order."""
        return "seed" in self.knobs


def _ascent(
    name: str, title: str, short_title: str, dash: str, symbol: str, knobs: Mapping[str, str], **fixed: int
) -> Method:
    rule, words = partial(Ascent, **fixed), (formulas.ascent, formulas.ascent_step, scripts.ascent)
    return Method(name, title, short_title, dash, symbol, rule, knobs, *words, in_a_sentence=title.lower())


_WHOLE, _IN_BATCHES = {"alpha": "alpha", "decay": "decay"}, {"decay": "batch_decay", "seed": "shuffle_seed"}
ASCENT = _ascent("ascent", "Gradient ascent", "Gradient ascent", "solid", "circle", _WHOLE)
MOMENTUM = _ascent("momentum", "Momentum", "Momentum", "dashdot", "square", _WHOLE | {"momentum": "momentum"})
STOCHASTIC = _ascent(
    "stochastic", "Stochastic ascent", "Stochastic", "dot", "x", _IN_BATCHES | {"alpha": "row_alpha"}, batch=1
)
MINI_BATCH = _ascent(
    "minibatch",
    "Mini-batch ascent",
    "Mini-batch",
    "longdashdot",
    "cross",
    _IN_BATCHES | {"alpha": "batch_alpha", "batch": "batch"},
)
NEWTON = Method(
    name="newton",
    title="Newton's method",
    short_title="Newton",
    dash="dash",
    symbol="diamond",
    rule=Newton,
    knobs={"step_halving": "halving"},
    formula=formulas.newton,
    next_step=formulas.newton_step,
    script=scripts.newton,
    cost=costs.newton_step,
    few_steps=True,
    in_a_sentence="Newton's method",
)
QUASI_NEWTON = Method(
    name="bfgs",
    title="BFGS",
    short_title="BFGS",
    dash="longdash",
    symbol="triangle-down",
    rule=BFGS,
    knobs={},
    formula=formulas.bfgs,
    next_step=formulas.bfgs_step,
    script=scripts.bfgs,
    cost=costs.bfgs_step,
    few_steps=True,
    in_a_sentence="BFGS",
)
METHODS = {method.name: method for method in (ASCENT, MOMENTUM, STOCHASTIC, MINI_BATCH, NEWTON, QUASI_NEWTON)}
