"""R's `round`, `signif` and `zapsmall`, on which its printed digits depend."""

import math
from collections.abc import Iterable

import numpy as np

from rlike.printing.numbers import as_floats

_DOUBLE_DIGITS = 15
_DIGITS_PER_BIT = math.log10(2)
_MOST_SIGNIFICANT = 22
_FEW_TO_ROUND, _FEW_TO_CUT = 48, 12
"""Up to this many numbers are rounded sooner one by one than by NumPy."""


def round_number(number: float, decimals: int = 0) -> float:
    """Of the two candidates around `number`, the nearer in double arithmetic; ties go to even."""
    size = abs(number)
    if not 0 < size < math.inf or decimals > 308:
        return number
    if decimals < -308:
        return 0.0
    if decimals and decimals + (math.frexp(size)[1] - 0.5) * _DIGITS_PER_BIT > _DOUBLE_DIGITS:
        return number
    scale = 10.0**decimals
    below = math.floor(size * scale)
    down, up = below / scale, math.ceil(size * scale) / scale
    take_up = up - size < size - down or (up - size == size - down and below % 2 == 1)
    return math.copysign(up if take_up else down, number)


def round_numbers(numbers: Iterable[float], decimals: int) -> list[float]:
    """`round_number` for each. Away from a tie, scaling alone tells which candidate is nearer."""
    scale = 10.0**decimals if 0 <= decimals <= _MOST_SIGNIFICANT else math.nan
    return [
        round(scaled) / scale
        if 1.0 <= abs(scaled := number * scale) < 1e12 and not 0.49 < scaled % 1.0 < 0.51
        else round_number(number, decimals)
        for number in numbers
    ]


def round_array(numbers: np.ndarray, decimals: int = 0) -> np.ndarray:
    """`round_number` for a whole array."""
    if decimals == 0:
        return np.rint(numbers)
    if decimals > 308:
        return numbers.copy()
    if numbers.size <= _FEW_TO_ROUND:
        return np.array(round_numbers(as_floats(numbers), max(decimals, -308))).reshape(
            numbers.shape
        )
    size, scale = np.abs(numbers), 10.0 ** max(decimals, -308)
    with np.errstate(all="ignore"):
        below = np.floor(size * scale)
        down, up = below / scale, np.ceil(size * scale) / scale
        take_up = (up - size < size - down) | ((up - size == size - down) & (below % 2 == 1))
    exact = decimals + (np.frexp(size)[1] - 0.5) * _DIGITS_PER_BIT > _DOUBLE_DIGITS
    return np.where(exact, numbers, np.copysign(np.where(take_up, up, down), numbers))


def signif_number(number: float, digits: int = 6) -> float:
    """Rounds to significant digits by scaling, as R does, so 0.15 goes to 0.2."""
    if not 0 < abs(number := float(number)) < math.inf or digits > _MOST_SIGNIFICANT:
        return number
    shift = max(digits, 1) - 1 - math.floor(math.log10(abs(number)))
    if shift > 308:
        return number
    scale = 10.0 ** abs(shift)
    rounded = round(number * scale) / scale if shift > 0 else round(number / scale) * scale
    return rounded if math.isfinite(rounded) else number


def signif_array(numbers: np.ndarray, digits: int = 6) -> np.ndarray:
    """`signif_number` for a whole array."""
    if numbers.size <= _FEW_TO_CUT:
        rounded = np.array([signif_number(number, digits) for number in as_floats(numbers)])
        return rounded.reshape(numbers.shape)
    with np.errstate(all="ignore"):
        shift = max(digits, 1) - 1 - np.floor(np.log10(np.abs(numbers)))
        scale = 10.0 ** np.abs(shift)
        rounded = np.where(
            shift > 0, np.rint(numbers * scale) / scale, np.rint(numbers / scale) * scale
        )
    return np.where(np.isfinite(rounded) & (digits <= _MOST_SIGNIFICANT), rounded, numbers)


def zap_small(numbers: Iterable[float], digits: int = 7) -> list[float]:
    """Rounds away what is negligible beside the largest value."""
    values = as_floats(numbers)
    largest = max([0.0, *map(abs, values)])  # A NaN never beats what stands before it.
    return round_numbers(values, zap_decimals(largest, digits))


def zap_decimals(largest: float, digits: int = 7) -> int:
    """The decimals that `zapsmall` keeps beside this largest size."""
    return math.floor(max(0.0, digits - math.log10(largest)) + 0.5) if largest > 0 else digits
