"""R's sums on x86-64, to the last bit on any machine: the 80-bit arithmetic is done in integers.

Each takes a vector of finite numbers. `sums` is far quicker where the C long double has 80 bits.
"""

from collections.abc import Iterable

import numpy as np

_SIGNIFICAND_BITS = 64
_GUARD_BITS = 256
"""Enough that a quotient has more bits than are kept, whatever has cancelled."""


def extended_total(values: np.ndarray) -> float:
    terms, one = _as_integers(values)
    return _total(terms) / one


def extended_mean(values: np.ndarray) -> float:
    """As in R, doubles get a correcting second pass, and integers do not."""
    terms, one = _as_integers(values)
    mean = _mean(terms, len(terms))
    if values.dtype == float:
        mean = _rounded(mean + _mean((_rounded(term - mean) for term in terms), len(terms)))
    return mean / one


def extended_spread(values: np.ndarray) -> float:
    """R's `var`, of two or more doubles."""
    (*terms, mean), one = _as_integers(np.append(values, extended_mean(values)))
    squares = (_rounded(_rounded(term - mean) ** 2) for term in terms)
    return _mean(squares, len(terms) - 1) / one**2


def _as_integers(values: np.ndarray) -> tuple[list[int], int]:
    """The values times a power of two that makes them whole, and that power."""
    fractions, exponents = np.frexp(values.astype(float))
    lowest = min(int(exponents.min()), 0)
    significands = np.ldexp(fractions, 53).astype(np.int64).tolist()
    shifts = (exponents - lowest + _GUARD_BITS).tolist()
    terms = [significand << shift for significand, shift in zip(significands, shifts)]
    return terms, 1 << (53 + _GUARD_BITS - lowest)


def _total(terms: Iterable[int]) -> int:
    total = 0
    for term in terms:
        total = _rounded(total + term)
    return total


def _mean(terms: Iterable[int], count: int) -> int:
    quotient, remainder = divmod(_total(terms), count)
    # An odd last bit stands for what was left over, so that it cannot pass for a tie.
    return _rounded(quotient | (remainder > 0))


def _rounded(number: int) -> int:
    """To the nearest with 64 significant bits; a tie goes to the even one."""
    excess = number.bit_length() - _SIGNIFICAND_BITS
    if excess <= 0:
        return number
    return (number + (1 << (excess - 1)) - 1 + (number >> excess & 1)) >> excess << excess
