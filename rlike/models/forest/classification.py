"""Grows classification trees, with R's Gini sums in R's order."""

import numpy as np

from rlike.models.forest.assessing import assess_tree
from rlike.models.forest.drawing import contest, draw_bag, take, top_class
from rlike.models.forest.level_search import LEAST_WEIGHT, best_levels
from rlike.models.forest.records import LEAF, Bag, Growth, Harvest, Shuffling, Tally, Task
from rlike.numerics.compiled import inlined_kernel, inner_kernel, kernel_with
from rlike.numerics.node_kernels import ROW, Sorter, order_rows, partition, rank_of, row_of

_SAMPLE_ATTEMPTS = 31
_TREE_ATTEMPTS = 2000
_NO_SCORE = -1e25


@kernel_with(_nrt=False)
def grow_trees(
    state: np.ndarray,
    task: Task,
    bag: Bag,
    sorter: Sorter,
    growth: Growth,
    out_of_bag: Tally,
    test: Tally,
    shuffling: Shuffling,
    harvest: Harvest,
    first: int,
    count: int,
) -> bool:
    """False if the samples keep holding one class, or giving no split."""
    for at in range(count):
        tree, size = harvest.nodes[harvest.starts[at] :], 1
        for _ in range(_TREE_ATTEMPTS):
            size = _grow_tree(state, task, bag, sorter, growth, tree)
            if size != 1:
                break
        if size <= 1:
            return False
        harvest.starts[at + 1] = harvest.starts[at] + size
        assess_tree(state, task, bag, out_of_bag, test, shuffling, harvest, tree[:size], first + at)
    return True


@inlined_kernel
def _grow_tree(
    state: np.ndarray, task: Task, bag: Bag, sorter: Sorter, growth: Growth, tree: np.ndarray
) -> int:
    spans, totals = growth.spans, growth.by_class[0]
    spans[0, 0], spans[0, 1] = 0, _draw_mixed_bag(state, task, bag, growth)
    at, size = 0, int(spans[0, 1] > 0)
    while at < size:
        start, stop, node = spans[at, 0], spans[at, 1], tree[at]
        rows, is_root = bag.rows[start:stop], at == 0
        node["variable"], node["left"], node["cut"], node["value"] = LEAF, 0, 0.0, LEAF
        at += 1
        if size + 2 > task.most_nodes or not (is_root or _can_split(task, growth, rows)):
            continue
        variable, cut, left_count = _split(state, task, sorter, growth, rows)
        if variable != LEAF:
            node["variable"], node["left"], node["cut"] = variable, size, cut
            spans[size, 0], spans[size, 1] = start, start + left_count
            spans[size + 1, 0], spans[size + 1, 1] = start + left_count, stop
            size += 2
    for at in range(size):
        if tree[at]["variable"] == LEAF:
            if at:
                _add_up_classes(
                    growth.by_class[0],
                    task.response,
                    growth.weights,
                    bag.rows[spans[at, 0] : spans[at, 1]],
                )
            tree[at]["value"] = top_class(state, totals, True)
    return size


@inlined_kernel
def _draw_mixed_bag(state: np.ndarray, task: Task, bag: Bag, growth: Growth) -> int:
    """Draws until two classes are in the sample, and weighs it. Counts its distinct rows."""
    totals = growth.by_class[0]
    for _ in range(_SAMPLE_ATTEMPTS):
        distinct = draw_bag(state, bag)
        for at in range(len(totals)):
            totals[at] = 0.0
        for row in bag.rows[:distinct]:
            growth.weights[row] = 0.0
        is_mixed = len(bag.sizes) > 1
        for row in bag.drawn:
            own = int(task.response[row])
            growth.weights[row] += task.class_weights[own]
            totals[own] += task.class_weights[own]
            is_mixed |= own != task.response[bag.drawn[0]]
        if is_mixed:
            return distinct
    return 0


@inner_kernel
def _add_up_classes(
    totals: np.ndarray, response: np.ndarray, weights: np.ndarray, rows: np.ndarray
) -> None:
    for at in range(len(totals)):
        totals[at] = 0.0
    for row in rows:
        totals[ROW(response[row])] += weights[row]


@inlined_kernel
def _can_split(task: Task, growth: Growth, rows: np.ndarray) -> bool:
    if len(rows) <= task.node_size:
        return False
    _add_up_classes(growth.by_class[0], task.response, growth.weights, rows)
    weight = largest = 0.0
    for total in growth.by_class[0]:
        weight, largest = weight + total, max(largest, total)
    return largest != weight


@inlined_kernel
def _split(
    state: np.ndarray, task: Task, sorter: Sorter, growth: Growth, rows: np.ndarray
) -> tuple[int, float, int]:
    """Finds the best variable and cut, moves the left rows to the front, and counts them."""
    variable_count, entries = len(task.values), sorter.entries[: len(rows)]
    for variable in range(variable_count):
        growth.untried[variable] = variable
    squares, weight, totals = 0.0, 0.0, growth.by_class[0]
    for total in totals:
        squares, weight = squares + total * total, weight + total
    leader, best, choice = LEAF, _NO_SCORE, 0
    for turn in range(task.tries):
        variable = take(state, growth.untried, variable_count - turn)
        if task.level_counts[variable]:
            best, found = best_levels(
                state, task, growth.levels, variable, rows, growth.weights, totals, weight, best
            )
        else:
            order_rows(sorter, variable, rows)
            best, found = _scan(state, task, growth, entries, squares, weight, best)
            for at in range(len(rows) if found else 0):
                growth.spare[at] = row_of(entries[at])
        if found:
            leader, choice = variable, found
    if leader == LEAF:
        return LEAF, 0.0, 0
    growth.purity[leader] += max(best - squares / weight, 0.0)
    values = task.values[leader]
    if task.level_counts[leader]:
        for row in rows:
            growth.goes_left[row] = choice >> int(values[row]) & 1
        return leader, float(choice), partition(rows, growth.goes_left, growth.spare)
    # The children inherit the winner's order, and add up their classes in it.
    for at in range(len(rows)):
        rows[at] = growth.spare[at]
    return leader, 0.5 * (values[rows[choice - 1]] + values[rows[choice]]), choice


@inlined_kernel
def _scan(
    state: np.ndarray,
    task: Task,
    growth: Growth,
    entries: np.ndarray,
    squares: float,
    weight: float,
    best: float,
) -> tuple[float, int]:
    """The new best score, and the rows left of its cut: 0 if this variable never led."""
    left, right = growth.by_class[1], growth.by_class[2]
    for at in range(len(left)):
        left[at], right[at] = 0.0, growth.by_class[0, at]
    left_squares, left_weight, right_squares, right_weight = 0.0, 0.0, squares, weight
    found, ties = 0, 1
    for at in range(len(entries) - 1):
        row = row_of(entries[at])
        own, moved = ROW(task.response[row]), growth.weights[row]
        left_squares += moved * (2 * left[own] + moved)
        right_squares += moved * (-2 * right[own] + moved)
        left_weight, right_weight = left_weight + moved, right_weight - moved
        left[own] += moved
        right[own] -= moved
        score = left_squares / left_weight + right_squares / right_weight
        is_cut = rank_of(entries[at]) != rank_of(entries[at + 1])
        if is_cut & (score >= best) and min(left_weight, right_weight) > LEAST_WEIGHT:
            leads, ties = contest(state, score, best, ties, True)
            if leads:
                best, found = score, at + 1
    return best, found
