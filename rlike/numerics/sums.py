"""Sums, means and covariances with R's last bit: added in order, in x86-64's 80-bit long double."""

from contextlib import nullcontext
from typing import Any

import numpy as np

from rlike.numerics.extended import extended_mean, extended_spread, extended_total
from rlike.numerics.threads import one_blas_thread

EXTENDED = np.longdouble
_HAS_80_BITS = np.finfo(EXTENDED).nmant == 63
_MOST_EMULATED = 10_000
# Past this many products a covariance matrix goes to BLAS, and may differ in its last bits.
_MOST_EXTENDED_PRODUCTS = 1_000_000
_BLOCK = 2**15


def _is_emulated(values: np.ndarray) -> bool:
    """Where the long double has another width, Python's integers stand in for it on small data."""
    if _HAS_80_BITS or values.dtype != float or not 1 < values.size <= _MOST_EMULATED:
        return False
    return bool((np.abs(values) < 1e150).all())


def _in_order(values: np.ndarray, axis: int = 0) -> Any:
    if values.dtype.kind in "bi":
        return values.sum(axis).astype(EXTENDED)
    # NumPy adds pairwise, but subtracts from left to right.
    return 0 - np.subtract.reduce(values, axis, EXTENDED, initial=0)


@np.errstate(all="ignore")
def extended_sum(values: np.ndarray, axis: int = 0) -> Any:
    """Sums along `axis`, not yet rounded to double."""
    return _in_order(values, axis)


@np.errstate(all="ignore")
def rounded(extended: Any) -> Any:
    return extended.astype(float)


@np.errstate(all="ignore")
def r_sum(values: np.ndarray, axis: int = 0) -> Any:
    """R's `sum`, `colSums` and `rowSums`."""
    if _is_emulated(values):
        return np.apply_along_axis(extended_total, axis, values)[()]
    return _in_order(values, axis).astype(float)


def r_column_means(values: np.ndarray, axis: int = 0) -> Any:
    """R's `colMeans` and `rowMeans`, which make one pass."""
    with np.errstate(all="ignore"):
        return rounded(extended_sum(values, axis) / values.shape[axis])


@np.errstate(all="ignore")
def r_mean(values: np.ndarray) -> Any:
    """R's `mean` down the first axis: a second pass adds the mean of what the first left over."""
    if _is_emulated(values):
        return np.apply_along_axis(extended_mean, 0, values)[()]
    first = _in_order(values) / len(values)
    if values.dtype.kind in "bi":
        return first.astype(float)
    if values.ndim == 1:
        return np.float64(first + _left_over(values, first) if first - first == 0 else first)
    left_over = _in_order(values - first) / len(values)
    return np.where(np.isfinite(first), first + left_over, first).astype(float)


def _left_over(vector: np.ndarray, mean: Any) -> Any:
    """The mean deviation, a block at a time so that the deviations stay in the cache."""
    negated = EXTENDED(0)
    for start in range(0, len(vector), _BLOCK):
        deviations = np.subtract(vector[start : start + _BLOCK], mean, dtype=EXTENDED)
        negated = np.subtract.reduce(deviations, initial=negated)
    return -negated / len(vector)


def centred(values: np.ndarray, means: Any = None) -> np.ndarray:
    """Each column less its mean, in extended precision. Give `r_mean` if it is at hand."""
    with np.errstate(all="ignore"):
        means = r_mean(values.astype(float, copy=False)) if means is None else means
        return np.subtract(values, means, dtype=EXTENDED)


def extended_variance(values: np.ndarray, means: Any = None) -> Any:
    deviations = centred(values, means)
    with np.errstate(all="ignore"):
        return extended_sum(np.square(deviations, out=deviations)) / max(len(values) - 1, 0)


def r_variance(values: np.ndarray, means: Any = None) -> Any:
    """R's `var` of a vector, or of each column."""
    if _is_emulated(values) and len(values) > 1:
        return np.apply_along_axis(extended_spread, 0, values)[()]
    return rounded(extended_variance(values, means))


def r_covariance(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """R's `cov` between the columns of two matrices."""
    products = first.size * second.shape[1]
    exact = products <= _MOST_EXTENDED_PRODUCTS or products == len(first)
    with np.errstate(all="ignore"), nullcontext() if exact else one_blas_thread:
        left = centred(first) if exact else first - first.mean(axis=0)
        right = left if second is first else centred(second) if exact else second - second.mean(0)
        return rounded(left.T @ right / max(len(first) - 1, 0))
