"""A glm fit and its summary: R's components as attributes, and its generics as methods."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.base import colnames, qr_R, set_rownames
from rlike.errors import warn
from rlike.formulas.frame import ModelFrame
from rlike.formulas.rewriting import Formula
from rlike.language.arguments import argument_hints, choose, r_function
from rlike.models.glm import layout
from rlike.models.glm.analysis import compared_fits, sequential_table
from rlike.models.glm.families import Family
from rlike.models.glm.outcome import read_outcome
from rlike.models.glm.profiles import profile_limits
from rlike.models.glm.solver import Control, fit_glm, null_deviance
from rlike.models.lm.criteria import LogLik
from rlike.models.lm.leverage import Influence
from rlike.models.lm.linear import interval_tails
from rlike.models.lm.prediction import Prediction
from rlike.models.lm.summary import LinearSummary
from rlike.models.lm.tables import AnovaTable
from rlike.printing.numbers import SUMMARY_DIGITS, format_percent
from rlike.printing.undefined import UNDEFINED
from rlike.values.checks import numeric_vector, one_flag, one_number
from rlike.values.results import RList
from rlike.values.scalars import Integer
from rlike.values.wrapping import make_number, make_vector

_RESIDUAL_TYPES = ("deviance", "pearson", "working", "response", "partial")


class GlmFit(Influence):
    r_class = ("glm", "lm")
    method = "glm.fit"

    def __init__(
        self, frame: ModelFrame, family: Family, contrasts: Any, control: Control, start: Any
    ) -> None:
        super().__init__(frame, contrasts)
        self.family, self.settings, self.outcome = family, control, read_outcome(frame, family)
        self.response, self.case_weights = self.outcome.y, self.outcome.weights
        first = None if start is None else numeric_vector(start, "start", self.design.shape[1])
        last = fit_glm(self.design, self.outcome, control, first)
        self.solution, self.estimates = last.solution, last.estimates
        self.link_values, self.means, self.slopes, self.residual_deviance, _ = last.point
        self.solved_weights, self.last_target = np.square(last.root_weights), last.target
        self.iter, self.converged = make_number(last.iterations), last.converged
        self.boundary, self.tolerance = last.at_boundary, control.rank_tolerance

    def names(self) -> list[str]:
        return [
            "coefficients", "residuals", "fitted.values", "effects", "R", "rank", "qr", "family",
            "linear.predictors", "deviance", "aic", "null.deviance", "iter", "weights",
            "prior.weights", "df.residual", "df.null", "y", "converged", "boundary", "model",
            *self.present("na.action"), "call", "formula", "terms",
            "data", "offset", "control", "method", "contrasts", "xlevels",
        ]  # fmt: skip

    @property
    def target(self) -> np.ndarray:
        return self.last_target

    @property
    def R(self) -> Any:
        triangle = qr_R(self.qr)
        return set_rownames(triangle, colnames(triangle)[: len(triangle)])

    @property
    def formula(self) -> Formula:  # type: ignore[override]
        return self.blueprint.written

    @r_function
    def get_formula(self) -> Formula:
        return self.blueprint.formula

    @property
    def data(self) -> Any:
        given = self.recipe.arguments["data"]
        return given.copy() if isinstance(given, pd.DataFrame) else None

    @property
    def control(self) -> RList:
        return RList(self.settings._asdict())

    @property
    def deviance(self) -> float:
        return self.residual_deviance

    @cached_property
    def null_deviance(self) -> float:
        return null_deviance(
            self.outcome, self.model_terms.has_intercept, self.settings, self.means
        )

    @property
    def df_null(self) -> int:
        return Integer(self.residual_df + self.solution.rank - self.model_terms.has_intercept)

    @cached_property
    def aic(self) -> float:
        return float(
            self.outcome.misfit(self.means, self.residual_deviance) + 2 * self.solution.rank
        )

    @property
    def working_residuals(self) -> np.ndarray:
        return (self.response - self.means) / self.slopes

    @cached_property
    def deviance_residuals(self) -> np.ndarray:
        units = self.family.variance_rule.unit_deviances(self.response)(self.means)
        sizes = np.sqrt(np.maximum(units * self.outcome.weights, 0)) * (self.residual_df > 0)
        return np.where(self.response > self.means, sizes, -sizes)

    @property
    def pearson_residuals(self) -> np.ndarray:
        variances = self.family.variance_rule.function(self.means)
        return (self.response - self.means) * np.sqrt(self.outcome.weights / variances)

    @cached_property
    def dispersion(self) -> float:
        if self.family.has_unit_dispersion:
            return 1.0
        if not self.residual_df:
            return UNDEFINED
        if not isinstance(self.counted, slice):
            warn("observations with zero weight not used for calculating dispersion")
        return float((self.solved_weights * self.working_residuals**2).sum() / self.residual_df)

    @property
    def test_df(self) -> int | None:
        return None if self.family.has_unit_dispersion else self.residual_df

    @property
    def studentized(self) -> np.ndarray:
        pull = self.leverages * self.pearson_residuals**2 / self.unexplained_shares
        signed = np.sign(self.deviance_residuals) * np.sqrt(self.deviance_residuals**2 + pull)
        with np.errstate(all="ignore"):
            return signed if self.family.has_unit_dispersion else signed / self.deleted_sigmas

    @property
    def residuals(self) -> Any:
        return self.rows.vector(self.working_residuals, pad=False)

    @property
    def fitted_values(self) -> Any:
        return self.rows.vector(self.means, pad=False)

    @property
    def linear_predictors(self) -> Any:
        return self.rows.vector(self.link_values, pad=False)

    @property
    def weights(self) -> Any:
        return self.rows.vector(np.asarray(self.solved_weights), pad=False)

    @property
    def prior_weights(self) -> Any:
        return self.rows.vector(self.outcome.weights, pad=False)

    @property
    def y(self) -> Any:
        return self.rows.vector(self.response, pad=False)

    def printed(self, digits: int = SUMMARY_DIGITS) -> list[str]:  # type: ignore[override]
        return layout.fit_lines(self, digits)

    @r_function
    def summary(self, dispersion: float | None = None, correlation: bool = False) -> "GlmSummary":
        return GlmSummary(self, _known(dispersion), one_flag(correlation, "correlation"))

    @r_function
    def fitted(self) -> Any:
        return self.rows.vector(self.means)

    @r_function
    def get_residuals(self, type: str = "deviance") -> Any:
        kind = choose(type, _RESIDUAL_TYPES, "type")
        if kind == "partial":
            return Prediction(self, None).terms(None, self.working_residuals)
        raw = kind == "response"
        return self.rows.vector(
            self.response - self.means if raw else getattr(self, f"{kind}_residuals")
        )

    @r_function
    def get_weights(self, type: str = "prior") -> Any:
        prior = choose(type, ("prior", "working"), "type") == "prior"
        return self.rows.vector(np.asarray(self.case_weights if prior else self.solved_weights))

    @r_function
    def confint(self, parm: Any = None, level: float = 0.95) -> Any:
        tails, chosen = interval_tails(level), self.chosen_columns(parm)
        limits = np.array([profile_limits(self, at, tails) for at in chosen]).reshape(-1, 2)
        if len(chosen) == 1:
            return make_vector(limits[0], format_percent(tails))
        return self.interval_table(limits, chosen, tails)

    @r_function
    @argument_hints(interval="A glm has no intervals: use se_fit=True.")
    def predict(
        self,
        newdata: Any = None,
        type: str = "link",
        se_fit: bool = False,
        dispersion: float | None = None,
        terms: Any = None,
    ) -> Any:
        """R's `predict.glm`.

        Args:
            newdata: The rows to predict; by default the fit's own.
            type: "link" for the linear predictor, "response" for the mean, or "terms".
            se_fit: Whether to return a list that also holds standard errors.
            dispersion: The dispersion to take for them.
            terms: Which terms to give.
        """
        kind = choose(type, ("link", "response", "terms"), "type")
        prediction = Prediction(self, newdata, _known(dispersion))
        values, slopes = prediction.link_values, None
        if kind == "response":
            with np.errstate(all="ignore"):
                values, slopes = self.family.link_rule.inverse(values)
        labelled = prediction.terms(terms) if kind == "terms" else prediction.labelled(values)
        if not one_flag(se_fit, "se_fit"):
            return labelled
        slopes = None if self.family.link == "identity" else slopes
        errors = (
            prediction.term_errors(terms) if kind == "terms" else prediction.labelled_errors(slopes)
        )
        return RList(
            {"fit": labelled, "se.fit": errors, "residual.scale": prediction.dispersion**0.5}
        )

    @r_function
    def anova(self, *others: Any, dispersion: float | None = None, test: Any = None) -> AnovaTable:
        if others:
            return compared_fits([self, *others], _known(dispersion), test)
        return sequential_table(self, _known(dispersion), test)

    @r_function
    def sigma(self) -> float:
        return math.sqrt(self.dispersion)

    @r_function
    def logLik(self) -> LogLik:
        count = self.solution.rank + self.family.counts_dispersion
        return LogLik.of(count - self.aic / 2, count, len(self.response))

    @r_function
    def extractAIC(self, scale: float = 0, k: float = 2) -> Any:
        rank = len(self.response) - self.residual_df
        return make_vector([rank, self.aic + (one_number(k, "k") - 2) * rank])

    def submodel_deviances(
        self, frame: ModelFrame | None, design: np.ndarray, column_sets: Sequence[np.ndarray]
    ) -> list[tuple[float, int]]:
        outcome = self.outcome if frame is None else read_outcome(frame, self.family)
        fits = (fit_glm(design[:, columns], outcome, self.settings) for columns in column_sets)
        return [(each.point.deviance, each.solution.rank) for each in fits]


def _known(dispersion: Any) -> float | None:
    return None if dispersion is None else one_number(dispersion, "dispersion", 0)


class GlmSummary(LinearSummary):
    r_class = ("summary.glm",)
    source: GlmFit

    def __init__(self, fit: GlmFit, dispersion: float | None, shows_correlation: bool) -> None:
        self.dispersion = fit.dispersion if dispersion is None else dispersion
        super().__init__(
            fit, self.dispersion, fit.test_df if dispersion is None else None, shows_correlation
        )
        self.family, self.iter, self.aic = fit.family, fit.iter, fit.aic
        self.deviance, self.df_residual = fit.residual_deviance, fit.df_residual
        self.null_deviance, self.df_null = fit.null_deviance, fit.df_null

    def names(self) -> list[str]:
        return [
            "call", "terms", "family", "deviance", "aic", "contrasts", "df.residual",
            "null.deviance", "df.null", "iter", *self.source.present("na.action"), "deviance.resid",
            "coefficients", "aliased", "dispersion", "df", "cov.unscaled", "cov.scaled",
        ]  # fmt: skip

    @property
    def contrasts(self) -> Any:
        return self.source.contrasts

    @property
    def deviance_resid(self) -> Any:
        return self.source.get_residuals()

    @property
    def cov_scaled(self) -> Any:
        return self.square_matrix(self.source.solution.unscaled_covariance * self.dispersion)

    def printed(self, digits: int = SUMMARY_DIGITS, signif_stars: bool = True) -> list[str]:  # type: ignore[override]
        return layout.summary_lines(self, digits, signif_stars)
