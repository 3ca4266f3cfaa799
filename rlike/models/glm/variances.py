"""Variance functions, each with its deviance and the means that it allows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.models.glm.links import is_positive

OfMeans = Callable[[np.ndarray], np.ndarray]


class Variance(NamedTuple):
    function: OfMeans
    unit_deviances: Callable[[np.ndarray], OfMeans]
    """From a response to the function of the means, so that what depends on it is done once."""
    allows: Callable[[np.ndarray], bool] = is_positive


def _log_ratio(y: np.ndarray) -> OfMeans:
    """The log of `y` over the mean, to be multiplied by `y`: zero must give no NaN."""
    zeros = np.flatnonzero(y == 0)

    def of_means(mu: np.ndarray) -> np.ndarray:
        ratios = y / mu
        ratios[zeros] = 1
        return np.log(ratios, out=ratios)

    return of_means


def _binomial_deviances(y: np.ndarray) -> OfMeans:
    failures = 1 - y
    if not np.count_nonzero(y * failures):
        return lambda mu: -2 * np.log(abs(failures - mu))
    of_successes, of_failures = _log_ratio(y), _log_ratio(failures)
    return lambda mu: 2 * (y * of_successes(mu) + failures * of_failures(1 - mu))


def _poisson_deviances(y: np.ndarray) -> OfMeans:
    log_ratio = _log_ratio(y)
    return lambda mu: 2 * (y * log_ratio(mu) - (y - mu))


def _gamma_deviances(y: np.ndarray) -> OfMeans:
    log_ratio = _log_ratio(y)
    return lambda mu: np.maximum(-2 * (log_ratio(mu) - (y - mu) / mu), 0)


VARIANCES = {
    "constant": Variance(np.ones_like, lambda y: lambda mu: (y - mu) ** 2, lambda mu: True),
    "mu(1-mu)": Variance(
        lambda mu: mu * (1 - mu), _binomial_deviances, lambda mu: is_positive(mu, 1)
    ),
    "mu": Variance(lambda mu: mu, _poisson_deviances),
    "mu^2": Variance(np.square, _gamma_deviances),
    "mu^3": Variance(lambda mu: mu**3, lambda y: lambda mu: (y - mu) ** 2 / (y * mu**2)),
}
