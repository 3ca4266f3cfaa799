"""Which levels of a factor go left in a classification tree. A set of levels is a binary number."""

import numpy as np

from rlike.models.forest.quicksort import quicksort
from rlike.models.forest.records import Levels, Task
from rlike.numerics.compiled import inner_kernel
from rlike.numerics.node_kernels import rank_of, row_of
from rlike.numerics.stream_kernels import uniform

LEAST_WEIGHT = 1e-5
_MOST_FOR_FULL_SEARCH = 10
_RANDOM_SETS = 512


@inner_kernel
def best_levels(
    state: np.ndarray,
    task: Task,
    work: Levels,
    variable: int,
    rows: np.ndarray,
    weights: np.ndarray,
    totals: np.ndarray,
    weight: float,
    best: float,
) -> tuple[float, int]:
    """The new best score, and its left levels: 0 unless this factor beats `best`."""
    count = task.level_counts[variable]
    table = work.table[:count]
    for level in range(count):
        for own in range(len(totals)):
            table[level, own] = 0.0
    present = 0
    for row in rows:
        level = int(task.values[variable, row])
        table[level, int(task.response[row])] += weights[row]
        present |= 1 << level
    if not present & (present - 1):
        return best, 0
    if count > _MOST_FOR_FULL_SEARCH and len(totals) == 2:
        return _best_by_share(work, table, totals, weight, best)
    # A set with an absent level scores as it did without it, so only the present ones are tried.
    free, levels, found = present & ~(1 << (count - 1)), 0, 0
    for _ in range(_RANDOM_SETS):
        if count > _MOST_FOR_FULL_SEARCH:
            levels = 0
            for level in range(count):
                levels |= (uniform(state) > 0.5) << level
        elif levels == free:
            break
        else:
            levels = (levels - free) & free
        score = _score(table, totals, levels, weight)
        if score > best:
            best, found = score, levels
    return best, found


@inner_kernel
def _score(table: np.ndarray, totals: np.ndarray, levels: int, weight: float) -> float:
    left_squares = left_weight = right_squares = 0.0
    for own in range(len(totals)):
        left = 0.0
        for level in range(len(table)):
            left += table[level, own] * (levels >> level & 1)
        left_squares, left_weight = left_squares + left * left, left_weight + left
        right_squares += (totals[own] - left) * (totals[own] - left)
    if left_weight <= 1e-8 or weight - left_weight <= LEAST_WEIGHT:
        return -np.inf
    return left_squares / left_weight + right_squares / (weight - left_weight)


@inner_kernel
def _best_by_share(
    work: Levels, table: np.ndarray, totals: np.ndarray, weight: float, best: float
) -> tuple[float, int]:
    """With two classes, the best set is a run of levels ordered by their share of the first."""
    count, shares = len(table), work.scores
    entries = work.entries[:count]
    for level in range(count):
        size = table[level, 0] + table[level, 1]
        shares[level] = table[level, 0] / size if size else 0.0
    for level in range(count):
        entries[level] = level
        for other in range(count):
            entries[level] += (shares[other] < shares[level]) << 32
    quicksort(entries, work.slots)
    left_first = left_second = left_weight = 0.0
    right_first, right_second, right_weight = totals[0], totals[1], weight
    levels = found = 0
    for at in range(count - 1):
        level = row_of(entries[at])
        first, second = table[level, 0], table[level, 1]
        left_first, left_second = left_first + first, left_second + second
        right_first, right_second = right_first - first, right_second - second
        left_weight, right_weight = left_weight + (first + second), right_weight - (first + second)
        levels |= 1 << level
        is_cut = rank_of(entries[at]) != rank_of(entries[at + 1])
        if is_cut and min(left_weight, right_weight) > LEAST_WEIGHT:
            score = (left_first * left_first + left_second * left_second) / left_weight
            score += (right_first * right_first + right_second * right_second) / right_weight
            if score > best:
                best, found = score, levels
    return best, found
