"""Orthogonal polynomials and B-splines, each with one function to a row."""

from itertools import accumulate

import numpy as np

from rlike.numerics.least_squares import RANK_TOLERANCE
from rlike.numerics.sums import EXTENDED

_CACHED_POINTS = 2048


def orthogonal_polynomials(centred: np.ndarray, degree: int) -> tuple[np.ndarray, int]:
    """The monic ones from degree 0, and how many of them rounding has left distinct.

    They come from R's QR of the powers, whose errors R prints: `-7.850462e-17` for a zero.
    """
    from rlike.numerics.householder import decompose

    # Each power is rounded once, as C's `pow` rounds it.
    factor = centred.astype(EXTENDED if degree > 2 else float)
    powers = np.ones((degree + 1, len(centred)))
    for exponent, power in enumerate(accumulate([factor] * degree, np.multiply), start=1):
        powers[exponent] = power
    factors = decompose(powers.T, RANK_TOLERANCE)
    lengths = np.zeros(powers.shape).T
    np.fill_diagonal(lengths, factors.packed.diagonal())
    return factors.rotated(lengths, transposed=False).T, factors.rank


def b_splines(knots: np.ndarray, degree: int, x: np.ndarray, derivative: int = 0) -> np.ndarray:
    """Past the ends of the `knots`, the outer pieces go on."""
    low, high = knots.searchsorted(knots[0], "right"), knots.searchsorted(knots[-1])
    splines = np.zeros((len(knots) - degree - 1, len(x)))
    # Only `degree + 1` of the splines reach a point, and only the knots around it bear on them.
    around = np.arange(low - 1 - degree, low + degree)[:, None]
    for start in range(0, len(x), _CACHED_POINTS):
        points = x[start : start + _CACHED_POINTS]
        places = around + knots[low:high].searchsorted(points, "right")
        values = _local_splines(knots.take(places[1:]), degree, points, derivative)
        splines[places[: degree + 1], np.arange(start, start + len(points))] = values
    return splines


def _local_splines(near: np.ndarray, degree: int, x: np.ndarray, derivative: int) -> np.ndarray:
    """Cox and de Boor's recurrence, from the `degree` knots on either side of each point."""
    gaps, values = near - x, np.zeros((degree + 1, len(x)))
    values[0] = 1
    for order in range(1, degree + 1):
        below, above = slice(degree - order, degree), slice(degree, degree + order)
        shares = values[:order] / (near[above] - near[below])
        is_derived = order > degree - derivative
        np.multiply(shares, -order if is_derived else gaps[above], out=values[:order])
        shares *= -order if is_derived else gaps[below]
        values[1 : order + 1] -= shares
    return values
