"""Grows regression trees.

Rounding picks among equal splits, and every record score uses up a draw, so each comparison must
fall as it does in R. A quick scan decides whatever is clear by more than the rounding margin; the
rest is scored again with R's sums in R's order.
"""

import numpy as np

from rlike.models.forest.assessing import assess_tree
from rlike.models.forest.cut_search import (
    best_exact_score,
    exact_contest,
    find_level_means,
    find_means,
    line_up,
    pool_ties,
    quick_scan,
    score_exactly,
    sort_draws,
)
from rlike.models.forest.drawing import contest, draw_bag, take
from rlike.models.forest.records import LEAF, Bag, Growth, Harvest, Levels, Shuffling, Tally, Task
from rlike.numerics.compiled import inlined_kernel, inner_kernel, kernel_with
from rlike.numerics.node_kernels import (
    WHOLE,
    Sorter,
    order_rows,
    partition,
    rank_of,
    rounding_margin,
    row_of,
)
from rlike.numerics.stream_kernels import skip_words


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
    for at in range(count):
        tree = harvest.nodes[harvest.starts[at] :]
        size = _grow_tree(state, task, bag, sorter, growth, tree)
        harvest.starts[at + 1] = harvest.starts[at] + size
        assess_tree(state, task, bag, out_of_bag, test, shuffling, harvest, tree[:size], first + at)
    return True


@inlined_kernel
def _grow_tree(
    state: np.ndarray, task: Task, bag: Bag, sorter: Sorter, growth: Growth, tree: np.ndarray
) -> int:
    spans = growth.spans
    _set_span(spans[0], 0, draw_bag(state, bag), 0, len(bag.drawn))
    for at in range(len(bag.drawn)):
        row = growth.draws[at] = bag.drawn[at]
        growth.weights[row] = bag.times[row]
    at, size, level_end = WHOLE(0), WHOLE(1), 0
    while at < size:
        if at == level_end:
            level_end = size
            find_means(task.response, growth, at, level_end)
        row_start, row_stop, start, stop = spans[at, 0], spans[at, 1], spans[at, 2], spans[at, 3]
        rows, draws, node = bag.rows[row_start:row_stop], growth.draws[start:stop], tree[at]
        mean, largest = growth.moments[at, 0], growth.moments[at, 1]
        node["variable"], node["left"], node["cut"], node["value"] = LEAF, 0, 0.0, mean
        at += 1
        if (at > 1 and len(draws) <= task.node_size) or size + 2 > task.most_nodes:
            continue
        margin = rounding_margin(len(draws), largest)
        variable, cut, last = _best_split(state, task, sorter, growth, rows, draws, mean, margin)
        if variable == LEAF:
            continue
        node["variable"], node["left"] = variable, size
        node["cut"] = _mark_sides(task, growth, variable, cut, rows, draws)
        row_middle = row_start + partition(rows, growth.goes_left, growth.spare)
        middle = start + partition(draws, growth.goes_left, growth.spare)
        # A stale cut can leave a side empty. R then fills it with one draw, and gives up the last.
        if middle == stop:
            row_middle = row_stop = row_stop - _drop_last_draw(growth.weights, rows, draws)
            middle -= 1
        elif middle == start:
            line_up(task, sorter, growth.levels, last, rows, draws)
            sort_draws(growth.line, sorter.entries[: len(rows)], draws)
            row_stop -= _drop_last_draw(growth.weights, rows, draws)
            _put_first(draws, bag.drawn[start + row_of(growth.line.entries[0])])
            middle += 1
        _set_span(spans[size], row_start, row_middle, start, middle)
        _set_span(spans[size + 1], row_middle, row_stop, middle, stop)
        size += 2
    return size


@inner_kernel
def _set_span(span: np.ndarray, row_start: int, row_stop: int, start: int, stop: int) -> None:
    span[0], span[1], span[2], span[3] = row_start, row_stop, start, stop


@inlined_kernel
def _best_split(
    state: np.ndarray,
    task: Task,
    sorter: Sorter,
    growth: Growth,
    rows: np.ndarray,
    draws: np.ndarray,
    mean: float,
    margin: float,
) -> tuple[int, float, int]:
    """The winning variable and cut, and the last variable tried."""
    variable_count, entries = len(task.values), sorter.entries[: len(rows)]
    response, weights, line, pools = task.response, growth.weights, growth.line, growth.pools
    for variable in range(variable_count):
        growth.untried[variable] = variable
    leader, best, best_is_exact, ties = WHOLE(LEAF), 0.0, True, WHOLE(1)
    # A cut is a variable and the rows on either side. As in R, a variable that finds none enters
    # with the last one found.
    cut = pending_cut = (WHOLE(LEAF), WHOLE(0), WHOLE(0))
    for turn in range(task.tries):
        variable = take(state, growth.untried, variable_count - turn)
        is_pooled = not task.level_counts[variable] and pools.rank_counts[variable] <= len(rows)
        if is_pooled:
            lined_up = entries[: pool_ties(response, weights, sorter, pools, variable, rows)]
            responses, sizes = pools.means, pools.sizes
        else:
            line_up(task, sorter, growth.levels, variable, rows, draws)
            lined_up, responses, sizes = entries, response, weights
        if rank_of(lined_up[0]) == rank_of(lined_up[-1]):
            continue
        score, lower, upper, records = quick_scan(
            responses, sizes, lined_up, len(draws), mean, margin
        )
        is_exact = records < 0 or abs(score - best) <= margin
        if is_exact:
            if is_pooled:
                order_rows(sorter, variable, rows)
            score_exactly(response, weights, line, entries, draws, mean)
            score, lower, upper = exact_contest(state, line, len(draws))
        else:
            skip_words(state, records)
            if is_pooled:
                lower, upper = pools.members[lower], pools.members[upper]
        if lower >= 0:
            pending_cut = (variable, lower, upper)
        if abs(score - best) <= margin and not best_is_exact:
            line_up(task, sorter, growth.levels, leader, rows, draws)
            score_exactly(response, weights, line, entries, draws, mean)
            best, best_is_exact = best_exact_score(line, len(draws)), True
        leads, ties = contest(state, score, best, ties, False)
        if leads:
            leader, best, best_is_exact, cut = variable, score, is_exact, pending_cut
    if leader != LEAF:
        growth.purity[leader] += best
    return leader, _midpoint(task, growth.levels, cut, draws), variable


@inlined_kernel
def _midpoint(task: Task, levels: Levels, cut: tuple[int, int, int], draws: np.ndarray) -> float:
    """Found for the winner alone, since the values are seldom in the cache."""
    variable, lower, upper = cut
    if variable == LEAF:
        return 0.0
    values, count = task.values[variable], task.level_counts[variable]
    if not count:
        return (values[lower] + values[upper]) / 2
    find_level_means(task.response, values, count, levels, draws)
    return (levels.scores[int(values[lower])] + levels.scores[int(values[upper])]) / 2


@inlined_kernel
def _mark_sides(
    task: Task, growth: Growth, variable: int, cut: float, rows: np.ndarray, draws: np.ndarray
) -> float:
    """Fills `goes_left`, and gives the cut as a node stores it."""
    values, count, means = task.values[variable], task.level_counts[variable], growth.levels.scores
    if not count:
        for row in rows:
            growth.goes_left[row] = values[row] <= cut
        return cut
    find_level_means(task.response, values, count, growth.levels, draws)
    for row in rows:
        growth.goes_left[row] = means[int(values[row])] <= cut
    left_levels = 0
    for level in range(count):
        left_levels |= (means[level] < cut) << level
    return float(left_levels)


@inner_kernel
def _drop_last_draw(weights: np.ndarray, rows: np.ndarray, draws: np.ndarray) -> int:
    """Gives 1 if that was the only draw of its row, whose place the last row then takes."""
    dropped = draws[-1]
    weights[dropped] -= 1
    if weights[dropped]:
        return 0
    for at in range(len(rows)):
        if rows[at] == dropped:
            rows[at] = rows[-1]
    return 1


@inner_kernel
def _put_first(draws: np.ndarray, stray: int) -> None:
    for at in range(len(draws)):
        draws[at], stray = stray, draws[at]
