"""Variances, covariances and correlations, with R's ways of treating missing values."""

from typing import Any

import numpy as np

from rlike.base.inputs import numbers_of, scalar, shaped
from rlike.base.ordering import ranks
from rlike.base.reductions import present
from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose, r_function
from rlike.numerics.concordance import concordance
from rlike.numerics.limits import check_cells
from rlike.numerics.sums import paired_moments, r_covariance, r_variance
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic
from rlike.values.checks import one_flag
from rlike.values.coercion import to_double
from rlike.values.scalars import NA, NaN
from rlike.values.wrapping import wrap

_USES = ("all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete")
_METHODS = ("pearson", "kendall", "spearman")


@r_function
def var(x: Any, y: Any = None, na_rm: bool = False, use: str | None = None) -> Any:
    """R's `var`: the variance of a vector `x`; for a matrix, or with `y`, the same as `cov`.

    `na_rm` leaves out incomplete rows; `use` is as in `cov`.

    >>> var(c(1, 3, 5))
    4.0
    """
    given = shaped(numbers_of(x))
    if y is None and use is None and given.values.ndim == 1:
        return variance_of(present(given, na_rm).values)
    default = "na.or.complete" if one_flag(na_rm, "na_rm") else "everything"
    return _association(given, y, use or default, "pearson", scaled=False, lone_vector=True)


def variance_of(values: np.ndarray) -> float:
    """`var` of bare numbers."""
    if len(values) < 2 or np.count_nonzero(np.isnan(values)):
        return NA
    variance = float(r_variance(values))
    return variance if variance == variance else NaN


@r_function
def cov(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """R's `cov`: covariances between the columns of `x`, or with those of `y`.

    Args:
        x: A vector, matrix or frame of numbers.
        y: Another, with as many rows.
        use: What a missing value does: gives NA ("everything"), is an error ("all.obs"), drops its
            row ("complete.obs", "na.or.complete"), or only in its pairs ("pairwise.complete.obs").
        method: "pearson", "kendall" or "spearman".

    >>> cov(c(1, 2, 3), c(2, 4, 9))
    3.5
    """
    return _association(x, y, use, method, scaled=False)


@r_function
def cor(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """R's `cor`: correlations between the columns of `x`, or with those of `y`.

    `use` and `method` are as in `cov`.

    >>> show(cor(data("cars").speed, data("cars").dist))
    [1] 0.8068949
    """
    return _association(x, y, use, method, scaled=True)


def _association(
    x: Any, y: Any, use: str, method: str, scaled: bool, lone_vector: bool = False
) -> Any:
    use, method = choose(use, _USES, "use"), choose(method, _METHODS, "method")
    left = shaped(numbers_of(x))
    right = left if y is None else shaped(numbers_of(y, "y"))
    if y is None and left.values.ndim == 1 and not lone_vector:
        raise RlikeError("supply both 'x' and 'y' or a matrix-like 'x'")
    if len(left) != len(right) or max(left.values.ndim, right.values.ndim) > 2:
        raise RlikeError(f"incompatible dimensions: 'x' has {len(left)} rows, 'y' {len(right)}")
    first = _columns(left)
    second = first if y is None else _columns(right)
    check_cells(first.shape[1] * second.shape[1], "the result")
    values, constant = _by_use(first, second, use, method, scaled)
    if constant:
        warn("the standard deviation is zero")
    if left.values.ndim == right.values.ndim == 1:
        return scalar(values.item())
    names = tuple(side.as_matrix().names_of(1) for side in (left, right))
    return wrap(Atomic(values, "double", names))


def _columns(numbers: Atomic) -> np.ndarray:
    values = to_double(numbers)
    return values if values.ndim == 2 else values[:, None]


def _by_use(
    first: np.ndarray, second: np.ndarray, use: str, method: str, scaled: bool
) -> tuple[np.ndarray, bool]:
    """The matrix of results, and whether a constant column left some without a value."""
    gaps = np.isnan(first), np.isnan(second)
    if not any(map(np.count_nonzero, gaps)):
        return _complete(first, second, method, scaled)
    if use == "all.obs":
        raise RlikeError("missing observations in cov/cor")
    if use == "pairwise.complete.obs":
        return _pairwise(first, second, method, scaled)
    alone = second is first
    if use == "everything":
        whole = [~each.any(axis=0) for each in gaps]
        kept = first[:, whole[0]]
        values = np.full((first.shape[1], second.shape[1]), np.nan)
        found, constant = _complete(kept, kept if alone else second[:, whole[1]], method, scaled)
        values[np.ix_(*whole)] = found
        if alone and scaled and len(first) > 1:
            np.fill_diagonal(values, 1)
        return values, constant
    rows = ~(gaps[0].any(axis=1) | gaps[1].any(axis=1))
    if use == "complete.obs" and not rows.any():
        raise RlikeError("no complete element pairs")
    kept = first[rows]
    return _complete(kept, kept if alone else second[rows], method, scaled)


def _pairwise(
    first: np.ndarray, second: np.ndarray, method: str, scaled: bool
) -> tuple[np.ndarray, bool]:
    if method == "pearson":
        return _pairwise_pearson(first, second, scaled)
    values, any_constant = np.empty((first.shape[1], second.shape[1])), False
    for row, column in np.ndindex(values.shape):
        if second is first and column < row:
            values[row, column] = values[column, row]
            continue
        one, other = first[:, row], second[:, column]
        both = ~np.isnan(one) & ~np.isnan(other)
        found, constant = _complete(one[both, None], other[both, None], method, scaled)
        values[row, column], any_constant = found[0, 0], any_constant or constant
    return values, any_constant


def _pairwise_pearson(
    first: np.ndarray, second: np.ndarray, scaled: bool
) -> tuple[np.ndarray, bool]:
    values, any_constant = np.empty((first.shape[1], second.shape[1])), False
    for row, vector in enumerate(first.T):
        start = row if second is first else 0
        found, own, other = paired_moments(vector, second[:, start:])
        if scaled:
            any_constant = any_constant or not (own.all() and other.all())
            found = (found / (np.sqrt(own) * np.sqrt(other))).clip(-1, 1)
        values[row, start:] = found
        if second is first:
            values[row:, row] = found
    return values, any_constant


def _complete(
    first: np.ndarray, second: np.ndarray, method: str, scaled: bool
) -> tuple[np.ndarray, bool]:
    if len(first) < 2 or not (first.size and second.size):
        return np.full((first.shape[1], second.shape[1]), np.nan), False
    alone = second is first
    if method != "pearson":
        first = np.array(list(map(ranks, first.T))).T
        second = first if alone else np.array(list(map(ranks, second.T))).T
    values, spreads = (concordance if method == "kendall" else r_covariance)(first, second)
    if not scaled:
        return marked_undefined(values), False
    values = np.maximum(-1, np.minimum(values / (spreads[0][:, None] * spreads[1]), 1))
    values = marked_undefined(values)
    if constant := any(np.count_nonzero(each) < len(each) for each in spreads):
        values[spreads[0] == 0] = values[:, spreads[1] == 0] = np.nan
    if alone:
        np.fill_diagonal(values, 1)
    return values, constant


@r_function
def cov2cor(V: Any) -> Any:
    """R's `cov2cor`: the correlations that the covariance matrix `V` implies.

    >>> cov2cor(matrix(c(4, 1, 1, 1), 2))
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    given = numbers_of(V, "V")
    if given.values.shape != (len(given), len(given)):
        raise RlikeError("'V' is not a square numeric matrix")
    with np.errstate(all="ignore"):
        inverse = np.sqrt(1 / given.values.diagonal())
        values = marked_undefined(inverse[:, None] * given.values * inverse, given.values)
    if not np.isfinite(inverse).all():
        warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
    np.fill_diagonal(values, 1)
    return wrap(given.holding(values, "double"))
