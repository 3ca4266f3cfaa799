"""Probability distributions on arrays, over scipy.special. Import it on first use.

A law holds its parameters. `tail(x, lower)` is either tail, each exact where it is small, and
`quantile(below, above)` takes both tails for the same reason. Where `valid()` is false, and
for missing values, the results mean nothing. Call them with NumPy's warnings off.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import special

from rlike.numerics.tails import beta_quantile, beta_tail, complement, far_tail_ratio, inverse

Numbers = np.ndarray

_LOG_ROOT_TWO_PI = 0.5 * np.log(2 * np.pi)
_FUZZ = 8 * np.finfo(float).eps
# Beyond this, R's qf takes the degrees of freedom for infinite.
_ENDLESS_DF = 4e5
_MANY = 100
# A parameter reaches its limit long before this, and infinity itself would give NaN.
_HUGE = 1e30
# Under this, SciPy's tails are about to lose their digits and vanish.
_FAR = 1e-250


class Law:
    is_discrete = False

    def valid(self) -> Numbers:
        raise NotImplementedError

    def log_density(self, x: Numbers) -> Numbers:
        raise NotImplementedError

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        raise NotImplementedError

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        raise NotImplementedError

    def has_one_shape(self) -> bool:
        return all(parameter.size == 1 for parameter in vars(self).values())

    def once_each(self, function: Callable[[Numbers], Numbers], x: Numbers) -> Numbers:
        """`function` of `x`. Counts repeat, so only the distinct ones are worked out."""
        if not self.is_discrete or x.size < _MANY or not self.has_one_shape():
            return function(x)
        codes, distinct = pd.factorize(x.ravel(), use_na_sentinel=False)
        return function(distinct).ravel()[codes].reshape(x.shape)

    def log_tail(self, x: Numbers, lower: bool) -> Numbers:
        tail = self.tail(x, lower)
        logs = np.where(tail < 0.5, np.log(tail), np.log1p(-self.tail(x, not lower)))
        if not (is_far := tail < _FAR).any():
            return logs
        far = self.far_log_tail(x, lower)
        return np.where(is_far & np.isfinite(far), far, logs)

    def far_log_tail(self, x: Numbers, lower: bool) -> Numbers:
        """Right only where the tail is tiny, and not finite where it is truly zero."""
        return np.log(self.tail(x, lower))

    def quantile_of_log(self, log_tail: Numbers, lower: bool) -> Numbers:
        tail, rest = np.exp(log_tail), -np.expm1(log_tail)
        return self.quantile(tail, rest) if lower else self.quantile(rest, tail)


@dataclass
class _Symmetric(Law):
    centre: Numbers
    spread: Numbers

    def valid(self) -> Numbers:
        return self.spread >= 0

    def standardised(self, x: Numbers, lower: bool = True) -> Numbers:
        scores = (x - self.centre) / self.spread
        if not self.spread.all():
            scores = np.where((self.spread == 0) & (x == self.centre), np.inf, scores)
        return scores if lower else -scores

    def located(self, scores: Numbers) -> Numbers:
        return np.where(np.isinf(scores), scores, self.centre + self.spread * scores)


class Normal(_Symmetric):
    def log_density(self, x: Numbers) -> Numbers:
        regular = -0.5 * self.standardised(x) ** 2 - _LOG_ROOT_TWO_PI - np.log(self.spread)
        return np.where(self.spread == 0, np.where(x == self.centre, np.inf, -np.inf), regular)

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        return special.ndtr(self.standardised(x, lower))

    def log_tail(self, x: Numbers, lower: bool) -> Numbers:
        return special.log_ndtr(self.standardised(x, lower))

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        return self.located(np.copysign(special.ndtri(np.minimum(below, above)), below - above))

    def quantile_of_log(self, log_tail: Numbers, lower: bool) -> Numbers:
        return self.located(special.ndtri_exp(log_tail) * (1 if lower else -1))


class Logistic(_Symmetric):
    def valid(self) -> Numbers:
        return self.spread > 0

    def log_density(self, x: Numbers) -> Numbers:
        return self.log_tail(x, True) + self.log_tail(x, False) - np.log(self.spread)

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        return special.expit(self.standardised(x, lower))

    def log_tail(self, x: Numbers, lower: bool) -> Numbers:
        return special.log_expit(self.standardised(x, lower))

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        return self.located(np.log(below / above))

    def quantile_of_log(self, log_tail: Numbers, lower: bool) -> Numbers:
        return self.located((log_tail - np.log(-np.expm1(log_tail))) * (1 if lower else -1))


@dataclass
class Uniform(Law):
    low: Numbers
    high: Numbers

    def valid(self) -> Numbers:
        return self.low <= self.high

    def log_density(self, x: Numbers) -> Numbers:
        inside = np.where((self.low <= x) & (x <= self.high), 0, -np.inf)
        return np.where(self.low < self.high, inside - np.log(self.high - self.low), np.nan)

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        share = (x - self.low if lower else self.high - x) / (self.high - self.low)
        return np.where(x >= self.high, float(lower), share.clip(0, 1))

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        return self.low + below * (self.high - self.low)


@dataclass
class Exponential(Law):
    rate: Numbers

    def valid(self) -> Numbers:
        return self.rate >= 0

    def log_density(self, x: Numbers) -> Numbers:
        return np.where(x < 0, -np.inf, np.log(self.rate) - self.rate * x)

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        exponent = self.log_tail(x, False)
        return -np.expm1(exponent) if lower else np.exp(exponent)

    def log_tail(self, x: Numbers, lower: bool) -> Numbers:
        return super().log_tail(x, True) if lower else -self.rate * np.maximum(x, 0)

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        return -np.where(below < above, np.log1p(-below), np.log(above)) / self.rate

    def quantile_of_log(self, log_tail: Numbers, lower: bool) -> Numbers:
        return super().quantile_of_log(log_tail, True) if lower else -log_tail / self.rate


@dataclass
class ChiSquared(Law):
    df: Numbers

    def valid(self) -> Numbers:
        return self.df >= 0

    def log_density(self, x: Numbers) -> Numbers:
        regular = _log_poisson(self.df / 2, x / 2) + np.log(self.df / 2 / x)
        return _on_half_line(x, regular, special.xlogy(self.df - 2, 0) - np.log(2))

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        inside = (special.gammainc if lower else special.gammaincc)(self.df / 2, x / 2)
        return np.where(x <= 0, float(not lower), inside)

    def far_log_tail(self, x: Numbers, lower: bool) -> Numbers:
        return _far_log_gamma(self.df / 2, x / 2, lower)

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        half = self.df / 2
        inside = inverse(special.gammaincinv, special.gammainccinv, below, above, half)
        return np.where(half == 0, np.where(above == 0, np.inf, 0), 2 * inside)


@dataclass
class Fisher(Law):
    df1: Numbers
    df2: Numbers

    def valid(self) -> Numbers:
        return (self.df1 > 0) & (self.df2 > 0)

    def _halves(self) -> tuple[Numbers, Numbers]:
        return np.minimum(self.df1, _HUGE) / 2, np.minimum(self.df2, _HUGE) / 2

    def _shares(self, x: Numbers) -> tuple[Numbers, Numbers]:
        first, second = self._halves()
        odds = first * np.maximum(x, 0) / second
        return 1 / (1 + 1 / odds), 1 / (1 + odds)

    def log_density(self, x: Numbers) -> Numbers:
        first, second = self._halves()
        regular = _log_binomial(first, second, *self._shares(x))
        regular += np.log(first * second / (first + second) / x)
        return _on_half_line(x, regular, special.xlogy(self.df1 - 2, 0))

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        return beta_tail(*self._halves(), *self._shares(x), lower)

    def far_log_tail(self, x: Numbers, lower: bool) -> Numbers:
        return _far_log_beta(*self._halves(), *self._shares(x), lower)

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        exact = self.exact_quantile(below, above)
        if not (np.maximum(self.df1, self.df2) > _ENDLESS_DF).any():
            return exact
        numerator = ChiSquared(self.df1).quantile(below, above) / self.df1
        denominator = ChiSquared(self.df2).quantile(above, below) / self.df2
        limit = np.where(self.df1 <= self.df2, numerator, 1 / denominator)
        return np.where(np.maximum(self.df1, self.df2) > _ENDLESS_DF, limit, exact)

    def exact_quantile(self, below: Numbers, above: Numbers) -> Numbers:
        first, second = self._halves()
        share = beta_quantile(first, second, below, above)
        rest = complement(share, beta_quantile, second, first, above, below)
        return share / rest * second / first


@dataclass
class Student(Law):
    df: Numbers

    def valid(self) -> Numbers:
        return self.df > 0

    def log_density(self, x: Numbers) -> Numbers:
        df = np.minimum(self.df, _HUGE)
        peak = np.log(special.poch(df / 2, 0.5) / np.sqrt(df * np.pi))
        return peak - (df + 1) / 2 * np.log1p(x * x / df)

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        return special.stdtr(np.minimum(self.df, _HUGE), x if lower else -x)

    def far_log_tail(self, x: Numbers, lower: bool) -> Numbers:
        df, size = np.minimum(self.df, _HUGE), np.abs(x)
        # The density, in a form where the square does not overflow.
        fall = (df + 1) / 2 * np.logaddexp(0, 2 * np.log(size) - np.log(df))
        ratio = far_tail_ratio(df / 2, np.full(1, 0.5), df / size / size)
        return self.log_density(np.zeros(1)) - fall + np.log((1 / size + size / df) * ratio)

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        outside = 2 * np.minimum(below, above)
        square = Fisher(np.ones(1), np.minimum(self.df, 1e15)).exact_quantile(1 - outside, outside)
        size, df = np.sqrt(square), self.df
        if (is_far := (size > 1e100) & (outside > 0)).any():
            # The square is about to overflow, and the tail is a pure power.
            far = np.sqrt(df) * (outside * df * special.beta(df / 2, 0.5) / 2) ** (-1 / df)
            size = np.where(is_far, far, size)
        return np.copysign(size, below - above)


class _Counting(Law):
    is_discrete = True

    def _least_count(self, below: Numbers, above: Numbers, most: Numbers) -> Numbers:
        """Bisects for the least count, up to `most`, whose lower tail reaches `below`."""
        low, high = np.broadcast_arrays(np.full(below.shape, -1.0), np.nan_to_num(most, posinf=0))
        # A tail that was given as its complement is only known to the last bit of 1.
        slack = np.where(above == 1 - below, _FUZZ, 0)
        least_below, most_above = below * (1 - _FUZZ), above * (1 + _FUZZ) + slack
        while ((middle := np.floor((low + high) / 2)) > low)[middle < high].any():
            reached = np.where(
                below < above,
                self.once_each(partial(self.tail, lower=True), middle) >= least_below,
                self.once_each(partial(self.tail, lower=False), middle) <= most_above,
            )
            reached &= middle > low
            low, high = np.where(reached, low, middle), np.where(reached, middle, high)
        return np.where(below == 0, 0, high)


@dataclass
class Binomial(_Counting):
    size: Numbers
    chance: Numbers

    def valid(self) -> Numbers:
        is_count = (self.size >= 0) & ~is_fractional(self.size) & np.isfinite(self.size)
        return is_count & (self.chance >= 0) & (self.chance <= 1)

    def log_density(self, x: Numbers) -> Numbers:
        failures = np.rint(self.size) - x
        regular = _log_binomial(x, failures, self.chance, 1 - self.chance)
        return np.where((x < 0) | (failures < 0), -np.inf, regular)

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        failures = np.rint(self.size) - x
        inside = beta_tail(x + 1, failures, self.chance, 1 - self.chance, not lower)
        return np.where(x < 0, float(not lower), np.where(failures <= 0, float(lower), inside))

    def far_log_tail(self, x: Numbers, lower: bool) -> Numbers:
        failures = np.rint(self.size) - x
        far = _far_log_beta(x + 1, failures, self.chance, 1 - self.chance, not lower)
        return np.where((x < 0) | (failures <= 0), -np.inf, far)

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        most = np.rint(self.size)
        return np.where(above == 0, most, self._least_count(below, above, most))


@dataclass
class Poisson(_Counting):
    mean: Numbers

    def valid(self) -> Numbers:
        return self.mean >= 0

    def log_density(self, x: Numbers) -> Numbers:
        return np.where((x < 0) | np.isinf(x + self.mean), -np.inf, _log_poisson(x, self.mean))

    def tail(self, x: Numbers, lower: bool) -> Numbers:
        inside = (special.gammaincc if lower else special.gammainc)(x + 1, self.mean)
        return np.where(x < 0, float(not lower), inside)

    def far_log_tail(self, x: Numbers, lower: bool) -> Numbers:
        return np.where(x < 0, -np.inf, _far_log_gamma(x + 1, self.mean, not lower))

    def quantile(self, below: Numbers, above: Numbers) -> Numbers:
        # No double is as small as the tail beyond this.
        count = self._least_count(below, above, np.ceil(self.mean + 40 * np.sqrt(self.mean) + 800))
        return np.where(((above == 0) & (self.mean > 0)) | np.isinf(self.mean), np.inf, count)


def is_fractional(x: Numbers) -> Numbers:
    return np.abs(x - np.rint(x)) > 1e-9 * np.maximum(1, np.abs(x))


def _on_half_line(x: Numbers, regular: Numbers, at_zero: Numbers) -> Numbers:
    return np.where((x < 0) | (x == np.inf), -np.inf, np.where(x == 0, at_zero, regular))


def _log_poisson(count: Numbers, mean: Numbers) -> Numbers:
    """For large counts, Loader's saddle-point form (2000), whose terms do not cancel."""
    direct = special.xlogy(count, mean) - mean - special.gammaln(count + 1)
    if not (count > 50).any():
        return direct
    stirling = (1 / 12 - (1 / 360 - 1 / 1260 / count**2) / count**2) / count
    excess = (mean - count) / count
    near = np.abs(excess) < 0.5
    deviance = count * (excess - np.where(near, np.log1p(excess), np.log(mean / count)))
    return np.where(count > 50, -stirling - deviance - _LOG_ROOT_TWO_PI - np.log(count) / 2, direct)


def _log_binomial(successes: Numbers, failures: Numbers, chance: Numbers, rest: Numbers) -> Numbers:
    size = successes + failures
    both = _log_poisson(successes, size * chance) + _log_poisson(failures, size * rest)
    return both - _log_poisson(size, size)


def _far_log_beta(a: Numbers, b: Numbers, share: Numbers, rest: Numbers, lower: bool) -> Numbers:
    if not lower:
        a, b, share, rest = b, a, rest, share
    ratio = far_tail_ratio(a, b, share / rest)
    return _log_binomial(a, b, share, rest) + np.log(b / (a + b) / rest * ratio)


def _far_log_gamma(shape: Numbers, x: Numbers, lower: bool) -> Numbers:
    """The gamma law is the beta's limit as one parameter grows."""
    huge = np.full(1, _HUGE)
    if lower:
        return _log_poisson(shape, x) + np.log(far_tail_ratio(shape, huge, x / huge))
    return _log_poisson(shape, x) + np.log(shape / x * far_tail_ratio(huge, shape, huge / x))
