"""The intercept-only fit from which a binomial, Poisson or multinomial path starts."""

import numpy as np

from rlike.errors import RlikeError
from rlike.models.glmnet.newton import LEAST_PROBABILITY, Likelihood
from rlike.models.glmnet.problem import Sample, Settings, means_of

_MOST_STEPS = 10_000
_SMALLEST_STEP = 1e-7


def null_model(
    sample: Sample, rows: np.ndarray, weights: np.ndarray, settings: Settings
) -> tuple[Likelihood, np.ndarray]:
    """The likelihood of `rows`, whose `weights` sum to 1, and the first intercepts."""
    family, y = settings.family, np.ascontiguousarray(sample.y[rows].T)
    offset = np.zeros(y.shape) if sample.offset is None else sample.offset[rows].T.copy()
    if family == "multinomial":
        offset -= offset.mean(axis=0)
    shares = y @ weights
    _check_shares(shares, family)
    if not settings.intercept:
        intercepts = np.zeros(len(y))
    elif family == "poisson":
        intercepts = np.log(shares / (np.exp(offset) @ weights))
    elif sample.offset is not None:
        intercepts = _intercepts_under_offset(y, weights, offset, family)
    else:
        intercepts = np.log(shares / (1 - shares) if family == "binomial" else shares)
    if family == "multinomial":
        intercepts -= intercepts.mean()
    means = means_of((offset + intercepts[:, None])[None], family)[0]
    loss = float(_losses(y, means, family) @ weights)
    excess = loss - float(_losses(y, y, family) @ weights)
    if not np.isfinite(excess):
        raise RlikeError("the null deviance is not finite: is 'offset' on the scale of the link?")
    if excess <= 1e-14 * abs(loss):
        raise RlikeError("y is constant, or fitted exactly by 'offset': nothing is left to explain")
    link, working = np.empty((2, len(rows)))
    start = np.empty(sample.x.shape[1] + 1)
    return Likelihood(
        y, weights, offset, means.copy(), link, working, start, loss, excess
    ), intercepts


def _check_shares(shares: np.ndarray, family: str) -> None:
    if family == "poisson":
        if shares[0] <= 0:
            raise RlikeError("y is 0 in every row that has weight: a Poisson fit needs some counts")
    elif shares.min() <= LEAST_PROBABILITY or shares.max() >= 1 - LEAST_PROBABILITY:
        raise RlikeError("a class of y has no weight: every class needs some observations")


def _losses(y: np.ndarray, means: np.ndarray, family: str) -> np.ndarray:
    losses = -(y * np.log(np.where(y > 0, means, 1))).sum(axis=0)
    if family == "binomial":
        losses -= ((1 - y) * np.log(np.where(y < 1, 1 - means, 1)))[0]
    return losses + means[0] if family == "poisson" else losses


def _intercepts_under_offset(
    y: np.ndarray, weights: np.ndarray, offset: np.ndarray, family: str
) -> np.ndarray:
    """Newton's method from 0, one class at a time."""
    intercepts, steps = np.zeros((2, len(y)))
    for _ in range(_MOST_STEPS):
        for k in range(len(y)):
            share = means_of((offset + intercepts[:, None])[None], family)[0, k]
            # A full step from far away overshoots, and never returns.
            steps[k] = np.clip(weights @ (y[k] - share) / (weights @ (share * (1 - share))), -2, 2)
            intercepts[k] += steps[k]
        if not np.abs(steps).max() >= _SMALLEST_STEP:
            break
    return intercepts
