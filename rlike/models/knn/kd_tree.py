"""A k-d tree with one row in each leaf, cut by Maneewongvatana and Mount's sliding midpoints.

Of rows that are equally far, a search keeps those it meets first. So the cuts, and the order in
which rows are swapped across them, decide ties just as they do in R's FNN.
"""

from typing import NamedTuple

import numpy as np

from rlike.models.knn.shortlist import insert, squared_distance
from rlike.numerics.compiled import inner_kernel, kernel

_NEARLY_LONGEST = 0.999


class Tree(NamedTuple):
    """A node is numbered by the place in `order` before which it cuts. Node 0 is above the root."""

    order: np.ndarray
    links: np.ndarray
    """A node's lower child, upper child and column. The leaf of a place is `~place`."""
    cuts: np.ndarray
    """Its cell's lower end in that column, the upper end, and the cut."""
    box: np.ndarray
    points: np.ndarray
    """The rows in `order`."""


def build(train: np.ndarray) -> Tree:
    count, columns = len(train), np.ascontiguousarray(train.T)
    order, links, cuts = np.arange(count), np.zeros((count, 3), np.intp), np.zeros((count, 3))
    box = np.array([columns.min(axis=1), columns.max(axis=1)])
    # The smaller side is cut first, so no more cells wait than the count has bits.
    cells, boxes = np.zeros((66, 4), np.intp), np.empty((66, *box.shape))
    cells[0, 1], boxes[0] = count, box
    _grow(columns, order, links, cuts, cells, boxes)
    return Tree(order, links, cuts, box, train.take(order, axis=0))


@kernel
def _grow(
    columns: np.ndarray,
    order: np.ndarray,
    links: np.ndarray,
    cuts: np.ndarray,
    cells: np.ndarray,
    boxes: np.ndarray,
) -> None:
    """A waiting cell holds its first place, its end, its parent, and which child it is."""
    top = 0
    while top >= 0:
        start, end, parent, side = cells[top, 0], cells[top, 1], cells[top, 2], cells[top, 3]
        if end - start == 1:
            links[parent, side] = ~start
            top -= 1
            continue
        column, cut, node = _split(columns, order, start, end, boxes[top])
        links[parent, side], links[node, 2] = node, column
        cuts[node, 0], cuts[node, 1] = boxes[top, 0, column], boxes[top, 1, column]
        cuts[node, 2] = cut
        for at in range(len(columns)):
            boxes[top + 1, 0, at], boxes[top + 1, 1, at] = boxes[top, 0, at], boxes[top, 1, at]
        lower, upper = (top + 1, top) if node - start < end - node else (top, top + 1)
        cells[lower, 0], cells[lower, 1], cells[lower, 2], cells[lower, 3] = start, node, node, 0
        cells[upper, 0], cells[upper, 1], cells[upper, 2], cells[upper, 3] = node, end, node, 1
        boxes[lower, 1, column] = boxes[upper, 0, column] = cut
        top += 1


@inner_kernel
def _split(
    columns: np.ndarray, order: np.ndarray, start: int, end: int, box: np.ndarray
) -> tuple[int, float, int]:
    """The column, the cut, and the place where the upper side begins."""
    column, least, most = _widest(columns, order, start, end, box)
    middle = (box[0, column] + box[1, column]) / 2
    cut = min(max(middle, least), most)
    below = _gather(columns[column], order, start, end, cut)
    through = _gather(columns[column], order, below, end, np.nextafter(cut, np.inf))
    if middle != cut:
        return column, cut, start + 1 if middle < cut else end - 1
    return column, cut, min(max(start + (end - start) // 2, below), through)


@inner_kernel
def _widest(
    columns: np.ndarray, order: np.ndarray, start: int, end: int, box: np.ndarray
) -> tuple[int, float, float]:
    """Of the cell's longest sides, the one along which its rows spread most; and their range."""
    longest, widest = 0.0, (0, 1.0, 0.0)
    for column in range(len(columns)):
        longest = max(longest, box[1, column] - box[0, column])
    for column in range(len(columns)):
        if box[1, column] - box[0, column] >= _NEARLY_LONGEST * longest:
            least, most = np.inf, -np.inf
            for place in range(start, end):
                value = columns[column, order[place]]
                least, most = min(least, value), max(most, value)
            if most - least > widest[2] - widest[1]:
                widest = (column, least, most)
    return widest


@inner_kernel
def _gather(values: np.ndarray, order: np.ndarray, start: int, end: int, bound: float) -> int:
    """Swaps from both ends until the rows under `bound` come first; gives the place after them."""
    while True:
        while start < end and values[order[start]] < bound:
            start += 1
        while start < end and values[order[end - 1]] >= bound:
            end -= 1
        if start == end:
            return start
        order[start], order[end - 1] = order[end - 1], order[start]


@kernel
def search(tree: Tree, queries: np.ndarray, distances: np.ndarray, rows: np.ndarray) -> None:
    """Fills each query's shortlist, going down the nearer side of every cut first."""
    order, links, cuts, box, points = tree
    waiting, reaches = np.empty(len(order), np.intp), np.empty(len(order))
    last = distances.shape[1] - 1
    for query in range(len(queries)):
        nearest, chosen, reach = distances[query], rows[query], 0.0
        for column in range(queries.shape[1]):
            value = queries[query, column]
            reach += max(box[0, column] - value, value - box[1, column], 0.0) ** 2
        waiting[0], reaches[0], count = links[0, 0], reach, 1
        while count:
            count -= 1
            node, reach = waiting[count], reaches[count]
            if reach >= nearest[last]:
                continue
            while node > 0:
                value = queries[query, links[node, 2]]
                gap = value - cuts[node, 2]
                side = np.intp(gap >= 0)
                outside = max(cuts[node, 0] - value, value - cuts[node, 1], 0.0)
                waiting[count] = links[node, 1 - side]
                reaches[count] = reach + (gap * gap - outside * outside)
                count += reaches[count] < nearest[last]
                node = links[node, side]
            distance = squared_distance(points, ~node, queries, query)
            if distance < nearest[last]:
                insert(nearest, chosen, last, distance, order[~node])
