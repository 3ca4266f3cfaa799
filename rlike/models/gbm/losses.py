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
from rlike.numerics.compiled import bits_of, from_bits, inlined_kernel, inner_kernel

_POISSON_LIMIT = 19.0


@inner_kernel
def refresh(
    data: Data, progress: Progress, settings: Settings, leaf_of: np.ndarray, done: int
) -> float:
    """Takes gradients and errors at the current fit. Returns the largest finite gradient."""
    loss, weights, losses = settings.loss, data.weights, progress.losses[done % 2]
    before, stepped, largest = progress.losses[1 - done % 2], losses, 1.0
    if loss == MULTINOMIAL:
        stepped = progress.losses[2]
        for row in range(len(weights)):
            losses[row] = _refresh_classes(data, progress, row)
            stepped[row] = _overstepped_loss(data, progress, row, leaf_of[row] >= OUT_OF_BAG)
    else:
        largest = _refresh_rows(loss, data, progress, losses)
    error = weight = gain = unbagged_weight = 0.0
    for row in range(settings.train_count):
        error, weight = error + weights[row] * losses[row], weight + weights[row]
        unbagged = weights[row] * (leaf_of[row] >= OUT_OF_BAG)
        gain += unbagged * (before[row] - stepped[row])
        unbagged_weight += unbagged
    # These two errors are deviances, but their gains are in log-likelihood.
    halved = 0.5 if loss == BERNOULLI or loss == POISSON else 1.0  # noqa: SIM109
    progress.curves[0, done] = error / weight
    progress.curves[2, done] = halved * gain / unbagged_weight
    error = weight = 0.0
    for row in range(settings.train_count, len(weights)):
        error, weight = error + weights[row] * losses[row], weight + weights[row]
    progress.curves[1, done] = error / weight
    return largest


@inner_kernel
def _refresh_rows(loss: int, data: Data, progress: Progress, losses: np.ndarray) -> float:
    """The C library's `exp` has a loop to itself, so that the rest can run on vectors."""
    y, weights, offset = data.y[0], data.weights, data.offset
    fit, pulls, curvatures = progress.fit[0], progress.pulls[0], progress.curvatures[0]
    for row in range(0 if loss == GAUSSIAN else len(y)):
        sign = -1 if loss == BERNOULLI else 1 if loss == POISSON else 1 - 2 * y[row]
        losses[row] = math.exp(sign * (fit[row] + offset[row]))
    largest = 0
    for row in range(len(y)):
        gradient, curvatures[row], losses[row] = _at_link(
            loss, y[row], fit[row] + offset[row], losses[row], weights[row]
        )
        pulls[row].total = weights[row] * gradient
        largest = max(largest, bits_of(abs(gradient) if abs(gradient) < math.inf else 0.0))
    return from_bits(largest)


@inlined_kernel
def _at_link(
    loss: int, y: float, link: float, power: float, weight: float
) -> tuple[float, float, float]:
    """One row's gradient, weighted curvature and loss. `power` is the exponential in the loss."""
    if loss == GAUSSIAN:
        return y - link, weight, (y - link) * (y - link)
    if loss == BERNOULLI:
        gradient = y - 1 / (1 + power)
        deviance = -2 * (y * link - _log(1 + 1 / power))
        return gradient, weight * (y - gradient) * (1 - y + gradient), deviance
    if loss == POISSON:
        return y - power, weight * power, -2 * (y * link - power)
    return (1 - 2 * y) * power, weight * power, power


@inner_kernel
def _log(value: float) -> float:
    """Of 1 or more, to a few last bits. It feeds no tree, and unlike C's `log` it vectorises."""
    exponent = (bits_of(value) - bits_of(math.sqrt(0.5))) >> 52
    near_one = from_bits(bits_of(value) - (exponent << 52))
    ratio, series = (near_one - 1) / (near_one + 1), 0.0
    for odd in range(21, 0, -2):
        series = series * (ratio * ratio) + 2 / odd
    return exponent * math.log(2.0) + ratio * series if value < math.inf else value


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
        progress.pulls[group, row].total = weight * gradient
        progress.curvatures[group, row] = weight * abs(gradient) * (1 - abs(gradient))
        # As in R, a chance that has vanished makes the error NaN, whichever class it is for.
        if weight and (data.y[group, row] or not chance):
            row_loss -= data.y[group, row] * math.log(chance)
    return row_loss


@inner_kernel
def _overstepped_loss(data: Data, progress: Progress, row: int, is_needed: bool) -> float:
    """R judges an iteration out of bag with the step taken twice for all classes but the last."""
    total, own, least_other = 0.0, 0.0, math.inf
    for group in range(len(data.y)):
        link = progress.fit[group, row]
        step = (link - progress.earlier[group, row]) * (group + 1 < len(data.y))
        progress.earlier[group, row] = link
        share = math.exp(link + step) if is_needed else 0.0
        total += share
        own += data.y[group, row] * (link + step)
        least_other = least_other if data.y[group, row] else min(least_other, share)
    if not is_needed:
        return 0.0
    # R takes 0 * log(chance) for the other classes, which is NaN once one of them has vanished.
    return math.log(total) - own if least_other / total > 0 else math.nan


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
        pull = progress.pulls[group, row].total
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
