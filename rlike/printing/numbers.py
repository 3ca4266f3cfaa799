"""Doubles as R writes them: in vectors, alone, and as p-values."""

import math
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from rlike.printing.bulk import WIDEST, written_in_bulk
from rlike.printing.notation import Notation, format_deciders, shared_notation
from rlike.printing.text import Column, display_width, justify, text_column
from rlike.printing.undefined import is_undefined

DIGITS = 7
SUMMARY_DIGITS = 4
EPSILON = sys.float_info.epsilon
_MANY = 200


def as_floats(numbers: Iterable[float]) -> list[float]:
    """Python floats, which format several times faster than NumPy's."""
    if isinstance(numbers, np.ndarray):
        return numbers.astype(float, copy=False).ravel().tolist()
    return list(map(float, numbers))


def format_numbers(
    numbers: Iterable[float], digits: int = DIGITS, nsmall: int = 0, na: str = "NA", scipen: int = 0
) -> list[str]:
    """R's `format` of a double vector: one notation and one width for all."""
    if isinstance(numbers, np.ndarray) and numbers.size >= _MANY:
        return _format_many(numbers.astype(float, copy=False).ravel(), digits, nsmall, na, scipen)
    values = as_floats(numbers)
    if math.isfinite(sum(values)):
        return _written(values, shared_notation(values, digits, nsmall, scipen))
    notation = shared_notation(list(filter(math.isfinite, values)), digits, nsmall, scipen)
    return _written_with_words(values, notation, na)


def number_columns(matrix: np.ndarray, names: Sequence[str], digits: int, na: str) -> list[Column]:
    """Each column of doubles in a format of its own. One that is long or has gaps comes written."""
    is_short, columns = 0 < len(matrix) < _MANY, []
    for name, cells in zip(names, matrix.T.tolist() if is_short else matrix.T):
        if is_short and math.isfinite(sum(cells)) and name.isascii():
            width, decimals, letter = shared_notation(cells, digits)
            width = len(name := name.rjust(width))
            cells = cells if all(cells) else _unsigned_zeros(cells)
            columns.append((width, name, _pattern(width, decimals, letter), cells))
        else:
            columns.append(text_column(name, format_numbers(cells, digits, 0, na), right=True))
    return columns


@lru_cache(maxsize=512)
def _pattern(width: int, decimals: int, letter: str) -> str:
    return f"%{width}.{decimals}{letter}"


def _unsigned_zeros(values: list[float]) -> list[float]:
    return [value or 0.0 for value in values]


def _written(values: list[float], notation: Notation) -> list[str]:
    shown = tuple(values if all(values) else _unsigned_zeros(values))
    texts = ((_pattern(*notation) + ",") * len(shown) % shown).split(",")
    texts.pop()
    return texts


def _written_with_words(values: list[float], notation: Notation, na: str) -> list[str]:
    width, decimals, letter = notation
    gaps = [at for at, value in enumerate(values) if value - value]
    words = [_not_finite(values[at], na) for at in gaps]
    words = justify(words, True, width if len(gaps) < len(values) else 0)
    texts = _written(values, (display_width(words[0]) if words else width, decimals, letter))
    for at, word in zip(gaps, words):
        texts[at] = word
    return texts


def _format_many(values: np.ndarray, digits: int, nsmall: int, na: str, scipen: int) -> list[str]:
    deciders = format_deciders(values, digits).tolist()
    finite = list(filter(math.isfinite, deciders))
    width, decimals, letter = notation = shared_notation(finite, digits, nsmall, scipen)
    if width > WIDEST or not finite:
        return _written_with_words(values.tolist(), notation, na)
    words = [_not_finite(value, na) for value in deciders if not math.isfinite(value)]
    width = max([width, *map(len, words)])
    texts, doubtful = written_in_bulk(values, (width, decimals, letter))
    again = _written_with_words(values[doubtful].tolist(), notation, na)
    for at, text in zip(doubtful.tolist(), again):
        texts[at] = text.rjust(width)
    return texts


def _not_finite(value: float, na: str) -> str:
    if value != value:
        return "NaN" if is_undefined(value) else na
    return "Inf" if value > 0 else "-Inf"


def format_number(number: float, digits: int = DIGITS, nsmall: int = 0, na: str = "NA") -> str:
    """One number as `format` and `cat` write it."""
    if not math.isfinite(number := float(number)):
        return _not_finite(number, na)
    _, decimals, letter = shared_notation([number], digits, nsmall)
    return _pattern(1, decimals, letter) % (number or 0.0)


def as_float(number: Any) -> float:
    """Python's integers have no end. R reads one past the largest double as Inf."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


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
