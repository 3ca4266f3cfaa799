"""Cubic B-splines and their banded equations. Entry (i, i + k) of a band is held at [i, k].

The equations can lose ten digits or more, so every sum and product here runs in R's order.
"""

import numpy as np

from rlike.numerics.compiled import INNER, inner_kernel, kernel, kernel_with

_THIRD = 0.333
"""R's value, in the integral of the squared second derivative. It shows in the printed digits."""
_inlined = kernel_with(inline="always", **INNER)


@inner_kernel
def _set_basis(knots: np.ndarray, x: float, first: int, degree: int, values: np.ndarray) -> None:
    """The B-splines of this degree that are not zero on piece `first`, by de Boor's recurrence."""
    values[0] = 1.0
    for step in range(1, degree + 1):
        carried = 0.0
        for k in range(step):
            right, left = knots[first + 4 + k] - x, x - knots[first + 4 + k - step]
            share = values[k] / (right + left)
            values[k], carried = carried + right * share, left * share
        values[step] = carried


@kernel
def basis(knots: np.ndarray, x: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    """For each x, the four cubic B-splines from number `firsts` on."""
    values = np.empty((len(x), 4))
    for row in range(len(x)):
        _set_basis(knots, x[row], firsts[row], 3, values[row])
    return values


@_inlined
def _value(t: tuple[float, ...], terms: tuple[float, ...], x: float, derivative: int) -> float:
    """De Boor's algorithm, on a piece's six knots and four coefficients."""
    a, b, c, d = terms
    a, b, c = (
        _merged(a, b, x - t[0], t[3] - x, 3 * (derivative > 0)),
        _merged(b, c, x - t[1], t[4] - x, 3 * (derivative > 0)),
        _merged(c, d, x - t[2], t[5] - x, 3 * (derivative > 0)),
    )
    a, b = (
        _merged(a, b, x - t[1], t[3] - x, 2 * (derivative > 1)),
        _merged(b, c, x - t[2], t[4] - x, 2 * (derivative > 1)),
    )
    return _merged(a, b, x - t[2], t[3] - x, 1 * (derivative > 2))


@inner_kernel
def _merged(low: float, high: float, left: float, right: float, degree: int) -> float:
    """Two neighbouring coefficients: blended, or differentiated if a `degree` is given."""
    if degree:
        return (high - low) / (left + right) * degree
    return (high * left + low * right) / (left + right)


@kernel_with(_nrt=False)
def evaluate(
    knots: np.ndarray,
    coefficients: np.ndarray,
    x: np.ndarray,
    firsts: np.ndarray,
    derivative: int,
    out: np.ndarray,
) -> None:
    """A run of rows in one piece goes together, so that it vectorises."""
    start = 0
    while start < len(x):
        first, end = firsts[start], start + 1
        while end < len(x) and firsts[end] == first:
            end += 1
        t, c = knots[first + 1 :], coefficients[first:]
        near, terms = (t[0], t[1], t[2], t[3], t[4], t[5]), (c[0], c[1], c[2], c[3])
        for row in range(np.uintp(start), np.uintp(end)):
            out[row] = _value(near, terms, x[row], derivative)
        start = end


@kernel
def add_data(
    firsts: np.ndarray,
    values: np.ndarray,
    y: np.ndarray,
    roots: np.ndarray,
    gram: np.ndarray,
    target: np.ndarray,
) -> None:
    """The normal equations. `roots` are the square roots of the weights."""
    for row in range(len(firsts)):
        weight = roots[row] * roots[row]
        for i in range(4):
            at, value = firsts[row] + i, values[row, i]
            target[at] += weight * y[row] * value
            gram[at, 0] += weight * (value * value)
            for j in range(i + 1, 4):
                gram[at, j - i] += weight * value * values[row, j]


@kernel
def add_roughness(knots: np.ndarray, band: np.ndarray) -> None:
    """The integrated products of second derivatives, which are straight on each piece."""
    lines, start, rise = np.empty((2, 2)), np.empty(4), np.empty(4)
    for first in range(len(knots) - 7):
        t = knots[first + 1 : first + 7]
        for end in range(2):
            _set_basis(knots, t[2 + end], first, 1, lines[end])
        for i in range(4):
            slopes = (
                ((i == 1) - (i == 0)) * (3 / (t[3] - t[0])),
                ((i == 2) - (i == 1)) * (3 / (t[4] - t[1])),
                ((i == 3) - (i == 2)) * (3 / (t[5] - t[2])),
            )
            low = (slopes[1] - slopes[0]) * (2 / (t[3] - t[1]))
            high = (slopes[2] - slopes[1]) * (2 / (t[4] - t[2]))
            start[i] = low * lines[0, 0] + high * lines[0, 1]
            rise[i] = low * lines[1, 0] + high * lines[1, 1] - start[i]
        for i in range(4):
            for j in range(i, 4):
                crossed = (start[i] * rise[j] + start[j] * rise[i]) * 0.5
                integral = start[i] * start[j] + crossed + rise[i] * rise[j] * _THIRD
                band[first + i, j - i] += (t[3] - t[2]) * integral


@kernel_with(_nrt=False)
def solve(band: np.ndarray, target: np.ndarray) -> bool:
    """Turns `band` into Cholesky's triangle, and `target` into the coefficients.

    False if the matrix is not positive definite.
    """
    for j in range(len(target)):
        top, squares, known = max(j - 3, 0), 0.0, 0.0
        for i in range(top, j):
            product = 0.0
            for k in range(top, i):
                product += band[k, i - k] * band[k, j - k]
            band[i, j - i] = entry = (band[i, j - i] - product) / band[i, 0]
            squares, known = squares + entry * entry, known + entry * target[i]
        if not band[j, 0] > squares:
            return False
        band[j, 0] = np.sqrt(band[j, 0] - squares)
        target[j] = (target[j] - known) / band[j, 0]
    for j in range(len(target) - 1, -1, -1):
        target[j] /= band[j, 0]
        for i in range(max(j - 3, 0), j):
            target[i] -= target[j] * band[i, j - i]
    return True


@kernel
def leverages(
    triangle: np.ndarray, firsts: np.ndarray, values: np.ndarray, roots: np.ndarray
) -> np.ndarray:
    """From the band of the inverse, by Hutchinson and de Hoog's (1985) recurrence."""
    inverse, found = np.zeros((len(triangle) + 3, 4)), np.empty(len(firsts))
    for i in range(len(triangle) - 1, -1, -1):
        rate = 1 / triangle[i, 0]
        shares = (1.0, triangle[i, 1] * rate, triangle[i, 2] * rate, triangle[i, 3] * rate)
        own = rate * rate
        for j in range(3, 0, -1):
            total = 0.0
            for k in range(3, 0, -1):
                entry = inverse[i + min(j, k), abs(j - k)]
                total -= shares[k] * entry
                if k <= j:
                    own += (1 if k == j else 2) * shares[j] * shares[k] * entry
            inverse[i, j] = total
        inverse[i, 0] = own
    for row in range(len(firsts)):
        form = 0.0
        for i in range(4):
            at, value = np.uintp(firsts[row] + i), values[row, i]
            form += inverse[at, 0] * (value * value)
            for j in range(i + 1, 4):
                form += 2 * inverse[at, j - i] * value * values[row, j]
        found[row] = form * (roots[row] * roots[row])
    return found


@kernel_with(_nrt=False)
def totals(
    y: np.ndarray, fitted: np.ndarray, roots: np.ndarray, hats: np.ndarray, within: float
) -> tuple[float, float, float, float]:
    """The weighted squares from `within` on, those left out in turn, the leverages and weights."""
    squares, left_out, freedom, mass = within, 0.0, 0.0, 0.0
    for row in range(len(y)):
        residual = (y[row] - fitted[row]) * roots[row]
        squares += residual * residual
        left_out += (residual / (1 - hats[row])) ** 2
        freedom, mass = freedom + hats[row], mass + roots[row] * roots[row]
    return squares, left_out, freedom, mass
