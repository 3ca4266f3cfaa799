"""The compiled hierarchical start: greedy merges under the unconstrained Gaussian model.

Clusters sit in slots. A union takes the lower slot, and the last cluster moves to the freed one. Of
tied pairs the last wins, by higher slot and then by lower. `costs[high, low]` is what a merge adds
to the total score.

As in mclust, only the newest cluster has its whole scatter matrix. The others keep the first row of
its Cholesky factor, whose tails stand in for the later rows. That changes late merges, and so the
fits.
"""

from typing import NamedTuple

import numpy as np

from rlike.models.mclust.small_matrices import cholesky, set_diagonal
from rlike.numerics.compiled import inner_kernel, kernel


class Slots(NamedTuple):
    sizes: np.ndarray
    means: np.ndarray
    factor_rows: np.ndarray
    traces: np.ndarray
    scores: np.ndarray
    first_rows: np.ndarray


class Space(NamedTuple):
    scatter: np.ndarray
    """That of the newest cluster. The others are scratch."""
    gap: np.ndarray
    union: np.ndarray
    lower: np.ndarray


@inner_kernel
def _add_kept_scatter(
    factor_rows: np.ndarray, slot: int, size: float, given: np.ndarray, total: np.ndarray
) -> None:
    """Sets the lower triangle of `total` to `given` plus what is kept of this slot's scatter."""
    for row in range(len(total)):
        for column in range(row + 1):
            product = factor_rows[slot, row] * factor_rows[slot, column]
            total[row, column] = given[row, column] + min(column + 1, size - 1) * product


@inner_kernel
def _add_outer(gap: np.ndarray, total: np.ndarray) -> None:
    for row in range(len(total)):
        for column in range(row + 1):
            total[row, column] += gap[row] * gap[column]


@inner_kernel
def _weighted_gap(
    sizes: np.ndarray, means: np.ndarray, first: int, second: int, gap: np.ndarray
) -> float:
    """The vector whose outer product a union adds to the scatter. Returns its squared length."""
    root, total = np.sqrt(sizes[first] * sizes[second] / (sizes[first] + sizes[second])), 0.0
    for column in range(len(gap)):
        gap[column] = root * (means[first, column] - means[second, column])
        total += gap[column] * gap[column]
    return total


@inner_kernel
def _price(
    slots: Slots, newest: int, space: Space, end: int, ridge: float, costs: np.ndarray
) -> None:
    """The costs of merging the `newest` cluster with each other one before `end`."""
    sizes, means, factor_rows, traces, scores, _ = slots
    scatter, gap, union, lower = space
    width = len(scatter)
    for other in range(end):
        if other == newest:
            continue
        size, determinant = sizes[newest] + sizes[other], 0.0
        trace = traces[newest] + traces[other] + _weighted_gap(sizes, means, newest, other, gap)
        if size > width:
            _add_kept_scatter(factor_rows, other, sizes[other], scatter, union)
            _add_outer(gap, union)
            determinant = np.exp(cholesky(union, lower) - width * np.log(size))
        score = size * np.log(determinant + (trace + ridge) / size)
        costs[max(newest, other), min(newest, other)] = score - (scores[newest] + scores[other])


@inner_kernel
def _last_least(values: np.ndarray, end: int) -> int:
    found, least = 0, np.inf
    for at in range(end):
        if values[at] <= least:
            found, least = at, values[at]
    return found


@inner_kernel
def _join(
    slots: Slots, low: int, high: int, last: int, cost: float, newest: int, space: Space
) -> None:
    """Makes the union the newest cluster, with its scatter, and moves the last slot."""
    sizes, means, factor_rows, traces, scores, first_rows = slots
    scatter, gap, size = space.scatter, space.gap, sizes[low] + sizes[high]
    traces[low] = traces[low] + traces[high] + _weighted_gap(sizes, means, low, high, gap)
    scores[low] = cost + (scores[low] + scores[high])
    if newest != low and newest != high:
        set_diagonal(scatter, 0.0)
    for part in (low, high):
        if part != newest:
            _add_kept_scatter(factor_rows, part, sizes[part], scatter, scatter)
    _add_outer(gap, scatter)
    for row in range(len(gap)):
        factor_rows[low, row] = scatter[row, 0] / np.sqrt(scatter[0, 0]) if scatter[0, 0] else 0.0
        means[low, row] += (means[high, row] - means[low, row]) * (sizes[high] / size)
        means[high, row], factor_rows[high, row] = means[last, row], factor_rows[last, row]
    sizes[low], first_rows[low] = size, min(first_rows[low], first_rows[high])
    sizes[high], first_rows[high] = sizes[last], first_rows[last]
    traces[high], scores[high] = traces[last], scores[last]


@kernel
def merge_greedily(
    slots: Slots, space: Space, ridge: float, costs: np.ndarray, pairs: np.ndarray
) -> None:
    """Fills `pairs` with the lowest rows of each merge's two clusters, the lower first."""
    count = newest = len(slots.sizes)
    partners, cheapest = np.empty(count, np.int64), np.empty(count)
    cheapest[0] = np.inf
    for slot in range(1, count):
        _price(slots, slot, space, slot, ridge, costs)
        partners[slot] = _last_least(costs[slot], slot)
        cheapest[slot] = costs[slot, partners[slot]]
    for step in range(count - 1):
        last = count - step - 1
        high = max(1, _last_least(cheapest, last + 1))
        low = partners[high]
        pairs[step, 0] = min(slots.first_rows[low], slots.first_rows[high])
        pairs[step, 1] = max(slots.first_rows[low], slots.first_rows[high])
        _join(slots, low, high, last, cheapest[high], newest, space)
        for other in range(last):
            costs[max(other, high), min(other, high)] = costs[last, other]
        newest = low
        _price(slots, newest, space, last, ridge, costs)
        for slot in range(max(low, 1), last):
            if slot in (low, high) or partners[slot] in (low, high):
                partners[slot] = _last_least(costs[slot], slot)
            for changed in (low, high):
                cost, least = costs[slot, changed], costs[slot, partners[slot]]
                is_better = cost < least or (cost == least and changed > partners[slot])
                if changed < slot and is_better:
                    partners[slot] = changed
            cheapest[slot] = costs[slot, partners[slot]]
