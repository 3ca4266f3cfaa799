"""Kernels that find one variable's best split of a leaf, with R's sums in R's order."""

import math
from typing import Any, NamedTuple

import numpy as np

from rlike.models.gbm.records import Workspace
from rlike.numerics.compiled import inner_kernel
from rlike.numerics.sorting_kernels import shell_sort


class Side(NamedTuple):
    total: float
    weight: float
    size: int


class Search(NamedTuple):
    """What the scan of one variable must know."""

    variable: int
    direction: int
    least: int
    floor: float
    """A gain that the best split of the leaf is known to reach."""
    slack: float
    """More than rounding can part two ways of working out one gain."""


@inner_kernel
def gather(
    source: np.ndarray, leaf_of: np.ndarray, number: int, target: np.ndarray, count: int
) -> None:
    """Copies the first `count` rows of `source` that are in the leaf, with no branch to guess."""
    read = written = np.uint64(0)
    while written < np.uint64(count):
        row = source[read]
        target[written] = row
        written += np.uint64(leaf_of[row] == np.uint8(number))
        read += np.uint64(1)


@inner_kernel
def between(total: float, weight: float, other_total: float, other_weight: float) -> float:
    """The sum of squares between two groups, times their joint weight."""
    difference = total / weight - other_total / other_weight
    return weight * other_weight * difference * difference


@inner_kernel
def _gain(left: Side, right: Side, missing: Side) -> float:
    spread = between(left.total, left.weight, right.total, right.weight)
    if not missing.weight:
        return spread / (left.weight + right.weight)
    spread += between(left.total, left.weight, missing.total, missing.weight)
    spread += between(right.total, right.weight, missing.total, missing.weight)
    return spread / (left.weight + right.weight + missing.weight)


@inner_kernel
def _offer(leaf: Any, variable: int, left: Side, right: Side, missing: Side) -> bool:
    """Makes this the leaf's split if it gains strictly more than the best so far."""
    gain = _gain(left, right, missing)
    if not gain > leaf.gain:
        return False
    leaf.gain, leaf.variable = gain, variable
    leaf.left_total, leaf.left_weight, leaf.left_count = left
    leaf.right_total, leaf.right_weight = right.total, right.weight
    leaf.missing_total, leaf.missing_weight, leaf.missing_count = missing
    return True


@inner_kernel
def _moved(source: Side, target: Side, total: float, weight: float, size: int) -> tuple[Side, Side]:
    return (
        Side(source.total - total, source.weight - weight, source.size - size),
        Side(target.total + total, target.weight + weight, target.size + size),
    )


@inner_kernel
def scan_numbers(
    leaf: Any, rows: np.ndarray, x: np.ndarray, pulls: np.ndarray, search: Search
) -> None:
    """Tries each cut of the sorted `rows`. Only those that may be the best pay for divisions."""
    right = Side(leaf.total, leaf.weight, leaf.count)
    left = missing = Side(0.0, 0.0, 0)
    present = leaf.count
    while present and math.isnan(x[rows[present - 1]]):
        present -= 1
    for at in range(present, leaf.count):
        right, missing = _moved(right, missing, pulls[rows[at]].total, pulls[rows[at]].weight, 1)
    # Every cut gains as much again from parting the missing rows from the others.
    allowance, present_weight = search.slack, right.weight
    if missing.weight:
        allowance += between(right.total, right.weight, missing.total, missing.weight) / leaf.weight
    bar = (max(leaf.gain, search.floor) - allowance) * present_weight
    for at in range(present - max(search.least, 1)):
        row = rows[at]
        right, left = _moved(right, left, pulls[row].total, pulls[row].weight, 1)
        rise = right.total * left.weight - left.total * right.weight
        if rise * rise < bar * left.weight * right.weight:
            continue
        above = x[rows[at + 1]]
        allowed = not search.direction or search.direction * rise > 0
        if left.size >= search.least and x[row] != above and allowed:  # noqa: SIM102
            if _offer(leaf, search.variable, left, right, missing):
                leaf.cut = 0.5 * (x[row] + above)
                bar = (max(leaf.gain, search.floor) - allowance) * present_weight


@inner_kernel
def scan_levels(
    work: Workspace, number: int, x: np.ndarray, pulls: np.ndarray, count: int, search: Search
) -> None:
    """Orders a factor's `count` levels by their mean gradient, and tries each cut of that order."""
    leaf, sums, order = work.leaves[number], work.level_sums, work.level_order
    right = Side(leaf.total, leaf.weight, leaf.count)
    left = missing = Side(0.0, 0.0, 0)
    for level in range(count):
        sums[level, 0] = sums[level, 1] = sums[level, 2] = 0.0
    for at in range(leaf.count):
        row = work.members[leaf.shelf, leaf.start + at]
        if math.isnan(x[row]):
            right, missing = _moved(right, missing, pulls[row].total, pulls[row].weight, 1)
        else:
            code = np.uint32(x[row])
            sums[code, 0] += pulls[row].total
            sums[code, 1] += pulls[row].weight
            sums[code, 2] += 1
    present = left_levels = 0
    for level in range(count):
        order[level] = level
        work.level_means[level] = sums[level, 0] / sums[level, 1] if sums[level, 1] else math.inf
        present += sums[level, 1] != 0
    shell_sort(work.level_means, order, count)
    for at in range(present - 1):
        level = order[at]
        right, left = _moved(right, left, sums[level, 0], sums[level, 1], int(sums[level, 2]))
        is_large = min(left.size, right.size) >= search.least
        if is_large and _offer(leaf, search.variable, left, right, missing):
            left_levels = at + 1
    for at in range(count if left_levels else 0):
        work.goes_right[number, order[at]] = at >= left_levels
