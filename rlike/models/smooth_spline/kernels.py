"""Cubic B-splines and their banded equations. Entry (i, i + k) of a band is held at [i, k]."""

import numpy as np

from rlike.numerics.compiled import kernel


@kernel
def basis(knots: np.ndarray, x: np.ndarray, firsts: np.ndarray, derivative: int) -> np.ndarray:
    """For each x, the four B-splines from number `firsts` on, or a derivative of them."""
    values = np.zeros((len(x), 4))
    for row in range(len(x)):
        values[row, 0], left = 1.0, firsts[row] + 3
        for degree in range(1, 4):
            carried = 0.0
            for k in range(degree):
                low, high = knots[left + k + 1 - degree], knots[left + k + 1]
                share = values[row, k] / (high - low)
                if degree > 3 - derivative:
                    values[row, k], carried = carried - degree * share, degree * share
                else:
                    values[row, k] = carried + (high - x[row]) * share
                    carried = (x[row] - low) * share
            values[row, degree] = carried
    return values


@kernel
def add_products(
    band: np.ndarray, firsts: np.ndarray, left: np.ndarray, right: np.ndarray, weights: np.ndarray
) -> None:
    for row in range(len(firsts)):
        for i in range(4):
            for j in range(i, 4):
                band[firsts[row] + i, j - i] += weights[row] * left[row, i] * right[row, j]


@kernel
def _factor(band: np.ndarray) -> bool:
    """Cholesky's upper triangle, in place; False if the matrix is not positive definite."""
    for i in range(len(band) - 3):
        if not band[i, 0] > 0:
            return False
        band[i, 0] = np.sqrt(band[i, 0])
        for k in range(1, 4):
            band[i, k] /= band[i, 0]
        for k in range(1, 4):
            for j in range(k, 4):
                band[i + k, j - k] -= band[i, k] * band[i, j]
    return True


@kernel
def solve(
    band: np.ndarray, target: np.ndarray, firsts: np.ndarray, values: np.ndarray, out: np.ndarray
) -> bool:
    """Turns `target` into the coefficients; `out` gets the fit and b'A⁻¹b for each row of `values`.

    `band` and `target` end in three rows of zeros, which spare every test at the edge.
    """
    size = len(band) - 3
    if not _factor(band):
        return False
    for i in range(size):
        target[i] /= band[i, 0]
        for k in range(1, 4):
            target[i + k] -= band[i, k] * target[i]
    inverse = np.zeros((size + 3, 4))
    for i in range(size - 1, -1, -1):
        for k in range(1, 4):
            target[i] -= band[i, k] * target[i + k]
        target[i] /= band[i, 0]
        for j in range(3, -1, -1):
            total = 1 / band[i, 0] if j == 0 else 0.0
            for k in range(1, 4):
                total -= band[i, k] * inverse[i + min(j, k), abs(j - k)]
            inverse[i, j] = total / band[i, 0]
    for row in range(len(firsts)):
        fit = form = 0.0
        for i in range(4):
            at = firsts[row] + i
            fit += values[row, i] * target[at]
            for j in range(i, 4):
                form += (1 if i == j else 2) * inverse[at, j - i] * values[row, i] * values[row, j]
        out[0, row], out[1, row] = fit, form
    return True
