"""The summaries of linear fits, as data."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.errors import warn
from rlike.models.lm import layout
from rlike.models.lm.linear import LinearFit
from rlike.printing.numbers import SUMMARY_DIGITS
from rlike.printing.undefined import marked_number, marked_undefined
from rlike.values.results import Result
from rlike.values.wrapping import make_matrix, make_vector

if TYPE_CHECKING:
    from rlike.models.lm.result import LmFit


class LinearSummary(Result):
    """The coefficient table, with t tests if `test_df` is given and otherwise z tests."""

    def __init__(
        self, fit: LinearFit, dispersion: float, test_df: int | None, shows_correlation: bool
    ) -> None:
        from scipy.special import ndtr, stdtr

        self.source, self.call, self.shows_correlation = fit, fit.call, shows_correlation
        estimates, errors = fit.estimates[fit.solution.kept], fit.standard_errors(dispersion)
        with np.errstate(all="ignore"):
            statistics = estimates / errors
        tail = ndtr(-abs(statistics)) if test_df is None else stdtr(test_df, -abs(statistics))
        self.table = marked_undefined(np.array([estimates, errors, statistics, 2 * tail]).T)
        letter = "z" if test_df is None else "t"
        self.headings = ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]

    @property
    def coefficients(self) -> Any:
        return make_matrix(self.table, self.source.kept_labels, self.headings)

    @property
    def terms(self) -> Any:
        return self.source.terms

    @property
    def na_action(self) -> Any:
        return self.source.na_action

    @property
    def aliased(self) -> Any:
        return make_vector(np.isnan(self.source.reported_estimates), self.source.column_labels)

    @property
    def df(self) -> Any:
        fit = self.source
        return make_vector([fit.solution.rank, fit.residual_df, len(fit.estimates)])

    def square_matrix(self, values: np.ndarray) -> Any:
        return make_matrix(values, self.source.kept_labels, self.source.kept_labels)

    @property
    def cov_unscaled(self) -> Any:
        return self.square_matrix(self.source.solution.unscaled_covariance)

    @property
    def correlations(self) -> np.ndarray:
        errors = self.source.standard_errors(1.0)
        return self.source.solution.unscaled_covariance / np.outer(errors, errors)

    @property
    def correlation(self) -> Any:
        return self.square_matrix(self.correlations) if self.shows_correlation else None


class LmSummary(LinearSummary):
    r_class = ("summary.lm",)
    source: "LmFit"

    def __init__(self, fit: "LmFit", shows_correlation: bool = False) -> None:
        super().__init__(fit, fit.dispersion, fit.residual_df, shows_correlation)
        self.sigma = fit.sigma()
        intercept, effects = int(fit.model_terms.has_intercept), fit.solution.effects
        self.model_df = fit.solution.rank - intercept
        explained = effects[intercept:] @ effects[intercept:]
        self.r_squared = self.adj_r_squared = 0.0
        self.f_value = math.nan
        if self.model_df:
            with np.errstate(all="ignore"):
                self.r_squared = marked_number(explained / (explained + fit.residual_deviance))
                total_df = np.float64(len(fit.response[fit.counted]) - intercept)
                self.adj_r_squared = marked_number(
                    1 - (1 - self.r_squared) * (total_df / fit.residual_df)
                )
                self.f_value = marked_number(explained / self.model_df / fit.dispersion)
        if fit.dispersion < 1e-30 * (effects @ effects) / len(fit.response):
            warn("essentially perfect fit: summary may be unreliable")

    def names(self) -> list[str]:
        names = ["call", "terms", *self.source.present("weights"), "residuals", "coefficients"]
        shares = ["r.squared", "adj.r.squared", "fstatistic"]
        names += ["aliased", "sigma", "df", *(shares if self.model_df else shares[1::-1])]
        return [*names, "cov.unscaled", *self.source.present("na.action")]

    @property
    def weights(self) -> Any:
        return self.source.weights

    @cached_property
    def weighted_residuals(self) -> np.ndarray:
        return self.source.deviance_residuals

    @property
    def residuals(self) -> Any:
        return self.source.rows.vector(self.weighted_residuals, pad=False)

    @property
    def fstatistic(self) -> Any:
        values = [self.f_value, self.model_df, self.source.residual_df]
        return make_vector(values, ["value", "numdf", "dendf"]) if self.model_df else None

    @property
    def f_p_value(self) -> float:
        from scipy.special import fdtrc

        tail = fdtrc(self.model_df, self.source.residual_df, self.f_value)
        return marked_number(tail) if self.model_df else math.nan

    @property
    def residual_quartiles(self) -> np.ndarray:
        ordered = np.sort(self.weighted_residuals)
        below, share = np.divmod((len(ordered) - 1) * np.arange(5), 4)
        return (1 - share / 4) * ordered[below] + share / 4 * ordered[below + (share > 0)]

    def printed(self, digits: int = SUMMARY_DIGITS, signif_stars: bool = True) -> list[str]:  # type: ignore[override]
        return layout.summary_lines(self, digits, signif_stars)
