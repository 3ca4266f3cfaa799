"""Scores the cuts of one variable in a regression node: quickly, or exactly as R does."""

import numpy as np

from rlike.models.forest.drawing import contest
from rlike.models.forest.quicksort import quicksort
from rlike.models.forest.records import Growth, Levels, Line, Pools, Task
from rlike.numerics.compiled import inlined_kernel, inner_kernel
from rlike.numerics.node_kernels import ROW, WHOLE, Sorter, order_rows, rank_of, row_of

_DRAWS_A_TURN = 8


@inner_kernel
def find_means(response: np.ndarray, growth: Growth, first: int, end: int) -> None:
    """For these nodes: the mean as R updates it, and the largest size of a value.

    Each step waits for the last one's division, so the nodes take turns.
    """
    waiting, count, behind = growth.spare, end - first, 0
    for at in range(count):
        waiting[at] = first + at
        growth.moments[first + at, 0] = growth.moments[first + at, 1] = 0.0
    while count:
        kept = 0
        for node in waiting[:count]:
            start, size = growth.spans[node, 2], growth.spans[node, 3] - growth.spans[node, 2]
            mean, largest = growth.moments[node, 0], growth.moments[node, 1]
            for at in range(behind, min(behind + _DRAWS_A_TURN, size)):
                value = response[growth.draws[ROW(start + at)]]
                mean = (at * mean + value) / (at + 1)
                largest = abs(value) if abs(value) > largest else largest
            growth.moments[node, 0], growth.moments[node, 1] = mean, largest
            waiting[ROW(kept)] = node
            kept += behind + _DRAWS_A_TURN < size
        count, behind = kept, behind + _DRAWS_A_TURN


@inlined_kernel
def line_up(
    task: Task, sorter: Sorter, levels: Levels, variable: int, rows: np.ndarray, draws: np.ndarray
) -> None:
    """Orders the rows into `sorter.entries`. For a factor, a row's value is its level's mean."""
    values, count = task.values[variable], task.level_counts[variable]
    if count:
        find_level_means(task.response, values, count, levels, draws)
        _order_by_level_means(values, count, levels, rows, sorter.entries)
    else:
        order_rows(sorter, variable, rows)


@inner_kernel
def find_level_means(
    response: np.ndarray, values: np.ndarray, count: int, levels: Levels, draws: np.ndarray
) -> None:
    means, sizes = levels.scores, levels.table
    for level in range(count):
        means[level] = sizes[level, 0] = 0.0
    for row in draws:
        level = ROW(values[row])
        means[level] += response[row]
        sizes[level, 0] += 1
    for level in range(count):
        means[level] /= sizes[level, 0] or 1.0


@inner_kernel
def _order_by_level_means(
    values: np.ndarray, count: int, levels: Levels, rows: np.ndarray, entries: np.ndarray
) -> None:
    """A counting sort on the ranks of the means."""
    means, ranks, slots = levels.scores, levels.entries, levels.slots
    slots[0] = 0
    for level in range(count):
        rank = 0
        for other in range(count if levels.table[level, 0] else 0):
            rank += means[other] < means[level]
        ranks[level], slots[level + 1] = rank, 0
    for row in rows:
        slots[ranks[ROW(values[row])] + 1] += 1
    for rank in range(count):
        slots[rank + 1] += slots[rank]
    for row in rows:
        rank = ranks[ROW(values[row])]
        entries[slots[rank]] = rank << 32 | row
        slots[rank] += 1


@inlined_kernel
def pool_ties(
    response: np.ndarray,
    weights: np.ndarray,
    sorter: Sorter,
    pools: Pools,
    variable: int,
    rows: np.ndarray,
) -> int:
    """Lines up one stand-in for all the rows of each rank, which needs no sort. Counts them."""
    codes, totals, sizes, count = sorter.codes[variable], pools.sums[0], pools.sums[1], 0
    for row in rows:
        rank = ROW(rank_of(codes[row]))
        totals[rank] += weights[row] * response[row]
        sizes[rank] += weights[row]
        pools.members[rank] = row
    for rank in range(pools.rank_counts[variable]):
        pools.means[rank], pools.sizes[rank] = totals[rank] / sizes[rank], sizes[rank]
        sorter.entries[ROW(count)] = rank << 32 | rank
        count += sizes[rank] > 0
        totals[rank] = sizes[rank] = 0.0
    return count


@inner_kernel
def quick_scan(
    response: np.ndarray,
    weights: np.ndarray,
    entries: np.ndarray,
    size: int,
    mean: float,
    margin: float,
) -> tuple[float, int, int, int]:
    """The best score, the rows on either side of its cut, and how many records were set.

    The count is -1 if any score came within `margin` of the best before it.
    """
    best = excess = left_size = 0.0
    best_at = records = doubts = 0
    for at in range(len(entries) - 1):
        row = row_of(entries[at])
        left_size += weights[row]
        excess += weights[row] * (response[row] - mean)
        is_cut = rank_of(entries[at]) != rank_of(entries[at + 1])
        score = excess * excess * (size * is_cut) / (left_size * (size - left_size))
        doubts += is_cut & (abs(score - best) <= margin)
        records += score > best
        best_at = at if score > best else best_at
        best = score if score > best else best
    return best, row_of(entries[best_at]), row_of(entries[best_at + 1]), -1 if doubts else records


@inner_kernel
def score_exactly(
    response: np.ndarray,
    weights: np.ndarray,
    line: Line,
    entries: np.ndarray,
    draws: np.ndarray,
    mean: float,
) -> None:
    """Fills `line`. Between equal values, where there is no cut, the score is negative."""
    size, ordered = len(draws), line.entries
    if not _repeat_entries(response, weights, entries, ordered):
        sort_draws(line, entries, draws)
        for at in range(size):
            ordered[at] = rank_of(ordered[at]) << 32 | draws[row_of(ordered[at])]
    total = size * mean
    left, right, whole = 0.0, total, total * total / size
    for at in range(size - 1):
        value = response[row_of(ordered[at])]
        left, right = left + value, right - value
        score = left * left / (at + 1) + right * right / (size - at - 1) - whole
        line.scores[at] = score if rank_of(ordered[at]) != rank_of(ordered[at + 1]) else -1.0


@inlined_kernel
def _repeat_entries(
    response: np.ndarray, weights: np.ndarray, entries: np.ndarray, ordered: np.ndarray
) -> bool:
    """Writes each entry once for every draw of it, unless the order of ties could change a sum."""
    filled, previous = 0, entries[0]
    for entry in entries:
        is_tied = rank_of(entry) == rank_of(previous)
        if is_tied & (response[row_of(entry)] != response[row_of(previous)]):
            return False
        for _ in range(int(weights[row_of(entry)])):
            ordered[filled] = entry
            filled += 1
        previous = entry
    return True


@inner_kernel
def sort_draws(line: Line, entries: np.ndarray, draws: np.ndarray) -> None:
    """Leaves in `line` the ranks over the places in `draws`, in the order of R's sort."""
    for entry in entries:
        line.row_ranks[row_of(entry)] = rank_of(entry)
    for at in range(len(draws)):
        line.entries[at] = line.row_ranks[draws[at]] << 32 | at
    quicksort(line.entries[: len(draws)], line.stack)


@inner_kernel
def exact_contest(state: np.ndarray, line: Line, size: int) -> tuple[float, int, int]:
    """The winning score, and the rows on either side of its cut: -1 if none ever led."""
    best, lower, upper, ties = 0.0, -1, -1, WHOLE(1)
    for at in range(size - 1):
        leads, ties = contest(state, line.scores[at], best, ties, False)
        if leads:
            best, lower, upper = (
                line.scores[at],
                row_of(line.entries[at]),
                row_of(line.entries[at + 1]),
            )
    return best, lower, upper


@inner_kernel
def best_exact_score(line: Line, size: int) -> float:
    best = 0.0
    for score in line.scores[: size - 1]:
        best = score if score > best else best
    return best
