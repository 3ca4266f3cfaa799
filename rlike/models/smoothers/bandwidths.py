"""Rules that choose the bandwidth of a kernel density."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.averages import quantiles
from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose, r_function
from rlike.numerics.brent import find_minimum, find_root
from rlike.values.checks import check_finite, numeric

_BINS = 1000
_SELECT_FROM = 5000
_ROOT_PI = math.sqrt(math.pi)
_QUARTILES = np.array([0.25, 0.75])


def _sample(x: Any) -> np.ndarray:
    values = numeric(x).values.astype(float, copy=False).ravel()
    check_finite(values, "x")
    return _at_least_two(values)


def _at_least_two(values: np.ndarray) -> np.ndarray:
    if len(values) < 2:
        raise RlikeError("need at least 2 points to select a bandwidth automatically")
    return values


def _spreads(x: np.ndarray) -> tuple[float, float]:
    """The standard deviation and the interquartile range."""
    ranked = x.copy()
    if len(x) < _SELECT_FROM:
        ranked.sort()
    else:
        _place_quartiles(ranked)
    low, high = quantiles(ranked, _QUARTILES).tolist()
    # Measured from one of its own values, a constant sample has no spread at all.
    ranked -= low
    ranked -= ranked.sum() / len(x)
    return math.sqrt(np.einsum("i,i", ranked, ranked) / (len(x) - 1)), high - low


def _place_quartiles(x: np.ndarray) -> None:
    """Puts in their sorted places only the four values that the quartiles are made from."""
    for place in (3 * (len(x) - 1) // 4 + 1, (len(x) - 1) // 4 + 1):
        x.partition(place)
        x = x[:place]
        largest = x.argmax()
        x[largest], x[-1] = x[-1], x[largest]
        x = x[:-1]


def _silverman(x: np.ndarray) -> float:
    sd, iqr = _spreads(_at_least_two(x))
    return 0.9 * (min(sd, iqr / 1.34) or sd or abs(float(x[0])) or 1) * len(x) ** -0.2


@r_function
def bw_nrd0(x: Any) -> float:
    """R's `bw.nrd0`: Silverman's rule of thumb for the numbers `x`, which `density` defaults to.

    >>> show(bw_nrd0(data("faithful").eruptions))
    [1] 0.334777
    """
    return _silverman(_sample(x))


@r_function
def bw_nrd(x: Any) -> float:
    """R's `bw.nrd`: Scott's rule of thumb for the numbers `x`.

    >>> show(bw_nrd(data("faithful").eruptions))
    [1] 0.394293
    """
    values = _sample(x)
    sd, iqr = _spreads(values)
    return 1.06 * min(sd, iqr / 1.34) * len(values) ** -0.2


class _Pairs:
    """How many pairs of points lie each number of bins apart."""

    def __init__(self, x: np.ndarray) -> None:
        self.count, self.width = len(x), float(np.ptp(x)) * 1.01 / _BINS
        if not self.width:
            raise RlikeError("'x' is constant, so no bandwidth can be chosen")
        # The seventh power of a bandwidth must stay a double.
        if not 1e-35 < self.width < 1e35:
            raise RlikeError("'x' spans too wide or narrow a range for this rule: rescale it")
        bins = np.trunc(x / self.width)
        sizes = np.bincount((bins - bins.min()).astype(np.intp)).astype(float)
        self.pairs = np.correlate(sizes, sizes, "full")[len(sizes) - 1 :]
        self.pairs[0] = (self.pairs[0] - len(x)) / 2
        self.gaps = np.arange(len(sizes)) * self.width

    def total(self, bandwidth: float, term: Callable[[np.ndarray], np.ndarray]) -> float:
        """The sum over pairs of `term` of their squared distance in bandwidths."""
        squares = (self.gaps / bandwidth) ** 2
        near = squares.searchsorted(1000)
        return float(term(squares[:near]) @ self.pairs[:near])

    def roughness(self, bandwidth: float, order: int) -> float:
        """The integrated square of the density's derivative of this order, 2 or 3."""
        hermite = (1, -6, 3) if order == 2 else (-1, 15, -45, 15)
        total = self.total(bandwidth, lambda d: np.exp(-d / 2) * np.polyval(hermite, d))
        scale = self.count * (self.count - 1) * bandwidth ** (2 * order + 1)
        return (2 * total + self.count * hermite[-1]) / scale / math.sqrt(2 * math.pi)


def _cross_validated(
    x: np.ndarray, term: Callable[[np.ndarray], np.ndarray], weight: float
) -> float:
    pairs, count = _Pairs(x), len(x)
    high = 1.144 * _spreads(x)[0] * count**-0.2
    low, tolerance = 0.1 * high, 0.01 * high

    def error(bandwidth: float) -> float:
        return (0.5 + weight * pairs.total(bandwidth, term) / count) / (
            count * bandwidth * _ROOT_PI
        )

    best = find_minimum(error, low, high, tolerance)
    if not low + tolerance <= best <= high - tolerance:
        warn("minimum occurred at one end of the range")
    return best


@r_function
def bw_ucv(x: Any) -> float:
    """R's `bw.ucv`: the bandwidth for the numbers `x` by unbiased cross-validation.

    >>> show(bw_ucv(data("faithful").eruptions))
    [1] 0.1019193
    """
    return _cross_validated(_sample(x), lambda d: np.exp(-d / 4) - 8**0.5 * np.exp(-d / 2), 1)


@r_function
def bw_bcv(x: Any) -> float:
    """R's `bw.bcv`: the bandwidth for the numbers `x` by biased cross-validation.

    >>> show(bw_bcv(data("faithful").eruptions))
    [1] 0.1576921
    """
    return _cross_validated(_sample(x), lambda d: np.exp(-d / 4) * (d * d - 12 * d + 12), 1 / 64)


@r_function
def bw_SJ(x: Any, *, method: str = "ste") -> float:
    """R's `bw.SJ`: Sheather and Jones's bandwidth for the numbers `x`.

    `method` is "ste" to solve their equation, or "dpi" for the direct plug-in.

    >>> show(bw_SJ(data("faithful").eruptions))
    [1] 0.1400435
    """
    values = _sample(x)
    pairs, count, (sd, iqr) = _Pairs(values), len(values), _spreads(values)
    scale = min(sd, iqr / 1.349)
    third = pairs.roughness(1.23 * scale * count ** (-1 / 9), 3) if scale else 0
    if not third > 0:
        raise RlikeError("sample is too sparse to find TD: choose another 'bw'")

    def plug_in(pilot: float) -> float:
        return (2 * _ROOT_PI * count * pairs.roughness(pilot, 2)) ** -0.2

    if choose(method, ("ste", "dpi"), "method") == "dpi":
        return plug_in((2.394 / (count * third)) ** (1 / 7))
    ratio = 1.357 * (pairs.roughness(1.24 * scale * count ** (-1 / 7), 2) / third) ** (1 / 7)

    def gap(bandwidth: float) -> float:
        return plug_in(ratio * bandwidth ** (5 / 7)) - bandwidth

    high = 1.144 * scale * count**-0.2
    low = 0.1 * high
    for attempt in range(100):
        if gap(low) * gap(high) <= 0:
            return find_root(gap, low, high, 0.1 * low)
        low, high = (low / 1.2, high) if attempt % 2 else (low, high * 1.2)
    raise RlikeError("no solution in the specified range of bandwidths: choose another 'bw'")


RULES: dict[str, Callable[[Any], float]] = {"nrd0": _silverman, "nrd": bw_nrd, "ucv": bw_ucv}
RULES |= {"bcv": bw_bcv, "sj": bw_SJ, "sj-ste": bw_SJ, "sj-dpi": lambda x: bw_SJ(x, method="dpi")}
