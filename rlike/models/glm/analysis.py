"""Analysis of deviance."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose
from rlike.models.glm.outcome import Outcome
from rlike.models.glm.solver import Iterate, fit_glm
from rlike.models.lm.analysis import comparable_models, decreases, significance_columns
from rlike.models.lm.tables import AnovaTable
from rlike.numerics.least_squares import solve_least_squares

if TYPE_CHECKING:
    from rlike.models.glm.result import GlmFit

_TITLE = ["Analysis of Deviance Table", ""]


def sequential_table(fit: "GlmFit", dispersion: float | None, test: Any) -> AnovaTable:
    terms, assign = fit.model_terms, np.array(fit.coding.assign)
    kind, count = _test_kind(fit, dispersion, test), len(terms.labels)
    designs = [fit.design[:, : (assign <= number).sum()] for number in range(count + 1)]
    between = [fit_glm(design, fit.outcome, fit.settings) for design in designs[1:-1]]
    ranks = [int(terms.has_intercept), *(each.solution.rank for each in between), fit.solution.rank]
    deviances = np.array(
        [fit.null_deviance, *(e.point.deviance for e in between), fit.residual_deviance]
    )
    left, deviances = fit.nobs() - np.array(ranks[: count + 1]), deviances[: count + 1]
    columns = {"Df": decreases(left), "Deviance": np.maximum(decreases(deviances), 0)}
    columns |= {"Resid. Df": left, "Resid. Dev": deviances}
    gains = columns["Deviance"]
    if kind == "Rao":
        smaller = [fit_glm(designs[0], fit.outcome, fit.settings), *between]
        scores = [score_statistic(a, x, fit.outcome) for a, x in zip(smaller, designs[1:])]
        gains = columns["Rao"] = np.array([np.nan, *scores])
    columns |= _tests(kind, fit, dispersion, left, deviances, gains)
    heading = [*_TITLE, f"Model: {fit.family.family}, link: {fit.family.link}", ""]
    heading += [f"Response: {terms.variables[0].code}", ""]
    heading += ["Terms added sequentially (first to last)", "", ""]
    return AnovaTable(columns, ["NULL", *terms.labels], heading)


def compared_fits(fits: list[Any], dispersion: float | None, test: Any) -> AnovaTable:
    models = comparable_models(fits)
    if not all("glm" in fit.r_class for fit in fits):
        raise RlikeError("anova() compares a glm only with other glm fits")
    left, deviances = (
        np.array([f.residual_df for f in fits]),
        np.array([f.residual_deviance for f in fits]),
    )
    largest = fits[int(left.argmin())]
    kind, gains = _test_kind(largest, dispersion, test), decreases(deviances)
    columns = {"Resid. Df": left, "Resid. Dev": deviances, "Df": decreases(left), "Deviance": gains}
    if kind == "Rao":
        gains = columns["Rao"] = np.array(
            [np.nan, *(_score_between(*two) for two in pairwise(fits))]
        )
    columns |= _tests(kind, largest, dispersion, left, deviances, gains)
    return AnovaTable(columns, [str(at + 1) for at in range(len(fits))], [*_TITLE, *models])


def _test_kind(fit: "GlmFit", dispersion: float | None, test: Any) -> str | None:
    if test is None:
        return "Chisq" if fit.family.has_unit_dispersion or dispersion is not None else "F"
    return None if test is False else choose(test, ("Chisq", "LRT", "Rao", "F", "Cp"), "test")


def _tests(
    kind: str | None,
    fit: "GlmFit",
    dispersion: float | None,
    left: np.ndarray,
    deviances: np.ndarray,
    gains: np.ndarray,
) -> dict[str, np.ndarray]:
    is_fixed = fit.family.has_unit_dispersion or dispersion is not None
    if kind is None or (kind == "F" and not is_fixed and not fit.residual_df):
        return {}
    if kind == "F" and fit.family.has_unit_dispersion:
        warn(f"using F test with a '{fit.family.family}' family is inappropriate")
    elif kind == "F" and is_fixed:
        warn("using F test with a fixed dispersion is inappropriate")
    scale = fit.dispersion if dispersion is None else dispersion
    scale_df = np.inf if is_fixed else fit.residual_df
    return significance_columns(kind, left, deviances, scale, scale_df, fit, gains)


def score_statistic(smaller: Iterate, design: np.ndarray, outcome: Outcome) -> float:
    """Rao's: how much of the smaller model's working residuals the larger design explains."""
    residuals = (outcome.y - smaller.point.means) / smaller.point.slopes
    return float((solve_least_squares(design, residuals, smaller.root_weights).effects ** 2).sum())


def _score_between(first: "GlmFit", second: "GlmFit") -> float:
    grows = second.residual_df < first.residual_df
    small, large = (first, second) if grows else (second, first)
    refitted = fit_glm(small.design, small.outcome, small.settings)
    return score_statistic(refitted, large.design, small.outcome) * (1 if grows else -1)
