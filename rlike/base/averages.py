"""The centre and spread of one vector: means, medians and quantiles."""

import math
import sys
from typing import Any

import numpy as np

from rlike.base.correlation import variance_of
from rlike.base.generics import r_generic
from rlike.base.inputs import scalar
from rlike.base.reductions import missing_result, present
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.sums import r_mean, r_sum
from rlike.printing.numbers import format_numbers
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import numeric, one_flag, one_integer, one_number
from rlike.values.coercion import to_double
from rlike.values.scalars import NA, Missing, NaN
from rlike.values.wrapping import wrap

QUARTILES = (0, 0.25, 0.5, 0.75, 1)
_FEW_SHARES = 12
_FUZZ = 4 * sys.float_info.epsilon
# Hyndman and Fan (1996): the constants of each continuous type's plotting position.
_PLOTTING = {4: (0, 1), 5: (0.5, 0.5), 6: (0, 0), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8)}


def _average(value: float, vector: Atomic) -> Any:
    if value != value:
        return missing_result(vector.values)
    return scalar(value, "date") if vector.kind == "date" else float(value)


@r_generic
def mean(x: Any, trim: float = 0, na_rm: bool = False) -> Any:
    """R's `mean` of `x`, less the share `trim` at each end; `na_rm` passes over missing values.

    >>> mean(c(1, 2, NA), na_rm=True)
    1.5
    """
    vector, share = present(numeric(x), na_rm), one_number(trim, "trim", 0)
    values = vector.values
    if share and len(values) and not vector.missing().any():
        if share >= 0.5:
            return median(vector)
        if cut := int(len(values) * share):
            values = np.sort(values)[cut:-cut]
    return _average(r_mean(values), vector)


@r_function
def weighted_mean(x: Any, w: Any = None, *, na_rm: bool = False) -> Any:
    """R's `weighted.mean` of `x` with the weights `w`; `na_rm` passes over missing values of `x`.

    >>> weighted_mean(c(1, 4), c(2, 1))
    2.0
    """
    values = to_double(numeric(x).bare())
    weights = np.ones(len(values)) if w is None else to_double(numeric(w, "w").bare())
    if len(weights) != len(values):
        raise RlikeError("'x' and 'w' must have the same length")
    if one_flag(na_rm, "na_rm"):
        values, weights = values[~np.isnan(values)], weights[~np.isnan(values)]
    with np.errstate(all="ignore"):
        total, weight = r_sum((values * weights)[weights != 0]), r_sum(weights)
        return NaN if total == weight == 0 else float(total / weight)


@r_generic
def median(x: Any, na_rm: bool = False) -> Any:
    """R's `median` of `x`; `na_rm` passes over missing values.

    >>> median(c(1, 2, 4, 9))
    3.0
    """
    vector = present(numeric(x), na_rm)
    if not len(vector) or np.count_nonzero(vector.missing()):
        return NA
    half, parted = len(vector) // 2, vector.values.copy()
    parted.partition(half)
    if len(vector) % 2:
        return scalar(parted[half], vector.kind)
    return _average(r_mean(np.array([parted[:half].max(), parted[half]], float)), vector)


@r_function
def sd(x: Any, na_rm: bool = False) -> float:
    """R's `sd`: the standard deviation of `x`; `na_rm` passes over missing values.

    >>> sd(c(1, 3, 5))
    2.0
    """
    variance = variance_of(present(numeric(x), na_rm).values)
    return variance if isinstance(variance, Missing) else math.sqrt(variance)


@r_function
def mad(x: Any, center: Any = None, constant: float = 1.4826, na_rm: bool = False) -> float:
    """R's `mad`: `constant` times the median distance of `x` from `center`, by default its median.

    `na_rm` passes over missing values.

    >>> mad(c(1, 3, 7), constant=1)
    2.0
    """
    values = to_double(present(numeric(x), na_rm))
    middle = median(values) if center is None else one_number(center, "center")
    with np.errstate(all="ignore"):
        return one_number(constant, "constant") * median(np.abs(values - middle))


def quantiles(ranked: np.ndarray, shares: np.ndarray, rule: int = 7) -> np.ndarray:
    """Quantiles of sorted numbers, by one of Hyndman and Fan's nine rules."""
    count = len(ranked)
    if not count:
        return np.full(len(shares), np.nan)
    if rule == 7 and len(shares) <= _FEW_SHARES:
        return np.array([_usual_quantile(ranked, share) for share in shares.tolist()], float)
    known = ~np.isnan(shares)
    below, weight = _places(count, np.where(known, shares, 0), rule)
    low, high = (ranked.take(below.astype(np.intp) + step, mode="clip") for step in (-1, 0))
    with np.errstate(all="ignore"):
        between = np.where(weight == 1, high, (1 - weight) * low + weight * high)
    return np.where(known, np.where((weight > 0) & (low != high), between, low), np.nan)


def _usual_quantile(ranked: np.ndarray, share: float) -> float:
    """Rule 7 in plain floats, which for a few shares is five times quicker than in arrays."""
    if share != share:
        return share
    below, weight = divmod(1 + (len(ranked) - 1) * share, 1)
    low, high = ranked.item(int(below) - 1), ranked.item(int(below) - (not weight))
    return low if low == high else (1 - weight) * low + weight * high


def _places(count: int, shares: np.ndarray, rule: int) -> tuple[np.ndarray, np.ndarray]:
    """The rank just below each quantile, and how far the quantile lies towards the next."""
    if rule == 7:
        place = 1 + (count - 1) * shares
        return np.floor(place), place - np.floor(place)
    if rule <= 3:
        place = count * shares - 0.5 * (rule == 3)
        below = np.floor(place * (1 + _FUZZ))
        on_rank = {1: 0.0, 2: 0.5, 3: below % 2}[rule]
        return below, np.where(place != below if rule == 3 else place > below, 1.0, on_rank)
    first, last = _PLOTTING[rule]
    place = first + shares * (count + 1 - first - last)
    below = np.floor(place + _FUZZ)
    return below, np.where(np.abs(place - below) < _FUZZ, 0, place - below)


@r_generic
def quantile(
    x: Any,
    probs: Any = QUARTILES,
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
    digits: int = 7,
) -> Any:
    """R's `quantile`: the values below which given shares of `x` lie.

    Args:
        x: The numbers.
        probs: The shares, from 0 to 1.
        na_rm: Whether to pass over missing values, which are otherwise an error.
        names: Whether to name the results by their percentages.
        type: Which of Hyndman and Fan's nine definitions to use.
        digits: Significant digits in the names.

    >>> quantile(c(1, 2, 4), c(0.25, 0.5))
    25% 50%
    1.5 2.0
    """
    vector, wanted = present(numeric(x), na_rm), numeric(probs, "probs")
    if vector.missing().any():
        raise RlikeError("missing values and NaN's not allowed if 'na.rm' is FALSE: set na_rm=True")
    shares = to_double(wanted.bare())
    if (np.abs(shares - 0.5) > 0.5 + 25 * _FUZZ).any():
        raise RlikeError("'probs' outside [0,1]")
    shares = shares.clip(0, 1)
    values = quantiles(np.sort(to_double(vector)), shares, one_integer(type, "type", 1, 9))
    result = Atomic(values, "date" if vector.kind == "date" else "double", scalar=wanted.scalar)
    if one_flag(names, "names") and len(shares):
        result.names = (labels(_percentages(shares, one_integer(digits, "digits", 1, 22))),)
    return wrap(result)


def _percentages(shares: np.ndarray, digits: int) -> list[str]:
    if len(shares) < 100:
        texts = [format_numbers([100 * share], digits, scipen=999)[0] for share in shares.tolist()]
    else:
        texts = format_numbers(100 * shares, digits)
    return ["" if text.strip() == "NA" else f"{text.strip()}%" for text in texts]


@r_function
def IQR(x: Any, na_rm: bool = False, type: int = 7) -> float:
    """R's `IQR`: the distance between the quartiles of `x`. See `quantile` for `na_rm` and `type`.

    >>> IQR(seq(1, 5))
    2.0
    """
    low, high = quantile(to_double(numeric(x)), (0.25, 0.75), na_rm, False, type)
    return high - low


@r_function
def fivenum(x: Any, na_rm: bool = True) -> Any:
    """R's `fivenum`: Tukey's extremes, hinges and median of `x`; `na_rm` skips missing values.

    >>> fivenum(seq(1, 6))
    [1] 1.0 2.0 3.5 5.0 6.0
    """
    ranked = np.sort(to_double(present(numeric(x), na_rm)))
    if not len(ranked) or np.isnan(ranked[-1]):
        return wrap(Atomic(np.full(5, np.nan), "double"))
    last, hinge = len(ranked) - 1, (len(ranked) + 3) // 2 / 2 - 1
    depths = np.array([0, hinge, last / 2, last - hinge, last])
    with np.errstate(all="ignore"):
        values = 0.5 * (ranked[np.floor(depths).astype(int)] + ranked[np.ceil(depths).astype(int)])
    return wrap(Atomic(values, "double"))
