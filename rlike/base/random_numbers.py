"""R's r* functions. Parameters are recycled, and a draw that they settle spends no randomness."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.sampling import LARGEST_INTEGER
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.numerics import count_variates, draws, stream, variates
from rlike.numerics.limits import check_cells
from rlike.printing.numbers import as_float
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_integer
from rlike.values.reading import read
from rlike.values.wrapping import wrap


class _Request:
    """How many draws are wanted, and their parameters: each a float, or an array of that length.

    What is asked of the parameters is written with operators, which serve for both.
    """

    def __init__(self, n: Any, **parameters: Any) -> None:
        length = 1 if type(n) is int else read(n, "n").values.size
        self.count = one_integer(n, "n", 0) if length == 1 else length
        check_cells(self.count, "the draws")
        self.parameters = list(map(self._recycled, parameters.values(), parameters))

    def _recycled(self, value: Any, name: str) -> Any:
        if type(value) in (float, int):
            return as_float(value)
        values = numeric(value, name).values.astype(float).ravel(order="F")
        if len(values) == 1:
            return values.item()
        return np.resize(values if len(values) else np.nan, self.count)

    def draw(
        self,
        sampler: Callable[..., np.ndarray],
        random: Any,
        settled: Callable[[], Any],
        whole: bool = False,
    ) -> Any:
        """`sampler(count, *parameters)` where `random`; elsewhere `settled()`, NaN if invalid."""
        if random is True or np.all(random):
            values = sampler(self.count, *self.parameters)
        else:
            values = np.resize(settled(), self.count)
            at = np.flatnonzero(np.resize(random, self.count))
            chosen = (np.resize(each, self.count)[at] for each in self.parameters)
            values[at] = sampler(len(at), *chosen)
            if np.isnan(values).any():
                warn("NAs produced")
        is_integer = whole and not np.count_nonzero(values > LARGEST_INTEGER)
        return wrap(Atomic(values, "integer" if is_integer else "double", scalar=self.count == 1))


def _looping(loop: draws.Loop) -> Callable[..., np.ndarray]:
    def sampler(count: int, *parameters: Any) -> np.ndarray:
        return draws.fill(loop, np.empty(count), *parameters)

    return sampler


def _poissons(count: int, means: Any) -> np.ndarray:
    if type(means) is float and means < count_variates.POISSON_INVERTED_BELOW:
        return draws.small_poissons(count, means)
    return _looping(count_variates.poissons)(count, means)


def _stretched(values: np.ndarray, start: Any, width: Any) -> np.ndarray:
    if type(width) is not float or width != 1:
        values *= width
    if type(start) is not float or start:
        values += start
    return values


@r_function
def runif(n: Any, min: Any = 0, max: Any = 1) -> Any:
    """R's `runif`: `n` uniform draws between `min` and `max`.

    >>> set_seed(1)
    >>> runif(3, max=10)
    [1] 2.655087 3.721239 5.728534
    """
    request = _Request(n, min=min, max=max)
    low, high = request.parameters
    finite = (abs(low) < np.inf) & (abs(high) < np.inf)
    return request.draw(
        lambda count, low, high: _stretched(stream.uniforms(count), low, high - low),
        finite & (low < high),
        lambda: np.where(finite & (low == high), low, np.nan),
    )


@r_function
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Any:
    """R's `rnorm`: `n` normal draws with this `mean` and standard deviation `sd`.

    >>> set_seed(1)
    >>> rnorm(3)
    [1] -0.6264538  0.1836433 -0.8356286
    """
    request = _Request(n, mean=mean, sd=sd)
    centre, spread = request.parameters
    valid = (spread >= 0) & (spread < np.inf)
    return request.draw(
        lambda count, centre, spread: _stretched(draws.normals(count), centre, spread),
        valid & (spread > 0) & (abs(centre) < np.inf),
        lambda: np.where(valid, centre, np.nan),
    )


@r_function
def rexp(n: Any, rate: Any = 1) -> Any:
    """R's `rexp`: `n` exponential draws with mean 1 / `rate`.

    >>> set_seed(1)
    >>> rexp(3)
    [1] 0.7551818 1.1816428 0.1457067
    """
    request = _Request(n, rate=rate)
    (rates,) = request.parameters
    return request.draw(
        lambda count, rates: draws.fill(variates.exponentials, np.empty(count)) * (1 / rates),
        (rates > 0) & (rates < np.inf),
        lambda: np.where(np.isinf(rates), 0.0, np.nan),
    )


@r_function
def rbinom(n: Any, size: Any, prob: Any) -> Any:
    """R's `rbinom`: `n` counts of successes in `size` trials, each with chance `prob`.

    >>> set_seed(1)
    >>> rbinom(5, 100, 0.6)
    [1] 58 63 51 59 58
    """
    request = _Request(n, size=size, prob=prob)
    trials, chance = request.parameters
    if np.count_nonzero((trials >= LARGEST_INTEGER) & (trials < np.inf)):
        raise RlikeError(f"'size' must be under {LARGEST_INTEGER:,}")
    valid = (trials >= 0) & (trials % 1 == 0) & (chance >= 0) & (chance <= 1)
    return request.draw(
        _looping(count_variates.binomials),
        valid & (trials > 0) & (chance > 0) & (chance < 1),
        lambda: np.where(valid, trials * chance, np.nan),
        whole=True,
    )


@r_function
def rpois(n: Any, lambda_: Any) -> Any:
    """R's `rpois`: `n` Poisson counts with mean `lambda_`.

    >>> set_seed(1)
    >>> rpois(5, 3)
    [1] 2 2 3 5 2
    """
    request = _Request(n, lambda_=lambda_)
    (means,) = request.parameters
    return request.draw(
        _poissons,
        (means > 0) & (means < np.inf),
        lambda: np.where(means == 0, 0.0, np.nan),
        whole=True,
    )


@r_function
def rgamma(n: Any, shape: Any, rate: Any = None, scale: Any = None) -> Any:
    """R's `rgamma`: `n` gamma draws of this `shape`, with a `rate` or its reciprocal `scale`.

    >>> set_seed(1)
    >>> rgamma(2, shape=2, rate=4)
    [1] 0.2077163 0.8926891
    """
    if rate is not None and scale is not None:
        raise RlikeError("specify 'rate' or 'scale' but not both")
    if scale is None:
        scale = 1 / numeric(1 if rate is None else rate, "rate").values
    return _gamma_draws(_Request(n, shape=shape, scale=scale))


def _gamma_draws(request: _Request) -> Any:
    shapes, scales = request.parameters
    positive, zero = (shapes > 0) & (scales > 0), (shapes == 0) | (scales == 0)
    return request.draw(
        _looping(variates.gammas),
        positive & (shapes < np.inf) & (scales < np.inf),
        lambda: np.select([np.isnan(shapes + scales), zero, positive], [np.nan, 0, np.inf], np.nan),
    )


@r_function
def rchisq(n: Any, df: Any) -> Any:
    """R's `rchisq`: `n` chi-squared draws on `df` degrees of freedom.

    >>> set_seed(1)
    >>> rchisq(2, 4)
    [1] 1.661730 7.141513
    """
    request = _Request(n, df=df)
    (dfs,) = request.parameters
    request.parameters = [np.where(np.isinf(dfs), np.nan, dfs / 2), 2.0]
    return _gamma_draws(request)


@r_function
def rt(n: Any, df: Any) -> Any:
    """R's `rt`: `n` draws of Student's t on `df` degrees of freedom.

    >>> set_seed(1)
    >>> rt(2, 5)
    [1] -0.6576941 -0.5973472
    """
    request = _Request(n, df=df)
    (dfs,) = request.parameters
    return request.draw(_looping(variates.student_ts), dfs > 0, lambda: np.nan)
