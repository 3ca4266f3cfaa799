"""The degrees of freedom of a loess fit, approximated from the trace of its smoother matrix.

The form is that of Cleveland and Grosse, "Computational methods for local regression" (1991). The
constants were recovered from the `one.delta` and `two.delta` of several thousand fits in R, which
they reproduce to 1e-12.
"""

import bisect
import math

_KNOTS = (0, 0.1204, 0.2017, 0.2815, 0.3705, 0.4536, 0.5591, 0.7132, 0.8751, 1)
_HEIGHTS = (
    -1.282362224577, -1.11767083434, -1.18732583434, -1.24540383434, -1.26719583434,
    -1.27764783434, -1.27186483434, -1.23411383434, -1.17330583434, -1.22054447959,
)  # fmt: skip
_SLOPES = (
    4.19177910536, -0.7978, -0.7286, -0.4457, -0.3495, 0.032813, 0.1611, 0.335, -0.041032,
    -0.74218483813,
)  # fmt: skip
_SHAPES = {
    (1, 1): ((1.0, 0.380266, 0.5886043), (0.95850344257, 0.2254512, 0.2914126)),
    (1, 2): ((1.43482881391, 0.3346498, 0.6271053), (1.81504499229, 0.251723, 0.389897)),
    (1, 3): ((1.76375108527, 0.3484836, 0.6687687), (2.55861482962, 0.2969113, 0.474013)),
    (1, 4): ((2.13311089574, 0.4076457, 0.7207693), (3.25241989218, 0.3629838, 0.5348889)),
    (2, 1): ((0.54238462522, 0.3091323, 0.4401023), (0.69849778908, 0.2822574, 0.2369957)),
    (2, 2): ((0.98922776129, 0.3580278, 0.5555741), (1.31630760326, 0.2981154, 0.3623232)),
    (2, 3): ((1.33677590001, 0.4171278, 0.6293196), (1.85382686885, 0.3501989, 0.4371032)),
    (2, 4): ((1.57327417368, 0.469907, 0.6674802), (2.3565149649, 0.4291632, 0.493037)),
}
"""By degree and count of predictors: a factor and two powers, for each of the two deltas."""


def approximate_deltas(trace: float, rows: int, terms: int, predictors: int) -> tuple[float, float]:
    """The traces of (I - L)(I - L)' and of its square, for local polynomials of so many terms."""
    floor = math.sqrt(terms / rows)
    z = (math.sqrt(terms / trace) - floor) / (1 - floor) if floor != 1 and trace > 0 else 0
    z = min(max(z, 0), 1)
    correction = math.exp(_correction(z))

    def delta(factor: float, first: float, second: float) -> float:
        return rows - trace * math.exp(factor * z**first * (1 - z) ** second * correction)

    # With some squares dropped, a polynomial lies part of the way from linear to quadratic.
    share = (terms - predictors - 1) / math.comb(predictors + 1, 2)
    one, two = (
        (1 - share) * delta(*linear) + share * delta(*quadratic)
        for linear, quadratic in zip(_SHAPES[1, predictors], _SHAPES[2, predictors])
    )
    return one, two


def approximate_trace(span: float, terms: int, predictors: int) -> float:
    widest = (0.13 - 0.08125 * predictors) * predictors + 1.05
    return terms * max(1, widest / span)


def _correction(z: float) -> float:
    """A cubic Hermite spline."""
    at = min(bisect.bisect(_KNOTS, z), len(_KNOTS) - 1) - 1
    width = _KNOTS[at + 1] - _KNOTS[at]
    u = (z - _KNOTS[at]) / width
    left = (1 - u) ** 2 * ((1 + 2 * u) * _HEIGHTS[at] + u * width * _SLOPES[at])
    return left + u**2 * ((3 - 2 * u) * _HEIGHTS[at + 1] + (u - 1) * width * _SLOPES[at + 1])
