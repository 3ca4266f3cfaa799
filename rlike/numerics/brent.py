"""Brent's searches in one dimension (Algorithms for Minimization without Derivatives, 1973).

R stops them early, so its printed digits depend on each step being the book's.
"""

import math
import sys
from collections.abc import Callable

_EPSILON = sys.float_info.epsilon
_GOLDEN = (3 - math.sqrt(5)) / 2


def find_root(
    function: Callable[[float], float], low: float, high: float, tolerance: float
) -> float:
    """R's `uniroot`, given ends where `function` has opposite signs."""
    last, best, across = low, high, low
    f_last, f_best = function(low), function(high)
    f_across = f_last
    while True:
        earlier_step = best - last
        if abs(f_across) < abs(f_best):
            last, best, across = best, across, best
            f_last, f_best, f_across = f_best, f_across, f_best
        least = 2 * _EPSILON * abs(best) + tolerance / 2
        step = (across - best) / 2
        if abs(step) <= least or f_best == 0:
            return best
        if abs(earlier_step) >= least and abs(f_last) > abs(f_best):
            s, q, r = f_best / f_last, f_last / f_across, f_best / f_across
            if last == across:
                p, q = 2 * step * s, 1 - s
            else:
                p = s * (2 * step * q * (q - r) - (best - last) * (r - 1))
                q = (q - 1) * (r - 1) * (s - 1)
            p, q = abs(p), -q if p > 0 else q
            if p < 1.5 * step * q - abs(least * q) / 2 and p < abs(earlier_step * q / 2):
                step = p / q
        last, f_last = best, f_best
        best += step if abs(step) >= least else math.copysign(least, step)
        f_best = function(best)
        if f_best * f_across > 0:
            across, f_across = last, f_last


def find_minimum(
    function: Callable[[float], float],
    low: float,
    high: float,
    tolerance: float,
    relative: float = math.sqrt(_EPSILON),
    golden: float = _GOLDEN,
) -> float:
    """R's `optimize`. It stops within `tolerance`, plus the share `relative` of the answer."""
    best = second = third = low + golden * (high - low)
    f_best = f_second = f_third = function(best)
    step = earlier_step = 0.0
    for _ in range(500):
        middle, least = (low + high) / 2, relative * abs(best) + tolerance / 3
        if abs(best - middle) <= 2 * least - (high - low) / 2:
            break
        r, q = (best - second) * (f_best - f_third), (best - third) * (f_best - f_second)
        p, q = (best - third) * q - (best - second) * r, 2 * (q - r)
        p, q = -p if q > 0 else p, abs(q)
        shrinks = abs(earlier_step) > least and abs(p) < abs(q * earlier_step / 2)
        if shrinks and q * (low - best) < p < q * (high - best):
            earlier_step, step = step, p / q
            if min(best + step - low, high - best - step) < 2 * least:
                step = math.copysign(least, middle - best)
        else:
            earlier_step = (high if best < middle else low) - best
            step = golden * earlier_step
        tried = best + (step if abs(step) >= least else math.copysign(least, step))
        f_tried = function(tried)
        if f_tried <= f_best:
            low, high = (low, best) if tried < best else (best, high)
            third, second, best = second, best, tried
            f_third, f_second, f_best = f_second, f_best, f_tried
            continue
        low, high = (tried, high) if tried < best else (low, tried)
        if f_tried <= f_second or second == best:
            third, second, f_third, f_second = second, tried, f_second, f_tried
        elif f_tried <= f_third or third in (best, second):
            third, f_third = tried, f_tried
    return best
