"""R's `cor.test`."""

import itertools
import math
from typing import Any

import numpy as np

from rlike.base.correlation import cor
from rlike.base.distributions import pnorm, pt, qnorm
from rlike.errors import RlikeError, warn
from rlike.formulas.fits import CODE_ARGUMENTS
from rlike.formulas.frame import build_frame
from rlike.formulas.rewriting import is_formula
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.models.htest.result import (
    HypothesisTest,
    interval,
    named,
    p_value,
    reaches,
    read_alternative,
)
from rlike.printing.rounding import signif_array
from rlike.values.checks import check_finite, numeric, one_flag, one_number
from rlike.values.wrapping import make_number

_METHODS = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
Tested = tuple[dict[str, float], float, float]
"""The statistic under its name, and the chances of a correlation as low, and as high."""


@r_function
def cor_test(
    x: Any,
    y: Any = None,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    *,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """R's `cor.test`: tests whether paired samples are correlated.

    Args:
        x, y: The samples. Or `x` is a formula, "~ first + second".
        alternative: "two.sided", "less" or "greater".
        method: "pearson", "kendall" or "spearman".
        exact: For a rank method without ties, whether to use its own null distribution.
        conf_level: The level of the interval for Pearson's correlation.
        data, subset: For a formula, as in `lm`.

    >>> show(cor_test("~ speed + dist", data=data("cars")).estimate)
          cor
    0.8068949
    """
    if is_formula(x):
        frame = build_frame(x, y if data is None else data, subset=subset)
        if frame.terms.has_response or len(given := frame.predictors) != 2:
            raise RlikeError("'formula' missing or invalid: write \"~ first + second\"")
    elif y is None or data is not None or subset is not None:
        raise RlikeError("give two samples, or a formula such as \"~ first + second\" with 'data'")
    else:
        codes = capture_call(CODE_ARGUMENTS).arguments
        given = [(codes["x"], x), (codes["y"], y)]
    method, side = choose(method, _METHODS, "method"), read_alternative(alternative)
    exact = None if exact is None else one_flag(exact, "exact")
    level = one_number(conf_level, "conf_level", 0, 1)
    pairs = _complete_pairs(given, 3 if method == "pearson" else 2)
    estimate, size = float(cor(pairs[0], pairs[1], method=method)), pairs.shape[1]
    with np.errstate(all="ignore"):
        test = {"kendall": _kendall, "spearman": _spearman}.get(method)
        statistic, below, above = (
            test(estimate, pairs, exact) if test else _by_student(estimate, size)
        )
        spread = reaches(qnorm, level, side) / np.sqrt(size - 3.0)
        limits = np.tanh(np.arctanh(estimate) + spread)
    title, estimate_name, subject = _METHODS[method]
    parts = {
        "statistic": named(statistic),
        "parameter": None if test else make_number(size - 2, "df"),
        "p.value": p_value(below, above, side),
        "estimate": named({estimate_name: estimate}),
        "null.value": named({subject: 0}),
        "alternative": side,
        "method": title,
        "data.name": " and ".join(name for name, _ in given),
    }
    return HypothesisTest(
        parts if test or size < 4 else parts | {"conf.int": interval(limits, level)}
    )


def _complete_pairs(given: list[tuple[str, Any]], least: int) -> np.ndarray:
    first, second = (numeric(value, name).values.astype(float).ravel("F") for name, value in given)
    if len(first) != len(second):
        raise RlikeError(
            f"'x' and 'y' must have the same length, not {len(first)} and {len(second)}"
        )
    pairs = np.array([first, second])
    check_finite(pairs.T, [name for name, _ in given], allow_missing=True)
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if pairs.shape[1] < least:
        raise RlikeError("not enough finite observations")
    return pairs


def _by_student(estimate: float, size: int) -> Tested:
    statistic = math.sqrt(size - 2) * estimate / np.sqrt(1 - estimate**2)
    return {"t": statistic}, pt(statistic, size - 2), pt(-statistic, size - 2)


def _is_exact(wanted: bool, pairs: np.ndarray) -> bool:
    if wanted and any(len(np.unique(each)) < len(each) for each in pairs):
        warn("Cannot compute exact p-value with ties")
        return False
    return wanted


def _kendall(tau: float, pairs: np.ndarray, exact: bool | None) -> Tested:
    size = pairs.shape[1]
    if math.isnan(tau):
        return {"T": tau}, tau, tau
    if _is_exact(size < 50 if exact is None else exact, pairs):
        if size > 170:
            raise RlikeError("the exact Kendall test takes at most 170 pairs: pass exact=False")
        concordant, chances = round((tau + 1) * size * (size - 1) / 4), np.ones(1)
        for count in range(2, size + 1):  # each new item adds 0 to count - 1 inversions
            chances = np.convolve(chances, np.full(count, 1 / count))
        return {"T": concordant}, chances[: concordant + 1].sum(), chances[concordant:].sum()
    runs = [np.array([size], float)]
    runs += [_tie_sizes(each) for each in pairs]
    twos = [(run * (run - 1)).sum() for run in runs]
    threes = [(run * (run - 1) * (run - 2)).sum() for run in runs]
    spreads = [(run * (run - 1) * (2 * run + 5)).sum() for run in runs]
    variance = (spreads[0] - spreads[1] - spreads[2]) / 18 + twos[1] * twos[2] / (2 * twos[0])
    variance += threes[1] * threes[2] / (9 * threes[0])
    score = tau * np.sqrt((twos[0] - twos[1]) * (twos[0] - twos[2]) / variance) / 2
    return {"z": score}, pnorm(score), pnorm(-score)


def _tie_sizes(values: np.ndarray) -> np.ndarray:
    """R counts the repeats as text, so two ties that agree to 15 digits run together."""
    ordered = np.sort(values)
    repeats = ordered[1:][ordered[1:] == ordered[:-1]]
    return np.unique(signif_array(repeats, 15), return_counts=True)[1] + 1.0


def _spearman(rho: float, pairs: np.ndarray, exact: bool | None) -> Tested:
    size = pairs.shape[1]
    squares = (size**3 - size) * (1 - rho) / 6
    if math.isnan(rho) or not _is_exact(exact is not False, pairs) or size > 1290:
        return {"S": squares}, *_by_student(rho, size)[1:]
    # The sum of squared rank differences is even, symmetric, and large where rho is low.
    seen = round(squares)
    return {"S": squares}, _at_least(seen, size), _at_least((size**3 - size) // 3 - seen, size)


def _at_least(squares: int, size: int) -> float:
    """By enumeration, or by Best and Roberts' series (algorithm AS 89, Applied Statistics 24)."""
    if size <= 9:
        orders = np.array(list(itertools.permutations(range(size))), np.int16)
        return float((np.square(orders - np.arange(size)).sum(axis=1) >= squares).mean())
    if squares <= 0:
        return 1.0
    step = 1 / size
    score = (6 * (squares - 1) * step / (size**2 - 1) - 1) * math.sqrt(size - 1)
    by_power = [
        -4.6e-4 * step**2,
        0.0131 * step**2,
        (0.0072 - 0.0831 * step) * step,
        -(0.0879 + 0.0151 * step) * step,
        -0.0758 + (0.1033 + 0.3932 * step) * step,
        0.2274 + (0.2531 + 0.1745 * step) * step,
    ]
    correction = score * step * np.polyval(by_power, score**2) * math.exp(-(score**2) / 2)
    return min(max(pnorm(-score) + correction, 0.0), 1.0)
