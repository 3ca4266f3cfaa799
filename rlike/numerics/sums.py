"""Sums, means and covariances with R's last bit: added in order, in the C long double."""

from typing import Any

import numpy as np

EXTENDED = np.longdouble
# Past this many products a covariance matrix goes to BLAS, and may differ in its last bits.
_MOST_EXTENDED_PRODUCTS = 1_000_000


def extended_sum(values: np.ndarray, axis: int = 0) -> Any:
    """Sums along `axis`, not yet rounded to double."""
    if values.dtype.kind in "bi":
        return values.sum(axis).astype(EXTENDED)
    # NumPy adds pairwise, but subtracts from left to right.
    with np.errstate(all="ignore"):
        return 0 - np.subtract.reduce(values, axis, EXTENDED, initial=0)


def rounded(extended: Any) -> Any:
    with np.errstate(all="ignore"):
        return extended.astype(float)


def r_sum(values: np.ndarray, axis: int = 0) -> Any:
    """R's `sum`, `colSums` and `rowSums`."""
    return rounded(extended_sum(values, axis))


def r_column_means(values: np.ndarray, axis: int = 0) -> Any:
    """R's `colMeans` and `rowMeans`, which make one pass."""
    with np.errstate(all="ignore"):
        return rounded(extended_sum(values, axis) / values.shape[axis])


def r_mean(values: np.ndarray) -> Any:
    """R's `mean` down the first axis: a second pass adds the mean of what the first left over."""
    with np.errstate(all="ignore"):
        first = extended_sum(values) / len(values)
        if values.dtype.kind in "bi":
            return rounded(first)
        left_over = extended_sum(values - first) / len(values)
        return rounded(np.where(np.isfinite(first), first + left_over, first))[()]


def centred(values: np.ndarray) -> np.ndarray:
    """Each column less its mean, in extended precision."""
    with np.errstate(all="ignore"):
        return np.subtract(values, r_mean(values.astype(float, copy=False)), dtype=EXTENDED)


def extended_variance(values: np.ndarray) -> Any:
    deviations = centred(values)
    with np.errstate(all="ignore"):
        return extended_sum(np.square(deviations, out=deviations)) / max(len(values) - 1, 0)


def r_variance(values: np.ndarray) -> Any:
    """R's `var` of a vector, or of each column."""
    return rounded(extended_variance(values))


def r_covariance(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """R's `cov` between the columns of two matrices."""
    products = first.size * second.shape[1]
    exact = products <= _MOST_EXTENDED_PRODUCTS or products == len(first)
    with np.errstate(all="ignore"):
        left = centred(first) if exact else first - first.mean(axis=0)
        right = left if second is first else centred(second) if exact else second - second.mean(0)
        return rounded(left.T @ right / max(len(first) - 1, 0))
