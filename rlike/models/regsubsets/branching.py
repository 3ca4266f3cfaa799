"""Exhaustive search by branch and bound, after Gatu and Kontoghiorghes (2006).

A node is an ordered list of columns, of which the first few are fixed. Its triangle gives the fit
of every leading part at once, and each child drops one free column and fixes those before it. No
subset fits better than the node that holds it, so most children need never be made.
"""

from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.numerics.compiled import INNER, inner_kernel, kernel, kernel_with

_WORK_BETWEEN_INTERRUPTS = 50_000_000
_MOST_TURNS = 400
_MOST_UNSORTED_ROOM = 4


class Tree(NamedTuple):
    """The nodes from the root to the one in hand, by depth."""

    triangles: np.ndarray
    """Of the free columns, with the response beside them."""
    orders: np.ndarray
    fixed: np.ndarray
    free: np.ndarray
    rss: np.ndarray
    costs: np.ndarray
    """What dropping each free column adds to the residual sum of squares."""
    waiting: np.ndarray
    """How many children are still to be tried; -1 for a node not yet opened."""
    row: np.ndarray


class Records(NamedTuple):
    """By size and rank: the best subsets so far."""

    rss: np.ndarray
    columns: np.ndarray


def best_subsets(
    triangle: np.ndarray, largest: int, per_size: int, patient: bool
) -> list[tuple[float, tuple[int, ...]]]:
    """`triangle` is square, with the response last. Only a `patient` search never gives up."""
    width, levels = len(triangle) - 1, largest + 1
    fixed, free, waiting = np.zeros((3, levels), np.intp)
    orders = np.zeros((levels, width), np.intp)
    triangles, costs = np.zeros((levels, width, width + 1)), np.zeros((levels, width))
    tree = Tree(triangles, orders, fixed, free, np.zeros(levels), costs, waiting, np.zeros(width))
    triangles[0], orders[0], free[0], waiting[0] = triangle[:-1], np.arange(width), width, -1
    tree.rss[0] = triangle[-1, -1] ** 2
    shape = (largest + 1, per_size)
    records = Records(np.full(shape, np.inf), np.zeros((*shape, largest), np.intp))
    depth = turns = 0
    while depth >= 0:
        if turns == _MOST_TURNS and not patient:
            raise RlikeError(
                "so many subsets fit nearly as well as the best that the search may take hours. "
                "Lower 'nvmax', give method=\"forward\", or really_big=True to let it run"
            )
        depth, turns = _explore(tree, records, depth), turns + 1
    return [
        (float(records.rss[size, rank]), tuple(records.columns[size, rank, :size].tolist()))
        for size, rank in zip(*(records.rss < np.inf).nonzero())
    ]


@kernel
def _explore(tree: Tree, records: Records, depth: int) -> int:
    """Searches for a while, so that Ctrl-C is heard. Returns the depth reached; -1 at the end."""
    largest, work = len(records.rss) - 1, 0
    while depth >= 0 and work < _WORK_BETWEEN_INTERRUPTS:
        fixed, free = tree.fixed[depth], tree.free[depth]
        if tree.waiting[depth] < 0:
            work += free**2
            tree.waiting[depth] = _open(tree, records, depth)
        elif tree.waiting[depth] == 0:
            depth -= 1
        else:
            tree.waiting[depth] -= 1
            dropped, to_beat = tree.waiting[depth], 0.0
            for size in range(fixed + dropped + 1, min(fixed + free - 1, largest) + 1):
                to_beat = max(to_beat, records.rss[size, -1])
            if tree.rss[depth] + tree.costs[depth, dropped] < to_beat:
                # The last child takes its parent's place, which keeps the tree shallow.
                child = depth + (dropped > 0)
                _make_child(tree, depth, child, dropped)
                depth = child
    return depth


@inner_kernel
def _open(tree: Tree, records: Records, depth: int) -> int:
    """Records the node's own subsets, and returns how many children it has."""
    fixed, free = tree.fixed[depth], tree.free[depth]
    room = min(free, len(records.rss) - 1 - fixed)
    while room > 0 and records.rss[fixed + room, -1] <= tree.rss[depth]:
        room -= 1
    if room <= 1:
        if room:
            _record_additions(tree, records, depth)
        return 0
    if room > _MOST_UNSORTED_ROOM:
        _find_costs(tree, depth)
        _put_costliest_first(tree, depth)
    else:
        # So near the leaves, sorting the columns takes longer than trying them.
        for j in range(room):
            tree.costs[depth, j] = 0
    _record_leading_parts(tree, records, depth)
    return min(free - 1, room)


@kernel_with(**INNER, fastmath={"reassoc", "contract"})
def _find_costs(tree: Tree, depth: int) -> None:
    """A coefficient's square over its unscaled variance, from a row of the inverse triangle."""
    triangle, row, free = tree.triangles[depth], tree.row, tree.free[depth]
    for j in range(free):
        for i in range(j, free):
            row[i] = i == j
        slope = variance = 0.0
        for i in range(j, free):
            entry = row[i] * (1 / triangle[i, i])
            slope += entry * triangle[i, free]
            variance += entry * entry
            for later in range(np.uintp(i + 1), np.uintp(free)):
                row[later] -= entry * triangle[i, later]
        tree.costs[depth, j] = slope * slope / variance


@inner_kernel
def _put_costliest_first(tree: Tree, depth: int) -> None:
    """Then the largest subtrees lack the columns that matter most, and are soonest cut."""
    triangle, costs, free = tree.triangles[depth], tree.costs[depth], tree.free[depth]
    order = tree.orders[depth, tree.fixed[depth] :]
    for start in range(1, free):
        j = start
        while j > 0 and costs[j - 1] < costs[j]:
            costs[j - 1], costs[j] = costs[j], costs[j - 1]
            order[j - 1], order[j] = order[j], order[j - 1]
            triangle[j, j - 1] = 0
            for i in range(j + 1):
                triangle[i, j - 1], triangle[i, j] = triangle[i, j], triangle[i, j - 1]
            _rotate(triangle, j - 1, free)
            j -= 1


@inner_kernel
def _rotate(triangle: np.ndarray, top: int, last: int) -> None:
    """Turns rows `top` and the next so as to clear the entry under the diagonal."""
    length = np.sqrt(triangle[top, top] ** 2 + triangle[top + 1, top] ** 2)
    if length > 0:
        inverse = 1 / length
        cosine, sine = triangle[top, top] * inverse, triangle[top + 1, top] * inverse
        for j in range(np.uintp(top), np.uintp(last + 1)):
            upper, lower = triangle[top, j], triangle[top + 1, j]
            triangle[top, j] = cosine * upper + sine * lower
            triangle[top + 1, j] = cosine * lower - sine * upper


@inner_kernel
def _make_child(tree: Tree, depth: int, child: int, dropped: int) -> None:
    source, triangle = tree.triangles[depth], tree.triangles[child]
    fixed, free = tree.fixed[depth] + dropped, tree.free[depth] - dropped - 1
    for at in range(fixed + free):
        tree.orders[child, at] = tree.orders[depth, at + (at >= fixed)]
    for i in range(free + 1):
        for j in range(np.uintp(max(i - 1, 0)), np.uintp(free + 1)):
            triangle[i, j] = source[i + dropped, j + np.uintp(dropped + 1)]
    for top in range(free):
        _rotate(triangle, top, free)
    tree.rss[child] = tree.rss[depth] + triangle[free, free] ** 2
    tree.fixed[child], tree.free[child], tree.waiting[child] = fixed, free, -1


@inner_kernel
def _record_leading_parts(tree: Tree, records: Records, depth: int) -> None:
    fixed, free, order, rss = (
        tree.fixed[depth],
        tree.free[depth],
        tree.orders[depth],
        tree.rss[depth],
    )
    for last in range(free - 1, -1, -1):
        if fixed + last + 1 < len(records.rss):
            _record(records, rss, order, fixed + last, order[fixed + last])
        rss += tree.triangles[depth, last, free] ** 2


@inner_kernel
def _record_additions(tree: Tree, records: Records, depth: int) -> None:
    """Where there is room for just one more column, each is tried without any child."""
    triangle, order = tree.triangles[depth], tree.orders[depth]
    fixed, free, below = tree.fixed[depth], tree.free[depth], tree.rss[depth]
    for j in range(free - 1, -1, -1):
        shared = square = rest = 0.0
        for i in range(j + 1):
            shared += triangle[i, j] * triangle[i, free]
            square += triangle[i, j] ** 2
        slope = shared / square
        for i in range(j + 1):
            rest += (triangle[i, free] - slope * triangle[i, j]) ** 2
        _record(records, below + rest, order, fixed, order[fixed + j])
        below += triangle[j, free] ** 2


@inner_kernel
def _record(records: Records, rss: float, order: np.ndarray, count: int, last: int) -> None:
    """Offers the first `count` columns of `order` with the column `last`."""
    size, rank = count + 1, records.rss.shape[1] - 1
    if not rss < records.rss[size, rank]:
        return
    while rank > 0 and rss < records.rss[size, rank - 1]:
        records.rss[size, rank] = records.rss[size, rank - 1]
        for at in range(size):
            records.columns[size, rank, at] = records.columns[size, rank - 1, at]
        rank -= 1
    records.rss[size, rank] = rss
    for at in range(size):
        records.columns[size, rank, at] = order[at] if at < count else last
