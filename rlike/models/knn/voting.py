"""Who votes and who wins, with the ties and the random draws of R's `class` package."""

from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.models.knn.search import nearest
from rlike.models.knn.shortlist import insert, next_within
from rlike.numerics.compiled import inner_kernel, kernel
from rlike.numerics.stream import borrowed_state
from rlike.numerics.stream_kernels import uniform

_FUZZ = 1e-4
_MOST_ROOM = 999
_SEARCH_FROM_PRODUCTS = 500_000
_CHUNK = 1024


class Rules(NamedTuple):
    k: int
    least_votes: int
    uses_all: bool
    leaves_out: bool
    """Whether the queries are the training rows, each of which is kept from its own vote."""


def elect(
    train: np.ndarray, queries: np.ndarray, classes: np.ndarray, rules: Rules
) -> tuple[np.ndarray, np.ndarray]:
    """Each query's winning class, or -1, and its share of the votes."""
    count = rules.k + rules.leaves_out
    is_clear, rows = np.zeros(len(queries), bool), np.zeros((0, 0), np.intp)
    if train.size * len(queries) >= _SEARCH_FROM_PRODUCTS and 2 * rules.k <= _MOST_ROOM:
        distances, rows = nearest(train, queries, count + 1)
        is_clear = distances[:, count] > distances[:, count - 1] * (1 + 2 * _FUZZ)
    columns = np.ascontiguousarray(train[: 0 if is_clear.all() else None].T)
    winners, shares = np.empty(len(queries), np.intp), np.empty(len(queries))
    with borrowed_state() as state:
        if not _vote(columns, queries, classes, rules, is_clear, rows, state, winners, shares):
            raise RlikeError(
                f"too many ties in knn: 'k' must be under 500, and under {_MOST_ROOM} rows may be "
                "equally near. Add a variable that tells them apart"
            )
    return winners, shares


@kernel
def _vote(
    columns: np.ndarray,
    queries: np.ndarray,
    classes: np.ndarray,
    rules: Rules,
    is_clear: np.ndarray,
    found: np.ndarray,
    state: np.ndarray,
    winners: np.ndarray,
    shares: np.ndarray,
) -> bool:
    """Where no row ties with the kth, the voters are those `found`. False if ties overflow."""
    distances, rows = np.empty(_MOST_ROOM + 1), np.empty(_MOST_ROOM + 1, np.intp)
    votes, scratch = np.zeros(classes.max() + 1, np.intp), np.empty(_CHUNK)
    for query in range(len(queries)):
        own, count = query if rules.leaves_out else -1, 0
        if is_clear[query]:
            for place in range(found.shape[1] - 1):
                rows[count] = found[query, place]
                count += rows[count] != own
        else:
            count = _shortlist(columns, queries[query], own, rules.k, distances, rows, scratch)
            if not count:
                return False
            if not rules.uses_all:
                count = _draw_voters(distances, rows, rules.k, count, state)
        for place in range(count):
            votes[classes[rows[place]]] += 1
        winners[query], most = _winner(votes, rules.least_votes, count - rules.k, state)
        shares[query] = most / count
    return True


@inner_kernel
def _shortlist(
    columns: np.ndarray,
    point: np.ndarray,
    own: int,
    k: int,
    distances: np.ndarray,
    rows: np.ndarray,
    scratch: np.ndarray,
) -> int:
    """How many rows vote, or 0. The list grows for exact ties only, but near ones in it vote."""
    room, limit = k, np.inf
    if 2 * k > _MOST_ROOM:
        return 0
    for place in range(k):
        distances[place] = np.inf
    for first in range(0, columns.shape[1], _CHUNK):
        squares = scratch[: _measure(columns, point, first, scratch)]
        at = next_within(squares, 0, limit)
        while at < len(squares):
            if first + at != own:
                insert(distances, rows, room, squares[at], first + at)
                room += distances[room] == distances[k - 1]
                if room >= _MOST_ROOM:
                    return 0
                limit = distances[k - 1] * (1 + _FUZZ)
            at = next_within(squares, at + 1, limit)
    while distances[room - 1] > limit:
        room -= 1
    return room


@inner_kernel
def _measure(columns: np.ndarray, point: np.ndarray, first: int, squares: np.ndarray) -> int:
    """The squared distances of a chunk of rows, side by side; gives how many there are."""
    size = min(_CHUNK, columns.shape[1] - first)
    for at in range(size):
        squares[at] = 0.0
    for column in range(len(columns)):
        values, value = columns[column, first : first + size], point[column]
        for at in range(size):
            squares[at] += (value - values[at]) * (value - values[at])
    return size


@inner_kernel
def _draw_voters(
    distances: np.ndarray, rows: np.ndarray, k: int, count: int, state: np.ndarray
) -> int:
    """Leaves exactly `k` voters, sampling among those that tie with the kth."""
    sure = 0
    while distances[sure] < distances[k - 1] * (1 - _FUZZ):
        sure += 1
    vacant = k - sure
    for place in range(k, count if vacant > 1 else k):
        if (place - sure + 1) * uniform(state) < vacant:
            # R counts the sure places twice, so a newcomer often lands past the voters.
            seat = 2 * sure + int(uniform(state) * vacant)
            if seat < k:
                rows[seat] = rows[place]
    return k


@inner_kernel
def _winner(votes: np.ndarray, least: int, extra: int, state: np.ndarray) -> tuple[int, int]:
    """The class and its count. It clears `votes`. Even a tie that is later beaten spends a draw."""
    winner, rivals, most = -1, 1, least - 1 + extra if least > 0 else 0
    for level in range(len(votes)):
        if votes[level] > most:
            winner, rivals, most = level, 1, votes[level]
        elif votes[level] == most and most >= least:
            rivals += 1
            if rivals * uniform(state) < 1:
                winner = level
        votes[level] = 0
    return winner, most
