"""An lm fit and its summary as lines of text, and the parts that glm prints alike."""

from typing import TYPE_CHECKING

import numpy as np

from rlike.printing.coefficients import coefficient_lines
from rlike.printing.layout import matrix_lines, named_vector_lines
from rlike.printing.numbers import format_c, format_number, format_numbers, format_p_values
from rlike.printing.rounding import round_array, signif_number, zap_small
from rlike.printing.text import escape
from rlike.values.atomic import label_texts

if TYPE_CHECKING:
    from rlike.models.lm.linear import LinearFit
    from rlike.models.lm.summary import LinearSummary, LmSummary

_MOST_LISTED_RESIDUAL_DF = 5


def fit_lines(fit: "LinearFit", digits: int) -> list[str]:
    return ["", "Call:", *fit.call.lines(), "", *estimate_lines(fit, digits), ""]


def estimate_lines(fit: "LinearFit", digits: int) -> list[str]:
    if not len(fit.estimates):
        return ["No coefficients"]
    cells = format_numbers(fit.reported_estimates, digits)
    return ["Coefficients:", *named_vector_lines(cells, _column_names(fit), gap=2)]


def _column_names(fit: "LinearFit") -> list[str]:
    return [escape(name) for name in fit.coding.column_names]


def summary_lines(summary: "LmSummary", digits: int, signif_stars: bool) -> list[str]:
    fit = summary.source
    sigma = format_number(signif_number(summary.sigma, digits))
    lines = ["", "Call:", *fit.call.lines(), "", *_residual_lines(summary, digits), ""]
    lines += table_lines(summary, digits, signif_stars)
    lines += ["", f"Residual standard error: {sigma} on {fit.residual_df} degrees of freedom"]
    lines += deleted_lines(fit)
    if summary.model_df:
        figures = (summary.r_squared, summary.adj_r_squared, summary.f_value)
        plain, adjusted, f_value = (format_c(figure, digits) for figure in figures)
        p_value = format_p_values([summary.f_p_value], digits)[0]
        lines += [
            f"Multiple R-squared:  {plain},\tAdjusted R-squared:  {adjusted} ",
            f"F-statistic: {f_value} on {summary.model_df} and {fit.residual_df} DF,  "
            f"p-value: {p_value}",
        ]
    return [*lines, *correlation_lines(summary, digits), ""]


def _residual_lines(summary: "LmSummary", digits: int) -> list[str]:
    fit = summary.source
    uneven = fit.case_weights is not None and np.ptp(fit.case_weights) > 0
    heading = "Weighted Residuals:" if uneven else "Residuals:"
    if not fit.residual_df:
        return [
            heading,
            f"ALL {fit.solution.rank} residuals are 0: no residual degrees of freedom!",
        ]
    if fit.residual_df <= _MOST_LISTED_RESIDUAL_DF:
        values, names = summary.weighted_residuals.tolist(), label_texts(fit.rows.names)
    else:
        values = zap_small(summary.residual_quartiles, digits + 1)
        names = ["Min", "1Q", "Median", "3Q", "Max"]
    return [heading, *named_vector_lines(format_numbers(values, digits), names)]


def table_lines(summary: "LinearSummary", digits: int, signif_stars: bool) -> list[str]:
    fit = summary.source
    if not len(fit.estimates):
        return ["No Coefficients"]
    aliased = len(fit.estimates) - fit.solution.rank
    note = f" ({aliased} not defined because of singularities)" if aliased else ""
    table, names = fit.solution.spread(summary.table), _column_names(fit)
    body = coefficient_lines(table, names, summary.headings, digits, signif_stars=signif_stars)
    return ["Coefficients:" + note, *body]


def deleted_lines(fit: "LinearFit") -> list[str]:
    return [f"  ({fit.rows.deleted_note})"] if fit.rows.missing_count else []


def correlation_lines(summary: "LinearSummary", digits: int) -> list[str]:
    names = label_texts(summary.source.kept_labels) if summary.shows_correlation else []
    if len(names) < 2:
        return []
    count = len(names)
    cells = format_numbers(round_array(summary.correlations, 2), digits, nsmall=2)
    below = [
        [cells[row * count + column] if row > column else "" for row in range(1, count)]
        for column in range(count - 1)
    ]
    return ["", "Correlation of Coefficients:", *matrix_lines(below, names[1:], names[:-1], False)]
