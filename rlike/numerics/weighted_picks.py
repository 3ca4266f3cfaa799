"""The loops behind R's `sample(prob=)`, written as those of `variates` are."""

from typing import Any

import numpy as np

from rlike.numerics.variates import uniform


def sort_descending(weights: Any, items: Any) -> None:
    """A heapsort of both in place. The order in which it leaves ties decides R's picks."""
    for parent in range(len(weights) // 2 - 1, -1, -1):
        _sift_down(weights, items, parent, len(weights))
    for last in range(len(weights) - 1, 0, -1):
        weights[0], weights[last] = weights[last], weights[0]
        items[0], items[last] = items[last], items[0]
        _sift_down(weights, items, 0, last)


def _sift_down(weights: Any, items: Any, at: int, end: int) -> None:
    weight, item = weights[at], items[at]
    while 2 * at + 1 < end:
        child = 2 * at + 1
        if child + 1 < end and weights[child + 1] < weights[child]:
            child += 1
        if weights[child] >= weight:
            break
        weights[at], items[at], at = weights[child], items[child], child
    weights[at], items[at] = weight, item


def distinct_picks(source: Any, out: np.ndarray, weights: Any) -> None:
    """Positions among `weights`, which sum to 1. A picked weight becomes 0, which adds nothing."""
    mass, last = 1.0, len(weights) - 1
    for drawn in range(len(out)):
        wanted, at, total = mass * uniform(source), 0, weights[0]
        while total < wanted and at < last:
            at += 1
            total += weights[at]
        while weights[at] == 0:  # rounding left a little over, which the last item takes
            at -= 1
        out[drawn] = at
        mass -= weights[at]
        weights[at] = 0.0


def pair_aliases(heights: Any, line: Any, aliases: Any, donor: int) -> None:
    """Walker's table: along `line`, each item is topped up to 1 by the current donor."""
    for at in range(len(line) - 1):
        item, giver = line[at], line[donor]
        aliases[item] = giver
        heights[giver] += heights[item] - 1
        if heights[giver] < 1:
            donor += 1
            if donor == len(line):
                return


def index_below(source: Any, bound: int) -> int:
    bits = (bound - 1).bit_length()
    while True:
        attempt = 0
        for _ in range(bits // 16 + 1):
            attempt = attempt << 16 | int(uniform(source) * 65536)
        if (attempt := attempt & ((1 << bits) - 1)) < bound:
            return attempt


def alias_picks(source: Any, out: np.ndarray, heights: Any, aliases: Any) -> None:
    for drawn in range(len(out)):
        at = index_below(source, len(heights))
        # R adds the position to both sides, and so rounds them.
        out[drawn] = at if uniform(source) + at < heights[at] + at else aliases[at]
