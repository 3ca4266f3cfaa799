"""Sends rows down the trees."""

import numpy as np

from rlike.models.forest.drawing import top_class
from rlike.models.forest.records import LEAF
from rlike.numerics.compiled import inner_kernel, kernel
from rlike.numerics.node_kernels import ROW, row_of


@inner_kernel
def find_leaves(
    tree: np.ndarray,
    values: np.ndarray,
    level_counts: np.ndarray,
    rows: np.ndarray,
    leaves: np.ndarray,
    moving: np.ndarray,
) -> None:
    """Sets `leaves[row]`. All rows take one step at a time, so that none waits on a branch."""
    for at in range(len(rows)):
        moving[at], leaves[rows[at]] = rows[at], 0
    count = 0 if tree[0]["variable"] == LEAF else len(rows)
    while count:
        kept = 0
        for at in range(count):
            row, node = row_of(moving[at]), tree[ROW(moving[at] >> 32)]
            variable = ROW(node["variable"])
            if level_counts[variable]:
                goes_right = not int(node["cut"]) >> int(values[variable, row]) & 1
            else:
                goes_right = values[variable, row] > node["cut"]
            child = leaves[row] = ROW(node["left"] + goes_right)
            moving[ROW(kept)] = np.int64(child) << 32 | row
            kept += tree[child]["variable"] != LEAF
        count = kept


@kernel
def add_up_trees(
    nodes: np.ndarray,
    starts: np.ndarray,
    values: np.ndarray,
    level_counts: np.ndarray,
    totals: np.ndarray,
    leaves: np.ndarray,
) -> None:
    """Adds each row's votes to `totals`, or its leaf values if that has one column.

    `leaves` is trees by rows; if it has a single row, each tree overwrites it.
    """
    count = values.shape[1]
    rows, moving = np.empty(count, ROW), np.empty(count, np.int64)
    for row in range(count):
        rows[row] = row
    for at in range(len(starts) - 1):
        tree, found = nodes[starts[at] : starts[at + 1]], leaves[at % len(leaves)]
        find_leaves(tree, values, level_counts, rows, found, moving)
        for row in range(count):
            value = tree[found[row]]["value"]
            if totals.shape[1] == 1:
                totals[row, 0] += value
            else:
                totals[row, ROW(value)] += 1


@kernel
def elect(state: np.ndarray, scores: np.ndarray, winners: np.ndarray) -> None:
    for row in range(len(scores)):
        winners[row] = top_class(state, scores[row], False)
