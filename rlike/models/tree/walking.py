"""Loops over a grown tree: sending rows down, costing nodes, and finding the weakest links."""

import numpy as np

from rlike.models.tree.records import LEAF
from rlike.numerics.compiled import inner_kernel, kernel
from rlike.numerics.stream_kernels import index_below


@kernel
def descend(nodes: np.ndarray, values: np.ndarray, rows: np.ndarray, where: np.ndarray) -> None:
    """A row stops where it cannot answer: with a missing value, or a level not seen there."""
    for place in range(len(rows)):
        at = 0
        while nodes[at]["variable"] != LEAF:
            node = nodes[at]
            value = values[node["variable"], rows[place]]
            if np.isnan(value):
                break
            if node["left_levels"]:
                level = 1 << int(value)
                if not level & (node["left_levels"] | node["right_levels"]):
                    break
                goes_left = level & node["left_levels"] != 0
            else:
                goes_left = value < node["cut"]
            at += 1 + (node["right"] - at - 1) * (not goes_left)
        where[place] = at


@kernel
def add_costs(
    nodes: np.ndarray,
    losses: np.ndarray,
    where: np.ndarray,
    response: np.ndarray,
    costs: np.ndarray,
) -> None:
    """By node: the loss of the rows that reach it, of those that stop, and the former's count.

    `losses` is nodes by classes; with no classes, the loss is the squared error.
    """
    for place in range(len(where)):
        at = where[place]
        while at != LEAF:
            error = response[place] - nodes[at]["value"]
            loss = losses[at, int(response[place])] if losses.shape[1] else error * error
            costs[0, at] += loss
            costs[1, at] += loss * (at == where[place])
            costs[2, at] += 1
            at = nodes[at]["parent"]


@kernel
def cut_weakest_links(
    nodes: np.ndarray, by_number: np.ndarray, own: np.ndarray, scored: np.ndarray, steps: np.ndarray
) -> int:
    """Collapses branches down to the root, by their `own` costs, and counts the steps.

    The rows of `steps` get each one's node, price per leaf, leaves left, and `scored` cost.
    """
    is_open, branches = np.empty(len(nodes), np.bool_), np.empty((3, len(nodes)))
    for at in range(len(nodes)):
        is_open[at] = nodes[at]["variable"] != LEAF
    price = _measure_branches(nodes, is_open, own, scored, branches)
    steps[0, 0], steps[1, 0], steps[2, 0], steps[3, 0] = (
        LEAF,
        -np.inf,
        branches[2, 0],
        branches[1, 0],
    )
    count = 1
    while is_open[0] and price < np.inf:
        for at in by_number:
            if at and not is_open[nodes[at]["parent"]]:
                is_open[at] = False
            if is_open[at] and abs(_price(own, branches, at) - price) < 1e-4 * (1 + abs(price)):
                is_open[at] = False
                steps[0, count], steps[1, count] = at, price
                steps[2, count] = steps[2, count - 1] - (branches[2, at] - 1)
                steps[3, count] = steps[3, count - 1] + (scored[0, at] - branches[1, at])
                count += 1
        price = _measure_branches(nodes, is_open, own, scored, branches)
    return count


@inner_kernel
def _measure_branches(
    nodes: np.ndarray,
    is_open: np.ndarray,
    own: np.ndarray,
    scored: np.ndarray,
    branches: np.ndarray,
) -> float:
    """Fills in each branch's two costs and its leaves, and gives the least price."""
    least = np.inf
    for at in range(len(nodes) - 1, -1, -1):
        if is_open[at]:
            left, right = at + 1, nodes[at]["right"]
            branches[0, at] = branches[0, left] + branches[0, right] + own[1, at]
            branches[1, at] = branches[1, left] + branches[1, right] + scored[1, at]
            branches[2, at] = branches[2, left] + branches[2, right]
            least = min(least, _price(own, branches, at))
        else:
            branches[0, at], branches[1, at], branches[2, at] = own[0, at], scored[0, at], 1
    return least


@inner_kernel
def _price(own: np.ndarray, branches: np.ndarray, at: int) -> float:
    return (own[0, at] - branches[0, at]) / (branches[2, at] - 1)


@kernel
def draw_picks(state: np.ndarray, counts: np.ndarray) -> None:
    """Replaces each count by what `sample(count, 1)` picks, from 0."""
    for at in range(len(counts)):
        counts[at] = index_below(state, counts[at])
