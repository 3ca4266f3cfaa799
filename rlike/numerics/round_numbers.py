"""R's `pretty`: evenly spaced round numbers that cover a range."""

import math
import sys

import numpy as np

from rlike.errors import RlikeError

AXIS_BIASES = (0.8, 1.7)
_BIASES = (1.5, 2.75)
"""How much a larger unit is preferred: 2 or 10, and 5."""
_SLACK = 1e-10


def round_numbers(
    low: float,
    high: float,
    count: int = 5,
    least: int | None = None,
    biases: tuple[float, float] = _BIASES,
) -> np.ndarray:
    """Multiples of 1, 2 or 5 times a power of ten: about `count` intervals, and `least` or more."""
    if max(abs(low), abs(high)) > 1e300:
        raise RlikeError("values beyond 1e+300 are too large to round")
    least = count // 3 if least is None else least
    unit = _unit(_wanted_width(low, high, count, least), *biases)
    first, last = math.floor(low / unit + 1e-7), math.ceil(high / unit - 1e-7)
    while first * unit > low + _SLACK * unit:
        first -= 1
    while last * unit < high - _SLACK * unit:
        last += 1
    if (lacking := least - (last - first)) > 0:
        larger, smaller = lacking - lacking // 2, lacking // 2
        below, above = (larger, smaller) if first >= 0 else (smaller, larger)
        first, last = first - below, last + above
    numbers = np.linspace(first * unit, last * unit, last - first + 1)
    numbers[np.abs(numbers) < 1e-14 * unit] = 0
    return numbers


def _wanted_width(low: float, high: float, count: int, least: int) -> float:
    size = max(abs(low), abs(high))
    noise = size * (1 + 1 / (1 + _BIASES[0])) * max(count, 1) * sys.float_info.epsilon * 3
    if high - low >= noise > 0:
        return max((high - low) / max(count, 1), sys.float_info.min)
    # With no range to speak of, the size of the numbers sets the unit.
    width = 9 + size / 10 if size > 10 else size or 1.0
    return max(0.75 * width / max(least, 1), sys.float_info.min)


def _unit(width: float, usual: float, to_five: float) -> float:
    unit = base = 10.0 ** math.floor(math.log10(width))
    for multiple, bias in ((2, usual), (5, to_five), (10, usual)):
        if multiple * base - width < bias * (width - unit):
            unit = multiple * base
    return unit


def even_steps(first: float, last: float, count: int) -> np.ndarray:
    """R's `seq.int(length.out=)`. These are `np.linspace`'s numbers, in a third of its time."""
    steps = np.arange(float(count))
    steps *= (last - first) / max(count - 1, 1)
    steps += first
    steps[-1] = last if count > 1 else first
    return steps
