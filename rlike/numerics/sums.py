"""Sums, means and covariances with R's last bit: added in order, in x86-64's 80-bit long double."""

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


def _as(dtype: type, numbers: Any) -> Any:
    """`astype`, which is slow for one of NumPy's scalars."""
    return np.asarray(numbers, dtype)[()]


def _in_order(values: np.ndarray, axis: int = 0) -> Any:
    if values.dtype.kind in "bi":
        return _as(EXTENDED, np.add.reduce(values, axis))
    # NumPy adds pairwise, but subtracts from left to right.
    return 0 - np.subtract.reduce(values, axis, EXTENDED, initial=0)


@np.errstate(all="ignore")
def extended_sum(values: np.ndarray, axis: int = 0) -> Any:
    """Sums along `axis`, not yet rounded to double."""
    return _in_order(values, axis)


@np.errstate(all="ignore")
def rounded(extended: Any) -> Any:
    return _as(float, extended)


@np.errstate(all="ignore")
def r_sum(values: np.ndarray, axis: int = 0) -> Any:
    """R's `sum`, `colSums` and `rowSums`."""
    if _is_emulated(values):
        return np.apply_along_axis(extended_total, axis, values)[()]
    return _as(float, _in_order(values, axis))


@np.errstate(all="ignore")
def r_column_means(values: np.ndarray, axis: int = 0) -> Any:
    """R's `colMeans` and `rowMeans`, which make one pass."""
    return _as(float, _in_order(values, axis) / values.shape[axis])


@np.errstate(all="ignore")
def r_mean(values: np.ndarray) -> Any:
    """R's `mean` down the first axis: a second pass adds the mean of what the first left over."""
    if _is_emulated(values):
        return np.apply_along_axis(extended_mean, 0, values)[()]
    first = _in_order(values) / len(values)
    if values.dtype.kind in "bi":
        return _as(float, first)
    if values.ndim == 1:
        return np.float64(first + _left_over(values, first) if first - first == 0 else first)
    left_over = _in_order(values - first) / len(values)
    return np.where(np.isfinite(first), first + left_over, first).astype(float)


def r_mean_anywhere(vector: np.ndarray) -> float:
    """`r_mean` of finite numbers, with x86-64's last bit on any machine and at any length."""
    return float(r_mean(vector)) if _HAS_80_BITS else extended_mean(vector)


def _left_over(vector: np.ndarray, mean: Any) -> Any:
    """The mean deviation, a block at a time so that the deviations stay in the cache."""
    negated = 0
    for start in range(0, len(vector), _BLOCK):
        deviations = vector[start : start + _BLOCK].astype(EXTENDED) - mean
        negated = np.subtract.reduce(deviations, initial=negated)
    return -negated / len(vector)


def _centred(values: np.ndarray, means: Any = None) -> np.ndarray:
    """Each column less its mean, in extended precision."""
    means = r_mean(values.astype(float, copy=False)) if means is None else means
    deviations = values.astype(EXTENDED)
    deviations -= means
    return deviations


def _mean_squares(deviations: np.ndarray) -> Any:
    # No BLAS takes long doubles, so NumPy adds these products in order.
    return np.vecdot(deviations.T, deviations.T) / max(len(deviations) - 1, 0)


@np.errstate(all="ignore")
def r_variance(values: np.ndarray, means: Any = None) -> Any:
    """R's `var` of a vector, or of each column. Give `r_mean` if it is at hand."""
    if _is_emulated(values) and len(values) > 1:
        return np.apply_along_axis(extended_spread, 0, values)[()]
    return _as(float, _mean_squares(_centred(values, means)))


def _runs_in_order(extended: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`_in_order` of each run. It uses up `extended`."""
    starts = sizes.cumsum() - sizes
    extended[starts] *= -1
    return 0 - np.subtract.reduceat(extended, starts)


def _of_each_run(statistic: Any, values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.array(list(map(statistic, np.split(values, sizes.cumsum()[:-1]))))


@np.errstate(all="ignore")
def run_sums(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`r_sum` of each run of a vector. The runs lie end to end, and none is empty."""
    if _is_emulated(values):
        return _of_each_run(r_sum, values, sizes)
    return _runs_in_order(values.astype(EXTENDED), sizes).astype(float)


@np.errstate(all="ignore")
def run_means(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`r_mean` of each run."""
    if _is_emulated(values):
        return _of_each_run(r_mean, values, sizes)
    first = _runs_in_order(values.astype(EXTENDED), sizes) / sizes
    if values.dtype.kind in "bi":
        return first.astype(float)
    left_over = _runs_in_order(_centred(values, first.repeat(sizes)), sizes) / sizes
    return np.where(np.isfinite(first), first + left_over, first).astype(float)


@np.errstate(all="ignore")
def run_variances(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`r_variance` of each run."""
    if _is_emulated(values):
        return _of_each_run(r_variance, values, sizes)
    deviations = _centred(values, run_means(values.astype(float, copy=False), sizes).repeat(sizes))
    deviations *= deviations
    return (_runs_in_order(deviations, sizes) / (sizes - 1)).astype(float)


@np.errstate(all="ignore")
def r_covariance(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """R's `cov` between the columns of two matrices, and the `sd`s by which `cor` divides it."""
    products = first.size * second.shape[1]
    exact = products <= _MOST_EXTENDED_PRODUCTS or products == len(first)
    sides = [first] if second is first else [first, second]
    if exact:
        sides = [_centred(np.asfortranarray(side)) for side in sides]
        totals = np.vecdot(sides[0].T[:, None], sides[-1].T)
    else:
        sides = [side - side.mean(axis=0) for side in sides]
        with one_blas_thread:
            totals = sides[0].T @ sides[-1]
    values = rounded(totals / max(len(first) - 1, 0))
    if second is first:
        return values, [np.sqrt(values.diagonal())] * 2
    return values, [rounded(np.sqrt(_mean_squares(side))) for side in sides]


@np.errstate(all="ignore")
def paired_moments(vector: np.ndarray, columns: np.ndarray) -> list[np.ndarray]:
    """Over the rows that `vector` shares with each column: their covariance and two variances."""
    absent = np.isnan(columns) | np.isnan(vector)[:, None]
    counts, sides = len(vector) - np.count_nonzero(absent, axis=0), []
    for side in (vector[:, None], columns):
        deviations = np.where(absent, 0, side).astype(EXTENDED, order="F")
        deviations -= _in_order(deviations) / counts
        deviations[absent] = 0
        sides.append(deviations)
    pairs = (sides, sides[:1] * 2, sides[1:] * 2)
    return [np.vecdot(one.T, other.T) / np.maximum(counts - 1, 0) for one, other in pairs]
