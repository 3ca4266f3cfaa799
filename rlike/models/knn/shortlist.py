"""Exact distances, and the sorted list of the nearest rows so far."""

from typing import Any

import numpy as np

from rlike.numerics.compiled import INNER, inner_kernel, kernel_with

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
def next_within(values: np.ndarray, start: int, limit: Any) -> int:
    """The first place from `start` whose value is at most `limit`, or else the length.

    A chunk is passed over without a branch, and by unsigned places, so that it runs on vectors.
    """
    while start + _CHUNK <= len(values):
        count = np.int32(0)
        for at in range(_CHUNK):
            count = np.int32(count + (values[np.uintp(start + at)] <= limit))
        if count:
            break
        start += _CHUNK
    while start < len(values) and values[np.uintp(start)] > limit:
        start += 1
    return start


@inner_kernel
def insert(distances: np.ndarray, rows: np.ndarray, last: int, distance: float, row: int) -> None:
    """Puts `row` behind any that are as near; what stood at `last` is lost."""
    while last and distances[last - 1] > distance:
        distances[last], rows[last] = distances[last - 1], rows[last - 1]
        last -= 1
    distances[last], rows[last] = distance, row


@kernel_with(_nrt=False)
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
        at = -1
        while True:
            limit = np.float32(nearest[last] * factor - lengths[query] + _UNDERFLOW)
            at = next_within(own, at + 1, limit)
            if at == len(own):
                break
            distance = squared_distance(train, first + at, queries, query)
            if distance < nearest[last]:
                insert(nearest, chosen, last, distance, first + at)
