"""The best split on one variable. A score is the children's deviance, added up as R adds it."""

import math

import numpy as np

from rlike.models.tree.records import Scoring
from rlike.numerics.compiled import inlined_kernel, inner_kernel
from rlike.numerics.node_kernels import ROW, WHOLE, rank_of, row_of


@inner_kernel
def regression_cut(
    response: np.ndarray, entries: np.ndarray, least_child: int
) -> tuple[float, float, int]:
    """The least score, the next least, and the rows left of the best cut."""
    squares = total = left = 0.0
    for entry in entries:
        value = response[row_of(entry)]
        squares, total = squares + value * value, total + value
    size, best, runner_up, found = len(entries), np.inf, np.inf, 0
    for at in range(size - least_child):
        left += response[row_of(entries[at])]
        score = _squares_left(squares, left, total - left, at + 1, size - at - 1)
        is_cut = (at + 1 >= least_child) & (rank_of(entries[at]) != rank_of(entries[at + 1]))
        if is_cut & (score < runner_up):
            runner_up = score
            if score < best:
                best, runner_up, found = score, best, at + 1
    return best, runner_up, found


@inner_kernel
def _squares_left(
    squares: float, left: float, right: float, left_size: int, right_size: int
) -> float:
    return squares - left * left / left_size - right * right / right_size


@inner_kernel
def class_cut(
    response: np.ndarray, entries: np.ndarray, scoring: Scoring, target: float
) -> tuple[float, int]:
    """The least score, if that is below `target`, and the rows left of its cut."""
    totals, left, size = scoring.totals, scoring.left, len(entries)
    for own in range(len(totals)):
        totals[own] = left[own] = 0.0
    for entry in entries:
        totals[ROW(response[row_of(entry)])] += 1
    # Moving one row lowers the deviance by less than this, so a poor cut rules out those after it.
    fall = 2 * (math.log(size + 1) + 2)
    best, found, next_tried = np.inf, 0, scoring.least_child
    for at in range(size - scoring.least_child):
        left[ROW(response[row_of(entries[at])])] += 1
        left_size, right_size = at + 1, size - at - 1
        if left_size < next_tried or rank_of(entries[at]) == rank_of(entries[at + 1]):
            continue
        if not scoring.by_gini:
            score = _deviance(scoring.entropy, left, totals, left_size, right_size)
            next_tried = left_size + int((score - min(best, target)) / fall)
        else:
            on_left, on_right = _purities(left, totals, left_size, right_size)
            score = 2 * (size - left_size * on_left - right_size * on_right)
            # R scores each variable's first cut by the purity of its right side.
            score = score if found else 2 * right_size * on_right
        if score < best:
            best, found = score, left_size
    return best, found


@inner_kernel
def _deviance(
    entropy: np.ndarray, left: np.ndarray, totals: np.ndarray, left_size: int, right_size: int
) -> float:
    score = entropy[ROW(left_size)] + entropy[ROW(right_size)]
    for own in range(len(totals)):
        score -= entropy[ROW(left[own])] + entropy[ROW(totals[own] - left[own])]
    return 2 * score


@inner_kernel
def _purities(
    left: np.ndarray, totals: np.ndarray, left_size: int, right_size: int
) -> tuple[float, float]:
    on_left = on_right = 0.0
    for own in range(len(totals)):
        left_share, right_share = left[own] / left_size, (totals[own] - left[own]) / right_size
        on_left, on_right = on_left + left_share * left_share, on_right + right_share * right_share
    return on_left, on_right


@inner_kernel
def best_levels(
    response: np.ndarray,
    values: np.ndarray,
    count: int,
    in_level_order: bool,
    rows: np.ndarray,
    scoring: Scoring,
) -> tuple[float, int, int]:
    """The least score of a factor with `count` levels, and its left and right levels."""
    squares, present = _tabulate(response, values, count, rows, scoring)
    first = present & -present
    others, sizes, scores = present - first, scoring.level_sizes, scoring.level_scores
    if not others:
        return np.inf, 0, 0
    if not others & (others - 1):
        return _two_levels_score(scoring, count, first, len(rows), squares), first, others
    if scoring.class_count > 2 and not in_level_order:
        best, found = _best_subset(scoring, count, first, others, len(rows))
        return best, found, present - found
    for level in range(count):
        mean = (
            scoring.by_level[level, scoring.class_count // 2] / sizes[level]
            if not in_level_order
            else level
        )
        scores[level] = mean if sizes[level] else np.inf
    best, found, levels = np.inf, 0, _levels_up_to_next(scores, count, WHOLE(0))
    while levels != present:
        left_size = _add_up_levels(scoring, count, levels)
        score = _side_score(scoring, left_size, len(rows) - left_size, squares)
        if score < best:
            best, found = score, levels
        levels = _levels_up_to_next(scores, count, levels)
    return best, found, present - found


@inlined_kernel
def _tabulate(
    response: np.ndarray, values: np.ndarray, count: int, rows: np.ndarray, scoring: Scoring
) -> tuple[float, int]:
    """Fills the sums by level and the totals. Gives the sum of squares and the levels present."""
    for level in range(count):
        scoring.level_sizes[level] = 0
        for own in range(len(scoring.totals)):
            scoring.by_level[level, own] = scoring.totals[own] = 0.0
    squares, present = 0.0, 0
    for row in rows:
        level, value = ROW(values[row]), response[row]
        own, amount = (int(value), 1.0) if scoring.class_count else (0, value)
        scoring.by_level[level, own] += amount
        scoring.totals[own] += amount
        scoring.level_sizes[level] += 1
        squares, present = squares + value * value, present | 1 << WHOLE(level)
    return squares, present


@inner_kernel
def _levels_up_to_next(scores: np.ndarray, count: int, levels: int) -> int:
    """`levels`, joined by those others that have the lowest score."""
    lowest, joining = np.finfo(np.float64).max, 0
    for level in range(count):
        if not levels >> level & 1 and scores[level] <= lowest:
            joining = (joining if scores[level] == lowest else 0) | 1 << level
            lowest = scores[level]
    return levels | joining


@inner_kernel
def _add_up_levels(scoring: Scoring, count: int, levels: int) -> int:
    """Fills `scoring.left`, and counts the rows of these levels."""
    size = 0
    for own in range(len(scoring.left)):
        scoring.left[own] = 0.0
    for level in range(count):
        if levels >> level & 1:
            size += scoring.level_sizes[level]
            for own in range(len(scoring.left)):
                scoring.left[own] += scoring.by_level[level, own]
    return size


@inner_kernel
def _side_score(scoring: Scoring, left_size: int, right_size: int, squares: float) -> float:
    left, totals = scoring.left, scoring.totals
    if min(left_size, right_size) < scoring.least_child:
        return np.inf
    if not scoring.class_count:
        return _squares_left(squares, left[0], totals[0] - left[0], left_size, right_size)
    if not scoring.by_gini:
        return _deviance(scoring.entropy, left, totals, left_size, right_size)
    score = float(left_size + right_size)
    for own in range(len(totals)):
        right = totals[own] - left[own]
        score -= left[own] * left[own] / left_size + right * right / right_size
    return 2 * score


@inlined_kernel
def _two_levels_score(scoring: Scoring, count: int, first: int, size: int, squares: float) -> float:
    """The same number as `_side_score`, but R adds it up in another order."""
    left_size = _add_up_levels(scoring, count, first)
    if min(left_size, size - left_size) < scoring.least_child:
        return np.inf
    if scoring.by_gini:
        on_left, on_right = _purities(scoring.left, scoring.totals, left_size, size - left_size)
        return 2 * (left_size * (1 - on_left) + (size - left_size) * (1 - on_right))
    score = 0.0
    for level in range(count):
        sums, level_size = scoring.by_level[level], scoring.level_sizes[level]
        if scoring.class_count:
            for own in range(len(sums)):
                score -= scoring.entropy[ROW(sums[own])]
            score += scoring.entropy[level_size]
        elif level_size:
            score += sums[0] * sums[0] / level_size
    return 2 * score if scoring.class_count else squares - score


@inlined_kernel
def _best_subset(
    scoring: Scoring, count: int, first: int, others: int, size: int
) -> tuple[float, int]:
    """Counts through the sets of levels that could join the first, moving those that change."""
    best, found, joining = np.inf, 0, 0
    left_size = _add_up_levels(scoring, count, first)
    while joining != others:
        score = _side_score(scoring, left_size, size - left_size, 0.0)
        if score < best:
            best, found = score, first | joining
        following = (joining - others) & others
        level, changed = 0, joining ^ following
        while changed >> level:
            sign = (following >> level & 1) - (joining >> level & 1)
            left_size += sign * scoring.level_sizes[level]
            for own in range(len(scoring.left)):
                scoring.left[own] += sign * scoring.by_level[level, own]
            level += 1
        joining = following
    return best, found
