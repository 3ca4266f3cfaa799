"""Grows a tree, depth first."""

import math
from typing import Any

import numpy as np

from rlike.models.tree.records import (
    LEAF,
    MOST_DEPTH,
    TOO_BIG,
    TOO_DEEP,
    Growth,
    Rules,
    Scoring,
    Task,
)
from rlike.models.tree.splits import best_levels, class_cut, regression_cut
from rlike.numerics.compiled import inlined_kernel, inner_kernel, kernel, kernel_with
from rlike.numerics.node_kernels import (
    ROW,
    WHOLE,
    Sorter,
    order_rows,
    partition,
    rank_of,
    rounding_margin,
    row_of,
)
from rlike.numerics.sorting_kernels import shell_sort


@kernel
def fill_entropy(table: np.ndarray) -> None:
    """By the C library's logarithm, as in R; NumPy's own can differ in the last bit."""
    for count in range(1, len(table)):
        table[count] = count * math.log(count)


@kernel_with(_nrt=False)
def grow_nodes(
    task: Task,
    rules: Rules,
    sample: np.ndarray,
    sorter: Sorter,
    scoring: Scoring,
    growth: Growth,
    nodes: np.ndarray,
    shares: np.ndarray,
    where: np.ndarray,
) -> int:
    """Fills `nodes`, their class `shares`, and `where` each row stops. Counts the nodes."""
    waiting, size, depth = growth.waiting, 0, 1
    _set_waiting(waiting[0], 0, len(sample), LEAF, 1)
    while depth:
        depth -= 1
        start, stop, parent, number = (
            waiting[depth, 0],
            waiting[depth, 1],
            waiting[depth, 2],
            waiting[depth, 3],
        )
        if size == len(nodes):
            return TOO_BIG
        node, rows = nodes[size], growth.rows[start:stop]
        node["number"], node["parent"], node["count"], node["variable"] = (
            number,
            parent,
            len(rows),
            LEAF,
        )
        if parent != LEAF and number % 2:
            nodes[parent]["right"] = size
        if task.class_count:
            # On a tie R means to keep the parent's class, but reads that of the row at its place.
            favoured = task.response[sample[parent]] if 0 <= parent < len(sample) else -1.0
            _describe_classes(task.response, rows, favoured, node, shares[size], scoring.left)
        else:
            _describe_numbers(task.response, rows, node)
        for row in rows:
            where[row] = size
        target = _target(rules, node, shares[size], nodes[0]["deviance"])
        size += 1
        if len(rows) < rules.least_size or not target > 1e-6 * nodes[0]["deviance"]:
            continue
        variable = _best_variable(
            task, sorter, scoring, growth, rows, node, shares[size - 1], target
        )
        if variable == LEAF:
            continue
        if number >> MOST_DEPTH:
            return TOO_DEEP
        middle, end = _divide(task, growth, variable, rows, node)
        _set_waiting(waiting[depth], start + middle, start + end, size - 1, 2 * number + 1)
        _set_waiting(waiting[depth + 1], start, start + middle, size - 1, 2 * number)
        depth += 2
    return size


@inlined_kernel
def _set_waiting(slot: np.ndarray, start: int, stop: int, parent: int, number: int) -> None:
    slot[0], slot[1], slot[2], slot[3] = start, stop, parent, number


@inner_kernel
def _describe_numbers(response: np.ndarray, rows: np.ndarray, node: Any) -> None:
    total = deviance = 0.0
    for row in rows:
        total += response[row]
    mean = total / len(rows)
    for row in rows:
        deviance += (response[row] - mean) * (response[row] - mean)
    node["value"], node["deviance"] = mean, deviance


@inner_kernel
def _describe_classes(
    response: np.ndarray,
    rows: np.ndarray,
    favoured: float,
    node: Any,
    shares: np.ndarray,
    logs: np.ndarray,
) -> None:
    for row in rows:
        shares[ROW(response[row])] += 1
    most = total = 0.0
    for own in range(len(shares)):
        if shares[own] > most or (shares[own] == most and own == favoured):
            most, node["value"] = shares[own], own
        shares[own] /= len(rows)
        logs[own] = math.log(shares[own])
    for row in rows:
        total -= logs[ROW(response[row])]
    node["deviance"] = 2 * total


@inlined_kernel
def _target(rules: Rules, node: Any, shares: np.ndarray, root_deviance: float) -> float:
    """What a split's score must fall below."""
    if not rules.by_gini:
        return node["deviance"] - rules.least_gain * root_deviance
    purity = 0.0
    for share in shares:
        purity += share * share
    return 2 * node["count"] * (1 - purity)


@inlined_kernel
def _best_variable(
    task: Task,
    sorter: Sorter,
    scoring: Scoring,
    growth: Growth,
    rows: np.ndarray,
    node: Any,
    shares: np.ndarray,
    target: float,
) -> int:
    """Has every variable make its offer, and takes the first of the least below the target.

    R's sums of squares depend on how its Shell sort leaves ties. So where rounding could decide,
    a second pass scores the close variables in that order.
    """
    offers, close_below = growth.offers, -np.inf
    for is_exact in (False, True):
        for variable in range(len(offers)):
            if not is_exact or offers[variable]["score"] <= close_below:
                _make_offer(
                    task, sorter, scoring, growth, variable, rows, node, shares, target, is_exact
                )
        if task.class_count or is_exact:
            break
        close_below = _doubtful_scores(task.response, rows, offers, target)
    leader, best = WHOLE(LEAF), target
    for variable in range(len(offers)):
        if offers[variable]["score"] < best:
            leader, best = variable, offers[variable]["score"]
    return leader


@inner_kernel
def _doubtful_scores(
    response: np.ndarray, rows: np.ndarray, offers: np.ndarray, target: float
) -> float:
    """The highest score that could yet be the least, or -inf if the outcome is clear."""
    least, runner_up, largest = target, np.inf, 0.0
    for offer in offers:
        runner_up = min(runner_up, offer["runner_up"], max(least, offer["score"]))
        least = min(least, offer["score"])
    for row in rows:
        largest = max(largest, abs(response[row]))
    bound = least + rounding_margin(len(rows), largest)
    return bound if runner_up <= bound else -np.inf


@inlined_kernel
def _make_offer(
    task: Task,
    sorter: Sorter,
    scoring: Scoring,
    growth: Growth,
    variable: int,
    rows: np.ndarray,
    node: Any,
    shares: np.ndarray,
    target: float,
    is_exact: bool,
) -> None:
    values, count, offer = (
        task.values[variable],
        task.level_counts[variable],
        growth.offers[variable],
    )
    known, stranded, runner_up, cut, left, right = rows, 0.0, np.inf, 0.0, 0, 0
    if task.has_missing[variable]:
        size, stranded = _set_missing_aside(task.response, values, rows, node, shares, growth.known)
        known = growth.known[:size]
    if count:
        in_order = task.in_level_order[variable]
        score, left, right = best_levels(task.response, values, count, in_order, known, scoring)
    else:
        entries = sorter.entries[: len(known)]
        if is_exact:
            _order_as_r_does(sorter.codes[variable], known, entries, growth.keys)
        else:
            order_rows(sorter, variable, known)
        if task.class_count:
            score, found = class_cut(task.response, entries, scoring, target)
        else:
            score, runner_up, found = regression_cut(task.response, entries, scoring.least_child)
        if found:
            lower, upper = values[row_of(entries[found - 1])], values[row_of(entries[found])]
            # Between neighbouring doubles, the midpoint can round down onto the lower.
            cut = 0.5 * (lower + upper) if lower < 0.5 * (lower + upper) <= upper else upper
    offer["score"], offer["runner_up"] = score + stranded, runner_up + stranded
    offer["cut"], offer["left_levels"], offer["right_levels"] = cut, left, right


@inner_kernel
def _order_as_r_does(
    codes: np.ndarray, rows: np.ndarray, entries: np.ndarray, keys: np.ndarray
) -> None:
    for at in range(len(rows)):
        rank = keys[at] = rank_of(codes[rows[at]])
        entries[at] = rank << 32 | rows[at]
    shell_sort(keys, entries, len(rows))


@inner_kernel
def _set_missing_aside(
    response: np.ndarray,
    values: np.ndarray,
    rows: np.ndarray,
    node: Any,
    shares: np.ndarray,
    known: np.ndarray,
) -> tuple[int, float]:
    """Lists and counts the rows that have the variable, and gives the others' deviance here."""
    size, deviance = 0, 0.0
    for row in rows:
        if not np.isnan(values[row]):
            known[size] = row
            size += 1
        elif len(shares):
            deviance -= 2 * math.log(shares[ROW(response[row])])
        else:
            deviance += (response[row] - node["value"]) * (response[row] - node["value"])
    return size, deviance


@inlined_kernel
def _divide(
    task: Task, growth: Growth, variable: int, rows: np.ndarray, node: Any
) -> tuple[int, int]:
    """Arranges the rows as left, right and those that stay. Gives where the first two end."""
    values, offer, goes_left = task.values[variable], growth.offers[variable], growth.goes_left
    node["variable"], node["cut"] = variable, offer["cut"]
    node["left_levels"], node["right_levels"] = offer["left_levels"], offer["right_levels"]
    for row in rows:
        goes_left[row] = not np.isnan(values[row])
    known = rows[: partition(rows, goes_left, growth.spare)]
    for row in known:
        if offer["left_levels"]:
            goes_left[row] = offer["left_levels"] >> int(values[row]) & 1
        else:
            goes_left[row] = values[row] < offer["cut"]
    return partition(known, goes_left, growth.spare), len(known)
