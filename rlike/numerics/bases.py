"""Orthogonal polynomials and B-splines, each with one function to a row."""

import numpy as np

from rlike.numerics.least_squares import RANK_TOLERANCE
from rlike.numerics.sums import EXTENDED


def orthogonal_polynomials(centred: np.ndarray, degree: int) -> tuple[np.ndarray, int]:
    """The monic ones from degree 0, and how many of them rounding has left distinct.

    They come from R's QR of the powers, whose errors R prints: `-7.850462e-17` for a zero.
    """
    from rlike.numerics.householder import decompose

    powers, power = np.ones((degree + 1, len(centred))), centred.astype(EXTENDED)
    for exponent in range(1, degree + 1):
        powers[exponent] = power
        power *= centred
    factors = decompose(powers.T, RANK_TOLERANCE)
    lengths = np.zeros(powers.shape).T
    np.fill_diagonal(lengths, factors.packed.diagonal())
    return factors.rotated(lengths, transposed=False).T, factors.rank


def b_splines(knots: np.ndarray, degree: int, x: np.ndarray, derivative: int = 0) -> np.ndarray:
    """By Cox and de Boor's recurrence. Past the ends of the `knots`, the outer pieces go on."""
    low, high = knots.searchsorted(knots[0], "right"), knots.searchsorted(knots[-1])
    first = knots[low:high].searchsorted(x, "right") + (low - 1 - degree)
    places = first + np.arange(2 * degree + 1)[:, None]
    # Only `degree + 1` of the splines reach a point, and only these knots bear on them.
    near, values = knots.take(places[1:]), np.ones((1, len(x)))
    for order in range(1, degree + 1):
        below, above = near[degree - order : degree], near[degree : degree + order]
        shares, values = values / (above - below), np.zeros((order + 1, len(x)))
        is_derived = order > degree - derivative
        values[:-1] = shares * (-order if is_derived else above - x)
        values[1:] += shares * (order if is_derived else x - below)
    splines = np.zeros((len(knots) - degree - 1, len(x)))
    splines[places[: degree + 1], np.arange(len(x))] = values
    return splines
