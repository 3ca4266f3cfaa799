"""Wichura's algorithm AS 241 (Applied Statistics 37, 1988), on which R's normal draws rest.

SciPy's `ndtri` differs from it in the last bits. The three ratios take a number or an array.
"""

import math
from typing import Any

import numpy as np

CENTRAL_WIDTH = 0.425
_FAR_FROM = 5.0

# Each pair is a numerator and a denominator, from the highest power down.
_CENTRAL = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
     13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608),
    (5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
     5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0),
)  # fmt: skip
_NEAR = (
    (7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177,
     1.27045825245236838258, 3.64784832476320460504, 5.7694972214606914055,
     4.6303378461565452959, 1.42343711074968357734),
    (1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966,
     0.14810397642748007459, 0.68976733498510000455, 1.6763848301838038494,
     2.05319162663775882187, 1.0),
)  # fmt: skip
_FAR = (
    (2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386,
     0.026532189526576123093, 0.29656057182850489123, 1.7848265399172913358,
     5.4637849111641143699, 6.6579046435011037772),
    (2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5,
     7.868691311456132591e-4, 0.0148753612908506148525, 0.13692988092273580531,
     0.59983220655588793769, 1.0),
)  # fmt: skip


def polynomial(coefficients: tuple[float, ...], at: Any) -> Any:
    total = coefficients[0] * at + coefficients[1]
    for coefficient in coefficients[2:]:
        total *= at
        total += coefficient
    return total


def _septic(coefficients: tuple[float, ...], at: Any) -> Any:
    """`polynomial` without its loop, which in Python takes longer than the arithmetic."""
    a, b, c, d, e, f, g, h = coefficients
    return ((((((a * at + b) * at + c) * at + d) * at + e) * at + f) * at + g) * at + h


def central_ratio(offset: Any) -> Any:
    at = 0.180625 - offset * offset
    return offset * _septic(_CENTRAL[0], at) / _septic(_CENTRAL[1], at)


def near_ratio(depth: Any) -> Any:
    return _septic(_NEAR[0], depth - 1.6) / _septic(_NEAR[1], depth - 1.6)


def far_ratio(depth: Any) -> Any:
    return _septic(_FAR[0], depth - _FAR_FROM) / _septic(_FAR[1], depth - _FAR_FROM)


def normal_quantile(probability: float) -> float:
    """For a probability strictly between 0 and 1."""
    offset = probability - 0.5
    if abs(offset) <= CENTRAL_WIDTH:
        return central_ratio(offset)
    depth = math.sqrt(-math.log(min(probability, 1 - probability)))
    return math.copysign(near_ratio(depth) if depth <= _FAR_FROM else far_ratio(depth), offset)


def normal_quantiles(probabilities: np.ndarray) -> np.ndarray:
    """The same bits for a whole vector, without numba."""
    if len(probabilities) < 80:
        return np.array([normal_quantile(each) for each in probabilities.tolist()])
    offsets = probabilities - 0.5
    quantiles = central_ratio(offsets)
    outer = np.flatnonzero(np.abs(offsets) > CENTRAL_WIDTH)
    tails = np.minimum(probabilities[outer], 1 - probabilities[outer])
    # NumPy's own logarithm rounds differently from the C library's on some processors.
    depths = np.sqrt(-np.fromiter(map(math.log, tails.tolist()), float, len(tails)))
    sizes = near_ratio(depths)
    if (far := depths > _FAR_FROM).any():
        sizes[far] = far_ratio(depths[far])
    quantiles[outer] = np.copysign(sizes, offsets[outer])
    return quantiles
