"""`bs` and `ns`: B-spline and natural spline bases."""

from typing import Any

import numpy as np

from rlike.base.averages import quantiles
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import check_finite, numeric, numeric_vector, one_flag, one_integer
from rlike.values.coercion import to_double
from rlike.values.wrapping import make_vector, wrap

_MOST_COLUMNS = 5000


@r_function
def bs(
    x: Any,
    df: int | None = None,
    knots: Any = None,
    degree: int = 3,
    intercept: bool = False,
    Boundary_knots: Any = None,
) -> Any:
    """splines' `bs`: a B-spline basis of `x`.

    Args:
        x: The numbers.
        df: How many columns; the knots then go at quantiles.
        knots: The interior knots.
        degree: The degree of the pieces.
        intercept: Whether the basis spans the constant.
        Boundary_knots: The two ends; by default the range of `x`.

    >>> bs(seq(1, 10), df=5).shape
    (10, 5)
    """
    from formulaic.transforms import basis_spline

    degree, intercept = one_integer(degree, "degree", 1, 20), one_flag(intercept, "intercept")
    spline = _Spline(x, df, knots, Boundary_knots, degree + intercept)
    if (spline.x != spline.x.clip(*spline.ends)).any():
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    low, high = spline.ends
    state = {"lower_bound": low, "upper_bound": high, "knots": spline.padded_knots(degree).tolist()}
    columns = basis_spline(
        spline.x, degree=degree, include_intercept=intercept, extrapolation="extend", _state=state
    )
    return spline.result(np.array(list(columns.values())).T, "bs", degree, intercept)


@r_function
def ns(
    x: Any,
    df: int | None = None,
    knots: Any = None,
    intercept: bool = False,
    Boundary_knots: Any = None,
) -> Any:
    """splines' `ns`: a cubic spline basis of `x` that is linear beyond its `Boundary_knots`.

    `df`, `knots` and `intercept` are as for `bs`.

    >>> ns(seq(1, 10), df=3).shape
    (10, 3)
    """
    from scipy.interpolate import BSpline

    intercept = one_flag(intercept, "intercept")
    spline = _Spline(x, df, knots, Boundary_knots, 1 + intercept)
    padded = spline.padded_knots(3)
    cubics = np.eye(len(padded) - 4)[:, 1 - intercept :]
    # The combinations with no curvature at either end, in the basis that R's QR gives them.
    curvature = BSpline(padded, cubics, 3)(spline.ends, 2) + 0.0
    natural = BSpline(padded, cubics @ np.linalg.qr(curvature.T, "complete")[0][:, 2:], 3)
    inside = spline.x.clip(*spline.ends)
    basis, beyond = natural(inside), spline.x != inside
    basis[beyond] += natural(inside[beyond], 1) * (spline.x - inside)[beyond, None]
    return spline.result(basis, "ns", 3, intercept)


class _Spline:
    """The numbers that are present, and their knots."""

    def __init__(self, x: Any, df: Any, knots: Any, ends: Any, without_knots: int) -> None:
        self.given = numeric(x)
        values = to_double(self.given).ravel(order="F")
        check_finite(values, "x", allow_missing=True)
        self.present = ~np.isnan(values)
        self.x = values[self.present]
        if ends is None:
            ends = np.array([self.x.min(initial=np.inf), self.x.max(initial=-np.inf)])
            if not ends[0] < ends[1]:
                raise RlikeError("a spline needs at least two distinct values of 'x'")
        self.ends = np.sort(numeric_vector(ends, "Boundary_knots", 2))
        self.knots = np.empty(0) if knots is None else numeric_vector(knots, "knots")
        if knots is None and df is not None:
            count = one_integer(df, "df", 0, _MOST_COLUMNS) - without_knots
            if count < 0:
                warn(f"'df' was too small; have used {without_knots}")
            self.knots = self._at_quantiles(max(count, 0))
        if self.ends[0] == self.ends[1] or (self.knots != self.knots.clip(*self.ends)).any():
            raise RlikeError("the knots of a spline must lie between two distinct boundary knots")
        check_cells(len(values) * (len(self.knots) + without_knots), "the spline basis")

    def _at_quantiles(self, count: int) -> np.ndarray:
        inside = self.x[self.x == self.x.clip(*self.ends)]
        if not len(inside):
            raise RlikeError("no value of 'x' lies between the boundary knots")
        knots = quantiles(np.sort(inside), np.arange(1, count + 1) * (1 / (count + 1)))
        if not set(self.ends.tolist()).isdisjoint(knots.tolist()):
            for end in self.ends:
                others = knots[knots != end]
                if not len(others):
                    raise RlikeError("all interior knots match a boundary knot: lower 'df'")
                knots[knots == end] = end + (others[np.abs(others - end).argmin()] - end) / 8
            warn("shoving 'interior' knots matching boundary knots to inside")
        return knots

    def padded_knots(self, degree: int) -> np.ndarray:
        return np.sort(np.concatenate([self.ends.repeat(degree + 1), self.knots]))

    def result(self, basis: np.ndarray, name: str, degree: int, intercept: bool) -> Any:
        values = np.full((len(self.present), basis.shape[1]), np.nan, order="F")
        values[self.present] = basis
        attributes = {"degree": degree, "knots": make_vector(self.knots)}
        attributes |= {"Boundary.knots": make_vector(self.ends), "intercept": intercept}
        attributes["class"] = [name, "basis", "matrix"]
        names = self.given.names_of(), labels(str(at + 1) for at in range(basis.shape[1]))
        return wrap(Atomic(values, "double", names, rows=self.given.rows, attributes=attributes))
