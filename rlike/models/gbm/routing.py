"""Kernels that send rows down the trees: to grow them, to predict, and for partial dependence."""

import math

import numpy as np

from rlike.models.gbm.records import MAX_DEPTH, OUT_OF_BAG, Trees
from rlike.numerics.compiled import inner_kernel, kernel

_BLOCK = 512


@inner_kernel
def route(
    trees: Trees, tree: int, step: int, x: np.ndarray, is_factor: bool, leaf_of: np.ndarray
) -> None:
    """Applies one split to the rows that are in its leaf. `x` is the split's variable."""
    split = trees.splits[tree, step]
    number, cut = np.uint8(split.leaf), split.cut
    to_right, to_missing = np.uint8(2 * step + 1 - split.leaf), np.uint8(2 * step + 2 - split.leaf)
    if is_factor:
        goes_right = trees.goes_right[tree, step]
        for row in range(len(leaf_of)):
            known = not math.isnan(x[row])
            move = goes_right[np.uint32(x[row])] * to_right if known else to_missing
            leaf_of[row] += move * (leaf_of[row] & (OUT_OF_BAG - 1) == number)
        return
    for row in range(len(leaf_of)):
        move = np.uint8(to_right * (x[row] >= cut) + to_missing * math.isnan(x[row]))
        leaf_of[row] += np.uint8(move * (np.uint8(leaf_of[row] & (OUT_OF_BAG - 1)) == number))


@inner_kernel
def add_tree(ends: np.ndarray, leaf_of: np.ndarray, fit: np.ndarray) -> None:
    for row in range(len(leaf_of)):
        fit[row] += ends[leaf_of[row] & np.uint8(OUT_OF_BAG - 1)].value


@kernel
def add_trees(
    trees: Trees,
    first: int,
    last: int,
    x: np.ndarray,
    level_counts: np.ndarray,
    start: int,
    stop: int,
    fit: np.ndarray,
) -> None:
    """Adds trees `first` up to `last` to the fit of rows `start` up to `stop`."""
    scratch = np.empty(_BLOCK, np.uint8)
    for top in range(start, stop, _BLOCK):
        leaf_of = scratch[: min(_BLOCK, stop - top)]
        for tree in range(first, last):
            for row in range(len(leaf_of)):
                leaf_of[row] = 0
            for step in range(trees.sizes[tree]):
                variable = trees.splits[tree, step].variable
                route(trees, tree, step, x[variable, top:], level_counts[variable] > 0, leaf_of)
            add_tree(trees.ends[tree], leaf_of, fit[tree % len(fit), top:])


@kernel
def add_dependence(
    trees: Trees,
    last: int,
    grid: np.ndarray,
    grid_row_of: np.ndarray,
    level_counts: np.ndarray,
    fit: np.ndarray,
) -> None:
    """Adds each tree's value at the grid's points, averaged over the variables not in the grid.

    A split on such a variable weighs its left and right side by their training weights.
    """
    values, weights = np.empty((2 * MAX_DEPTH + 1, grid.shape[1])), np.empty(2 * MAX_DEPTH + 1)
    for tree in range(last):
        for number in range(2 * trees.sizes[tree] + 1):
            weights[number] = trees.ends[tree, number].weight
            for point in range(grid.shape[1]):
                values[number, point] = trees.ends[tree, number].value
        for step in range(trees.sizes[tree] - 1, -1, -1):
            split, right = trees.splits[tree, step], 2 * step + 1
            left, at = split.leaf, grid_row_of[split.variable]
            share = weights[right] / (weights[left] + weights[right])
            for point in range(grid.shape[1]):
                if at >= 0 and level_counts[split.variable]:
                    share = float(trees.goes_right[tree, step, int(grid[at, point])])
                elif at >= 0:
                    share = 1.0 * (grid[at, point] >= split.cut)
                values[left, point] = (1 - share) * values[left, point] + share * values[
                    right, point
                ]
            weights[left] = split.weight
        for point in range(grid.shape[1]):
            fit[tree % len(fit), point] += values[0, point]
