"""Draws that are built on the plain ones: `mvrnorm` and `jitter`."""

import math
from typing import Any

import numpy as np

from rlike.base.linear_systems import read_finite
from rlike.base.random_numbers import runif
from rlike.base.spectra import svd, symmetric_eigen
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics import draws
from rlike.numerics.limits import check_cells
from rlike.printing.rounding import round_array
from rlike.values.checks import numeric, numeric_vector, one_flag, one_integer, one_number
from rlike.values.wrapping import make_matrix, make_vector, wrap, wrap_copy


@r_function
def mvrnorm(
    n: int = 1, mu: Any = None, Sigma: Any = None, tol: float = 1e-6, empirical: bool = False
) -> Any:
    """MASS's `mvrnorm`: multivariate normal draws, one to a row. A single draw is a vector.

    Args:
        n: How many draws.
        mu: The means.
        Sigma: The covariance matrix.
        tol: How negative an eigenvalue of `Sigma` may be, as a share of the largest.
        empirical: Whether the sample itself is to have exactly these means and covariances.

    >>> set_seed(1)
    >>> mvrnorm(1, c(a=0, b=10), cbind(c(4, 0), c(0, 1)))
           a        b
    1.252908 9.816357
    """
    if mu is None or Sigma is None:
        raise RlikeError(
            f'argument "{"mu" if mu is None else "Sigma"}" is missing, with no default'
        )
    count, means, covariance = (
        one_integer(n, "n", 1),
        numeric_vector(mu, "mu"),
        read_finite(Sigma, "Sigma"),
    )
    width = len(means)
    if covariance.values.shape != (width, width):
        raise RlikeError(
            f"incompatible arguments: for {width} means, 'Sigma' must be {width} x {width}"
        )
    check_cells(count * width, "the draws")
    variances, axes = symmetric_eigen(covariance.values)
    if variances[-1] < -one_number(tol, "tol") * abs(variances[0]):
        raise RlikeError("'Sigma' is not positive definite")
    if (empirical := one_flag(empirical, "empirical")) and count <= width:
        raise RlikeError(f"with empirical=True, 'n' must exceed the {width} variables")
    scores = draws.normals(count * width).reshape(width, count).T
    scores = _whitened(scores) if empirical else scores
    values = means + ((axes * np.sqrt(variances.clip(0))) @ scores.T).T
    names = numeric(mu, "mu").names_of()
    names = covariance.names_of() if names is None or len(names) != width else names
    return make_vector(values[0], names) if count == 1 else make_matrix(values, None, names)


def _whitened(scores: np.ndarray) -> np.ndarray:
    centred = scores - scores.mean(axis=0)
    rotated = centred @ np.asarray(svd(centred, nu=0).v)
    return rotated / np.sqrt((rotated**2).sum(axis=0) / (len(scores) - 1))


@r_function
def jitter(x: Any, factor: float = 1, amount: float | None = None) -> Any:
    """R's `jitter`: `x` with a little uniform noise.

    Args:
        x: The numbers.
        factor: Multiplies the default amount.
        amount: The most by which a value moves. By default a fifth of the least gap between
            values; 0 means a fiftieth of their range.

    >>> set_seed(1)
    >>> jitter(c(1, 2, 2))
    [1] 0.9062035 1.9488496 2.0291413
    """
    numbers = numeric(x)
    if not numbers.values.size:
        return wrap_copy(numbers)
    finite = numbers.values[np.isfinite(numbers.values)].astype(float)
    if not len(finite):
        raise RlikeError("'x' has no finite values")
    span, factor = np.ptp(finite) or abs(finite[0]) or 1, one_number(factor, "factor", 0)
    if amount is None:
        distinct = np.unique(round_array(finite, 3 - math.floor(math.log10(span))))
        gap = np.diff(distinct).min() if len(distinct) > 1 else (distinct[0] or span) / 10
        reach = factor / 5 * abs(gap)
    else:
        reach = one_number(amount, "amount", 0) or factor * (span / 50)
    noise = np.asarray(runif(numbers.values.size, -reach, reach))
    return wrap(
        numbers.holding(numbers.values + noise.reshape(numbers.values.shape, order="F"), "double")
    )
