"""A smoothing spline: its components, predictions and printed form."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rlike.language.arguments import argument_hints, r_function
from rlike.language.calls import Call
from rlike.models.smooth_spline.solver import Spline
from rlike.numerics.sums import r_sum
from rlike.printing.numbers import format_number
from rlike.values.checks import numeric_vector, one_integer
from rlike.values.results import Result, RList
from rlike.values.wrapping import make_vector


class Pooled(NamedTuple):
    """The distinct `x`, with the mean `y` and total weight at each; then the rows as given."""

    x: np.ndarray
    y: np.ndarray
    w: np.ndarray
    within: float
    """The sum of squares about those means."""
    groups: np.ndarray
    row_x: np.ndarray
    row_y: np.ndarray
    row_w: np.ndarray
    tolerance: float
    is_weighted: bool


@dataclass(repr=False, eq=False)
class SmoothSpline(Result):
    component_names = (
        "x", "y", "w", "yin", "tol", "n", "lev", "cv", "cv.crit", "pen.crit", "crit", "df", "spar",
        "ratio", "lambda", "call",
    )  # fmt: skip
    r_class = ("smooth.spline",)

    _data: Pooled
    _spline: Spline
    cv: bool
    cv_crit: float
    crit: float
    spar: float
    ratio: float
    _tries: int
    call: Call

    def __post_init__(self) -> None:
        data, spline = self._data, self._spline
        self.x, self.yin, self.w = map(make_vector, (data.x, data.y, data.w))
        self.y, self.lev = make_vector(spline.fitted), make_vector(spline.leverages)
        self.tol, self.n, self.lambda_ = data.tolerance, len(data.groups), spline.penalty
        self.df = float(r_sum(spline.leverages))
        self.pen_crit = float(data.w @ (data.y - spline.fitted) ** 2)

    @r_function
    def fitted(self) -> Any:
        return make_vector(self._spline.fitted[self._data.groups])

    @r_function
    def residuals(self) -> Any:
        return make_vector(self._data.row_y - self._spline.fitted[self._data.groups])

    @r_function
    @argument_hints(newdata="Give the new values as 'x'.", data="Give the new values as 'x'.")
    def predict(self, x: Any = None, deriv: int = 0) -> RList:
        """A list of `x` and, as `y`, the spline there or its derivative of order `deriv`."""
        known, order = self._data.x, one_integer(deriv, "deriv", 0, 3)
        at, span = known if x is None else numeric_vector(x, "x"), known[-1] - known[0]
        values = self._spline.at((at - known[0]) / span, order) / span**order
        return RList({"x": make_vector(at), "y": make_vector(values)})

    def printed(self, digits: int | None = None) -> list[str]:
        spar, penalty, df, fit, error = (
            format_number(value, digits or 7)
            for value in (self.spar, self.lambda_, self.df, self.pen_crit, self.cv_crit)
        )
        tries = f" ({self._tries} iterations)" if self._tries else ""
        return [
            "Call:",
            *self.call.lines(),
            "",
            f"Smoothing Parameter  spar= {spar}  lambda= {penalty}{tries}",
            f"Equivalent Degrees of Freedom (Df): {df}",
            f"Penalized Criterion ({'weighted ' * self._data.is_weighted}RSS): {fit}",
            f"{'PRESS(l.o.o. CV)' if self.cv else 'GCV'}: {error}",
        ]
