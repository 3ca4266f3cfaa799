"""`smooth_spline`: pools tied points, chooses the smoothness, and wraps the spline."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.averages import quantiles
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.models.smooth_spline.result import Pooled, SmoothSpline
from rlike.models.smooth_spline.solver import Equations, Spline, default_knot_count
from rlike.models.smoothers.scatter import ascending
from rlike.numerics.sums import EXTENDED, r_sum
from rlike.plots.pairing import formula_pairs, is_plot_formula, read_pair
from rlike.values.checks import numeric_vector, one_flag, one_integer, one_number

_QUARTILES = np.array([0.25, 0.75])


@r_function
def smooth_spline(
    x: Any,
    y: Any = None,
    w: Any = None,
    df: float | None = None,
    spar: float | None = None,
    lambda_: float | None = None,
    cv: bool = False,
    all_knots: bool = False,
    nknots: int | None = None,
    *,
    df_offset: float = 0,
    penalty: float = 1,
    tol: float | None = None,
) -> SmoothSpline:
    """R's `smooth.spline`: a cubic spline with a penalty on its second derivative.

    Args:
        x, y, w: The data, in any form that `plot` takes, and their weights.
        df, spar, lambda_: The smoothness, in one of three measures. By default it is chosen.
        cv: Whether to choose by leave-one-out error, and not by generalised cross-validation.
        all_knots, nknots: Whether every distinct `x` is a knot, or else how many are.
        df_offset, penalty: What the latter adds to the degrees of freedom, and multiplies them by.
        tol: Values of `x` this close count as one; by default a millionth of their IQR.

    >>> cars = data("cars")
    >>> show(smooth_spline(cars.speed, cars.dist).df)
    [1] 2.635278
    """
    pair = formula_pairs(x, y, {})[0] if is_plot_formula(x) else read_pair(x, y)
    data = _pool(numeric_vector(pair.x, "x"), numeric_vector(pair.y, "y"), w, tol)
    count, by_rows = len(data.x), one_flag(cv, "cv")
    if by_rows and count < len(data.groups):
        warn("cross-validation with non-unique 'x' values seems doubtful")
    knot_count = (
        default_knot_count(count) if nknots is None else one_integer(nknots, "nknots", 4, count)
    )
    unit = (data.x - data.x[0]) / (data.x[-1] - data.x[0])
    equations = Equations(
        unit, data.y, data.w, count if one_flag(all_knots, "all_knots") else knot_count
    )
    charge = one_number(df_offset, "df_offset"), one_number(penalty, "penalty")
    if spar is not None and lambda_ is not None:
        raise RlikeError("must not specify both 'spar' and 'lambda'")
    criterion = _criterion(data, df, by_rows, charge)
    if spar is None and lambda_ is None:
        spline, spar, score, tries = equations.search(criterion)
    else:
        spar = math.nan if spar is None else one_number(spar, "spar", -10, 10)
        given = equations.penalty_of(spar) if lambda_ is None else lambda_
        spline = equations.solve(one_number(given, "lambda_", 0))
        score, tries = criterion(spline), 0
    error = _prediction_error(data, spline, by_rows, charge)
    call = capture_call(())
    return SmoothSpline(data, spline, by_rows, error, score, spar, equations.ratio, tries, call)


def _pool(x: np.ndarray, y: np.ndarray, w: Any, tol: float | None) -> Pooled:
    weights = np.ones(len(x)) if w is None else numeric_vector(w, "w", len(x))
    if len(x) < 4:
        raise RlikeError("need at least four unique 'x' values")
    if weights.min() < 0 or not weights.any():
        raise RlikeError("all weights should be non-negative, and some positive")
    weights = weights if w is None else weights * np.count_nonzero(weights) / r_sum(weights)
    order = ascending(x)
    ranked = x[order]
    if tol is None:
        low, high = quantiles(ranked, _QUARTILES)
        tol = 1e-6 * float(high - low)
    if not 0 < one_number(tol, "tol") < math.inf:
        raise RlikeError(
            "'tol' must be strictly positive and finite: give one if the IQR of x is 0"
        )
    rounded, is_first = np.rint((ranked - x.sum() / len(x)) / tol), np.ones(len(x), bool)
    is_first[1:] = rounded[1:] != rounded[:-1]
    if len(starts := is_first.nonzero()[0]) < 4:
        raise RlikeError("need at least four unique 'x' values")
    groups = np.empty(len(x), np.intp)
    groups[order] = is_first.cumsum() - 1
    sums = np.array([weights, weights * y, weights * y**2]).take(order, axis=1)
    if len(starts) < len(x):
        sums = np.add.reduceat(sums, starts, axis=1, dtype=EXTENDED).astype(float)
    masses, means = sums[0], sums[1] / np.where(sums[0] > 0, sums[0], 1)
    within = float(r_sum(sums[2] - masses * means**2))
    rows = groups, x, y, weights
    return Pooled(ranked[starts], means, masses, within, *rows, float(tol), w is not None)


def _criterion(
    data: Pooled, df: Any, by_rows: bool, charge: tuple[float, float]
) -> Callable[[Spline], float]:
    """What the search makes least."""
    from rlike.models.smooth_spline.kernels import totals

    wanted, roots = None if df is None else one_number(df, "df"), np.sqrt(data.w)
    if wanted is not None and not 1 < wanted <= len(data.x):
        warn(f"not using invalid df; must have 1 < df <= n := #{{unique x}} = {len(data.x)}")
        wanted = None

    def criterion(spline: Spline) -> float:
        sums = totals(data.y, spline.fitted, roots, spline.leverages, data.within)
        squares, left_out, freedom, mass = sums
        if wanted is not None:
            return 3 + (wanted - freedom) * (wanted - freedom)
        if by_rows:
            return left_out / len(roots)
        unspent = np.float64(1 - (charge[0] + charge[1] * freedom) / mass)
        return float(squares / mass / (unspent * unspent))

    return criterion


def _prediction_error(
    data: Pooled, spline: Spline, by_rows: bool, charge: tuple[float, float]
) -> float:
    """The cross-validated error over the rows as they were given."""
    residuals = data.row_y - spline.fitted[data.groups]
    if by_rows:
        shares = (spline.leverages / np.where(data.w > 0, data.w, 1))[data.groups] * data.row_w
    else:
        shares = (charge[0] + charge[1] * spline.leverages.sum()) / len(residuals)
    return float(data.row_w @ (residuals / (1 - shares)) ** 2 / data.row_w.sum())
