"""R's `round`, `signif` and `zapsmall`, on which its printed digits depend."""

import math
from collections.abc import Iterable

import numpy as np

from rlike.printing.numbers import as_floats

_DOUBLE_DIGITS = 15


def round_number(number: float, decimals: int = 0) -> float:
    """Of the two candidates around `number`, the nearer in double arithmetic; ties go to even."""
    size = abs(number)
    if not 0 < size < math.inf or decimals > 308:
        return number
    if decimals < -308:
        return 0.0
    if decimals and decimals + (math.frexp(size)[1] - 0.5) * math.log10(2) > _DOUBLE_DIGITS:
        return number
    scale = 10.0**decimals
    below = math.floor(size * scale)
    down, up = below / scale, math.ceil(size * scale) / scale
    take_up = up - size < size - down or (up - size == size - down and below % 2 == 1)
    return math.copysign(up if take_up else down, number)


def round_array(numbers: np.ndarray, decimals: int = 0) -> np.ndarray:
    """`round_number` for a whole array."""
    if decimals == 0:
        return np.rint(numbers)
    if decimals > 308:
        return numbers.copy()
    size, scale = np.abs(numbers), 10.0 ** max(decimals, -308)
    with np.errstate(all="ignore"):
        below = np.floor(size * scale)
        down, up = below / scale, np.ceil(size * scale) / scale
        take_up = (up - size < size - down) | ((up - size == size - down) & (below % 2 == 1))
    exact = decimals + (np.frexp(size)[1] - 0.5) * math.log10(2) > _DOUBLE_DIGITS
    return np.where(exact, numbers, np.copysign(np.where(take_up, up, down), numbers))


def signif_array(numbers: np.ndarray, digits: int = 6) -> np.ndarray:
    """Rounds to significant digits by scaling, as R does, so 0.15 goes to 0.2."""
    with np.errstate(all="ignore"):
        shift = max(digits, 1) - 1 - np.floor(np.log10(np.abs(numbers)))
        scale = 10.0 ** np.abs(shift)
        rounded = np.where(
            shift > 0, np.rint(numbers * scale) / scale, np.rint(numbers / scale) * scale
        )
    return np.where(np.isfinite(rounded) & (digits <= 22), rounded, numbers)


def signif_number(number: float, digits: int = 6) -> float:
    return float(signif_array(np.array(float(number)), digits))


def zap_small(numbers: Iterable[float], digits: int = 7) -> list[float]:
    """Rounds away what is negligible beside the largest value."""
    values = as_floats(numbers)
    largest = max((abs(value) for value in values if value == value), default=0.0)
    decimals = _zap_decimals(largest, digits)
    return [round_number(value, decimals) for value in values]


def zap_array(numbers: np.ndarray, digits: int = 7) -> np.ndarray:
    """`zap_small` for a long array."""
    return round_array(numbers, _zap_decimals(np.fmax.reduce(np.abs(numbers), initial=0), digits))


def _zap_decimals(largest: float, digits: int) -> int:
    return math.floor(max(0.0, digits - math.log10(largest)) + 0.5) if largest > 0 else digits
