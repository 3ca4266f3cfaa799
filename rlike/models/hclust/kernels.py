"""Compiled agglomeration, with R's rule for ties.

A cluster goes by its lowest row, and remembers its nearest neighbour among later clusters. The next
merge is the first cluster whose remembered distance is least.
"""

import numpy as np

from rlike.models.distances.kernels import row_offset
from rlike.models.hclust.solver import LARGEST_DISTANCE, Linkage
from rlike.numerics.compiled import inner_kernel, kernel, prefetch

_LIVE, _DEAD = np.iinfo(np.int64).min, np.iinfo(np.int64).max
_SEARCH_BLOCK = 256
_ROWS_AHEAD = 64


@inner_kernel
def _rank(bits: int, status: int) -> int:
    """An integer that sorts as the double with these bits does, and last for a dead cluster."""
    return max(bits if bits >= 0 else _LIVE - bits, status)


@inner_kernel
def _first_least(bits: np.ndarray, status: np.ndarray) -> int:
    """The first live position with the least value, or -1. Minima of integers vectorise."""
    least, found = _DEAD, -1
    for start in range(0, len(bits), _SEARCH_BLOCK):
        block, block_status = bits[start : start + _SEARCH_BLOCK], status[start:]
        lowest = _DEAD
        for at in range(len(block)):
            lowest = min(lowest, _rank(block[at], block_status[at]))
        if lowest < least:
            least, found = lowest, start
    while found >= 0 and _rank(bits[found], status[found]) != least:
        found += 1
    return found


@inner_kernel
def _find_neighbour(
    work: np.ndarray, row: int, status: np.ndarray, neighbours: np.ndarray, nearest: np.ndarray
) -> None:
    offset = row_offset(row, len(status))
    later = work[offset + row + 1 : offset + len(status)]
    found = _first_least(later.view(np.int64), status[row + 1 :])
    neighbours[row] = row + 1 + found
    nearest[row] = later[found] if found >= 0 else np.inf


@kernel
def copy_rows(
    packed: np.ndarray,
    squares: bool,
    first_row: int,
    end_row: int,
    work: np.ndarray,
    neighbours: np.ndarray,
    nearest: np.ndarray,
) -> bool:
    """Copies these rows into `work` and finds their neighbours. False if a distance is unusable."""
    size = len(nearest)
    status = np.empty(size, np.int64)
    status.fill(_LIVE)
    unusable = 0
    for row in range(first_row, end_row):
        offset = row_offset(row, size)
        source, target = packed[offset + row + 1 : offset + size], work[offset + row + 1 :]
        for at in range(len(source)):
            unusable += not abs(source[at]) < LARGEST_DISTANCE
            target[at] = source[at] * source[at] if squares else source[at]
        _find_neighbour(work, row, status, neighbours, nearest)
    return unusable == 0


@inner_kernel
def _joined_distance(
    linkage: int, first: float, second: float, between: float, m: float, n: float, other: float
) -> float:
    """Lance and Williams's update for parts of sizes `m` and `n`, in the order of R's rounding."""
    if linkage == Linkage.COMPLETE.value:
        return max(first, second)
    if linkage == Linkage.SINGLE.value:
        return min(first, second)
    if linkage == Linkage.AVERAGE.value:
        return (m * first + n * second) / (m + n)
    if linkage == Linkage.MCQUITTY.value:
        return (first + second) / 2
    if linkage == Linkage.MEDIAN.value:
        return (first + second - between / 2) / 2
    if linkage == Linkage.CENTROID.value:
        return (m * first + n * second - m * n * between / (m + n)) / (m + n)
    return ((m + other) * first + (n + other) * second - other * between) / (m + n + other)


@kernel
def agglomerate(
    work: np.ndarray,
    linkage: int,
    sizes: np.ndarray,
    neighbours: np.ndarray,
    nearest: np.ndarray,
    pairs: np.ndarray,
    heights: np.ndarray,
) -> None:
    """Makes as many merges as `pairs` holds, and fills it with the two clusters, lower first."""
    size = len(sizes)
    status, live, offsets = (
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )
    for row in range(size):
        status[row], live[row], offsets[row] = _LIVE, row, row_offset(row, size)
    stale = np.empty(size, np.int64)
    for step in range(len(pairs)):
        low = _first_least(nearest.view(np.int64), status)
        high, between, count = neighbours[low], nearest[low], size - step - 1
        pairs[step, 0], pairs[step, 1], heights[step] = low, high, between
        status[high] = _DEAD
        before = _remove(live[: count + 1], high)
        parts, stale_count = (between, sizes[low], sizes[high]), 0
        for at in range(before):
            # Earlier clusters hold their distances down a column, one cache line to each.
            ahead = live[min(at + _ROWS_AHEAD, before - 1)]
            prefetch(work, offsets[ahead] + high)
            prefetch(work, offsets[ahead] + (low if ahead < low else high))
            other = live[at]
            if other != low:
                to_low = offsets[other] + low if other < low else offsets[low] + other
                first, second = work[np.uint64(to_low)], work[np.uint64(offsets[other] + high)]
                joined = _joined_distance(linkage, first, second, *parts, sizes[other])
                work[np.uint64(to_low)] = joined
                if other < low and joined < nearest[other]:
                    neighbours[other], nearest[other] = low, joined
                    continue
            if neighbours[other] == low or neighbours[other] == high:
                stale[stale_count] = other
                stale_count += 1
        for other in live[before:count]:
            to_low, to_high = np.uint64(offsets[low] + other), np.uint64(offsets[high] + other)
            size_of_other = sizes[np.uint64(other)]
            work[to_low] = _joined_distance(
                linkage, work[to_low], work[to_high], *parts, size_of_other
            )
        sizes[low] += sizes[high]
        for other in stale[:stale_count]:
            _find_neighbour(work, other, status, neighbours, nearest)


@kernel
def keep_only(work: np.ndarray, kept: np.ndarray, size: int) -> None:
    """Closes up the triangle of `size` clusters to that of the `kept` ones."""
    written = np.uint64(0)
    for at in range(len(kept)):
        offset = row_offset(kept[at], size)
        for later in kept[at + 1 :]:
            work[written] = work[np.uint64(offset + later)]
            written += np.uint64(1)


@inner_kernel
def _remove(ascending: np.ndarray, value: int) -> int:
    """Closes the gap where `value` was, and returns its position."""
    position = 0
    for at in range(len(ascending)):
        position += ascending[at] < value
    rest = ascending[position:]
    for at in range(len(rest) - 1):
        rest[at] = rest[at + 1]
    return position


@kernel
def describe_merges(
    pairs: np.ndarray, merge: np.ndarray, spans: np.ndarray, order: np.ndarray
) -> None:
    """Fills R's `merge`, the leaves' `order`, and each merge's `spans` in that order."""
    size = len(order)
    names, counts = np.empty(size, np.int64), np.empty(size, np.int64)
    for row in range(size):
        names[row], counts[row] = -row - 1, 1
    for step in range(size - 1):
        low, high = pairs[step, 0], pairs[step, 1]
        left, right = (high, low) if names[low] > 0 and names[high] < names[low] else (low, high)
        merge[step, 0], merge[step, 1] = names[left], names[right]
        spans[step, 0], spans[step, 1], spans[step, 2] = 0, counts[left], counts[low] + counts[high]
        names[low], counts[low] = step + 1, spans[step, 2]
    for step in range(size - 2, -1, -1):
        spans[step, 1] += spans[step, 0]
        spans[step, 2] += spans[step, 0]
        for side in range(2):
            if merge[step, side] < 0:
                order[spans[step, side]] = -merge[step, side] - 1
            else:
                spans[merge[step, side] - 1, 0] = spans[step, side]


@kernel
def number_groups(pairs: np.ndarray, groups: np.ndarray) -> None:
    """Each row's group after these merges, numbered from 0 as they first appear."""
    for row in range(len(groups)):
        groups[row] = row
    for step in range(len(pairs)):
        groups[pairs[step, 1]] = pairs[step, 0]
    count = 0
    for row in range(len(groups)):
        if groups[row] == row:
            groups[row] = count
            count += 1
        else:
            groups[row] = groups[groups[row]]


@kernel
def fill_cophenetic(
    spans: np.ndarray, order: np.ndarray, heights: np.ndarray, packed: np.ndarray
) -> None:
    for step in range(len(heights)):
        for first in order[spans[step, 0] : spans[step, 1]]:
            for second in order[spans[step, 1] : spans[step, 2]]:
                at = row_offset(min(first, second), len(order)) + max(first, second)
                packed[at] = heights[step]
