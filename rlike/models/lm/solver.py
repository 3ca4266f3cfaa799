"""Least squares for lm: with R's own rounding errors where they can show, and otherwise fast."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rlike.numerics.least_squares import (
    RANK_TOLERANCE,
    Solution,
    joint_triangle,
    solution_of,
    solve_least_squares,
    triangle_of,
    upper_part,
)
from rlike.numerics.sums import r_sum
from rlike.numerics.threads import one_blas_thread

if TYPE_CHECKING:
    from rlike.numerics.householder import Householder

# Short decimals in a small balanced design often give a result exactly halfway between two
# printed digits, such as a sum of squares of 205.35. Then the last bit decides what R prints.
_MOST_ROWS_AS_IN_R = 200
_MOST_COLUMNS_AS_IN_R = 24


class Estimate(NamedTuple):
    solution: Solution
    sum_of_squares: float
    residuals: np.ndarray | None = None
    """Unweighted; None where they are left to be computed on first use."""


def is_small(x: np.ndarray) -> bool:
    return len(x) <= _MOST_ROWS_AS_IN_R and 0 < x.shape[1] <= _MOST_COLUMNS_AS_IN_R


def estimate(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray | None, tolerance: float
) -> Estimate:
    if is_small(x):
        return _reflected(x, y, weights, tolerance)
    solution = solve_least_squares(x, y, None if weights is None else np.sqrt(weights), tolerance)
    return Estimate(solution, solution.residual_sum_of_squares)


@one_blas_thread
def submodel_sums(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray | None, column_sets: Sequence[np.ndarray]
) -> list[tuple[float, int]]:
    """The residual sum of squares and the rank of each set of columns."""
    if is_small(x):
        fits = [estimate(x[:, each], y, weights, RANK_TOLERANCE) for each in column_sets]
        return [(each.sum_of_squares, each.solution.rank) for each in fits]
    joint = joint_triangle(x, y, None if weights is None else np.sqrt(weights))
    solutions = [solution_of(triangle_of(joint[:, [*each, -1]])) for each in column_sets]
    return [(each.residual_sum_of_squares, each.rank) for each in solutions]


def deletion_gain(solution: Solution, columns: np.ndarray) -> float:
    """What these columns of a design of full rank take off the residual sum of squares."""
    estimates, covariance = solution.coefficients[columns], solution.unscaled_covariance
    if len(columns) == 1:
        return float(estimates[0] ** 2 / covariance[columns[0], columns[0]])
    return float(estimates @ np.linalg.solve(covariance[np.ix_(columns, columns)], estimates))


def reflections(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray | None, tolerance: float
) -> tuple["Householder", np.ndarray]:
    """R's `qr` and `effects`, on the weighted rows whose weight is not zero."""
    from rlike.numerics.householder import decompose

    if weights is not None:
        roots = np.sqrt(weights[weights > 0])
        x, y = x[weights > 0] * roots[:, None], y[weights > 0] * roots
    factors = decompose(x, tolerance)
    return factors, factors.rotated(y[:, None], transposed=True)


@np.errstate(all="ignore")
def _reflected(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray | None, tolerance: float
) -> Estimate:
    factors, effects = reflections(x, y, weights, tolerance)
    rank = factors.rank
    factor = np.zeros((rank + 1, rank + 1))
    factor[:rank, :rank] = upper_part(factors.packed[:rank, :rank])
    factor[:rank, -1] = effects[:rank, 0]
    solution = Solution(x.shape[1], factors.pivot[:rank], factor)
    effects[:rank] = 0
    left_over = residuals = factors.rotated(effects, transposed=False)[:, 0]
    if weights is not None:
        residuals = y - x @ solution.coefficients
        residuals[weights > 0] = left_over / np.sqrt(weights[weights > 0])
    total = float(r_sum(residuals**2 if weights is None else weights * residuals**2))
    factor[-1, -1] = math.sqrt(total)
    return Estimate(solution, total, residuals)
