"""Analysis of variance for lm fits, and the tests that it shares with analysis of deviance."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import choose
from rlike.models.lm.linear import LinearFit
from rlike.models.lm.tables import AnovaTable
from rlike.numerics.sums import r_sum
from rlike.printing.undefined import marked_undefined

_TITLE = ["Analysis of Variance Table", ""]


def term_sums(fit: LinearFit) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The labels, degrees of freedom and sequential sums of squares of the estimable terms."""
    labels = fit.model_terms.labels
    numbers = np.array(fit.coding.assign, np.intp)[fit.solution.kept]
    counts = np.bincount(numbers, minlength=len(labels) + 1)[1:]
    estimable = np.flatnonzero(counts)
    sums = [r_sum(fit.solution.effects[numbers == at + 1] ** 2) for at in estimable]
    return [labels[at] for at in estimable], counts[estimable], np.array(sums, float)


def variance_columns(counts: np.ndarray, sums: np.ndarray) -> dict[str, np.ndarray]:
    """R's five columns, from rows whose last is the residual."""
    from scipy.special import fdtrc

    with np.errstate(all="ignore"):
        means = sums / counts
        ratios = means / means[-1]
    figures = marked_undefined(np.array([means, ratios, fdtrc(counts, counts[-1], ratios)]))
    figures[1:, -1] = np.nan
    return {"Df": counts, "Sum Sq": sums} | dict(zip(("Mean Sq", "F value", "Pr(>F)"), figures))


def sequential_table(fit: LinearFit) -> AnovaTable:
    if fit.residual_deviance < 1e-10 * (fit.solution.effects**2).sum():
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    labels, counts, sums = term_sums(fit)
    columns = variance_columns(
        np.append(counts, fit.residual_df), np.append(sums, fit.residual_deviance)
    )
    heading = [*_TITLE, f"Response: {fit.model_terms.variables[0].code}"]
    return AnovaTable(columns, [*labels, "Residuals"], heading)


def compared_fits(fits: list[Any], test: str | None, scale: float) -> AnovaTable:
    models = comparable_models(fits)
    left, sums = (
        np.array([f.residual_df for f in fits]),
        np.array([f.residual_deviance for f in fits]),
    )
    columns = {"Res.Df": left, "RSS": sums, "Df": decreases(left), "Sum of Sq": decreases(sums)}
    if test is not None:
        largest = fits[int(left.argmin())]
        kind = choose(test, ("F", "Chisq", "LRT", "Cp"), "test")
        columns |= significance_columns(
            kind, left, sums, scale or largest.dispersion, left.min(), largest
        )
    return AnovaTable(columns, [str(at + 1) for at in range(len(fits))], [*_TITLE, *models])


def comparable_models(fits: Sequence[Any]) -> list[str]:
    """The `Model 1:` lines of fits that share their response and their rows."""
    if not all(isinstance(fit, LinearFit) for fit in fits):
        raise RlikeError(
            "anova() compares lm fits with each other, or glm fits; name other arguments"
        )
    responses = dict.fromkeys(fit.model_terms.variables[0].code for fit in fits)
    if len(responses) > 1:
        raise RlikeError(f"the models have different responses: {listing(responses)}")
    sizes = dict.fromkeys(len(fit.response) for fit in fits)
    if len(sizes) > 1:
        raise RlikeError(
            f"models were not all fitted to the same size of dataset: they have {listing(sizes)} "
            "rows. Drop the incomplete rows first, with na_omit()"
        )
    lines = []
    for number, fit in enumerate(fits, start=1):
        first, *rest = fit.blueprint.formula.printed()
        lines += [f"Model {number:{len(str(len(fits)))}}: {first}", *rest]
    return lines


def decreases(values: np.ndarray) -> np.ndarray:
    return np.append(np.nan, values[:-1] - values[1:])


def significance_columns(
    kind: str,
    residual_dfs: np.ndarray,
    deviances: np.ndarray,
    scale: float,
    scale_df: float,
    fit: LinearFit,
    gains: np.ndarray | None = None,
) -> dict[str, np.ndarray]:
    """Each model against the one before it. `gains` replaces the fall in deviance."""
    from scipy.special import chdtrc, fdtrc

    if kind == "Cp":
        return {"Cp": deviances + 2 * scale * (len(fit.response) - residual_dfs)}
    steps = decreases(residual_dfs)
    with np.errstate(all="ignore"):
        scaled = (decreases(deviances) if gains is None else gains) / scale * np.sign(steps)
        ratios = scaled / abs(steps)
    is_tested = (abs(steps) > 0) & ~(scaled < 0)
    is_chi_squared = kind != "F" or scale_df == np.inf
    tail = chdtrc(abs(steps), scaled) if is_chi_squared else fdtrc(abs(steps), scale_df, ratios)
    ratios, tail = np.where(is_tested, marked_undefined(np.array([ratios, tail])), np.nan)
    return {"F": ratios, "Pr(>F)": tail} if kind == "F" else {"Pr(>Chi)": tail}
