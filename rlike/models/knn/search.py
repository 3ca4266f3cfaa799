"""Three ways to fill the shortlists, and which of them is the quickest for a problem."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from rlike.models.knn import kd_tree
from rlike.models.knn.shortlist import (
    TILE,
    Search,
    Shortlists,
    offer_all,
    offer_screened,
    single_rows,
    tiles_of,
)
from rlike.numerics.threads import map_in_threads, one_blas_thread

Done = TypeVar("Done")

_TREE_FROM_QUERIES = 128
_TREE_FROM_ORTHANT_WORK = 2000
_LEAF_ROWS = 16
_SCREEN_FROM_COLUMNS = 8
_SCREEN_FROM_QUERIES = 64
_SCREEN_FROM_ROWS = 512
_SCREENED_ROWS = 256
_THREADS_FROM_PAIRS = 500_000
_BLOCK_QUERIES = 256


def suits_tree(train: np.ndarray, queries: np.ndarray, k: int) -> bool:
    """A tree meets near rows first, which also spares a long list most of its changes."""
    is_dense = (len(train) * max(k, 5)) >> train.shape[1] >= _TREE_FROM_ORTHANT_WORK
    return is_dense and len(queries) >= _TREE_FROM_QUERIES


def by_tree(train: np.ndarray, leaf_rows: int = _LEAF_ROWS) -> Search:
    return partial(kd_tree.search, kd_tree.build(train, leaf_rows))


def in_row_order(train: np.ndarray, queries: np.ndarray) -> Search:
    is_large = len(train) >= _SCREEN_FROM_ROWS and len(queries) >= _SCREEN_FROM_QUERIES
    if is_large and train.shape[1] >= _SCREEN_FROM_COLUMNS:
        return by_screening(train, queries)
    return by_scanning(train)


def by_scanning(train: np.ndarray) -> Search:
    return partial(offer_all, tiles_of(train))


def by_screening(train: np.ndarray, queries: np.ndarray) -> Search:
    """A matrix product in single precision rules out most rows, and the rest are measured."""
    low, high = train.min(), train.max()
    # The mean of equal numbers can lie a rounding error outside them, which `unit` would magnify.
    centre = train[:: 1 + len(train) // 256].mean(axis=0).clip(low, high)
    unit = max(high, queries.max()) - min(low, queries.min()) + 1e-100
    known = np.full((-(-len(train) // TILE) * TILE, train.shape[1] + 1), np.nan, np.float32)
    single_rows(train, centre, -2 / unit, known)
    known[:, -1] /= 4
    starts = range(0, len(train), _SCREENED_ROWS)
    chunks = [np.ascontiguousarray(known[first : first + _SCREENED_ROWS].T) for first in starts]

    @one_blas_thread
    def fill(block: np.ndarray, lists: Shortlists) -> None:
        asked = np.empty((len(block), known.shape[1]), np.float32)
        single_rows(block, centre, 1 / unit, asked)
        lengths, asked[:, -1] = asked[:, -1].copy(), 1
        for first, chunk in zip(starts, chunks):
            offer_screened(asked @ chunk, first, lengths, unit**-2, train, block, lists)

    return fill


def distinct_rows(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows without most of their repeats, and each row's place among those."""
    order = np.einsum("ij,j->i", x, np.sqrt(np.arange(x.shape[1]) + np.pi)).argsort()
    ranked, is_new, places = x.take(order, axis=0), np.ones(len(x), bool), np.empty_like(order)
    is_new[1:] = np.einsum("ij->i", ranked[1:] != ranked[:-1])
    places[order] = is_new.cumsum() - 1
    return ranked.compress(is_new, axis=0), places


def map_queries(work: Callable[[slice], Done], rows: int, queries: int) -> list[Done]:
    """`work` on each block of queries, in order."""
    blocks = [slice(start, start + _BLOCK_QUERIES) for start in range(0, queries, _BLOCK_QUERIES)]
    if rows * queries < _THREADS_FROM_PAIRS:
        return [work(block) for block in blocks]
    return map_in_threads(work, blocks)
