"""The reading of an lm or glm fit, and of its predictions."""

import math
from typing import Any

import numpy as np

from rlike.language.arguments import r_function
from rlike.models.glm.result import GlmFit
from rlike.models.lm.inflation import inflation_factors
from rlike.models.lm.linear import LinearFit
from rlike.models.lm.prediction import Prediction
from rlike.models.lm.result import LmFit
from rlike.printing.numbers import DIGITS
from rlike.values.atomic import label_texts
from rlike.values.checks import one_number
from rlike.workflows.reading.coefficients import CoefficientReader
from rlike.workflows.reading.equations import INVERSE_LINKS, linear_equation
from rlike.workflows.reading.interpretation import (
    Interpretation,
    counted,
    number,
    percent,
    row_headings,
    series,
    signed_sum,
)
from rlike.workflows.reading.scales import Scale, scale_of

_HIGH_INFLATION = 10


@r_function
def read_linear(fit: LmFit | GlmFit, newdata: Any = None, level: float = 0.95) -> Interpretation:
    scale = scale_of(fit)
    if newdata is not None:
        return _worked_predictions(fit, scale, newdata)
    reader = CoefficientReader(fit, scale, one_number(level, "level", 0, 1))
    whole = _glm_said(fit, reader) if isinstance(fit, GlmFit) else _lm_said(fit, reader)
    sections = {
        "Model": _model_said(fit, scale),
        "Coefficients": reader.sentences(),
        "Decision boundary": _boundary_said(fit, scale),
        "Fit": whole,
        "Cautions": _cautions(fit),
    }
    return Interpretation(sections, reader.figures())


def _model_said(fit: LinearFit, scale: Scale) -> list[str]:
    said = [f"The fitted equation is {linear_equation(fit).lines[0]}."]
    if scale.event:
        levels = fit.blueprint.prototypes[0].levels
        other = f"; the other class is {levels[0]}" if len(levels) == 2 else ""
        said.append(f"Here p is the probability of {scale.event}, the outcome coded 1{other}.")
    left_out = f"; {fit.rows.deleted_note}" if fit.rows.missing_count else ""
    return [*said, f"It rests on {counted(fit.nobs(), 'observation')}{left_out}."]


def _lm_said(fit: LmFit, reader: CoefficientReader) -> list[str]:
    if not fit.residual_df:
        return ["The fit has no residual degrees of freedom, so it passes through every point."]
    summary, name = LmFit.summary(fit), reader.scale.response
    name += " less the offset" * (fit.offset_values is not None)
    weighted = "weighted " * (fit.case_weights is not None)
    typical = "for a row of weight 1 " * bool(weighted)
    said = [
        f"The residual standard error is {number(summary.sigma)} on {fit.residual_df} degrees of "
        f"freedom: {typical}the typical distance of {reader.scale.response} from its fitted value."
    ]
    if not summary.model_df or not math.isfinite(summary.f_value):
        return said
    centre = "its mean" if fit.model_terms.has_intercept else "zero"
    return [
        f"R-squared is {number(summary.r_squared)}: the model accounts for "
        f"{percent(summary.r_squared)} of the {weighted}variation of {name} about {centre}. "
        f"Adjusted for the number of coefficients it is {number(summary.adj_r_squared)}.",
        *said,
        f"The F test that all {_tested(fit)} are 0 gives F = {number(summary.f_value)} on "
        f"{summary.model_df} and {fit.residual_df} degrees of freedom, which is "
        f"{reader.verdict(summary.f_p_value)}.",
    ]


def _tested(fit: LinearFit) -> str:
    return "coefficients" + " but the intercept" * fit.model_terms.has_intercept


def _glm_said(fit: GlmFit, reader: CoefficientReader) -> list[str]:
    from scipy.special import chdtrc, fdtrc

    said, count = [], fit.df_null - fit.residual_df
    gain = fit.null_deviance - fit.residual_deviance
    if count and 0 <= gain < math.inf and fit.dispersion > 0:
        scaled = gain / fit.dispersion
        known = fit.test_df is None
        tail = chdtrc(count, scaled) if known else fdtrc(count, fit.residual_df, scaled / count)
        said.append(
            f"The predictors lower the deviance from {number(fit.null_deviance, 5)} to "
            f"{number(fit.residual_deviance, 5)} with {counted(count, 'coefficient')}. The "
            f"{'chi-squared' if known else 'F'} test that all {_tested(fit)} are 0 is "
            f"{reader.verdict(float(tail))}."
        )
    if math.isfinite(fit.aic):
        said.append(
            f"The AIC is {number(fit.aic, 5)}; among fits to the same rows, lower is better."
        )
    return said


def _boundary_said(fit: LinearFit, scale: Scale) -> list[str]:
    terms = fit.model_terms
    is_line = (
        len(fit.estimates) == fit.solution.rank == 2
        and terms.has_intercept
        and fit.offset_values is None
    )
    if not (isinstance(fit, GlmFit) and scale.event and is_line and not fit.coding.contrasts):
        return []
    intercept, slope = fit.estimates
    if slope == 0 or scale.link in ("inverse", "1/mu^2", "sqrt"):
        return []
    boundary = (fit.family.link_rule.forward(np.array([0.5]))[0] - intercept) / slope
    name = fit.coding.column_names[1]
    return [
        f"The probability of {scale.event} is 0.5 at {name} = {number(boundary, 5)}, and higher "
        f"{'above' if slope > 0 else 'below'} that."
    ]


def _cautions(fit: LinearFit) -> list[str]:
    said, terms = [], fit.model_terms
    if fit.aliased_names:
        said.append(
            f"No coefficient is estimated for {series(fit.aliased_names)}: in these data each is "
            "an exact combination of earlier columns."
        )
    elif terms.has_intercept and len(terms.labels) > 1:
        factors, counts = inflation_factors(fit)
        high = [
            f"{label} (VIF {number(factor, 3)})"
            for label, factor, count in zip(terms.labels, factors, counts)
            if count == 1 and factor > _HIGH_INFLATION
        ]
        if high:
            said.append(
                f"Highly collinear with other terms: {series(high)}. Their separate coefficients "
                "have inflated standard errors."
            )
    if isinstance(fit, GlmFit) and (not fit.converged or abs(fit.slopes).min() < 1e-15):
        said.append(
            "The fit did not converge, or some fitted values lie at the edge of their range, so "
            "its coefficients and tests may be unreliable."
        )
    return [*said, "These are associations in the data; the fit alone does not show cause."]


def _worked_predictions(fit: LinearFit, scale: Scale, newdata: Any) -> Interpretation:
    prediction = Prediction(fit, newdata)
    etas, names = prediction.link_values, label_texts(prediction.rows.names)
    with np.errstate(all="ignore"):
        means = fit.family.link_rule.inverse(etas)[0] if isinstance(fit, GlmFit) else etas
    offsets = etas - prediction.design @ fit.estimates
    sections = {
        heading: _worked(fit, scale, prediction.design[at], offsets[at], etas[at], means[at])
        for at, heading in enumerate(row_headings(names))
    }
    return Interpretation(sections, {"row": names, "linear.predictor": etas, "prediction": means})


def _worked(
    fit: LinearFit, scale: Scale, row: np.ndarray, offset: float, eta: float, mean: float
) -> list[str]:
    if math.isnan(eta):
        return ["A predictor is missing, so there is no prediction."]
    kept, first = fit.solution.kept, int(fit.model_terms.has_intercept)
    values = [(fit.coding.column_names[at], number(row[at], DIGITS)) for at in kept[first:]]
    factors = [""] * first + [f"({value})" if value[0] == "-" else value for _, value in values]
    terms = [(number(fit.estimates[at], DIGITS), factor) for at, factor in zip(kept, factors)]
    terms += [(number(offset, DIGITS), "")] * (fit.offset_values is not None)
    total, result = number(eta, DIGITS), number(mean, DIGITS)
    said = [f"The values are {series(f'{name} = {value}' for name, value in values)}."] * bool(
        values
    )
    what = (
        f"The log-odds of {scale.event} are" if scale.kind == "odds" else "The linear predictor is"
    )
    what = f"The predicted {scale.response} is" if scale.link == "identity" else what
    said.append(f"{what} {signed_sum(terms)} = {total}.")
    if scale.link != "identity":
        undone = INVERSE_LINKS[scale.link][0].format(total)
        said.append(f"So {scale.subject} is {undone} = {result}.")
    elif scale.kind == "logged":
        said.append(
            f"Undoing the logarithm, {scale.subject} is {number(scale.ratio(eta), DIGITS)}."
        )
    if scale.event:
        said.append(
            f"With a cut-off of 0.5, {scale.event} is {'not ' * (not mean > 0.5)}predicted."
        )
    return said
