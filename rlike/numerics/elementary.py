"""`exp` and `log` for compiled loops. Unlike calls into the C library, these vectorise.

They are right to three rounding units, so they serve only where R's last bit cannot show.
"""

import math

import numpy as np

from rlike.numerics.compiled import INNER, kernel_with

LARGEST_EXPONENT = 708.0
_LOG_TWO_HEAD, _LOG_TWO_TAIL = 0.6931471803691238, 1.9082149292705877e-10
"""The head has so few bits that its whole multiples are exact."""
_ROUNDER = 1.5 * 2.0**52
"""Adding it rounds a number to a whole one, which the sum's lowest bits then hold."""
_ROOT_HALF_BITS = int(np.float64(math.sqrt(0.5)).view(np.int64))
_EXP_SERIES = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
_LOG_SERIES = tuple(2 / power for power in range(21, 0, -2))
_in_place = kernel_with(fastmath={"contract"}, forceinline=True, **INNER)


@_in_place
def quick_exp(x: float) -> float:
    """For x no larger in size than `LARGEST_EXPONENT`."""
    shifted = np.float64(x * (1 / math.log(2)) + _ROUNDER)
    doublings = shifted - _ROUNDER
    rest, value = x - doublings * _LOG_TWO_HEAD - doublings * _LOG_TWO_TAIL, 0.0
    for coefficient in _EXP_SERIES:
        value = value * rest + coefficient
    return value * np.int64((shifted.view(np.int64) + 1023) << 52).view(np.float64)


@_in_place
def quick_log(x: float) -> float:
    """For a finite x of at least 1e-307."""
    bits = np.float64(x).view(np.int64)
    doublings = (bits - _ROOT_HALF_BITS) >> 52
    near_one = np.int64(bits - (doublings << 52)).view(np.float64)
    ratio, value = (near_one - 1) / (near_one + 1), 0.0
    for coefficient in _LOG_SERIES:
        value = value * (ratio * ratio) + coefficient
    return value * ratio + np.int32(doublings) * math.log(2)
