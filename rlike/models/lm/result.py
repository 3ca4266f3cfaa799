"""An lm fit: R's components as attributes, and its generics as methods."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.frame import ModelFrame
from rlike.language.arguments import choose, r_function
from rlike.models.lm import layout
from rlike.models.lm.analysis import compared_fits, sequential_table
from rlike.models.lm.criteria import LogLik
from rlike.models.lm.leverage import Influence
from rlike.models.lm.linear import interval_tails
from rlike.models.lm.prediction import Prediction
from rlike.models.lm.solver import deletion_gain, estimate, is_small, submodel_sums
from rlike.models.lm.summary import LmSummary
from rlike.models.lm.tables import AnovaTable
from rlike.numerics.threads import one_blas_thread
from rlike.printing.numbers import SUMMARY_DIGITS
from rlike.printing.undefined import UNDEFINED
from rlike.values.checks import one_flag, one_number
from rlike.values.results import RList
from rlike.values.wrapping import make_vector

RESIDUAL_TYPES = ("working", "response", "deviance", "pearson", "partial")


class LmFit(Influence):
    r_class: ClassVar[tuple[str, ...]] = ("lm",)

    def __init__(self, frame: ModelFrame, y: np.ndarray, contrasts: Any, tolerance: float) -> None:
        import scipy.linalg  # noqa: F401  (so that one search finds both libraries of BLAS)

        super().__init__(frame, contrasts)
        self.response, self.solved_weights, self.tolerance = y, frame.weights, tolerance
        with one_blas_thread:
            found = estimate(self.design, self.target, frame.weights, tolerance)
            self.solution, self.estimates = found.solution, found.solution.coefficients
        self.residual_deviance = found.sum_of_squares if self.residual_df else 0.0
        if found.residuals is not None:
            self.raw_residuals = found.residuals
        if not np.isfinite(self.estimates).all():
            raise RlikeError(
                "the numbers are too large for a fit in double precision: rescale them"
            )

    def names(self) -> list[str]:
        names = ["coefficients", "residuals", "effects", "rank", "fitted.values"]
        if self.case_weights is not None:
            names = ["coefficients", "residuals", "fitted.values", "effects", "weights", "rank"]
        names += ["assign", "qr", "df.residual", *self.present("na.action", "offset", "contrasts")]
        return [*names, "xlevels", "call", "terms", "model", *(n for n in "xy" if n in vars(self))]

    @property
    def target(self) -> np.ndarray:
        return self.response if self.offset_values is None else self.response - self.offset_values

    @cached_property
    @one_blas_thread
    def raw_residuals(self) -> np.ndarray:
        residuals = self.target - self.design @ self.estimates
        if not self.residual_df:
            residuals[self.counted] = 0
        return residuals

    @cached_property
    def link_values(self) -> np.ndarray:  # type: ignore[override]
        values = self.target - self.raw_residuals
        return values if self.offset_values is None else values + self.offset_values

    @property
    def deviance_residuals(self) -> np.ndarray:
        weights = self.case_weights
        return self.raw_residuals if weights is None else self.raw_residuals * np.sqrt(weights)

    pearson_residuals = deviance_residuals

    @property
    def dispersion(self) -> float:
        return self.residual_deviance / self.residual_df if self.residual_df else UNDEFINED

    @property
    def residuals(self) -> Any:
        return self.rows.vector(self.raw_residuals, pad=False)

    @property
    def fitted_values(self) -> Any:
        return self.rows.vector(self.link_values, pad=False)

    @property
    def weights(self) -> Any:
        return None if self.case_weights is None else make_vector(self.case_weights)

    @r_function
    def get_weights(self) -> Any:
        return self.weights

    def printed(self, digits: int = SUMMARY_DIGITS) -> list[str]:  # type: ignore[override]
        return layout.fit_lines(self, digits)

    @r_function
    def summary(self, correlation: bool = False) -> Any:
        return LmSummary(self, one_flag(correlation, "correlation"))

    @r_function
    def deviance(self) -> float:
        return self.residual_deviance

    @r_function
    def fitted(self) -> Any:
        return self.rows.vector(self.link_values)

    @r_function
    def get_residuals(self, type: str = "working") -> Any:
        kind = choose(type, RESIDUAL_TYPES, "type")
        if kind == "partial":
            return Prediction(self, None).terms(None, self.raw_residuals)
        weighted = kind in ("deviance", "pearson")
        return self.rows.vector(self.deviance_residuals if weighted else self.raw_residuals)

    @r_function
    def confint(self, parm: Any = None, level: float = 0.95) -> Any:
        tails, chosen = interval_tails(level), self.chosen_columns(parm)
        limits = self.wald_limits(self.t_quantiles(tails))
        return self.interval_table(limits[chosen], chosen, tails)

    @r_function
    def predict(
        self,
        newdata: Any = None,
        se_fit: bool = False,
        *,
        interval: str = "none",
        level: float = 0.95,
        type: str = "response",
        terms: Any = None,
        weights: Any = None,
    ) -> Any:
        """R's `predict.lm`.

        Args:
            newdata: The rows to predict; by default the fit's own.
            se_fit: Whether to return a list that also holds standard errors.
            interval: "none", "confidence" or "prediction".
            level: The interval's coverage.
            type: "response", or "terms" for each term's centred share.
            terms: Which terms to give.
            weights: The new rows' weights, for a prediction interval.
        """
        prediction = Prediction(self, newdata)
        kind = choose(interval, ("none", "confidence", "prediction"), "interval")
        by_term = choose(type, ("response", "terms"), "type") == "terms"
        if by_term and kind != "none":
            raise RlikeError('type="terms" gives no interval here: use se_fit=True')
        if by_term:
            values = prediction.terms(terms)
        elif kind == "none":
            values = prediction.labelled(prediction.link_values)
        else:
            values = prediction.intervals(kind, level, weights)
        if not one_flag(se_fit, "se_fit"):
            return values
        errors = prediction.term_errors(terms) if by_term else prediction.labelled_errors()
        scale = {"df": self.df_residual, "residual.scale": self.sigma()}
        return RList({"fit": values, "se.fit": errors} | scale)

    @r_function
    def anova(self, *others: Any, test: str | None = "F", scale: float = 0) -> AnovaTable:
        if not others:
            return sequential_table(self)
        return compared_fits([self, *others], test, one_number(scale, "scale", 0))

    @r_function
    def logLik(self) -> LogLik:
        count, weights = self.nobs(), self.case_weights
        weight_part = 0.0 if weights is None else np.log(weights[self.counted]).sum()
        with np.errstate(divide="ignore"):
            spread = math.log(2 * math.pi) + 1 - math.log(count) + np.log(self.residual_deviance)
        return LogLik.of((weight_part - count * spread) / 2, self.solution.rank + 1, count)

    @r_function
    def extractAIC(self, scale: float = 0, k: float = 2) -> Any:
        rank = len(self.response) - self.residual_df
        fit = misfit(
            np.array(self.residual_deviance), len(self.response), one_number(scale, "scale", 0)
        )
        return make_vector([rank, fit + one_number(k, "k") * rank])

    def submodel_deviances(
        self, frame: ModelFrame | None, design: np.ndarray, column_sets: Sequence[np.ndarray]
    ) -> list[tuple[float, int]]:
        if frame is None:
            # R puts the response together again, which can change its last bit.
            target = self.raw_residuals + self.link_values
            target -= 0.0 if self.offset_values is None else self.offset_values
            return submodel_sums(design, target, self.case_weights, column_sets)
        target = frame.response.values - (0.0 if frame.offset is None else frame.offset)
        return submodel_sums(design, target, frame.weights, column_sets)

    def deviances_without(self, groups: Sequence[np.ndarray]) -> list[tuple[float, int]]:
        solution = self.solution
        if solution.rank < len(self.estimates) or is_small(self.design):
            return super().deviances_without(groups)
        return [
            (self.residual_deviance + deletion_gain(solution, each), solution.rank - len(each))
            for each in groups
        ]


def misfit(sums_of_squares: np.ndarray, count: int, scale: float) -> np.ndarray:
    """What `step` adds its penalty to: as in AIC, or as in Mallows' Cp if the scale is known."""
    with np.errstate(divide="ignore"):
        return sums_of_squares / scale - count if scale else count * np.log(sums_of_squares / count)
