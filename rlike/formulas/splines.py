"""`bs` and `ns`: B-spline and natural spline bases."""

from typing import Any

import numpy as np

from rlike.base.averages import quantiles
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.numerics.bases import b_splines
from rlike.numerics.extremes import extremes
from rlike.numerics.least_squares import RANK_TOLERANCE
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
    degree, intercept = one_integer(degree, "degree", 1, 20), one_flag(intercept, "intercept")
    spline = _Spline(x, df, knots, Boundary_knots, degree + intercept)
    if spline.beyond is not None:
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    basis = b_splines(spline.padded_knots(degree), degree, spline.x)[1 - intercept :]
    return spline.result(basis, "bs", degree, intercept)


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
    intercept = one_flag(intercept, "intercept")
    spline = _Spline(x, df, knots, Boundary_knots, 1 + intercept)
    padded, beyond, kept = spline.padded_knots(3), spline.beyond, slice(1 - intercept, None)
    inside = spline.x if beyond is None else spline.x.clip(*spline.ends)
    cubics = b_splines(padded, 3, inside)
    if beyond is not None:
        cubics[:, beyond] += b_splines(padded, 3, inside[beyond], 1) * (spline.x - inside)[beyond]
    curvature = b_splines(padded, 3, np.array(spline.ends), 2)[kept]
    return spline.result(_without_curvature(cubics[kept], curvature), "ns", 3, intercept)


def _without_curvature(cubics: np.ndarray, curvature: np.ndarray) -> np.ndarray:
    """The combinations that are straight at both ends, in the basis that R's QR gives them."""
    from rlike.numerics.householder import decompose

    return decompose(curvature, RANK_TOLERANCE).rotated(cubics, transposed=True)[2:]


class _Spline:
    """The numbers that are present, and their knots."""

    def __init__(self, x: Any, df: Any, knots: Any, ends: Any, without_knots: int) -> None:
        self.given = numeric(x)
        self.x = values = to_double(self.given).ravel(order="F")
        self.present = np.isfinite(values)
        if np.count_nonzero(self.present) < len(values):
            check_finite(values, "x", allow_missing=True)
            self.x = values[self.present]
        least, most = extremes(self.x)
        if ends is None and not least < most:
            raise RlikeError("a spline needs at least two distinct values of 'x'")
        if ends is not None:
            ends = sorted(numeric_vector(ends, "Boundary_knots", 2).tolist())
        low, high = self.ends = ends or [least, most]
        self.beyond = (self.x < low) | (self.x > high) if least < low or most > high else None
        self.knots = [] if knots is None else numeric_vector(knots, "knots").tolist()
        if knots is None and df is not None:
            count = one_integer(df, "df", 0, _MOST_COLUMNS) - without_knots
            if count < 0:
                warn(f"'df' was too small; have used {without_knots}")
            self.knots = self._at_quantiles(max(count, 0))
        if low == high or not all(low <= knot <= high for knot in self.knots):
            raise RlikeError("the knots of a spline must lie between two distinct boundary knots")
        check_cells(len(values) * (len(self.knots) + without_knots), "the spline basis")

    def _at_quantiles(self, count: int) -> list[float]:
        inside = self.x if self.beyond is None else self.x[~self.beyond]
        if not len(inside):
            raise RlikeError("no value of 'x' lies between the boundary knots")
        knots = quantiles(np.sort(inside), np.arange(1, count + 1) * (1 / (count + 1)))
        if not set(self.ends).isdisjoint(knots.tolist()):
            for end in self.ends:
                others = knots[knots != end]
                if not len(others):
                    raise RlikeError("all interior knots match a boundary knot: lower 'df'")
                knots[knots == end] = end + (others[np.abs(others - end).argmin()] - end) / 8
            warn("shoving 'interior' knots matching boundary knots to inside")
        return knots.tolist()

    def padded_knots(self, degree: int) -> np.ndarray:
        return np.array(sorted(self.ends * (degree + 1) + self.knots))

    def result(self, basis: np.ndarray, name: str, degree: int, intercept: bool) -> Any:
        values = basis.T
        if len(self.x) < len(self.present):
            values = np.full((len(self.present), len(basis)), np.nan, order="F")
            values[self.present] = basis.T
        attributes = {
            "degree": degree,
            "knots": make_vector(np.array(self.knots)),
            "Boundary.knots": make_vector(np.array(self.ends)),
            "intercept": intercept,
            "class": [name, "basis", "matrix"],
        }
        names = self.given.names_of(), labels([str(at + 1) for at in range(len(basis))])
        return wrap(Atomic(values, "double", names, rows=self.given.rows, attributes=attributes))
