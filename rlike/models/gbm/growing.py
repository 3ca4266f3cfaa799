"""The kernel that boosts: it draws each bag, grows each tree best leaf first, and adds it."""

import math
from typing import Any

import numpy as np

from rlike.models.gbm.losses import refresh, set_leaf_values
from rlike.models.gbm.records import OUT_OF_BAG, Bins, Data, Progress, Settings, Trees, Workspace
from rlike.models.gbm.routing import add_tree, route
from rlike.models.gbm.scans import Search, gather, scan_levels, scan_numbers
from rlike.models.gbm.screening import Screen, screen_leaf, tally, tally_children, units_scale
from rlike.numerics.compiled import inner_kernel, kernel
from rlike.numerics.node_kernels import WHOLE
from rlike.numerics.stream_kernels import uniform

_ROUNDING = 4e-15
"""Many times the relative error of one addition."""


@kernel
def boost(
    data: Data,
    settings: Settings,
    progress: Progress,
    work: Workspace,
    bins: Bins | None,
    trees: Trees,
    state: np.ndarray,
    first: int,
    last: int,
    largest: float,
) -> float:
    """Runs iterations `first` up to `last`, of which -1 only takes the first gradients.

    `largest` is the size of the largest gradient, which is returned for the next call.
    """
    for iteration in range(first, last):
        if iteration >= 0:
            _draw_bag(state, settings, work.leaf_of)
            for group in range(len(data.y)):
                tree = iteration * len(data.y) + group
                _grow(data, settings, work, bins, progress.pulls[group], largest, trees, tree)
                leaves = work.leaves[: 2 * trees.sizes[tree] + 1]
                set_leaf_values(leaves, work.leaf_of, data, progress, settings, group)
                _settle_values(leaves, settings, trees, tree)
                add_tree(trees.ends[tree], work.leaf_of, progress.fit[group])
        largest = refresh(data, progress, settings, work.leaf_of, iteration + 1)
    return largest


@inner_kernel
def _draw_bag(state: np.ndarray, settings: Settings, leaf_of: np.ndarray) -> None:
    """Selection sampling: every row draws, even once the bag is full."""
    needed = settings.bag_count
    for row in range(settings.train_count):
        taken = int(uniform(state) * (settings.train_count - row)) < needed
        leaf_of[row] = OUT_OF_BAG * (1 - taken)
        needed -= taken


@inner_kernel
def _grow(
    data: Data,
    settings: Settings,
    work: Workspace,
    bins: Bins | None,
    pulls: np.ndarray,
    largest: float,
    trees: Trees,
    tree: int,
) -> None:
    leaves, number = work.leaves, WHOLE(0)
    _plant(work, settings.bag_count, pulls)
    for at in range(len(data.x) if bins is None else 0):
        if not data.level_counts[at]:
            gather(work.order[at], work.leaf_of, number, work.lists[at, 0], settings.bag_count)
    for step in range(settings.depth):
        # The root is new at first, and from then on the three children of the last split.
        right = 2 * step - 1
        if step:
            _deal_rows(data, work, number, right, bins is None)
        if bins is not None:
            _screen_new(data, settings, work, bins, pulls, largest, number, step)
        while True:
            number = WHOLE(0)
            for rival in range(2 * step + 1):
                number = rival if leaves[rival].gain > leaves[number].gain else number
            if leaves[number].is_searched:
                break
            _search(data, settings, work, bins, pulls, largest, number)
        if not leaves[number].gain:
            return
        variable = leaves[number].variable
        _record_split(work, number, data.level_counts[variable], trees, tree, step)
        route(trees, tree, step, data.x[variable], data.level_counts[variable] > 0, work.leaf_of)
        _divide(work, number, 2 * step + 1)


@inner_kernel
def _plant(work: Workspace, bag_count: int, pulls: np.ndarray) -> None:
    """Puts every row in the root."""
    leaf_of, members = work.leaf_of, work.members[0]
    for at in range(len(leaf_of)):
        leaf_of[at] &= OUT_OF_BAG
    row = written = np.uint64(0)
    while written < np.uint64(bag_count):
        members[written] = row
        written += np.uint64(leaf_of[row] == 0)
        row += np.uint64(1)
    total = weight = 0.0
    for at in range(bag_count):
        total += pulls[members[at]].total
        weight += pulls[members[at]].weight
    _start_leaf(work.leaves[0], 0, 0, bag_count, total, weight)


@inner_kernel
def _start_leaf(leaf: Any, shelf: int, start: int, count: int, total: float, weight: float) -> None:
    leaf.shelf, leaf.start, leaf.count, leaf.total, leaf.weight = shelf, start, count, total, weight
    leaf.gain, leaf.floor, leaf.is_searched, leaf.is_split = math.inf, 0.0, 0, 0


@inner_kernel
def _deal_rows(data: Data, work: Workspace, left: int, right: int, is_sorted: bool) -> None:
    """Lists a split's three children on the other shelf, each in its parent's orders."""
    first, missing, leaf_of = work.leaves[left], work.leaves[right + 1], work.leaf_of
    for at in range(-1, len(data.x) if is_sorted else 0):
        if at >= 0 and data.level_counts[at]:
            continue
        shelves = work.members if at < 0 else work.lists[at]
        source = shelves[1 - first.shelf, first.start : missing.start + missing.count]
        target = shelves[first.shelf]
        to_left, to_right = np.uint64(first.start), np.uint64(work.leaves[right].start)
        for place in range(len(source)):
            row = source[place]
            is_left, is_right = leaf_of[row] == np.uint8(left), leaf_of[row] == np.uint8(right)
            target[to_left if is_left else to_right] = row
            to_left, to_right = to_left + np.uint64(is_left), to_right + np.uint64(is_right)
        gather(source, leaf_of, right + 1, target[missing.start :], missing.count)


@inner_kernel
def _screen_new(
    data: Data,
    settings: Settings,
    work: Workspace,
    bins: Bins,
    pulls: np.ndarray,
    largest: float,
    left: int,
    step: int,
) -> None:
    """Bounds the gain of each new leaf, so that one that is never split is never searched."""
    scale, right, has_factors = units_scale(bins, largest), 2 * step - 1, len(work.level_order) > 0
    if step:
        tally_children(bins, work, left, right, pulls, scale)
    else:
        tally(bins, work, left, pulls, scale, left)
    # Rounding to units errs in each row, and R's running totals drift down the tree.
    drift = _ROUNDING / 10 * (step + 1) * float(settings.bag_count) ** 2 * largest
    for side in range(3 if step else 1):
        number = right + side - 1 if side else left
        leaf = work.leaves[number]
        if leaf.count >= 2 * max(settings.least, 1):
            screen = Screen(number, settings.least, scale, math.sqrt(leaf.count) + drift * scale)
            leaf.floor = screen_leaf(bins, data, work, pulls, screen)
            if not has_factors:
                leaf.gain = ((math.sqrt(leaf.floor) + 4 * screen.margin) / scale) ** 2


@inner_kernel
def _search(
    data: Data,
    settings: Settings,
    work: Workspace,
    bins: Bins | None,
    pulls: np.ndarray,
    largest: float,
    number: int,
) -> None:
    """Finds the leaf's best split. Variables go in order, so the first wins a tie."""
    leaf, scale = work.leaves[number], 1.0 if bins is None else units_scale(bins, largest)
    leaf.gain, leaf.is_searched = 0.0, 1
    slack = _ROUNDING * leaf.count * leaf.weight * largest * largest
    for variable in range(len(data.x) if leaf.count >= 2 * max(settings.least, 1) else 0):
        x, direction = data.x[variable], data.directions[variable]
        search = Search(variable, direction, settings.least, leaf.floor / scale / scale, slack)
        if data.level_counts[variable]:
            scan_levels(work, number, x, pulls, data.level_counts[variable], search)
            continue
        if bins is None:
            rows = work.lists[variable, leaf.shelf, leaf.start :]
        elif bins.gains[number, variable] >= leaf.floor:
            rows = work.lists[0, 0]
            gather(work.order[variable], work.leaf_of, number, rows, leaf.count)
        else:
            continue
        scan_numbers(leaf, rows, x, pulls, search)


@inner_kernel
def _record_split(
    work: Workspace, number: int, level_count: int, trees: Trees, tree: int, step: int
) -> None:
    leaf, split = work.leaves[number], trees.splits[tree, step]
    split.leaf, split.variable, split.cut = number, leaf.variable, leaf.cut
    split.gain, split.weight = leaf.gain, leaf.weight
    for level in range(level_count):
        trees.goes_right[tree, step, level] = work.goes_right[number, level]
    trees.sizes[tree] = step + 1


@inner_kernel
def _divide(work: Workspace, number: int, right: int) -> None:
    """Makes three leaves of one. Each inherits its sums as they stood at the winning cut."""
    leaf, leaves = work.leaves[number], work.leaves
    shelf, start, stop = 1 - leaf.shelf, leaf.start, leaf.start + leaf.count
    middle, end = start + leaf.left_count, stop - leaf.missing_count
    if not leaf.missing_count:
        leaf.missing_total, leaf.missing_weight = leaf.total, leaf.weight
    _start_leaf(leaves[right + 1], shelf, end, stop - end, leaf.missing_total, leaf.missing_weight)
    _start_leaf(leaves[right], shelf, middle, end - middle, leaf.right_total, leaf.right_weight)
    _start_leaf(leaf, shelf, start, middle - start, leaf.left_total, leaf.left_weight)


@inner_kernel
def _settle_values(leaves: np.ndarray, settings: Settings, trees: Trees, tree: int) -> None:
    """Shrinks and stores the values, from the bottom up. A split node takes its children's mean.

    A missing child that is too small to count takes the mean of the other two.
    """
    ends = trees.ends[tree]
    for number in range(len(leaves)):
        ends[number].weight = leaves[number].weight
        ends[number].value = settings.shrinkage * leaves[number].value
    for step in range(trees.sizes[tree] - 1, -1, -1):
        split = trees.splits[tree, step]
        left, right, missing = leaves[split.leaf], leaves[2 * step + 1], leaves[2 * step + 2]
        total = left.weight * left.value + right.weight * right.value
        weight = left.weight + right.weight
        if missing.is_split or missing.count >= settings.least:
            left.value = (total + missing.weight * missing.value) / (weight + missing.weight)
        else:
            left.value = total / weight
            ends[2 * step + 2].value = settings.shrinkage * left.value
        left.weight, left.is_split, split.value = split.weight, 1, settings.shrinkage * left.value
