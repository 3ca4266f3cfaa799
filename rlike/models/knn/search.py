"""The nearest training rows of each query, by their exact squared distances."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.models.knn import kd_tree
from rlike.models.knn.shortlist import offer_screened
from rlike.numerics.limits import check_cells
from rlike.numerics.threads import map_in_threads, one_blas_thread

_MOST_TREE_COLUMNS = 4
_THREADS_FROM_PAIRS = 2_000_000
_TREE_QUERIES = 1024
# For few columns, a product of this size takes OpenBLAS's much quicker path for small matrices.
_SCREENED_QUERIES = 128
_SCREENED_ROWS = 512


class Neighbours(NamedTuple):
    """Queries by places, nearest first. A place that no row is left for is infinitely far."""

    distances: np.ndarray
    rows: np.ndarray


Filler = Callable[[slice, np.ndarray, np.ndarray], None]


def nearest(train: np.ndarray, queries: np.ndarray, count: int) -> Neighbours:
    """By whichever search is quicker, so rows that are equally far come in no set order."""
    return (in_tree_order if suits_tree(train) else in_row_order)(train, queries, count)


def suits_tree(train: np.ndarray) -> bool:
    return train.shape[1] <= _MOST_TREE_COLUMNS


def in_tree_order(train: np.ndarray, queries: np.ndarray, count: int) -> Neighbours:
    tree = kd_tree.build(train)

    def fill(span: slice, distances: np.ndarray, rows: np.ndarray) -> None:
        kd_tree.search(tree, queries[span], distances, rows)

    return _by_blocks(fill, len(train), len(queries), count, _TREE_QUERIES)


@one_blas_thread
def in_row_order(train: np.ndarray, queries: np.ndarray, count: int) -> Neighbours:
    """A matrix product in single precision rules out most rows, and the rest are measured."""
    centre = train.mean(axis=0)
    known, asked = train - centre, queries - centre
    unit = max(known.max(), -known.min(), asked.max(), -asked.min(), 1e-100)
    known, asked = _single(known, -2 / unit), _single(asked, 1 / unit)
    # The lengths are cut by more than rounding can add to a product of this many terms.
    shrink = 1 - (2 * train.shape[1] + 16) * float(np.finfo(np.float32).eps)
    lengths = shrink * np.einsum("ij,ij->i", asked, asked).astype(float)
    known[:, -1], asked[:, -1] = shrink / 4 * np.einsum("ij,ij->i", known, known), 1
    starts = range(0, len(train), _SCREENED_ROWS)
    chunks = [np.ascontiguousarray(known[first : first + _SCREENED_ROWS].T) for first in starts]

    def fill(span: slice, distances: np.ndarray, rows: np.ndarray) -> None:
        block, shared = asked[span], (lengths[span], unit**-2, train, queries[span])
        for first, chunk in zip(starts, chunks):
            offer_screened(block @ chunk, first, *shared, distances, rows)

    return _by_blocks(fill, len(train), len(queries), count, _SCREENED_QUERIES)


def _single(values: np.ndarray, factor: float) -> np.ndarray:
    """The scaled values in single precision, with a column of zeros after them."""
    padded = np.zeros((len(values), values.shape[1] + 1), np.float32)
    np.multiply(values, factor, out=padded[:, :-1], casting="same_kind")
    return padded


def _by_blocks(fill: Filler, known: int, asked: int, count: int, step: int) -> Neighbours:
    check_cells(2 * asked * count, "the lists of neighbours", "Lower 'k', or split 'test'.")
    found = Neighbours(np.full((asked, count), np.inf), np.zeros((asked, count), np.intp))

    def fill_block(start: int) -> None:
        span = slice(start, start + step)
        fill(span, found.distances[span], found.rows[span])

    starts = range(0, asked, step)
    if known * asked >= _THREADS_FROM_PAIRS:
        map_in_threads(fill_block, starts)
    else:
        for start in starts:
            fill_block(start)
    return found
