"""The strong set: which columns are worth sweeping, found without reading most of the others."""

from typing import NamedTuple

import numpy as np

from rlike.models.glmnet.descent import Descent, gradient_of, summing_kernel
from rlike.numerics.compiled import inner_kernel


class Screen(NamedTuple):
    outside: np.ndarray
    """True for the usable columns that are not yet strong."""
    pulls: np.ndarray
    """For a column outside, a bound on its absolute gradient, the largest over the classes."""
    is_exact: np.ndarray
    lengths: np.ndarray
    """The Euclidean length of each scaled column."""
    seen: np.ndarray
    """The residuals for which `pulls` holds."""


@summing_kernel
def loosen(fit: Descent, screen: Screen) -> None:
    """Makes the bounds hold for the present residuals.

    These are a multiple of those last seen plus a remainder, which can add no more to a gradient
    than its own length times the column's.
    """
    now, seen = fit.residuals, screen.seen
    shared = size = drift = 0.0
    for k in range(now.shape[0]):
        for i in range(now.shape[1]):
            shared += now[k, i] * seen[k, i]
            size += seen[k, i] * seen[k, i]
    multiple = abs(shared) / size if size > 0 else 0.0
    for k in range(now.shape[0]):
        remainder = 0.0
        for i in range(now.shape[1]):
            remainder += (now[k, i] - multiple * seen[k, i]) ** 2
            seen[k, i] = now[k, i]
        drift = max(drift, np.sqrt(remainder))
    outside, pulls, lengths, is_exact = (
        screen.outside,
        screen.pulls,
        screen.lengths,
        screen.is_exact,
    )
    for j in range(fit.width):
        bound = np.inf if fit.by_products else multiple * pulls[j] + drift * lengths[j]
        pulls[j] = bound if outside[j] else pulls[j]
        is_exact[j] = False


@inner_kernel
def admit(fit: Descent, screen: Screen, threshold: float) -> bool:
    """Makes strong each column whose gradient passes `threshold` times its penalty factor."""
    tally, strong, pulls, factors = fit.tally[0], fit.strong, screen.pulls, fit.factors
    before = tally.strong
    for j in range(fit.width):
        if pulls[j] > threshold * factors[j] and screen.outside[j]:
            if not screen.is_exact[j]:
                pulls[j] = _pull(fit.columns, fit.residuals, fit.by_products, j)
                screen.is_exact[j] = True
            if pulls[j] > threshold * factors[j]:
                screen.outside[j] = False
                at = tally.strong
                while at > 0 and strong[at - 1] > j:
                    strong[at] = strong[at - 1]
                    at -= 1
                strong[at] = j
                tally.strong += 1
    return tally.strong > before


@inner_kernel
def measure(fit: Descent, screen: Screen) -> float:
    """Makes every bound exact, and returns the largest gradient per unit of penalty factor.

    As in R, a strong column counts with the gradient that admitted it.
    """
    largest = 0.0
    for j in range(fit.width):
        if screen.outside[j]:
            screen.pulls[j] = _pull(fit.columns, fit.residuals, fit.by_products, j)
            screen.is_exact[j] = True
        if fit.factors[j] > 0:
            largest = max(largest, screen.pulls[j] / fit.factors[j])
    return largest


@inner_kernel
def _pull(columns: np.ndarray, residuals: np.ndarray, by_products: bool, j: int) -> float:
    if by_products:
        return abs(residuals[0, j])
    largest = 0.0
    for k in range(len(residuals)):
        largest = max(largest, abs(gradient_of(columns, residuals, k, j)))
    return largest
