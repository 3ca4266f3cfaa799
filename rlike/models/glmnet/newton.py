"""Binomial and Poisson paths: Newton steps, each a weighted problem for the descent."""

from typing import NamedTuple

import numpy as np

from rlike.models.glmnet.course import Course, close_point, open_point
from rlike.models.glmnet.descent import Descent, descend, summing_kernel
from rlike.models.glmnet.screening import Screen, admit, loosen
from rlike.numerics.compiled import inlined_kernel, inner_kernel, kernel
from rlike.numerics.elementary import quick_exp, quick_log

LEAST_PROBABILITY = 1e-9
LEAST_WEIGHT = (1 + LEAST_PROBABILITY) * LEAST_PROBABILITY * (1 - LEAST_PROBABILITY)
_LARGEST_LOGIT = float(np.log(1 / LEAST_PROBABILITY - 1))
_LARGEST_LOG_MEAN = float(np.log(np.finfo(float).max / 10))


class Likelihood(NamedTuple):
    """The response, with a row for each class, and the arrays that a Newton step works in."""

    y: np.ndarray
    weights: np.ndarray
    offset: np.ndarray
    means: np.ndarray
    """Fitted means; for multinomial fits, the exponentials of the linear predictors."""
    link: np.ndarray
    working: np.ndarray
    start: np.ndarray
    """The coefficients with which the step began."""
    null_loss: float
    """A loss is minus the log-likelihood per unit of weight, less a constant."""
    null_excess: float
    """The null loss less that of a perfect fit: half the null deviance per unit of weight."""


@inner_kernel
def newton_step(
    fit: Descent, model: Likelihood, k: int, penalty: float, tolerance: float
) -> tuple[bool, bool]:
    """One step for class `k`. Says whether it finished, and whether any slope moved far."""
    for j in range(fit.width + 1):
        model.start[j] = fit.slopes[k, j]
    finished = descend(fit, k, model.working, penalty, tolerance, True)
    moved = False
    for j in fit.active[: fit.tally[0].active]:
        moved |= fit.curvatures[j] * (fit.slopes[k, j] - model.start[j]) ** 2 > tolerance
    compute_link(fit, model, k)
    return finished, moved


@summing_kernel
def compute_link(fit: Descent, model: Likelihood, k: int) -> None:
    link, offset, columns = model.link, model.offset, fit.columns
    intercept = fit.slopes[k, fit.width]
    for i in range(len(link)):
        link[i] = intercept + offset[k, i]
    for at in range(fit.tally[0].active):
        j = fit.active[at]
        slope = fit.slopes[k, j]
        if slope != 0:
            for i in range(len(link)):
                link[i] += slope * columns[j, i]


@summing_kernel
def _linearise(fit: Descent, model: Likelihood, logistic: bool) -> float:
    """Sets means, working weights and residuals from the link; returns the weights' sum."""
    links, means, weights, working = model.link, model.means[0], model.weights, model.working
    y, residuals, total = model.y[0], fit.residuals[0], 0.0
    for i in range(len(links)):
        means[i] = _mean(links[i], logistic)
    for i in range(len(links)):
        working[i] = weights[i] * means[i] * (1 - means[i] if logistic else 1.0)
        residuals[i] = weights[i] * (y[i] - means[i])
        total += working[i]
    return total


@inlined_kernel
def _mean(link: float, logistic: bool) -> float:
    held = max(-_LARGEST_LOG_MEAN, min(link, _LARGEST_LOG_MEAN))
    power = quick_exp(-held if logistic else held)
    share = 1 / (1 + power) if abs(link) <= _LARGEST_LOGIT else 1.0 * (link > 0)
    return share if logistic else power


@summing_kernel
def _loss(model: Likelihood, logistic: bool) -> float:
    y, means, weights, total = model.y[0], model.means[0], model.weights, 0.0
    if not logistic:
        for i in range(len(y)):
            total += weights[i] * (means[i] - y[i] * model.link[i])
        return total
    for i in range(len(y)):
        mean = max(LEAST_PROBABILITY, min(means[i], 1 - LEAST_PROBABILITY))
        total -= weights[i] * (y[i] * quick_log(mean) + (1 - y[i]) * quick_log(1 - mean))
    return total


@kernel
def newton_path(
    fit: Descent, screen: Screen, course: Course, model: Likelihood, logistic: bool
) -> tuple[int, bool]:
    # A literal 0 would have the step compiled once more, beside the multinomial one.
    only, tolerance = len(model.y) - 1, course.tolerance * model.null_excess
    compute_link(fit, model, only)
    _linearise(fit, model, logistic)
    for point in range(len(course.lambdas)):
        penalty = open_point(fit, screen, course, point)
        while True:
            if fit.tally[0].passes > fit.most_passes:
                return point, True
            finished, moved = newton_step(fit, model, only, penalty, tolerance)
            if not finished:
                return point, True
            total = _linearise(fit, model, logistic)
            vanished = logistic and total <= LEAST_WEIGHT
            moved |= total * (fit.slopes[0, fit.width] - model.start[fit.width]) ** 2 > tolerance
            if vanished:
                break
            if not moved:
                loosen(fit, screen)
                if not admit(fit, screen, fit.alpha * penalty):
                    break
        explained = (model.null_loss - _loss(model, logistic)) / model.null_excess
        if close_point(fit, course, point, explained) or (vanished and course.ratio > 0):
            return point + 1, False
    return len(course.lambdas), False
