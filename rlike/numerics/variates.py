"""R's continuous random variates. Each runs as plain Python, or compiled by `variate_kernels`.

`source` is the stream: a function that gives the next uniform, or in a kernel the borrowed state.
Parameters are valid, and a function named in the plural fills `out` with draws.
"""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.numerics.normal_quantile import CENTRAL_WIDTH, central_ratio, normal_quantile, polynomial

COARSE_STEPS = 2.0**27
_LOG_2 = math.log(2)
_LOG_2_SUMS = np.array([0, *itertools.accumulate([_LOG_2] * 33)])
_EXPONENTIAL_SERIES = (
    *itertools.accumulate(_LOG_2**power / math.factorial(power) for power in range(1, 16)),
    1.0,
)
_GAMMA_OFFSET = (2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669)
_GAMMA_QUOTIENT = (0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333)


def uniform(source: Any) -> float:
    return source()


def parameter_at(values: Sequence[float], at: int) -> float:
    """A parameter has one value for each draw, or one for all."""
    return values[min(at, len(values) - 1)]


def _fine_uniform(source: Any) -> float:
    """One uniform has too few bits for a normal's tails, so a second refines it."""
    coarse = int(COARSE_STEPS * uniform(source))
    return (coarse + uniform(source)) / COARSE_STEPS


def normal(source: Any) -> float:
    return normal_quantile(_fine_uniform(source))


def exponential(source: Any) -> float:
    """Ahrens and Dieter's algorithm SA (Communications of the ACM 15, 1972)."""
    fraction, exponent = math.frexp(uniform(source))
    # The uniform is doubled until it passes 1, and each doubling but the first adds log(2).
    base, remainder = _LOG_2_SUMS[-exponent], 2 * fraction - 1
    if remainder == 0:
        base, remainder = base + _LOG_2, 1.0
    if remainder <= _LOG_2:
        return base + remainder
    least, terms = uniform(source), 0
    while remainder > _EXPONENTIAL_SERIES[terms]:
        least, terms = min(least, uniform(source)), terms + 1
    return base + least * _LOG_2


def gamma(source: Any, shape: float, scale: float) -> float:
    if shape < 1:
        return scale * _gamma_below_one(source, shape)
    root = _root_of_gamma(source, shape)
    return scale * (root[0] * root[0]) if root[1] else scale * root[0] * root[0]


def _gamma_below_one(source: Any, shape: float) -> float:
    """Ahrens and Dieter's algorithm GS (Computing 12, 1974)."""
    area = 1 + 0.36787944117144233 * shape
    while True:
        point = area * uniform(source)
        if point >= 1:
            draw = -math.log((area - point) / shape)
            if exponential(source) >= (1 - shape) * math.log(draw):
                return draw
        else:
            draw = math.exp(math.log(point) / shape)
            if exponential(source) >= draw:
                return draw


def _root_of_gamma(source: Any, shape: float) -> tuple[float, bool]:
    """Ahrens and Dieter's algorithm GD (Communications of the ACM 25, 1982).

    Also says whether the normal candidate was taken: R then squares before it scales.
    """
    centre = math.sqrt(shape - 0.5)
    level = _fine_uniform(source)
    deviate = normal_quantile(level)
    root = centre + 0.5 * deviate
    if level >= 0.5:  # the deviate's sign, which the processor need not wait for
        return root, True
    chance = uniform(source)
    if (5.656854 - 12 * centre) * chance <= deviate * deviate * deviate:
        return root, True
    if root > 0 and math.log(1 - chance) <= _gamma_log_quotient(shape, centre, deviate):
        return root, True
    return centre + 0.5 * _gamma_deviate_under_hat(source, shape, centre), False


def _gamma_log_quotient(shape: float, centre: float, deviate: float) -> float:
    offset = polynomial(_GAMMA_OFFSET, 1 / shape) * (1 / shape)
    ratio = deviate / (centre + centre)
    if abs(ratio) <= 0.25:
        return offset + 0.5 * deviate * deviate * polynomial(_GAMMA_QUOTIENT, ratio) * ratio
    quadratic = offset - centre * deviate + 0.25 * deviate * deviate
    return quadratic + 2 * (shape - 0.5) * math.log(1 + ratio)


def _gamma_deviate_under_hat(source: Any, shape: float, centre: float) -> float:
    if shape <= 3.686:
        middle, spread = 0.463 + centre + 0.178 * (shape - 0.5), 1.235
        height = 0.195 / centre - 0.079 + 0.16 * centre
    elif shape <= 13.022:
        middle, spread = 1.654 + 0.0076 * (shape - 0.5), 1.68 / centre + 0.275
        height = 0.062 / centre + 0.024
    else:
        middle, spread, height = 1.77, 0.75, 0.1515 / centre
    while True:
        distance = exponential(source)
        side = 2 * uniform(source) - 1
        deviate = middle + math.copysign(spread * distance, side)
        if deviate < -0.71874483771719:
            continue
        quotient = _gamma_log_quotient(shape, centre, deviate)
        excess = math.expm1(quotient) * math.exp(distance - 0.5 * deviate * deviate)
        if quotient > 0 and height * abs(side) <= excess:
            return deviate


def normals(source: Any, out: np.ndarray, chances: np.ndarray, outer: np.ndarray) -> None:
    """A block at a time, as long as the two scratch arrays, in loops that do not branch."""
    for start in range(0, len(out), len(chances)):
        block, outer_count = out[start : start + len(chances)], 0
        for at in range(len(block)):
            chances[at], outer[outer_count] = _fine_uniform(source), at
            outer_count += abs(chances[at] - 0.5) > CENTRAL_WIDTH
        for at in range(len(block)):
            block[at] = central_ratio(chances[at] - 0.5)
        for at in outer[:outer_count]:
            block[at] = normal_quantile(chances[at])


def exponentials(source: Any, out: np.ndarray) -> None:
    for at in range(len(out)):
        out[at] = exponential(source)


def gammas(source: Any, out: np.ndarray, shapes: Sequence[float], scales: Sequence[float]) -> None:
    for at in range(len(out)):
        out[at] = gamma(source, parameter_at(shapes, at), parameter_at(scales, at))


def student_ts(source: Any, out: np.ndarray, dfs: Sequence[float]) -> None:
    for at in range(len(out)):
        out[at], df = normal(source), parameter_at(dfs, at)
        if math.isfinite(df):
            out[at] /= math.sqrt(gamma(source, df / 2, 2.0) / df)
