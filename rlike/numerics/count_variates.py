"""R's binomial and Poisson variates, written as those of `variates` are."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.numerics.normal_quantile import polynomial
from rlike.numerics.variates import exponential, normal, parameter_at, uniform

POISSON_INVERTED_BELOW = 10
POISSON_TABLE = 36
_FACTORIALS = tuple(float(math.factorial(count)) for count in range(10))
_POISSON_SERIES = (
    0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5,
)  # fmt: skip
_NORMAL_PEAK = 1 / math.sqrt(2 * math.pi)


def binomials(
    source: Any, out: np.ndarray, sizes: Sequence[float], chances: Sequence[float]
) -> None:
    """Kachitvichyanukul and Schmeiser (Communications of the ACM 31, 1988)."""
    for at in range(len(out)):
        size, chance = parameter_at(sizes, at), parameter_at(chances, at)
        rarer = min(chance, 1 - chance)
        if size * rarer < 30:
            count = _binomial_by_inversion(source, size, rarer)
        else:
            count = _binomial_by_rejection(source, size, rarer)
        out[at] = size - count if chance > 0.5 else count


def _binomial_by_inversion(source: Any, size: float, chance: float) -> float:
    odds = chance / (1 - chance)
    if size == 1:
        return 1.0 * (uniform(source) >= 1 - chance)
    mass_of_none = (1 - chance) ** size
    while True:
        left, mass = uniform(source), mass_of_none
        for count in range(112):
            if left < mass:
                return float(count)
            left -= mass
            mass *= odds * (size + 1) / (count + 1) - odds


def _binomial_by_rejection(source: Any, size: float, chance: float) -> float:
    """Algorithm BTPE: a triangle, two parallelograms and two exponential tails."""
    peak = size * chance + chance
    mode = math.floor(peak)
    half_width = int(2.195 * math.sqrt(size * chance * (1 - chance)) - 4.6 * (1 - chance)) + 0.5
    middle = mode + 0.5
    left, right = middle - half_width, middle + half_width
    height = 0.134 + 20.5 / (15.3 + mode)
    left_slope = (peak - left) / (peak - left * chance)
    right_slope = (right - peak) / (right * (1 - chance))
    left_rate = left_slope * (1 + 0.5 * left_slope)
    right_rate = right_slope * (1 + 0.5 * right_slope)
    body = half_width * (1 + height + height)
    body_and_left = body + height / left_rate
    while True:
        region = uniform(source) * (body_and_left + height / right_rate)
        level = uniform(source)
        if region <= half_width:
            return float(int(middle - half_width * level + region))
        if region <= body:
            point = left + (region - half_width) / height
            level = level * height + 1 - abs(middle - point) / half_width
            if not 0 < level <= 1:
                continue
        elif region <= body_and_left:
            point = left + math.log(level) / left_rate
            level = level * (region - body) * left_rate
        else:
            point = right - math.log(level) / right_rate
            level = level * (region - body_and_left) * right_rate
        count = int(point)
        if 0 <= count <= size and _is_under_binomial(level, count, mode, size, chance):
            return float(count)


def _is_under_binomial(level: float, count: int, mode: int, size: float, chance: float) -> bool:
    """Whether `level` is under the mass at `count`, as a share of the mass at the mode."""
    variance, gap = size * chance * (1 - chance), abs(count - mode)
    if gap <= 20 or gap >= variance / 2 - 1:
        odds, share = chance / (1 - chance), 1.0
        for step in range(min(count, mode) + 1, max(count, mode) + 1):
            factor = odds * (size + 1) / step - odds
            share = share * factor if count > mode else share / factor
        return level <= share
    margin = gap / variance * ((gap * (gap / 3 + 0.625) + 1 / 6) / variance + 0.5)
    approximate, log_level = -gap * gap / (2 * variance), math.log(level)
    if abs(log_level - approximate) > margin:
        return log_level < approximate
    successes, failures = count + 1.0, size - count + 1
    modal_successes, modal_failures = mode + 1.0, size + 1 - mode
    bound = (mode + 0.5) * math.log(modal_successes / successes)
    bound += (size - mode + 0.5) * math.log(modal_failures / failures)
    bound += (count - mode) * math.log(failures * chance / (successes * (1 - chance)))
    # Two of these corrections should be subtracted, but R's stream needs the paper's signs.
    for each in (modal_successes, modal_failures, successes, failures):
        bound += polynomial((140.0, -99.0, 132.0, -462.0, 13860.0), each**-2) / each / 166320
    return log_level <= bound


def poissons(source: Any, out: np.ndarray, means: Sequence[float]) -> None:
    """Ahrens and Dieter (ACM Transactions on Mathematical Software 8, 1982)."""
    mass_of_none = 0.0
    for at in range(len(out)):
        mean = parameter_at(means, at)
        if mean >= POISSON_INVERTED_BELOW:
            out[at] = _poisson_from_normal(source, mean)
            continue
        if at == 0 or mean != parameter_at(means, at - 1):
            mass_of_none = math.exp(-mean)
        out[at] = _poisson_by_inversion(source, mean, mass_of_none)


def _poisson_by_inversion(source: Any, mean: float, mass_of_none: float) -> float:
    while True:
        wanted = uniform(source)
        total = mass = mass_of_none
        for count in range(POISSON_TABLE):
            if wanted <= total:
                return float(count)
            mass *= mean / (count + 1)
            total += mass


def _poisson_from_normal(source: Any, mean: float) -> float:
    """Algorithm PD: a rounded normal, or failing that a draw from under a Laplace hat."""
    spread = math.sqrt(mean)
    count = (mean + spread * normal(source)) // 1
    if count >= (mean - 1.1484) // 1:
        return count
    if count >= 0:
        chance, gap = uniform(source), mean - count
        if 6 * mean * mean * chance >= gap * gap * gap:
            return count
        exponent, factor, normal_exponent, normal_factor = _poisson_masses(mean, count)
        if normal_factor - chance * normal_factor <= factor * math.exp(exponent - normal_exponent):
            return count
    while True:
        distance = exponential(source)
        side = 2 * uniform(source) - 1
        deviate = 1.8 + math.copysign(distance, side)
        if deviate > -0.6744:
            count = (mean + spread * deviate) // 1
            exponent, factor, normal_exponent, normal_factor = _poisson_masses(mean, count)
            excess = factor * math.exp(exponent + distance)
            excess -= normal_factor * math.exp(normal_exponent + distance)
            if 0.1069 / mean * abs(side) <= excess:
                return count


def _poisson_masses(mean: float, count: float) -> tuple[float, float, float, float]:
    """The Poisson's mass and the rounded normal's, each as an exponent and a factor."""
    gap = mean - count
    if count < 10:
        exponent, factor = -mean, mean**count / _FACTORIALS[int(count)]
    else:
        correction, ratio = 1 / (12 * count), gap / count
        correction -= 4.8 * correction * correction * correction
        if abs(ratio) <= 0.25:
            exponent = count * ratio * ratio * polynomial(_POISSON_SERIES, ratio) - correction
        else:
            exponent = count * math.log(1 + ratio) - gap - correction
        factor = _NORMAL_PEAK / math.sqrt(count)
    first = 1 / (24 * mean)
    second = 0.3 * first * first
    third = first * second / 7
    constant = 1 - first + 3 * second - 15 * third
    hermite = (third, second - 15 * third, first - 6 * second + 45 * third, constant)
    square = (0.5 - gap) * (0.5 - gap) / mean
    normal_factor = _NORMAL_PEAK / math.sqrt(mean) * polynomial(hermite, square)
    return exponent, factor, -0.5 * square, normal_factor
