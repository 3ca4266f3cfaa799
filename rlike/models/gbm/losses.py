"""Kernels for the five losses: gradients, errors and the best value for a leaf.

Whatever feeds the next tree is worked in R's order, as its last bit can decide a split.
"""

import math
from typing import Any

import numpy as np

from rlike.models.gbm.records import (
    ADABOOST,
    BERNOULLI,
    GAUSSIAN,
    MULTINOMIAL,
    OUT_OF_BAG,
    POISSON,
    Data,
    Progress,
    Settings,
)
from rlike.numerics.compiled import inner_kernel

_POISSON_LIMIT = 19.0


@inner_kernel
def refresh(
    data: Data, progress: Progress, settings: Settings, leaf_of: np.ndarray, done: int
) -> float:
    """Takes gradients and errors at the current fit. Returns the largest finite gradient."""
    loss, weights, losses = settings.loss, data.weights, progress.losses
    largest = error = weight = gain = unbagged_weight = 0.0
    for row in range(len(weights)):
        if row == settings.train_count:
            progress.curves[0, done], error, weight = error / weight, 0.0, 0.0
        if loss == MULTINOMIAL:
            size, row_loss = 1.0, _refresh_classes(data, progress, row)
            stepped_loss = _overstepped_loss(data, progress, row, leaf_of[row] >= OUT_OF_BAG)
        else:
            link = progress.fit[0, row] + data.offset[row]
            gradient, curvature, row_loss = _at_link(loss, data.y[0, row], link, weights[row])
            progress.pulls[0, row, 0] = weights[row] * gradient
            progress.curvatures[0, row], size, stepped_loss = curvature, abs(gradient), row_loss
        largest = size if largest < size < math.inf else largest
        error += weights[row] * row_loss
        weight += weights[row]
        unbagged = weights[row] * ((leaf_of[row] >= OUT_OF_BAG) & (row < settings.train_count))
        gain += unbagged * (losses[row] - stepped_loss)
        unbagged_weight += unbagged
        losses[row] = row_loss
    progress.curves[int(settings.train_count < len(weights)), done] = error / weight
    # These two errors are deviances, but their gains are in log-likelihood.
    halved = 0.5 if loss == BERNOULLI or loss == POISSON else 1.0  # noqa: SIM109
    progress.curves[2, done] = halved * gain / unbagged_weight
    return largest


@inner_kernel
def _at_link(loss: int, y: float, link: float, weight: float) -> tuple[float, float, float]:
    """One row's gradient, weighted curvature and loss."""
    if loss == GAUSSIAN:
        return y - link, weight, (y - link) * (y - link)
    if loss == BERNOULLI:
        odds_against = math.exp(-link)
        gradient = y - 1 / (1 + odds_against)
        deviance = -2 * (y * link - math.log(1 + 1 / odds_against))
        return gradient, weight * (y - gradient) * (1 - y + gradient), deviance
    if loss == POISSON:
        mean = math.exp(link)
        return y - mean, weight * mean, -2 * (y * link - mean)
    sign = 2 * y - 1
    penalty = math.exp(-sign * link)
    return -sign * penalty, weight * penalty, penalty


@inner_kernel
def _refresh_classes(data: Data, progress: Progress, row: int) -> float:
    weight, total, row_loss = data.weights[row], 0.0, 0.0
    for group in range(len(data.y)):
        share = weight * math.exp(progress.fit[group, row] + data.offset[row])
        progress.curvatures[group, row] = share
        total += share
    for group in range(len(data.y)):
        chance = progress.curvatures[group, row] / total if total > 0 else 0.0
        gradient = data.y[group, row] - chance
        progress.pulls[group, row, 0] = weight * gradient
        progress.curvatures[group, row] = weight * abs(gradient) * (1 - abs(gradient))
        # As in R, a chance that has vanished makes the error NaN, whichever class it is for.
        if weight and (data.y[group, row] or not chance):
            row_loss -= data.y[group, row] * math.log(chance)
    return row_loss


@inner_kernel
def _overstepped_loss(data: Data, progress: Progress, row: int, is_needed: bool) -> float:
    """R judges an iteration out of bag with the step taken twice for all classes but the last."""
    total = own = 0.0
    for group in range(len(data.y)):
        link = progress.fit[group, row]
        step = (link - progress.earlier[group, row]) * (group + 1 < len(data.y))
        progress.earlier[group, row] = link
        total += math.exp(link + step) if is_needed else 0.0
        own += data.y[group, row] * (link + step)
    return math.log(total) - own if is_needed else 0.0


@inner_kernel
def set_leaf_values(
    leaves: np.ndarray,
    leaf_of: np.ndarray,
    data: Data,
    progress: Progress,
    settings: Settings,
    group: int,
) -> None:
    """Each leaf's best constant: its mean gradient, or one Newton step from the current fit."""
    loss = settings.loss
    for leaf in leaves:
        leaf.value = leaf.total / leaf.weight if loss == GAUSSIAN else 0.0
        leaf.curvature, leaf.lowest, leaf.highest = 0.0, math.inf, -math.inf
    if loss == GAUSSIAN:
        return
    for row in range(settings.train_count):
        leaf, bagged = leaves[leaf_of[row] & (OUT_OF_BAG - 1)], leaf_of[row] < OUT_OF_BAG
        pull = progress.pulls[group, row, 0]
        if loss == POISSON:
            pull = data.weights[row] * data.y[0, row]
            if not data.offset[row]:
                leaf.lowest = min(leaf.lowest, progress.fit[0, row])
                leaf.highest = max(leaf.highest, progress.fit[0, row])
        leaf.value += pull * bagged
        leaf.curvature += progress.curvatures[group, row] * bagged
    for leaf in leaves:
        if loss == POISSON:
            leaf.value = _poisson_value(leaf)
        else:
            step = leaf.value / leaf.curvature if leaf.curvature else 0.0
            leaf.value = -step if loss == ADABOOST else step


@inner_kernel
def _poisson_value(leaf: Any) -> float:
    """The log of counts over expected counts, held so that no link passes the limit."""
    if not leaf.value:
        value = -_POISSON_LIMIT
    else:
        value = math.log(leaf.value / leaf.curvature) if leaf.curvature else 0.0
    return max(min(value, _POISSON_LIMIT - leaf.highest), -_POISSON_LIMIT - leaf.lowest)
