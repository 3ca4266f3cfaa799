"""R's choice of one format for many doubles: shared decimals, or scientific if narrower."""

import math
from fractions import Fraction
from typing import TypeAlias

import numpy as np

# R scales by powers of ten up to this one that were rounded to doubles, and by exact ones beyond.
_TABLED_POWERS = 27
_EXTENDED_BITS = 64
_LEAST_FEW = 16
_EXACT_POWERS = 22

Notation: TypeAlias = tuple[int, int, str]
"""The width, the decimals and, as in C, "f" for fixed or "e" for scientific."""


def shared_notation(finite: list[float], digits: int, nsmall: int = 0, scipen: int = 0) -> Notation:
    """The notation that shows every value to `digits` significant digits."""
    digits, sizes = digits or 1, sorted(finite) or [0.0]
    lowest, highest = sizes[0], sizes[-1]
    whole_width = 1 if highest < 9 else _whole_digits(highest, digits)
    if is_signed := lowest < 0:
        sizes = sorted(map(abs, sizes))
        if (signed_width := 2 if lowest > -9 else 1 + _whole_digits(-lowest, digits)) > whole_width:
            whole_width = signed_width
    decimals, significant = _decimals(sizes, digits)
    fixed_width = whole_width + decimals + (decimals > 0)
    # What one value needs of scientific notation is most often enough to rule it out.
    if fixed_width > is_signed + (significant > 1) + significant + 4 + scipen:
        width, significant = _scientific(sizes, digits)
        if fixed_width > is_signed + width + scipen:
            return is_signed + width, significant - 1, "e"
    if nsmall > decimals:
        return whole_width + nsmall + 1, nsmall, "f"
    return fixed_width, decimals, "f"


def _decimals(sizes: list[float], digits: int) -> tuple[int, int]:
    """The decimals that rising sizes need, and the significant digits of one of them."""
    decimals, significant, scale = 0, 1, 1.0
    for size in sizes:
        if (size * scale).is_integer():
            continue
        significant, exponent = _count(size, digits)
        if significant - exponent - 1 > decimals:
            decimals = significant - exponent - 1
        if decimals >= digits - exponent - 1:
            break  # No larger value can ask for more.
        if digits <= 15 and decimals <= _EXACT_POWERS:
            scale = 10.0**decimals
    return decimals, significant


def _scientific(sizes: list[float], digits: int) -> tuple[int, int]:
    """The width, less any sign, and the significant digits that rising sizes need."""
    most, least, largest = 1, next(filter(None, sizes), 1.0), sizes[-1]
    for size in filter(None, reversed(sizes)):
        if (most := max(most, _count(size, digits)[0])) == digits:
            break
    is_long = least < 1e-98 and _count(least, digits)[1] <= -100
    is_long |= largest > 1e99 and _count(largest, digits)[1] >= 100
    return (most > 1) + most + 4 + is_long, most


def _count(size: float, digits: int) -> tuple[int, int]:
    """How many of `digits` significant digits are needed, and the exponent after rounding."""
    if digits <= 12 and size > 1e-290:
        exponent = math.floor(math.log10(size))
        scaled = size * 10.0 ** (digits - 1 - exponent)
        if 0.6 < scaled % 10.0 < 9.4:
            return digits, exponent  # The last digit is clearly no zero.
        if not 0.4 < scaled % 1.0 < 0.6:
            text = str(round(scaled))
            return len(text.rstrip("0")), exponent + len(text) - digits
    mantissa, _, power = ("%.*e" % (digits - 1, size)).partition("e")  # noqa: UP031
    if mantissa[-1] in "019" and digits <= 15 and size > 1e-290 and _is_near_tie(size, digits):
        return _scaled_count(size, digits)
    return len(mantissa.rstrip("0")) - 1 or 1, int(power)


def _is_near_tie(size: float, digits: int) -> bool:
    next_two = f"{size:.{digits + 1}e}".partition("e")[0][-2:]
    return next_two == "50" if digits <= 12 else "35" < next_two < "65"


def _scaled_count(size: float, digits: int) -> tuple[int, int]:
    """The count as R makes it: by scaling in 80-bit arithmetic, which can tip a tie."""
    shift = int(f"{size:.17e}".partition("e")[2]) - digits + 1
    if abs(shift) > _TABLED_POWERS:
        divisor = _extended(Fraction(10) ** shift)
    else:
        divisor = Fraction(float(10 ** abs(shift))) ** (-1 if shift < 0 else 1)
    text = str(round(_extended(Fraction(size) / divisor)))
    return len(text.rstrip("0")), shift + len(text) - 1


def _extended(number: Fraction) -> Fraction:
    """A positive number rounded as x86-64's long double would hold it."""
    leading = Fraction(2) ** (number.numerator.bit_length() - number.denominator.bit_length())
    unit = leading / 2 ** (_EXTENDED_BITS - (number >= leading))
    return round(number / unit) * unit


def _whole_digits(size: float, digits: int) -> int:
    """How many digits stand before the point in fixed notation."""
    if size < 1e15 and (whole := str(int(size)))[0] != "9":
        return len(whole)
    significant, exponent = _count(size, digits)
    rounds_up = significant == 1 and _rounds_up_only_in_scientific(size, exponent, digits)
    return exponent + 1 - rounds_up


def _rounds_up_only_in_scientific(size: float, exponent: int, digits: int) -> bool:
    """9996 to three digits is 1e+04, yet fixed notation writes it with four."""
    margin = 0.5 / 10 ** max(digits - exponent, 0)
    return 0 < exponent <= _EXACT_POWERS and size < 10.0**exponent - margin


def format_deciders(values: np.ndarray, digits: int) -> np.ndarray:
    """A few of the values that lead to the same format as all do, found without writing any."""
    values, digits = values.astype(float, copy=False).ravel(), max(digits, 1)
    ordinary = np.isfinite(values) & (values != 0)
    if ordinary.all():
        numbers, others = values, values[:0]
    else:
        numbers, others = values[ordinary], np.unique(values[~ordinary])
    if len(numbers) <= _LEAST_FEW:
        return np.concatenate([numbers, others])
    # Among measured values, one of the least nearly always needs all its digits, which settles it.
    sizes = np.abs(numbers)
    picks = numbers[sizes <= np.partition(sizes, _LEAST_FEW)[_LEAST_FEW]]
    least = picks[:_LEAST_FEW].tolist() if len(picks) <= 2 * _LEAST_FEW else []
    if not any(_count(abs(number), digits)[0] == digits for number in least):
        picks = _most_demanding(numbers, sizes, digits)
    return np.concatenate([picks, [numbers.min(), numbers.max()], others])


def _most_demanding(numbers: np.ndarray, sizes: np.ndarray, digits: int) -> np.ndarray:
    """The least value, and those that need the most digits and the most decimals."""
    exponents = np.floor(np.log10(sizes))
    with np.errstate(all="ignore"):
        scaled = sizes / 10.0**exponents * 10.0 ** (digits - 1)
        # A value too near a tie for this arithmetic is left to the exact count.
        is_clear = np.abs(scaled - np.floor(scaled) - 0.5) > 10.0 ** (digits - 14)
    is_clear &= exponents > -300
    picks = [np.unique(numbers[~is_clear])]
    if is_clear.any():
        zeros = _trailing_zeros(np.rint(scaled[is_clear]).astype(np.int64))
        keys = (sizes[is_clear], zeros, zeros + exponents[is_clear])
        picks.append(numbers[is_clear][[key.argmin() for key in keys]])
    return np.concatenate(picks)


def _trailing_zeros(wholes: np.ndarray) -> np.ndarray:
    zeros, ending = np.zeros(len(wholes)), np.arange(len(wholes))
    while len(ending):
        tenths = wholes // 10
        divisible = tenths * 10 == wholes
        ending, wholes = ending[divisible], tenths[divisible]
        zeros[ending] += 1
    return zeros
