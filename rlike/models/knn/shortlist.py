"""Exact distances, and each query's sorted list of the nearest rows so far."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.numerics.compiled import INNER, inner_kernel, kernel, kernel_with
from rlike.numerics.lanes import MASK_LANES, first_mark, marks_at_most, measuring

TILE = MASK_LANES
_CACHED_CELLS = 2**12
_UNDERFLOW = 1e-30
_SINGLE_EPSILON = 2.0**-23
_measure = measuring(TILE)
_inlined = kernel_with(inline="always", **INNER)


class Shortlists(NamedTuple):
    """Queries by places, nearest first, kept by the rule of R's `class` package.

    A list holds the rows within `slack` times the kth distance, and starts with room for 2k - 1.
    If it grows too long, its last entry stays only if it is within `keeping` times the kth, which
    in R means an exact tie, and if a spare place is left.
    """

    distances: np.ndarray
    rows: np.ndarray
    sizes: np.ndarray
    rooms: np.ndarray
    k: int
    slack: float
    keeping: float
    owns: np.ndarray
    """The row that each query leaves out, or -1."""

    def is_tied(self) -> np.ndarray:
        """For lists of k + 1 places: whether the last row to fall off was as near as the kth."""
        return self.distances[:, self.k] <= self.distances[:, self.k - 1] * self.slack


Search = Callable[[np.ndarray, Shortlists], None]
"""Offers training rows to the lists of these queries."""


def no_owns(count: int) -> np.ndarray:
    return np.full(count, -1)


def filled(
    search: Search,
    queries: np.ndarray,
    owns: np.ndarray,
    k: int,
    places: int,
    slack: float,
    keeping: float = 1.0,
) -> Shortlists:
    distances, rows = np.empty((len(owns), places)), np.empty((len(owns), places), np.intp)
    sizes, rooms = np.zeros(len(owns), np.intp), np.empty(len(owns), np.intp)
    distances[:, k - 1 : k + 1], rooms[:] = np.inf, min(2 * k, places) - 1
    lists = Shortlists(distances, rows, sizes, rooms, k, slack, keeping, owns)
    search(queries, lists)
    return lists


@_inlined
def squared_distance(train: np.ndarray, row: int, queries: np.ndarray, query: int) -> float:
    """Summed from the first column, since ties turn on the last bit."""
    total = 0.0
    for column in range(train.shape[1]):
        gap = queries[query, column] - train[row, column]
        total += gap * gap
    return total


@inner_kernel
def limit_of(lists: Shortlists, query: int) -> float:
    return lists.distances[np.uintp(query), np.uintp(lists.k - 1)] * lists.slack


@_inlined
def admit(lists: Shortlists, query: int, distance: float, row: int) -> float:
    """Puts `row` behind any that are as near, and gives the new limit."""
    # Unsigned places spare the test for a negative one.
    line, one = np.uintp(query), np.uintp(1)
    distances, rows, size = lists.distances[line], lists.rows[line], np.uintp(lists.sizes[line])
    if row != lists.owns[line]:
        at = size
        while at and distances[at - one] > distance:
            distances[at], rows[at] = distances[at - one], rows[at - one]
            at -= one
        distances[at], rows[at] = distance, row
        kth = distances[np.uintp(lists.k - 1)]
        if size < np.uintp(lists.rooms[line]):
            size += one
        elif distances[size] <= kth * lists.keeping and size + one < np.uintp(len(distances)):
            lists.rooms[line] = size = size + one
        while distances[size - one] > kth * lists.slack:
            size -= one
        lists.sizes[line] = size
    return limit_of(lists, query)


@kernel
def tiles_of(train: np.ndarray) -> np.ndarray:
    """Runs of `TILE` rows, each transposed. The last is filled up with NaN."""
    tiles = np.empty(((len(train) + TILE - 1) // TILE, train.shape[1], TILE))
    for tile in range(len(tiles)):
        for at in range(TILE):
            row = tile * TILE + at
            for column in range(train.shape[1]):
                tiles[tile, column, at] = train[row, column] if row < len(train) else np.nan
    return tiles


@kernel
def offer_all(tiles: np.ndarray, queries: np.ndarray, lists: Shortlists) -> None:
    """Offers every row in order. All the queries meet as many tiles as stay in the cache."""
    squares, step = np.empty(TILE), 1 + _CACHED_CELLS // tiles[0].size
    for first in range(0, len(tiles), step):
        for query in range(len(queries)):
            _offer_tiles(
                tiles, first, min(first + step, len(tiles)), queries, query, lists, squares
            )


@inner_kernel
def _offer_tiles(
    tiles: np.ndarray,
    first: int,
    end: int,
    queries: np.ndarray,
    query: int,
    lists: Shortlists,
    squares: np.ndarray,
) -> None:
    limit = limit_of(lists, query)
    for tile in range(first, end):
        _measure(queries, query, tiles[np.uintp(tile)], squares)
        marks = marks_at_most(squares, 0, limit)
        while marks:
            at = first_mark(marks)
            limit = admit(lists, query, squares[at], tile * TILE + at)
            marks &= (marks - 1) & marks_at_most(squares, 0, limit)


@kernel_with(_nrt=False)
def offer_screened(
    bounds: np.ndarray,
    first: int,
    lengths: np.ndarray,
    factor: float,
    train: np.ndarray,
    queries: np.ndarray,
    lists: Shortlists,
) -> None:
    """Offers the rows from `first` on, in order, measuring only those that might be near enough.

    `bounds[query, row] + lengths[query]` is at most their squared distance times `factor`.
    """
    for query in range(len(queries)):
        own, limit, margin = bounds[query], limit_of(lists, query), _UNDERFLOW - lengths[query]
        for start in range(0, len(own), TILE):
            marks = marks_at_most(own, start, limit * factor + margin)
            while marks:
                row = first + start + first_mark(marks)
                distance = squared_distance(train, row, queries, query)
                if distance <= limit:
                    limit = admit(lists, query, distance, row)
                marks &= (marks - 1) & marks_at_most(own, start, limit * factor + margin)


@kernel_with(_nrt=False)
def single_rows(values: np.ndarray, centre: np.ndarray, factor: float, out: np.ndarray) -> None:
    """The centred and scaled rows in single precision, each with its squared length after it.

    A length is cut by more than rounding can add to a product of this many terms.
    """
    width = values.shape[1]
    shrink = 1 - (2 * width + 16) * _SINGLE_EPSILON
    for row in range(len(values)):
        length = 0.0
        for column in range(width):
            out[row, column] = value = (values[row, column] - centre[column]) * factor
            length += value * value
        out[row, width] = shrink * length
