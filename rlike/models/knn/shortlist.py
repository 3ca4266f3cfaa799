"""Exact distances, and the sorted list of the nearest rows so far."""

import numpy as np

from rlike.numerics.compiled import INNER, inner_kernel, kernel, kernel_with

_CHUNK = 64
_UNDERFLOW = 1e-30


@kernel_with(inline="always", **INNER)
def squared_distance(train: np.ndarray, row: int, queries: np.ndarray, query: int) -> float:
    """Summed from the first column, since ties turn on the last bit."""
    total = 0.0
    for column in range(train.shape[1]):
        gap = queries[query, column] - train[row, column]
        total += gap * gap
    return total


@inner_kernel
def insert(distances: np.ndarray, rows: np.ndarray, last: int, distance: float, row: int) -> None:
    """Puts `row` behind any that are as near; what stood at `last` is lost."""
    while last and distances[last - 1] > distance:
        distances[last], rows[last] = distances[last - 1], rows[last - 1]
        last -= 1
    distances[last], rows[last] = distance, row


@kernel
def offer_screened(
    bounds: np.ndarray,
    first: int,
    lengths: np.ndarray,
    factor: float,
    train: np.ndarray,
    queries: np.ndarray,
    distances: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Offers the training rows from `first` on, measuring only those that might be near enough.

    `bounds[query, row] + lengths[query]` is at most their squared distance times `factor`.
    """
    last = distances.shape[1] - 1
    for query in range(len(queries)):
        own, nearest, chosen = bounds[query], distances[query], rows[query]
        limit = np.float32(nearest[last] * factor - lengths[query] + _UNDERFLOW)
        for start in range(0, len(own), _CHUNK):
            chunk, is_promising = own[start : start + _CHUNK], False
            for at in range(len(chunk)):
                is_promising |= chunk[at] <= limit
            for at in range(len(chunk) if is_promising else 0):
                if chunk[at] <= limit:
                    distance = squared_distance(train, first + start + at, queries, query)
                    if distance < nearest[last]:
                        insert(nearest, chosen, last, distance, first + start + at)
                        limit = np.float32(nearest[last] * factor - lengths[query] + _UNDERFLOW)
