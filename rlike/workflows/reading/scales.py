"""What a linear predictor stands for, and so how a change in it is put in words."""

import math

import numpy as np

from rlike.language.syntax import Apply
from rlike.loading import record
from rlike.models.glm.result import GlmFit
from rlike.models.lm.linear import LinearFit
from rlike.workflows.reading.effects import logarithm_of
from rlike.workflows.reading.interpretation import number, percent

_FALLING_LINKS = ("inverse", "1/mu^2")


@record
class Scale:
    kind: str
    """"mean", "logged" (a logged response), "odds", "rate", or "direction" for other links."""
    subject: str
    """What the fit predicts, such as "the mean of mpg"."""
    response: str
    event: str = ""
    """For two classes, the one that counts as 1."""
    log_base: float = math.e
    link: str = "identity"

    @property
    def has_ratio(self) -> bool:
        return self.kind in ("logged", "odds", "rate")

    def ratio(self, change: float) -> float:
        with np.errstate(over="ignore"):
            return float(np.power(self.log_base, change)) if self.has_ratio else math.nan

    def change(self, amount: float) -> str:
        """Completes "... is associated with"."""
        if self.kind == "direction":
            rises = (amount > 0) != (self.link in _FALLING_LINKS)
            way = "no change" if amount == 0 else "an increase" if rises else "a decrease"
            return f"{way} in {self.subject} ({number(amount)} on the {self.link} scale)"
        way, ratio = "an increase" if amount >= 0 else "a decrease", self.ratio(amount)
        if self.kind == "mean":
            return f"{way} of {number(abs(amount))} in {self.subject}"
        share = f"{way} of {percent(abs(ratio - 1))}"
        if self.kind == "odds":
            log_odds = f"{way} of {number(abs(amount))} in the log-odds of {self.event}"
            return f"{log_odds}: the odds are multiplied by {number(ratio)}, {share}"
        name = "a rate ratio" if self.kind == "rate" else "a factor"
        return f"{share} in {self.subject}, {name} of {number(ratio)}"


def scale_of(fit: LinearFit) -> Scale:
    node, _, name = fit.model_terms.variables[0]
    link = fit.family.link if isinstance(fit, GlmFit) else "identity"
    if isinstance(fit, GlmFit) and fit.family.varfun == "mu(1-mu)":
        event = _event(fit)
        kind = {"logit": "odds", "log": "logged", "identity": "mean"}.get(link, "direction")
        return Scale(kind, f"the probability of {event}", name, event, link=link)
    if link == "identity" and (logarithm := logarithm_of(node)):
        return Scale("logged", f"the geometric mean of {logarithm[0]}", name, log_base=logarithm[1])
    counts = isinstance(fit, GlmFit) and fit.family.family.endswith("poisson")
    kind = {"identity": "mean", "log": "rate" if counts else "logged"}.get(link, "direction")
    return Scale(kind, f"the mean of {name}", name, link=link)


def _event(fit: GlmFit) -> str:
    node, _, name = fit.model_terms.variables[0]
    response = fit.blueprint.prototypes[0]
    if (
        isinstance(node, Apply)
        and node.head in ("factor", "as.factor", "I")
        and len(node.operands) == 1
    ):
        name = name[len(node.head) + 1 : -1]
    if len(response.levels) == 2:
        return f"{name} = {response.levels[1]}"
    if response.kind == "logical":
        return name if " " in name else f"{name} = TRUE"
    is_binary = response.values.ndim == 1 and not (fit.response * (1 - fit.response)).any()
    return f"{name} = 1" if is_binary and response.is_numeric else "a success"
