"""Link functions. Means are kept as far from the edge of their range as R keeps them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.numerics.extremes import extremes
from rlike.printing.numbers import EPSILON

_LOGIT_LIMIT = 30
_LARGEST_EXPONENT = 700
Pair = tuple[np.ndarray, np.ndarray]


class Link(NamedTuple):
    forward: Callable[[np.ndarray], np.ndarray]
    inverse: Callable[[np.ndarray], Pair]
    """The means, and their slopes against the linear predictor."""
    allows: Callable[[np.ndarray], bool] = lambda eta: True


def _inverse_logit(eta: np.ndarray) -> Pair:
    odds = np.exp(eta)
    extreme = abs(eta) > _LOGIT_LIMIT
    if is_clipped := np.count_nonzero(extreme):
        odds[extreme] = np.where(eta[extreme] < 0, EPSILON, 1 / EPSILON)
    total = 1 + odds
    means = odds / total
    slopes = np.divide(odds, np.square(total, out=total), out=odds)
    if is_clipped:
        slopes[extreme] = EPSILON
    return means, slopes


def _probit(means: np.ndarray) -> np.ndarray:
    from scipy.special import ndtri

    return ndtri(means)


def _inverse_probit(eta: np.ndarray) -> Pair:
    from scipy.special import ndtr, ndtri

    density = np.exp(-eta * eta / 2) / np.sqrt(2 * np.pi)
    return ndtr(eta.clip(ndtri(EPSILON), -ndtri(EPSILON))), np.maximum(density, EPSILON)


def _inverse_cauchit(eta: np.ndarray) -> Pair:
    limit = 1 / (np.pi * EPSILON)
    means = np.arctan2(1, -eta.clip(-limit, limit)) / np.pi
    return means, np.maximum(1 / (np.pi * (1 + eta * eta)), EPSILON)


def _inverse_cloglog(eta: np.ndarray) -> Pair:
    rates = np.exp(np.minimum(eta, _LARGEST_EXPONENT))
    means = (-np.expm1(-rates)).clip(EPSILON, 1 - EPSILON)
    return means, np.maximum(rates * np.exp(-rates), EPSILON)


def _inverse_log(eta: np.ndarray) -> Pair:
    means = np.maximum(np.exp(eta), EPSILON)
    return means, means


def is_positive(values: np.ndarray, limit: float = np.inf) -> bool:
    least, most = extremes(values)
    return least > 0 and most < limit


LINKS = {
    "logit": Link(lambda mu: np.log(mu / (1 - mu)), _inverse_logit),
    "probit": Link(_probit, _inverse_probit),
    "cauchit": Link(lambda mu: np.tan(np.pi * (mu - 0.5)), _inverse_cauchit),
    "cloglog": Link(lambda mu: np.log(-np.log(1 - mu)), _inverse_cloglog),
    "identity": Link(lambda mu: mu, lambda eta: (eta, np.ones(len(eta)))),
    "log": Link(np.log, _inverse_log),
    "sqrt": Link(np.sqrt, lambda eta: (eta * eta, 2 * eta), is_positive),
    "1/mu^2": Link(
        lambda mu: 1 / mu**2, lambda eta: (1 / np.sqrt(eta), -1 / (2 * eta**1.5)), is_positive
    ),
    "inverse": Link(
        lambda mu: 1 / mu, lambda eta: (1 / eta, -1 / eta**2), lambda eta: is_positive(abs(eta))
    ),
}
