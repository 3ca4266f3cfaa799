"""A glm fit and its summary as lines of text."""

from typing import TYPE_CHECKING

from rlike.models.lm.layout import correlation_lines, deleted_lines, estimate_lines, table_lines
from rlike.printing.numbers import format_number, format_numbers
from rlike.printing.rounding import signif_number

if TYPE_CHECKING:
    from rlike.models.glm.result import GlmFit, GlmSummary


def fit_lines(fit: "GlmFit", digits: int) -> list[str]:
    first, *rest = fit.call.lines()
    figures = ((fit.null_deviance, "NaN"), (fit.residual_deviance, "NaN"), (fit.aic, "NA"))
    null, residual, aic = (format_number(signif_number(x, digits), na=na) for x, na in figures)
    return [
        *["", f"Call:  {first}", *rest, "", *estimate_lines(fit, digits)],
        *[""] * (1 if len(fit.estimates) else 2),
        f"Degrees of Freedom: {fit.df_null} Total (i.e. Null);  {fit.residual_df} Residual",
        *deleted_lines(fit),
        f"Null Deviance:\t    {null} ",
        f"Residual Deviance: {residual} \tAIC: {aic}",
    ]


def summary_lines(summary: "GlmSummary", digits: int, signif_stars: bool) -> list[str]:
    fit = summary.source
    dispersion = format_number(summary.dispersion)
    deviances = format_numbers(
        [fit.null_deviance, fit.residual_deviance], max(5, digits + 1), na="NaN"
    )
    dfs = format_numbers([fit.df_null, fit.residual_df], scipen=100)
    return [
        *["", "Call:", *fit.call.lines(), "", *table_lines(summary, digits, signif_stars), ""],
        f"(Dispersion parameter for {fit.family.family} family taken to be {dispersion})",
        "",
        f"    Null deviance: {deviances[0]}  on {dfs[0]}  degrees of freedom",
        f"Residual deviance: {deviances[1]}  on {dfs[1]}  degrees of freedom",
        *deleted_lines(fit),
        f"AIC: {format_number(fit.aic, max(4, digits + 1))}",
        *["", f"Number of Fisher Scoring iterations: {fit.iter}"],
        *[*correlation_lines(summary, digits), ""],
    ]
