"""Coordinate descent on a penalised least-squares problem: the core that every family runs on.

R prints the iterate at which it stopped, not the optimum, so the order of the updates and the tests
that end them are R's. The order of the terms within a sum is free.
"""

from typing import NamedTuple

import numpy as np

from rlike.numerics.compiled import INNER, inner_kernel, kernel_with

ANY_ORDER = {"reassoc", "contract"}
summing_kernel = kernel_with(**INNER, fastmath=ANY_ORDER)

TALLY = np.dtype(
    [("passes", "i8"), ("active", "i8"), ("strong", "i8"), ("warm", "?"), ("explained", "f8")],
    align=True,
)


class Descent(NamedTuple):
    """One fit in progress, on the solver's scale. Position `width` stands for the intercept."""

    columns: np.ndarray
    """A scaled column in each row; or, with `by_products`, its products with all columns."""
    residuals: np.ndarray
    """A row for each class; with `by_products`, every column's gradient instead."""
    slopes: np.ndarray
    curvatures: np.ndarray
    factors: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    active: np.ndarray
    """The columns that have ever moved, in the order in which they first did."""
    is_active: np.ndarray
    strong: np.ndarray
    """The columns that a wide sweep visits, in rising order."""
    tally: np.ndarray
    """One record of `TALLY`."""
    width: int
    alpha: float
    by_products: bool
    moves_intercept: bool
    bounds_curvature: bool
    most_passes: int
    most_active: int


@inner_kernel
def descend(
    fit: Descent, k: int, working: np.ndarray | None, penalty: float, tolerance: float, wide: bool
) -> bool:
    """Alternates wide sweeps with active phases for class `k`, until a wide sweep settles.

    `wide` says which comes first. False means that a limit on passes or columns was passed.
    """
    tally = fit.tally[0]
    while True:
        # Newton steps have their count checked once for all classes.
        if working is None and wide and tally.passes > fit.most_passes:
            return False
        tally.passes += 1
        tally.warm |= not wide
        order = fit.strong[: tally.strong] if wide else fit.active[: tally.active]
        settled = _sweep(fit, k, working, penalty, order) < tolerance
        if tally.active > fit.most_active or (not settled and tally.passes > fit.most_passes):
            return False
        if settled and wide:
            return True
        wide = settled


@kernel_with(inline="always")
def _sweep(
    fit: Descent, k: int, working: np.ndarray | None, penalty: float, order: np.ndarray
) -> float:
    """Updates each column of `order` in turn, and returns the largest curvature × change².

    A change reaches the residuals in the same loop that takes the next column's gradient.
    """
    columns, residuals, slopes, tally = fit.columns, fit.residuals, fit.slopes, fit.tally[0]
    lasso, ridge = penalty * fit.alpha, penalty * (1 - fit.alpha)
    largest, gained, change, last = 0.0, 0.0, 0.0, 0
    for at in range(len(order) + fit.moves_intercept):
        j = order[at] if at < len(order) else fit.width
        if working is not None:
            gradient, curvature = _advance_weighted(columns, residuals, k, working, last, change, j)
            if j == fit.width or not fit.bounds_curvature:
                fit.curvatures[j] = curvature
        elif fit.by_products:
            _subtract(columns, residuals, last, change)
            gradient = residuals[0, j]
        else:
            gradient = _advance(columns, residuals, last, change, j)
        old, curvature, factor = slopes[k, j], fit.curvatures[j], fit.factors[j]
        pull = gradient + curvature * old
        excess = abs(pull) - lasso * factor
        new = 0.0
        if excess > 0:
            new = np.copysign(excess, pull) * (1 / (curvature + ridge * factor))
            new = max(fit.lower[j], min(fit.upper[j], new))
        last, change = j, new - old
        if change != 0:
            slopes[k, j] = new
            largest = max(largest, curvature * change * change)
            gained += change * (2 * gradient - change * curvature)
            if not fit.is_active[j]:
                fit.is_active[j] = True
                fit.active[tally.active] = j
                tally.active += 1
    if working is None:
        _subtract(columns, residuals, last, change)
    else:
        _advance_weighted(columns, residuals, k, working, last, change, last)
    tally.explained += gained
    return largest


@summing_kernel
def _subtract(columns: np.ndarray, residuals: np.ndarray, last: int, change: float) -> None:
    if change != 0:
        for i in range(columns.shape[1]):
            residuals[0, i] -= change * columns[last, i]


@summing_kernel
def _advance(columns: np.ndarray, residuals: np.ndarray, last: int, change: float, j: int) -> float:
    if change == 0:
        return gradient_of(columns, residuals, 0, j)
    gradient = 0.0
    for i in range(columns.shape[1]):
        residual = residuals[0, i] - change * columns[last, i]
        residuals[0, i] = residual
        gradient += residual * columns[j, i]
    return gradient


@summing_kernel
def _advance_weighted(
    columns: np.ndarray,
    residuals: np.ndarray,
    k: int,
    working: np.ndarray,
    last: int,
    change: float,
    j: int,
) -> tuple[float, float]:
    gradient = curvature = 0.0
    for i in range(columns.shape[1]):
        weight, value = working[i], columns[j, i]
        residual = residuals[k, i] - change * weight * columns[last, i]
        residuals[k, i] = residual
        gradient += residual * value
        curvature += weight * value * value
    return gradient, curvature


@summing_kernel
def gradient_of(columns: np.ndarray, residuals: np.ndarray, k: int, j: int) -> float:
    gradient = 0.0
    for i in range(columns.shape[1]):
        gradient += residuals[k, i] * columns[j, i]
    return gradient
