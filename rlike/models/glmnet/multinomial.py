"""Multinomial paths: rounds of one Newton step for each class."""

import numpy as np

from rlike.models.glmnet.course import Course, close_point, open_point
from rlike.models.glmnet.descent import Descent, summing_kernel
from rlike.models.glmnet.newton import (
    LEAST_PROBABILITY,
    LEAST_WEIGHT,
    Likelihood,
    compute_link,
    newton_step,
)
from rlike.models.glmnet.screening import Screen, admit, loosen
from rlike.numerics.compiled import inner_kernel, kernel
from rlike.numerics.elementary import quick_exp

_LARGEST_LINK = 250.0
_LEAST_ODDS = LEAST_PROBABILITY / (1 - LEAST_PROBABILITY)
_AS_ZERO = (1 + LEAST_PROBABILITY) * LEAST_PROBABILITY
_AS_ONE = (1 - LEAST_PROBABILITY) ** 2


@kernel
def multinomial_path(
    fit: Descent, screen: Screen, course: Course, model: Likelihood
) -> tuple[int, bool]:
    tolerance = course.tolerance * model.null_excess
    totals, ranked = np.zeros(len(model.link)), np.zeros(len(model.y))
    for k in range(len(model.y)):
        compute_link(fit, model, k)
        for i in range(len(totals)):
            model.means[k, i] = np.exp(model.link[i])
            totals[i] += model.means[k, i]
    _set_residuals(fit, model, totals)
    for point in range(len(course.lambdas)):
        penalty = open_point(fit, screen, course, point)
        while True:
            if fit.tally[0].passes > fit.most_passes:
                return point, True
            any_moved, vanished = False, True
            for k in range(len(model.y)):
                weight = _linearise(fit, model, totals, k)
                if weight > LEAST_WEIGHT:
                    finished, moved = newton_step(fit, model, k, penalty, tolerance)
                    if not finished:
                        return point, True
                    shift = fit.slopes[k, fit.width] - model.start[fit.width]
                    any_moved |= moved or weight * shift**2 > tolerance
                    vanished = False
                    _remember(model, totals, k)
            _recentre(fit, model, totals, ranked)
            if vanished:
                break
            if not any_moved:
                _set_residuals(fit, model, totals)
                loosen(fit, screen)
                if not admit(fit, screen, fit.alpha * penalty):
                    break
        explained = (model.null_loss - _loss(model, totals)) / model.null_excess
        if close_point(fit, course, point, explained) or vanished:
            return point + 1, False
    return len(course.lambdas), False


@summing_kernel
def _linearise(fit: Descent, model: Likelihood, totals: np.ndarray, k: int) -> float:
    """Sets class `k`'s working weights and residuals; returns the weights' sum."""
    weight = 0.0
    for i in range(len(totals)):
        share = model.means[k, i] / totals[i]
        share = 0.0 if share < _AS_ZERO else 1.0 if share > _AS_ONE else share
        model.working[i] = model.weights[i] * share * (1 - share)
        fit.residuals[k, i] = model.weights[i] * (model.y[k, i] - share)
        weight += model.working[i]
    return weight


@inner_kernel
def _remember(model: Likelihood, totals: np.ndarray, k: int) -> None:
    """Keeps class `k`'s new exponentials, held within a billionfold of the other classes'."""
    for i in range(len(totals)):
        others = totals[i] - model.means[k, i]
        own = quick_exp(max(-_LARGEST_LINK, min(model.link[i], _LARGEST_LINK)))
        model.means[k, i] = min(max(_LEAST_ODDS * others, own), others * (1 / _LEAST_ODDS))
        totals[i] = others + model.means[k, i]


@inner_kernel
def _recentre(fit: Descent, model: Likelihood, totals: np.ndarray, ranked: np.ndarray) -> None:
    """Takes from each variable's coefficients the constant that leaves the least penalty."""
    shift, slopes, active = model.link, fit.slopes, fit.tally[0].active
    for i in range(len(shift)):
        shift[i] = 0
    for at in range(active + 1):
        j = fit.active[at] if at < active else fit.width
        centre = _best_centre(slopes, j, fit.alpha if fit.factors[j] > 0 else 0.0, ranked)
        centre = max(ranked[-1] - fit.upper[j], min(ranked[0] - fit.lower[j], centre))
        if centre != 0:
            for k in range(len(slopes)):
                slopes[k, j] -= centre
            for i in range(len(shift)):
                shift[i] -= centre * fit.columns[j, i]
    for i in range(len(shift)):
        shift[i] = np.exp(shift[i])
        totals[i] *= shift[i]
    for k in range(len(slopes)):
        for i in range(len(shift)):
            model.means[k, i] *= shift[i]


@inner_kernel
def _best_centre(slopes: np.ndarray, j: int, alpha: float, ranked: np.ndarray) -> float:
    """The mean for ridge, the median for lasso. Leaves the coefficients sorted in `ranked`."""
    count, mean = len(ranked), 0.0
    for k in range(count):
        at = k
        while at > 0 and ranked[at - 1] > slopes[k, j]:
            ranked[at] = ranked[at - 1]
            at -= 1
        ranked[at] = slopes[k, j]
        mean += slopes[k, j]
    mean /= count
    if alpha == 0 or count == 2:
        return mean
    if alpha == 1:
        return (ranked[(count - 1) // 2] + ranked[count // 2]) / 2
    # With k coefficients below it, the penalty is flat at one point, which falls as k grows.
    reach = alpha / (1 - alpha)
    centre = mean - reach
    for k in range(count):
        centre = max(centre, min(ranked[k], mean + reach * (count - 2 * k) / count))
    return centre


@inner_kernel
def _set_residuals(fit: Descent, model: Likelihood, totals: np.ndarray) -> None:
    for k in range(len(model.y)):
        for i in range(len(totals)):
            fit.residuals[k, i] = model.weights[i] * (model.y[k, i] - model.means[k, i] / totals[i])


@inner_kernel
def _loss(model: Likelihood, totals: np.ndarray) -> float:
    loss = 0.0
    for k in range(len(model.y)):
        for i in range(len(totals)):
            if model.y[k, i] > 0:
                loss -= model.weights[i] * model.y[k, i] * np.log(model.means[k, i] / totals[i])
    return loss
