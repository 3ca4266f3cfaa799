"""A loess fit: its components, predictions and printed forms."""

import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.fits import FormulaFit
from rlike.formulas.frame import ModelFrame
from rlike.formulas.rows import Rows
from rlike.graphics.frames import new_panel
from rlike.language.arguments import argument_hints, r_function
from rlike.models.lm.tables import AnovaTable
from rlike.models.loess.solver import Control, Solution
from rlike.printing.layout import position_labels
from rlike.printing.numbers import format_number
from rlike.values.atomic import label_texts
from rlike.values.checks import matching_matrix, one_flag
from rlike.values.frames import has_row_names, is_frame, read_frame
from rlike.values.results import Result, RList
from rlike.values.wrapping import make_vector


def predictor_rows(frame: ModelFrame) -> tuple[list[str], np.ndarray]:
    """The predictors' names, and a row of values for each."""
    names, rows = [], []
    for name, variable in frame.predictors:
        if not variable.is_numeric:
            raise RlikeError(f"predictors must all be numeric, but '{name}' is not")
        values = variable.as_matrix().values.T
        own = variable.names_of(1) if variable.values.ndim > 1 else [""]
        names += [
            name + end for end in label_texts(range(1, len(values) + 1) if own is None else own)
        ]
        rows += list(values)
    return names, np.array(rows, float)


@dataclass(repr=False, eq=False)
class Loess(FormulaFit):
    component_names = (
        "n", "fitted", "residuals", "enp", "s", "one.delta", "two.delta", "trace.hat", "divisor",
        "robust", "pars", "call", "xnames", "x", "y", "weights",
    )  # fmt: skip
    r_class = ("loess",)

    _solution: Solution
    _control: Control
    _family: str
    _normalize: bool
    _names: list[str]
    _x: np.ndarray
    _y: np.ndarray
    _weights: np.ndarray
    _divisor: np.ndarray
    _rows: Rows

    def __post_init__(self) -> None:
        self.n, self.s, self.trace_hat = len(self._y), self._solution.scale, self._solution.trace
        self.one_delta, self.two_delta = self._solution.deltas
        self.enp = self.one_delta + 2 * self.trace_hat - self.n

    @cached_property
    def fitted(self) -> Any:
        return make_vector(self._solution.fitted)

    @cached_property
    def residuals(self) -> Any:
        return self._rows.vector(self._y - self._solution.fitted, pad=False)

    @cached_property
    def divisor(self) -> Any:
        is_scaled = self._normalize and len(self._names) > 1
        return make_vector(self._divisor, self._names) if is_scaled else 1

    @cached_property
    def robust(self) -> Any:
        return make_vector(self._solution.trust)

    @cached_property
    def xnames(self) -> Any:
        return make_vector(self._names, self._names)

    @cached_property
    def x(self) -> Any:
        return self._rows.matrix(self._x.T, self._names, pad=False)

    @cached_property
    def y(self) -> Any:
        return self._rows.vector(self._y, pad=False)

    @cached_property
    def weights(self) -> Any:
        return make_vector(self._weights)

    @cached_property
    def pars(self) -> RList:
        local, control = self._solution.surface.local, self._control
        shape = {"span": local.span, "degree": local.degree, "normalize": self._normalize}
        masks = {"parametric": local.parametric, "drop.square": local.drop_square}
        rest = {"surface": control.surface, "cell": control.cell, "family": self._family}
        rest |= {"trace.hat": control.trace_hat, "iterations": control.iterations}
        return RList(shape | {name: make_vector(mask) for name, mask in masks.items()} | rest)

    @r_function
    def get_fitted(self) -> Any:
        """Unnamed, as in R, but with NA for the rows that `na_exclude` dropped."""
        return make_vector(np.asarray(self._rows.vector(self._solution.fitted)))

    @r_function
    def get_residuals(self) -> Any:
        return self._rows.vector(self._y - self._solution.fitted)

    @r_function
    def nobs(self) -> int:
        return self.n

    @r_function
    @argument_hints(se_fit="Did you mean 'se'?")
    def predict(self, newdata: Any = None, se: bool = False) -> Any:
        """The surface at a frame, or at a vector or matrix of the predictors' values.

        It is NA outside the range of the data, unless the surface is "direct". With `se` it is a
        list of `fit`, `se_fit`, `residual_scale` and `df`.
        """
        if not one_flag(se, "se") and newdata is None:
            return self.get_fitted()
        x, label = self._new_points(newdata)
        known = np.isfinite(x).all(axis=1)
        if self._control.surface == "interpolate":
            known &= ((x >= self._x.min(axis=1)) & (x <= self._x.max(axis=1))).all(axis=1)
        points, surface = np.ascontiguousarray(x[known] / self._divisor), self._solution.surface
        fit, variances = np.full((2, len(x)), np.nan)
        if len(points):
            fit[known] = surface.values(points)
        if not se:
            return label(fit)
        with np.errstate(all="ignore"):
            if len(points):
                variances[known] = self._error_surface().variances(points, 1 / self._weights)
            errors, df = (
                self.s * np.sqrt(variances),
                np.float64(self.one_delta) ** 2 / self.two_delta,
            )
        parts = {"fit": label(fit), "se.fit": label(errors), "residual.scale": self.s}
        return RList(parts | {"df": float(df)})

    def _error_surface(self) -> Any:
        """In R, only a direct surface's standard errors take account of the robustness weights."""
        surface = copy.copy(self._solution.surface)
        if self._control.surface == "interpolate":
            surface.weights = self._weights
        return surface

    def _new_points(self, newdata: Any) -> tuple[np.ndarray, Any]:
        """The points as rows, and the function that labels a result for them."""
        if newdata is None:
            return self._x.T, lambda values: self._rows.vector(values, pad=False)
        if is_frame(newdata) or isinstance(newdata, dict | RList):
            frame = self.blueprint.new_frame(newdata)
            # R loses the names of exactly two rows that are merely counted.
            is_bare = (
                frame.row_count == 2
                and is_frame(newdata)
                and not has_row_names(read_frame(newdata))
            )
            return predictor_rows(frame)[1].T, make_vector if is_bare else frame.rows.vector
        matrix = matching_matrix(newdata, self._names, len(self._names), "newdata")
        return matrix.values, lambda values: make_vector(values, matrix.row_names)

    def printed(self, digits: int | None = None) -> list[str]:
        digits = digits or 4
        scale = "Standard Error" if self._family == "gaussian" else "Scale Estimate"
        return [
            "Call:",
            *self.call.lines(),
            "",
            f"Number of Observations: {self.n} ",
            f"Equivalent Number of Parameters: {format_number(round(self.enp, 2))} ",
            f"Residual {scale}: {format_number(float(f'{self.s:.{digits}g}'), na='NaN')} ",
        ]

    @r_function
    def summary(self) -> "LoessSummary":
        return LoessSummary(self)

    @r_function
    def anova(self, *others: "Loess") -> AnovaTable:
        """An approximate F test of each fit against the one before."""
        from scipy.special import fdtrc

        fits = [self, *others]
        if not others or not all(isinstance(fit, Loess) and fit.n == self.n for fit in others):
            raise RlikeError("anova() compares two or more loess fits to the same rows")
        scales, ones, twos, sizes = np.array(
            [(f.s, f.one_delta, f.two_delta, f.enp) for f in fits]
        ).T
        sums, largest = scales**2 * ones, len(fits) - 1 - sizes[::-1].argmax()
        with np.errstate(all="ignore"):
            spent, remaining = np.abs(np.diff(ones)), ones[largest] ** 2 / twos[largest]
            ratios = np.abs(np.diff(sums)) / spent / scales[largest] ** 2
            chances = fdtrc(spent**2 / np.abs(np.diff(twos)), remaining, ratios)
        calls = [f"Model {at}: {' '.join(f.call.lines(500))}" for at, f in enumerate(fits, start=1)]
        title = f"Analysis of Variance:   denominator df {format_number(round(remaining, 2))}"
        columns = {"ENP": sizes.round(2), "RSS": sums}
        columns |= {"F-value": np.r_[np.nan, ratios], "Pr(>F)": np.r_[np.nan, chances]}
        return AnovaTable(columns, position_labels(1, len(fits)), [*calls, "", title, ""])

    @r_function
    def plot(self, **options: Any) -> None:
        """The data, as R draws any list with an `x` and a `y`."""
        if len(self._names) > 1:
            raise RlikeError("plot() of a loess fit needs one predictor")
        xlab, ylab = self._names[0], self.blueprint.terms.variables[0].name
        new_panel(options, xlab=xlab, ylab=ylab).draw(self._x[0], self._y)


class LoessSummary(Result):
    component_names = Loess.component_names
    r_class = ("summary.loess",)

    def __init__(self, fit: Loess) -> None:
        self._fit = fit

    def __getattr__(self, name: str) -> Any:
        return super().__getattr__(name) if name.startswith("_") else getattr(self._fit, name)

    def printed(self, digits: int | None = None) -> list[str]:
        fit, control, local = self._fit, self._fit._control, self._fit._solution.surface.local
        trace = format_number(round(fit.trace_hat, 2))
        rounds = f"\t    iterations = {control.iterations}" * (fit._family != "gaussian")
        cell = f"\t  cell = {format_number(control.cell)}" * (control.surface == "interpolate")
        return [
            *fit.printed(digits),
            f"Trace of smoother matrix: {trace}  ({control.trace_hat})",
            "",
            "Control settings:",
            f"  span     :  {format_number(local.span)} ",
            f"  degree   :  {local.degree} ",
            f"  family   :  {fit._family}{rounds}",
            f"  surface  :  {control.surface}{cell}",
            f"  normalize:  {_truths([fit._normalize])}",
            f" parametric:  {_truths(local.parametric)}",
            f"drop.square:  {_truths(local.drop_square)} ",
        ]


def _truths(flags: Any) -> str:
    return " ".join("TRUE" if flag else "FALSE" for flag in flags)
