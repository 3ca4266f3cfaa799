"""Tails and quantiles from the side that keeps their digits. Import it on first use."""

from collections.abc import Callable

import numpy as np
from scipy import special

Numbers = np.ndarray

# One less a share under this loses at most a digit.
_SUBTRACTABLE = 0.9
_STEPS = 12


def beta_tail(a: Numbers, b: Numbers, share: Numbers, rest: Numbers, lower: bool) -> Numbers:
    """`rest` is 1 - `share`. The smaller of the two carries more digits."""
    is_near = share < rest
    turned = np.where(is_near, a, b), np.where(is_near, b, a), np.where(is_near, share, rest)
    tail = special.betainc(*turned)
    return _patched(tail, is_near != lower, _upper_beta_tail, tail, *turned)


def _upper_beta_tail(lower_tail: Numbers, *arguments: Numbers) -> Numbers:
    """`betaincc` takes over ten times as long as `betainc`."""
    return complement(lower_tail, special.betaincc, *arguments)


def far_tail_ratio(a: Numbers, b: Numbers, odds: Numbers) -> Numbers:
    """The lower beta tail over its leading term, x^a (1-x)^(b-1) / (a B(a, b)), at these odds.

    This is Gauss's continued fraction for 2F1(1, 1 - b; a + 1; -odds), which settles in a few steps
    where the tail is too small for a double. SciPy has no logarithm of that tail.
    """
    rest = np.ones(1)
    for step in range(_STEPS - 1, -1, -1):
        middle = a + 2 * step + 1
        even = odds * (step + 1) / middle * (a + b + step) / (middle + 1)
        odd = odds * (step + 1 - b) / middle * (a + step) / (middle - 1)
        rest = 1 + odd / (1 + even / rest)
    return 1 / rest


def beta_quantile(a: Numbers, b: Numbers, below: Numbers, above: Numbers) -> Numbers:
    return inverse(special.betaincinv, special.betainccinv, below, above, a, b)


def inverse(
    of_lower: np.ufunc, of_upper: np.ufunc, below: Numbers, above: Numbers, *shapes: Numbers
) -> Numbers:
    """The quantile from whichever tail is the smaller."""
    is_lower, unknown = below < above, np.empty(np.broadcast(below, *shapes).shape)
    found = _patched(unknown, is_lower, of_lower, *shapes, below)
    return _patched(found, ~is_lower, of_upper, *shapes, above)


def complement(share: Numbers, exactly: Callable[..., Numbers], *arguments: Numbers) -> Numbers:
    """One less `share`, or `exactly(*arguments)` where the subtraction would lose digits."""
    return _patched(1 - share, share > _SUBTRACTABLE, exactly, *arguments)


def _patched(
    values: Numbers, chosen: Numbers, function: Callable[..., Numbers], *arguments: Numbers
) -> Numbers:
    """`np.where(chosen, function(*arguments), values)`, which works out only what is chosen."""
    if (count := np.count_nonzero(chosen)) in (0, chosen.size):
        return function(*arguments) if count else values
    patched, chosen = values.copy(), np.broadcast_to(chosen, values.shape)
    patched[chosen] = function(*(np.broadcast_to(each, values.shape)[chosen] for each in arguments))
    return patched
