"""The tree of merges, from a packed triangle of distances. Rows count from 0."""

from enum import IntEnum

import numpy as np

from rlike.loading import record
from rlike.models.distances.solver import new_triangle
from rlike.numerics.threads import map_in_threads

LARGEST_DISTANCE = 1e140
"""Below this, neither a square nor a sum weighted by sizes can overflow."""
CLOSED_UP_ABOVE = 500
_PAIRS_FOR_A_THREAD = 1_000_000


class Linkage(IntEnum):
    WARD_D = 0
    SINGLE = 1
    COMPLETE = 2
    AVERAGE = 3
    MCQUITTY = 4
    MEDIAN = 5
    CENTROID = 6
    WARD_D2 = 7


@record
class Tree:
    pairs: np.ndarray
    """The lowest row of each of a merge's two clusters, the lower first."""
    heights: np.ndarray
    merge: np.ndarray
    """R's form of `pairs`: a negated row number, or the number of an earlier step."""
    order: np.ndarray
    """The rows, as the dendrogram's leaves from left to right."""
    spans: np.ndarray
    """Where in `order` each merge's first branch starts, its second starts, and its second ends."""

    def cophenetic(self) -> np.ndarray:
        from rlike.models.hclust.kernels import fill_cophenetic

        packed = new_triangle(len(self.order))
        fill_cophenetic(self.spans, self.order, self.heights, packed)
        return packed


def grow_tree(packed: np.ndarray, sizes: np.ndarray, linkage: Linkage) -> Tree | None:
    """Merges clusters of these `sizes` down to one. None if a distance is missing or too large."""
    from rlike.models.hclust import kernels

    size, squares = len(sizes), linkage == Linkage.WARD_D2
    work, neighbours, nearest = np.empty_like(packed), np.empty(size, np.int64), np.empty(size)
    step = max(1, _PAIRS_FOR_A_THREAD // size)

    def copy_from(row: int) -> bool:
        end = min(row + step, size)
        return kernels.copy_rows(packed, squares, row, end, work, neighbours, nearest)

    if not all(map_in_threads(copy_from, range(0, size, step))):
        return None
    pairs, heights = _merges(work, linkage, sizes.copy(), neighbours, nearest)
    merge, spans = np.empty_like(pairs), np.empty((size - 1, 3), np.int64)
    order = np.empty(size, np.int64)
    kernels.describe_merges(pairs, merge, spans, order)
    with np.errstate(invalid="ignore"):
        return Tree(pairs, np.sqrt(heights) if squares else heights, merge, order, spans)


def _merges(
    work: np.ndarray,
    linkage: Linkage,
    sizes: np.ndarray,
    neighbours: np.ndarray,
    nearest: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Memory sets the pace, so a large triangle is closed up now and then around what is left."""
    from rlike.models.hclust.kernels import agglomerate, keep_only

    pairs, heights = np.empty((len(sizes) - 1, 2), np.int64), np.empty(len(sizes) - 1)
    rows, done = np.arange(len(sizes)), 0
    while True:
        size = len(rows)
        steps = slice(done, done + (size // 3 if size > CLOSED_UP_ABOVE else size - 1))
        agglomerate(work, int(linkage), sizes, neighbours, nearest, pairs[steps], heights[steps])
        gone, pairs[steps], done = pairs[steps, 1].copy(), rows[pairs[steps]], steps.stop
        if done == len(pairs):
            return pairs, heights
        kept = np.delete(np.arange(size), gone)
        keep_only(work, kept, size)
        rows, sizes, nearest = rows[kept], sizes[kept], nearest[kept]
        neighbours = kept.searchsorted(neighbours[kept])


def cut_into(pairs: np.ndarray, count: int) -> np.ndarray:
    """Each row's group when `count` are left, numbered from 0 as they first appear."""
    from rlike.models.hclust.kernels import number_groups

    groups = np.empty(len(pairs) + 1, np.int64)
    number_groups(pairs[: len(groups) - count], groups)
    return groups
