"""R's `mean` on x86-64, to the last bit on any machine: the 80-bit arithmetic is done in integers.

`sums.r_mean` is far quicker, and serves wherever one unit in the last place changes nothing.
"""

from collections.abc import Iterable

import numpy as np

_SIGNIFICAND_BITS = 64
_GUARD_BITS = 256
"""Enough that a quotient has more bits than are kept, whatever has cancelled."""


def extended_mean(values: np.ndarray) -> float:
    """Of finite numbers. As in R, doubles get a correcting second pass, and integers do not."""
    fractions, exponents = np.frexp(values.astype(float))
    lowest = min(int(exponents.min()), 0)
    significands = np.ldexp(fractions, 53).astype(np.int64).tolist()
    shifts = (exponents - lowest + _GUARD_BITS).tolist()
    terms = [significand << shift for significand, shift in zip(significands, shifts)]
    mean = _mean(terms, len(terms))
    if values.dtype == float:
        mean = _rounded(mean + _mean((_rounded(term - mean) for term in terms), len(terms)))
    return mean / (1 << (53 + _GUARD_BITS - lowest))


def _mean(terms: Iterable[int], count: int) -> int:
    total = 0
    for term in terms:
        total = _rounded(total + term)
    quotient, remainder = divmod(total, count)
    # An odd last bit stands for what was left over, so that it cannot pass for a tie.
    return _rounded(quotient | (remainder > 0))


def _rounded(number: int) -> int:
    """To the nearest with 64 significant bits; a tie goes to the even one."""
    excess = number.bit_length() - _SIGNIFICAND_BITS
    if excess <= 0:
        return number
    return (number + (1 << (excess - 1)) - 1 + (number >> excess & 1)) >> excess << excess
