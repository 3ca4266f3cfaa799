"""Least squares for lm: with R's own rounding errors where they can show, and otherwise fast."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rlike.numerics.least_squares import Solution, solve_least_squares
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
    coefficients: np.ndarray
    sum_of_squares: float
    residuals: np.ndarray | None = None
    """Unweighted; None where they are left to be computed on first use."""


@one_blas_thread
def estimate(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray | None, tolerance: float
) -> Estimate:
    is_small = len(x) <= _MOST_ROWS_AS_IN_R and 0 < x.shape[1] <= _MOST_COLUMNS_AS_IN_R
    if is_small:
        return _reflected(x, y, weights, tolerance)
    solution = solve_least_squares(x, y, None if weights is None else np.sqrt(weights), tolerance)
    return Estimate(solution, solution.coefficients, solution.residual_sum_of_squares)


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
    factor[:rank, :rank], factor[:rank, -1] = (
        np.triu(factors.packed[:rank, :rank]),
        effects[:rank, 0],
    )
    coefficients = factors.back_solved(effects.copy(), 0.0)[:, 0]
    effects[:rank] = 0
    left_over = residuals = factors.rotated(effects, transposed=False)[:, 0]
    if weights is not None:
        residuals = y - x @ coefficients
        residuals[weights > 0] = left_over / np.sqrt(weights[weights > 0])
    total = float(r_sum(residuals**2 if weights is None else weights * residuals**2))
    factor[-1, -1] = np.sqrt(total)
    return Estimate(
        Solution(x.shape[1], factors.pivot[:rank], factor), coefficients, total, residuals
    )
