"""A k-d tree, cut by Maneewongvatana and Mount's sliding midpoints.

Of rows that are equally far, a search keeps those it meets first. So with one row in each leaf,
the cuts, and the order in which rows are swapped across them, decide ties just as in R's FNN.
"""

from typing import NamedTuple

import numpy as np

from rlike.models.knn.shortlist import Shortlists, admit, squared_distance
from rlike.numerics.compiled import inner_kernel, kernel

_NEARLY_LONGEST = 0.999


class Tree(NamedTuple):
    """Node 0 is above the root."""

    order: np.ndarray
    links: np.ndarray
    """A node's lower child, upper child and column; for a leaf, its span of `order` and -1."""
    cuts: np.ndarray
    """Its cell's lower end in that column, the upper end, and the cut."""
    box: np.ndarray
    points: np.ndarray
    """The rows in `order`."""


def build(train: np.ndarray, leaf_rows: int) -> Tree:
    count, columns = len(train), np.ascontiguousarray(train.T)
    order = np.arange(count, dtype=np.uintp)
    links, cuts = np.empty((2 * count, 3), np.intp), np.empty((2 * count, 3))
    box = np.array([columns.min(axis=1), columns.max(axis=1)])
    # The smaller side is cut first, so no more cells wait than the count has bits.
    cells, boxes = np.zeros((66, 4), np.intp), np.empty((66, *box.shape))
    cells[0, 1], boxes[0] = count, box
    _grow(columns, order, links, cuts, cells, boxes, leaf_rows)
    return Tree(order, links, cuts, box, train.take(order.view(np.intp), axis=0))


@kernel
def _grow(
    columns: np.ndarray,
    order: np.ndarray,
    links: np.ndarray,
    cuts: np.ndarray,
    cells: np.ndarray,
    boxes: np.ndarray,
    leaf_rows: int,
) -> None:
    """A waiting cell holds its first place, its end, its parent, and which child it is."""
    top, node, strays = 0, 0, np.empty((2, len(order) + 1), np.uintp)
    while top >= 0:
        start, end, parent, side = cells[top, 0], cells[top, 1], cells[top, 2], cells[top, 3]
        links[parent, side] = node = node + 1
        if end - start <= leaf_rows:
            links[node, 0], links[node, 1], links[node, 2] = start, end, -1
            top -= 1
            continue
        column, cut, below = _split(columns, order[start:end], boxes[top], strays)
        links[node, 2], place = column, start + below
        cuts[node, 0], cuts[node, 1] = boxes[top, 0, column], boxes[top, 1, column]
        cuts[node, 2] = cut
        for at in range(len(columns)):
            boxes[top + 1, 0, at], boxes[top + 1, 1, at] = boxes[top, 0, at], boxes[top, 1, at]
        lower, upper = (top + 1, top) if place - start < end - place else (top, top + 1)
        cells[lower, 0], cells[lower, 1], cells[lower, 2], cells[lower, 3] = start, place, node, 0
        cells[upper, 0], cells[upper, 1], cells[upper, 2], cells[upper, 3] = place, end, node, 1
        boxes[lower, 1, column] = boxes[upper, 0, column] = cut
        top += 1


@inner_kernel
def _split(
    columns: np.ndarray, rows: np.ndarray, box: np.ndarray, strays: np.ndarray
) -> tuple[int, float, int]:
    """The column, the cut, and how many rows the lower side gets."""
    column, least, most = _widest(columns, rows, box)
    middle, values = (box[0, column] + box[1, column]) / 2, columns[column]
    cut, below, through = min(max(middle, least), most), 0, 0
    for row in rows:
        below += values[row] < cut
        through += values[row] <= cut
    _gather(values, rows, below, cut, strays)
    if through > below:
        _gather(values, rows[below:], through - below, np.nextafter(cut, np.inf), strays)
    if middle != cut:
        return column, cut, 1 if middle < cut else len(rows) - 1
    return column, cut, min(max(len(rows) // 2, below), through)


@inner_kernel
def _widest(columns: np.ndarray, rows: np.ndarray, box: np.ndarray) -> tuple[int, float, float]:
    """Of the cell's longest sides, the one along which its rows spread most; and their range."""
    longest, widest = 0.0, (0, 1.0, 0.0)
    for column in range(len(columns)):
        longest = max(longest, box[1, column] - box[0, column])
    for column in range(len(columns)):
        if box[1, column] - box[0, column] >= _NEARLY_LONGEST * longest:
            least, most, values = np.inf, -np.inf, columns[column]
            for row in rows:
                least, most = min(least, values[row]), max(most, values[row])
            if most - least > widest[2] - widest[1]:
                widest = (column, least, most)
    return widest


@inner_kernel
def _gather(
    values: np.ndarray, rows: np.ndarray, count: int, bound: float, strays: np.ndarray
) -> None:
    """Brings the `count` rows under `bound` to the front, by Hoare's swaps from both ends.

    The places to swap are listed first, which needs no branch on the data.
    """
    highs, lows, high_count, low_count = strays[0], strays[1], np.uintp(0), np.uintp(0)
    for place in range(count):
        highs[high_count] = place
        high_count += np.uintp(values[rows[place]] >= bound)
    for place in range(len(rows) - 1, count - 1, -1):
        lows[low_count] = place
        low_count += np.uintp(values[rows[np.uintp(place)]] < bound)
    for at in range(high_count):
        rows[highs[at]], rows[lows[at]] = rows[lows[at]], rows[highs[at]]


@kernel
def search(tree: Tree, queries: np.ndarray, lists: Shortlists) -> None:
    """Fills each query's shortlist, going down the nearer side of every cut first."""
    waiting, reaches = np.empty(len(tree.order), np.intp), np.empty(len(tree.order))
    for query in range(len(queries)):
        _descend(tree, queries, query, lists, waiting, reaches)


@inner_kernel
def _descend(
    tree: Tree,
    queries: np.ndarray,
    query: int,
    lists: Shortlists,
    waiting: np.ndarray,
    reaches: np.ndarray,
) -> None:
    """A cell's reach is its squared distance from the query."""
    order, links, cuts, box, points = tree
    point, reach, limit = queries[query], 0.0, np.inf
    for column in range(len(point)):
        reach += max(box[0, column] - point[column], point[column] - box[1, column], 0.0) ** 2
    waiting[0], reaches[0], count = links[0, 0], reach, 1
    while count:
        count -= 1
        node, reach = np.uintp(waiting[count]), reaches[count]
        # Without slack, no tie is wanted.
        if reach > limit or (reach == limit and lists.slack == 1):
            continue
        while links[node, 2] >= 0:
            value = point[np.uintp(links[node, 2])]
            gap = value - cuts[node, 2]
            side = np.intp(gap >= 0)
            outside = max(cuts[node, 0] - value, value - cuts[node, 1], 0.0)
            waiting[np.uintp(count)] = links[node, 1 - side]
            reaches[np.uintp(count)] = further = reach + (gap * gap - outside * outside)
            count += further <= limit
            node = np.uintp(links[node, side])
        for place in range(np.uintp(links[node, 0]), np.uintp(links[node, 1])):
            distance = squared_distance(points, place, queries, query)
            if distance <= limit:
                limit = admit(lists, query, distance, int(np.intp(order[place])))
