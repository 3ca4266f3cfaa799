"""A fitted multinom: its coefficients, their uncertainty, and its predictions."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.formulas.algebra import sides
from rlike.formulas.design import Coding
from rlike.formulas.fits import FormulaFit
from rlike.formulas.frame import ModelFrame
from rlike.formulas.rows import Rows
from rlike.language.arguments import choose, r_function
from rlike.language.deparser import deparse
from rlike.models.lm.criteria import LogLik
from rlike.models.multinom.layout import correlation_lines, fit_lines
from rlike.models.nnet.network import Network
from rlike.models.nnet.result import Targets, output_matrix, predicted_classes
from rlike.models.nnet.solver import Trained, Training, outputs_of
from rlike.numerics.least_squares import solve_least_squares
from rlike.numerics.normal_quantile import normal_quantile
from rlike.printing.layout import named_vector_lines, number_matrix_lines
from rlike.printing.numbers import DIGITS, EPSILON, format_numbers, format_percent
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import one_flag, one_integer, one_number
from rlike.values.frames import make_frame, read_matrix
from rlike.values.reading import read
from rlike.values.results import Result
from rlike.values.subscripts import locate
from rlike.values.wrapping import make_factor, make_matrix, make_vector, wrap, wrap_copy


def inputs_of(frame: ModelFrame, coding: Coding) -> np.ndarray:
    """The design, with the offset as a last column if there is one."""
    design = coding.matrix(frame)
    return design if frame.offset is None else np.column_stack([design, frame.offset])


class Multinom(FormulaFit):
    r_class = ("multinom", "nnet")
    component_names = (
        *("value", "wts", "convergence", "fitted.values", "residuals", "lev", "call", "weights"),
        *("deviance", "rank", "coefnames", "edf", "AIC", "Hessian"),
    )

    def __init__(
        self,
        network: Network,
        training: Training,
        trained: Trained,
        targets: Targets,
        coding: Coding,
        rows: Rows,
    ) -> None:
        self.network, self.trained, self.targets = network, trained, targets
        self.coding, self.rows, self.case_weights = coding, rows, training.case_weights
        self.term_names, self.classes = coding.column_names, targets.levels or []
        self.design, self.is_binary = training.x[:, : len(self.term_names)], network.outputs == 1
        self.estimates = trained.weights[training.is_free].reshape(-1, len(self.term_names))
        self.value, self.deviance = trained.value, 2 * trained.value
        self.convergence = int(trained.ran_out)

    @cached_property
    def rank(self) -> int:
        return len(solve_least_squares(self.design, self.targets.values[:, 0]).kept)

    @property
    def edf(self) -> float:
        return float(len(self.estimates) * self.rank)

    @property
    def AIC(self) -> float:
        return self.deviance + 2 * self.edf

    @property
    def wts(self) -> Any:
        return make_vector(self.trained.weights)

    @property
    def lev(self) -> Any:
        return make_vector(self.classes)

    @property
    def coefnames(self) -> Any:
        return make_vector(self.term_names)

    @cached_property
    def fitted_values(self) -> Any:
        return self._by_row(self.trained.fitted, self.targets.names)

    @cached_property
    def residuals(self) -> Any:
        return self._by_row(self.targets.values - self.trained.fitted, self.targets.names)

    @cached_property
    def weights(self) -> Any:
        return self._by_row(self.case_weights[:, None], None)

    def _by_row(self, values: np.ndarray, names: list[str] | None) -> Any:
        return wrap_copy(self.rows.label(output_matrix(values, names)))

    @cached_property
    def information(self) -> np.ndarray:
        """Of the likelihood alone: as in R, `decay` has no part in it."""
        chances = self.trained.fitted[:, -len(self.estimates) :].T
        blocks = np.empty((len(chances), len(self.term_names)) * 2)
        for row, own in enumerate(chances):
            for column, other in enumerate(chances[: row + 1]):
                weights = self.case_weights * own * ((row == column) - other)
                block = (self.design.T * weights) @ self.design
                blocks[row, :, column] = blocks[column, :, row] = block
        return blocks.reshape(self.estimates.size, -1)

    @cached_property
    def covariance(self) -> np.ndarray:
        if not np.isfinite(self.information).all():
            raise RlikeError("the Hessian overflows: rescale the largest predictors")
        return np.linalg.pinv(self.information, EPSILON**0.5, hermitian=True)

    @property
    def errors(self) -> np.ndarray:
        return np.sqrt(np.abs(self.covariance.diagonal())).reshape(self.estimates.shape)

    @property
    def flat_names(self) -> list[str]:
        prefixes = [""] if self.is_binary else [f"{name}:" for name in self.classes[1:]]
        return [prefix + term for prefix in prefixes for term in self.term_names]

    @property
    def Hessian(self) -> Any:
        return make_matrix(self.information, self.flat_names, self.flat_names)

    def like_coefficients(self, values: np.ndarray) -> Any:
        if self.is_binary:
            return make_vector(values[0], self.term_names)
        return make_matrix(values, self.classes[1:], self.term_names)

    @r_function
    def coef(self) -> Any:
        return self.like_coefficients(self.estimates)

    @r_function
    def vcov(self) -> Any:
        return make_matrix(self.covariance, self.flat_names, self.flat_names)

    @r_function
    def confint(self, parm: Any = None, level: float = 0.95) -> Any:
        """Wald intervals, in a table for each class but the first."""
        tail, names = (1 - one_number(level, "level", 1e-9, 1 - 1e-15)) / 2, labels(self.term_names)
        chosen = (
            np.arange(len(names)) if parm is None else locate(read(parm, "parm"), len(names), names)
        )
        reach = normal_quantile(tail) * self.errors
        ends = np.array([self.estimates + reach, self.estimates - reach]).transpose(2, 0, 1)[chosen]
        axes = (names[chosen], labels(format_percent([tail, 1 - tail])), labels(self.classes[1:]))
        return wrap(
            Atomic(ends[..., 0], "double", axes[:2])
            if self.is_binary
            else Atomic(ends, "double", axes)
        )

    @r_function
    def logLik(self) -> LogLik:
        return LogLik.of(-self.value, self.edf, self.case_weights.sum())

    @r_function
    def extractAIC(self, scale: float = 0, k: float = 2) -> Any:
        return make_vector([self.edf, self.deviance + one_number(k, "k") * self.edf])

    @r_function
    def anova(self, *others: Any, test: str = "Chisq") -> pd.DataFrame:
        """Likelihood ratio tests between this fit and `others`, from the smallest model up."""
        from scipy.special import chdtr

        if not others or not all(isinstance(other, Multinom) for other in others):
            raise RlikeError("anova compares two or more multinom fits")
        if any(len(other.design) != len(self.design) for other in others):
            raise RlikeError("models were not all fitted to the same size of dataset")
        fits = sorted((self, *others), key=lambda fit: fit.edf)
        free = np.array([len(fit.design) * len(fit.estimates) - fit.edf for fit in fits])
        deviances = np.array([fit.deviance for fit in fits])
        steps, falls = -np.diff(free, prepend=np.nan), -np.diff(deviances, prepend=np.nan)
        models = [deparse(sides(fit.formula().node)[1]) for fit in fits]
        columns: dict[str, Any] = {"Model": models, "Resid. df": free, "Resid. Dev": deviances}
        if choose(test, ("Chisq", "none"), "test") == "Chisq":
            columns["Test"] = ["", *(f"{at} vs {at + 1}" for at in range(1, len(fits)))]
            columns |= {"   Df": steps, "LR stat.": falls}
            columns["Pr(Chi)"] = 1 - chdtr(steps, np.maximum(falls, 0))
        return make_frame(columns)

    def printed(self, digits: int | None = None) -> list[str]:
        if self.is_binary:
            table = named_vector_lines(
                format_numbers(self.estimates, digits or DIGITS), self.term_names
            )
        else:
            table = number_matrix_lines(
                self.estimates, self.classes[1:], self.term_names, digits or DIGITS
            )
        return fit_lines(self.call, {"Coefficients": table}, self.deviance, self.AIC)

    @r_function
    def summary(
        self, correlation: bool = False, digits: int = DIGITS, Wald_ratios: bool = False
    ) -> "MultinomSummary":
        flags = one_flag(correlation, "correlation"), one_flag(Wald_ratios, "Wald_ratios")
        return MultinomSummary(self, one_integer(digits, "digits", 1, 22), *flags)

    @r_function
    def predict(self, newdata: Any = None, type: str = "class") -> Any:
        """The likeliest class of each row, or for `type="probs"` the chances."""
        wants_class = choose(type, ("class", "probs"), "type") == "class"
        if newdata is None:
            fitted = read_matrix(self.fitted_values)
            chances, names, index = fitted.values.copy(), fitted.names_of(), fitted.rows
        else:
            frame = self.blueprint.new_frame(newdata)
            chances = outputs_of(self.network, self.trained.weights, inputs_of(frame, self.coding))
            names, index = frame.rows.names, None
        if wants_class:
            return make_factor(predicted_classes(chances), self.classes)
        if self.is_binary:
            return wrap(Atomic(chances[:, 0], "double", (names,), rows=index))
        if len(chances) == 1:
            return make_vector(chances[0], self.classes)
        return wrap(output_matrix(chances, self.classes, names, index))


class MultinomSummary(Result):
    """It has the fit's components too."""

    r_class = ("summary.multinom",)

    def __init__(self, fit: Multinom, digits: int, correlation: bool, ratios: bool) -> None:
        self._fit, self.digits, self._errors = fit, digits, fit.errors
        self._shows_correlation, self._shows_ratios = correlation, ratios

    def names(self) -> list[str]:
        own = ["digits", "coefficients", "standard.errors", "Wald.ratios", "correlation"]
        return self._fit.names() + own

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name.replace("_", ".") in self._fit.names():
            return getattr(self._fit, name)
        return super().__getattr__(name)

    @property
    def coefficients(self) -> Any:
        return self._fit.coef()

    @property
    def standard_errors(self) -> Any:
        return self._fit.like_coefficients(self._errors)

    @property
    def Wald_ratios(self) -> Any:
        return self._fit.like_coefficients(self._ratios())

    @property
    def correlation(self) -> Any:
        return make_matrix(self._correlations(), self._fit.flat_names, self._fit.flat_names)

    @np.errstate(all="ignore")
    def _ratios(self) -> np.ndarray:
        return self._fit.estimates / self._errors

    @np.errstate(all="ignore")
    def _correlations(self) -> np.ndarray:
        return self._fit.covariance / np.outer(self._errors, self._errors)

    def printed(self, digits: int | None = None) -> list[str]:
        fit, digits = self._fit, digits or self.digits
        parts = [fit.estimates, self._errors, self._ratios()][: 2 + self._shows_ratios]
        if fit.is_binary:
            headings = ["Values", "Std. Err.", "Value/SE"][: len(parts)]
            tables = {
                "Coefficients": number_matrix_lines(
                    np.vstack(parts).T, fit.term_names, headings, digits
                )
            }
        else:
            titles = ("Coefficients", "Std. Errors", "Value/SE (Wald statistics)")
            tables = {
                title: number_matrix_lines(part, fit.classes[1:], fit.term_names, digits)
                for title, part in zip(titles, parts)
            }
        lines = fit_lines(fit.call, tables, fit.deviance, fit.AIC)
        if self._shows_correlation:
            lines += correlation_lines(self._correlations(), fit.flat_names, digits)
        return lines
