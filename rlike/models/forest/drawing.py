"""Every way in which a forest draws from R's stream."""

from typing import Any

import numpy as np

from rlike.models.forest.records import Bag
from rlike.numerics.compiled import inner_kernel
from rlike.numerics.stream_kernels import next_word, uniform


@inner_kernel
def pick(state: np.ndarray, count: int) -> int:
    """A position from one draw, which is not how `sample` picks."""
    return int(uniform(state) * count)


@inner_kernel
def take(state: np.ndarray, items: np.ndarray, count: int) -> int:
    """Picks among the first `count` items. The last of them fills the gap."""
    at = pick(state, count)
    item = items[at]
    items[at] = items[count - 1]
    return item


@inner_kernel
def contest(
    state: np.ndarray, score: float, best: float, ties: int, single_precision: bool
) -> tuple[bool, int]:
    """Whether a score takes the lead from the best so far, and the new count of ties.

    R draws for a new record too, as though it had then tied with itself.
    """
    if score > best:
        next_word(state)
        return True, 2
    if score != best:
        return False, ties
    chance: Any = np.float32(1 / (ties + 1)) if single_precision else 1 / (ties + 1)
    return uniform(state) < chance, ties + 1


@inner_kernel
def top_class(state: np.ndarray, scores: np.ndarray, single_precision: bool) -> int:
    best, winner, ties = 0.0, 0, 1
    for at in range(len(scores)):
        leads, ties = contest(state, scores[at], best, ties, single_precision)
        if leads:
            best, winner = scores[at], at
    return winner


@inner_kernel
def draw_bag(state: np.ndarray, bag: Bag) -> int:
    """Fills `drawn`, `times` and `rows`, and counts the distinct rows."""
    for row in range(len(bag.times)):
        bag.times[row], bag.rows[row] = 0, bag.pool[row]
    _sum_chances(bag.chances, bag.chance_sums)
    filled = 0
    for stratum in range(len(bag.sizes)):
        pool = bag.rows[bag.bounds[stratum] : bag.bounds[stratum + 1]]
        for taken in range(bag.sizes[stratum]):
            if len(bag.chances):
                row = _weighted_row(state, bag.chance_sums, bag.replace)
            elif bag.replace:
                row = pool[pick(state, len(pool))]
            else:
                row = take(state, pool, len(pool) - taken)
            bag.drawn[filled] = row
            bag.times[row] += 1
            filled += 1
    distinct = 0
    for row in range(len(bag.times)):
        bag.rows[distinct] = row
        distinct += bag.times[row] > 0
    return distinct


@inner_kernel
def _sum_chances(chances: np.ndarray, sums: np.ndarray) -> None:
    """The second half of `sums` holds the rows, and place k the sum of places 2k and 2k + 1."""
    half = len(sums) // 2
    for row in range(len(chances)):
        sums[half + row] = chances[row]
    for at in range(half - 1, 0, -1):
        sums[at] = sums[2 * at] + sums[2 * at + 1]


@inner_kernel
def _weighted_row(state: np.ndarray, sums: np.ndarray, replace: bool) -> int:
    """The row whose stretch of the cumulated chances holds the draw."""
    half, at, point = len(sums) // 2, 1, uniform(state) * sums[1]
    while at < half:
        at *= 2
        if sums[at + 1] and (point > sums[at] or not sums[at]):
            point, at = point - sums[at], at + 1
    row = at - half
    if not replace:
        sums[at] = 0.0
        while at > 1:
            at //= 2
            sums[at] = sums[2 * at] + sums[2 * at + 1]
    return row
