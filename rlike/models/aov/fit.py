"""`aov`: an lm fit that is reported by term."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import build_frame
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.models.lm.analysis import term_sums, variance_columns
from rlike.models.lm.fit import numeric_response
from rlike.models.lm.result import LmFit
from rlike.models.lm.tables import AnovaTable
from rlike.numerics.least_squares import RANK_TOLERANCE
from rlike.printing.layout import matrix_lines
from rlike.printing.numbers import DIGITS, EPSILON, SUMMARY_DIGITS, format_number, format_numbers
from rlike.printing.rounding import zap_small
from rlike.printing.text import justify
from rlike.values.checks import one_number


@r_function
def aov(
    formula: Any,
    data: Any = None,
    *,
    contrasts: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = "na.omit",
) -> "AovFit":
    """R's `aov` without error strata: `lm`, with a summary that is the analysis of variance.

    `formula`, `data`, `contrasts`, `subset`, `weights` and `na_action` are as for `lm`.

    >>> summary(aov("breaks ~ wool", data("warpbreaks")))
                Df Sum Sq Mean Sq F value Pr(>F)
    wool         1    451   450.7   2.668  0.108
    Residuals   52   8782   168.9
    """
    rows = {"subset": subset, "weights": weights, "na_action": na_action}
    frame = build_frame(formula, data, **rows)
    fit = AovFit(frame, numeric_response(frame), contrasts, RANK_TOLERANCE)
    fit.call = capture_call(CODE_ARGUMENTS)
    fit.recipe = Recipe.of(aov, data=data, contrasts=contrasts, **rows)
    return fit


class AovSummary(AnovaTable):
    """In R this is a list of one table, which labs take out with `[[1]]`."""

    @r_function
    def getElement(self, name: Any) -> AnovaTable:
        if isinstance(name, str) or one_number(name, "[[") != 1:
            raise RlikeError("this summary holds one table: take it with [[1]] first")
        return AnovaTable(dict(self.components()), list(self.as_frame().index), ())


class AovFit(LmFit):
    r_class = ("aov", "lm")

    def _by_term(self) -> tuple[list[str], np.ndarray, np.ndarray]:
        labels, counts, sums = term_sums(self)
        if not self.residual_df:
            return labels, counts, sums
        return (
            [*labels, "Residuals"],
            np.append(counts, self.residual_df),
            np.append(sums, self.residual_deviance),
        )

    @r_function
    def coef(self, complete: bool = False) -> Any:
        return super().coef(complete)

    @r_function
    def summary(self) -> AnovaTable:  # type: ignore[override]
        labels, counts, sums = self._by_term()
        columns = variance_columns(counts, sums)
        if not self.residual_df:
            del columns["F value"], columns["Pr(>F)"]
        width = len("(Intercept)") * self.model_terms.has_intercept
        return AovSummary(
            columns, justify(labels, width=width), (), self._deleted(), SUMMARY_DIGITS
        )

    def _deleted(self) -> list[str]:
        return [self.rows.deleted_note] if self.rows.missing_count else []

    def printed(self, digits: int = DIGITS) -> list[str]:  # type: ignore[override]
        labels, counts, sums = self._by_term()
        columns = list(zip(format_numbers(zap_small(sums), digits), format_numbers(counts)))
        first, *rest = self.call.lines(70)
        lines = ["Call:", f"   {first}", *rest, "", "Terms:"]
        lines += [*matrix_lines(columns, ["Sum of Squares", "Deg. of Freedom"], labels), ""]
        if self.residual_df:
            lines.append(f"Residual standard error: {format_number(self.sigma(), digits)}")
        if labels == ["Residuals"]:
            return lines
        if self.aliased_names:
            lines.append(
                f"{len(self.aliased_names)} out of {len(self.estimates)} effects not estimable"
            )
        sizes = abs(self.solution.triangle)
        balanced = np.triu(sizes, 1).sum() <= EPSILON**0.5 * sizes.trace()
        verdict = "are balanced" if balanced else "may be unbalanced"
        return [*lines, f"Estimated effects {verdict}", *self._deleted()]


@r_function
def summary_lm(object: Any, correlation: bool = False) -> Any:
    """R's `summary.lm`: the coefficient table of the aov fit `object`, and their `correlation`.

    >>> round(summary_lm(aov("breaks ~ wool", data("warpbreaks"))).r_squared, 4)
    0.0488
    """
    if not isinstance(object, LmFit):
        raise RlikeError(f"summary_lm() takes an aov or lm fit, not a {type(object).__name__}")
    return LmFit.summary(object, correlation)
