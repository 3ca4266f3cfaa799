"""R's NaN, the result of `0 / 0`. It is missing as NA is, but prints as `NaN`.

Any NaN counts as NA unless it has these bits, which copying and arithmetic keep.
"""

from typing import Any

import numpy as np

_BITS = 0x7FF8_0000_0000_0A0A
_ALL_BUT_SIGN = 2**63 - 1
UNDEFINED = float(np.int64(_BITS).view(float))


def is_undefined(numbers: Any) -> Any:
    """For one double, or for each in an array."""
    return np.asarray(numbers, float).view(np.int64) & _ALL_BUT_SIGN == _BITS


def marked_undefined(results: np.ndarray, *operands: np.ndarray) -> np.ndarray:
    """`results`, with R's NaN wherever they are missing though no operand is."""
    if not np.count_nonzero(fresh := np.isnan(results)):
        return results
    for operand in operands:
        fresh = fresh & (operand == operand)
    return np.where(fresh, UNDEFINED, results)


def marked_number(result: Any) -> float:
    """One result of operands that are all present."""
    return float(result) if result == result else UNDEFINED
