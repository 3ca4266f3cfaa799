"""R's rules for writing doubles: shared decimals, and scientific only where it is narrower."""

import math
import sys
from collections.abc import Iterable

import numpy as np

DIGITS = 7
SUMMARY_DIGITS = 4
EPSILON = sys.float_info.epsilon
_MANY = 200
# R scales by powers of ten up to this one that were rounded to doubles, and by exact ones beyond.
_TABLED_POWERS = 27


def as_floats(numbers: Iterable[float]) -> list[float]:
    """Python floats, which format several times faster than NumPy's."""
    if isinstance(numbers, np.ndarray):
        return numbers.astype(float, copy=False).ravel().tolist()
    return [float(number) for number in numbers]


def format_numbers(
    numbers: Iterable[float], digits: int = DIGITS, nsmall: int = 0, na: str = "NA", scipen: int = 0
) -> list[str]:
    """R's `format` of a double vector: one notation and one width for all."""
    values = as_floats(numbers)
    deciders = (
        values if len(values) < _MANY else format_deciders(np.asarray(values), digits).tolist()
    )
    finite = [value for value in deciders if value - value == 0]
    pattern = shared_pattern(finite, digits, nsmall, scipen)
    # Adding zero turns -0.0 into 0.0, which is how R shows it.
    if len(finite) == len(deciders):
        return [pattern % (value + 0.0) for value in values]
    texts = [
        pattern % (value + 0.0) if value - value == 0 else _not_finite(value, na)
        for value in values
    ]
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]


def shared_pattern(finite: list[float], digits: int, nsmall: int = 0, scipen: int = 0) -> str:
    """The %-pattern that shows every value to `digits` significant digits."""
    digits = max(digits, 1)
    probe, longer_probe = f"%.{digits - 1}e", f"%.{digits + 1}e"
    whole_width, decimals, most_significant = 1, 0, 1
    any_negative = long_exponent = False
    for value in set(finite):
        size = abs(value)
        mantissa, _, power = (probe % size).partition("e")
        exponent = int(power)
        significant = len(mantissa.rstrip("0")) - 1 or 1
        if (
            mantissa[-1] in "019"
            and digits <= 15
            and size > 1e-290
            and _is_near_tie(longer_probe % size)
        ):
            significant, exponent = _scaled_count(size, digits)
        left = exponent + 1 if exponent > 0 else 1
        if significant == 1 and _rounds_up_only_in_scientific(size, exponent, digits):
            left -= 1
        if value < 0:
            any_negative = True
            left += 1
        if left > whole_width:
            whole_width = left
        if significant - exponent - 1 > decimals:
            decimals = significant - exponent - 1
        if significant > most_significant:
            most_significant = significant
        if not -100 < exponent < 100:
            long_exponent = True
    scientific_width = any_negative + (most_significant > 1) + most_significant + 4 + long_exponent
    if whole_width + decimals + (decimals > 0) > scientific_width + scipen:
        return f"%{scientific_width}.{most_significant - 1}e"
    decimals = max(decimals, nsmall)
    return f"%{whole_width + decimals + (decimals > 0)}.{decimals}f"


def _is_near_tie(with_two_more_digits: str) -> bool:
    return "35" < with_two_more_digits.partition("e")[0][-2:] < "65"


def _scaled_count(size: float, digits: int) -> tuple[int, int]:
    """The significant digits and exponent as R counts them: by scaling, which can tip a tie."""
    shift = int(f"{size:.17e}".partition("e")[2]) - digits + 1
    if abs(shift) > _TABLED_POWERS:
        scaled = np.longdouble(size) / np.longdouble(10) ** shift
    else:
        power = np.longdouble(float(10 ** abs(shift)))
        scaled = size * power if shift < 0 else size / power
    text = str(int(np.rint(scaled)))
    return len(text.rstrip("0")), shift + len(text) - 1


def format_deciders(values: np.ndarray, digits: int) -> np.ndarray:
    """A few of the values that lead to the same format as all do, found without writing any."""
    values, digits = values.astype(float, copy=False), max(digits, 1)
    ordinary = np.isfinite(values) & (values != 0)
    numbers, sizes = values[ordinary], np.abs(values[ordinary])
    exponents = np.floor(np.log10(sizes))
    with np.errstate(all="ignore"):
        scaled = sizes / 10.0**exponents * 10.0 ** (digits - 1)
        # A value too near a tie for this arithmetic is left to the exact count.
        is_clear = (np.abs(scaled - np.floor(scaled) - 0.5) > 10.0 ** (digits - 14)) & (
            exponents > -300
        )
    picks = [values[~ordinary], numbers[~is_clear]]
    if is_clear.any():
        numbers, exponents = numbers[is_clear], exponents[is_clear]
        zeros = _trailing_zeros(np.rint(scaled[is_clear]).astype(np.int64))
        keys = (numbers, -numbers, sizes[is_clear], zeros, zeros + exponents)
        picks.append(numbers[[key.argmin() for key in keys]])
    return np.unique(np.concatenate(picks))


def _trailing_zeros(wholes: np.ndarray) -> np.ndarray:
    zeros, ending = np.zeros(len(wholes)), np.arange(len(wholes))
    while len(ending):
        divisible = wholes % 10 == 0
        ending, wholes = ending[divisible], wholes[divisible] // 10
        zeros[ending] += 1
    return zeros


def _rounds_up_only_in_scientific(size: float, exponent: int, digits: int) -> bool:
    """9996 to three digits is 1e+04, yet fixed notation writes it with four."""
    return 0 < exponent <= 22 and size < 10.0**exponent - 0.5 / 10 ** max(digits - exponent, 0)


def _not_finite(value: float, na: str) -> str:
    return na if value != value else "Inf" if value > 0 else "-Inf"


def format_number(number: float, digits: int = DIGITS, nsmall: int = 0, na: str = "NA") -> str:
    """One number as `format` and `cat` write it."""
    return format_numbers([number], digits, nsmall, na)[0].lstrip()


def number_text(number: float) -> str:
    """One number as `as.character`, `paste` and the deparser write it."""
    if -1e5 < number < 1e5 and number == int(number):
        return str(int(number))
    return format_number(number, 15)


def format_c(number: float, digits: int) -> str:
    """R's `formatC(number, digits=)`, which also pads to one more than `digits`."""
    text = f"{number:.{digits}g}" if math.isfinite(number) else _not_finite(number, "NaN")
    return text.rjust(digits + 1)


def format_percent(shares: Iterable[float], digits: int = 3) -> list[str]:
    """Interval headings such as `2.5 %`."""
    texts = format_numbers([100 * share for share in shares], digits, scipen=100)
    return [f"{text.strip()} %" for text in texts]


def format_p_values(
    numbers: Iterable[float], digits: int = 5, floor: float = EPSILON, na: str = "NA"
) -> list[str]:
    """R's `format.pval`: large and small values are formatted apart, and the least as a bound."""
    values = as_floats(numbers)
    texts = [na] * len(values)
    shown = [at for at, value in enumerate(values) if value >= floor]
    small = [at for at in shown if 0 < values[at] < 1e-4]
    small_set = set(small)
    for group in (small, [at for at in shown if at not in small_set]):
        if group:
            for at, text in zip(group, format_numbers([values[at] for at in group], digits)):
                texts[at] = text
    below = [at for at, value in enumerate(values) if value < floor]
    if below:
        bound = _p_value_bound(floor, digits, max((len(texts[at]) for at in shown), default=0))
        for at in below:
            texts[at] = bound
    return texts


def _p_value_bound(floor: float, digits: int, others_width: int) -> str:
    digits = max(1, digits - 2)
    if others_width and digits > 1 and digits + 6 > others_width:
        digits = max(1, others_width - 7)
    space = "" if digits == 1 and others_width <= 6 else " "
    return f"<{space}{format_number(floor, digits)}"
