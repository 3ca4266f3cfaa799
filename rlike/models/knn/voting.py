"""Who votes and who wins, with the ties and the random draws of R's `class` package."""

from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.models.knn import search
from rlike.models.knn.shortlist import Shortlists, filled, no_owns
from rlike.numerics.compiled import inner_kernel, kernel
from rlike.numerics.stream import run_on_state
from rlike.numerics.stream_kernels import uniform

_FUZZ = 1e-4
_MOST_ROOM = 999
_SPARE_PLACES = 35

Candidates = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The rows within the fuzz of the kth distance, nearest first and query after query; how many each
query has; and how many of those are nearer than the kth by more than the fuzz."""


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
    uses_tree, places = search.suits_tree(train, queries, rules.k), np.arange(len(queries))
    if uses_tree and rules.uses_all and not rules.leaves_out:
        # In few variables, rounded queries repeat; and equal ones have the same voters.
        queries, places = search.distinct_rows(queries)
    shortlister = _Shortlister(train, queries, rules, uses_tree)
    blocks = search.map_queries(shortlister.candidates, len(train), len(queries))
    found = blocks[0] if len(blocks) == 1 else tuple(map(np.concatenate, zip(*blocks)))
    return run_on_state(_vote, found, places, classes, rules.k, rules.least_votes, rules.uses_all)


class _Shortlister:
    def __init__(
        self, train: np.ndarray, queries: np.ndarray, rules: Rules, uses_tree: bool
    ) -> None:
        self.queries, self.rules = queries, rules
        self.in_order = search.in_row_order(train, queries)
        self.by_tree = search.by_tree(train) if uses_tree else None
        self.owns = np.arange(len(queries)) if rules.leaves_out else no_owns(len(queries))
        # Long lists are slow to allocate, so they wait until a short one overflows.
        self.places = min(3 * rules.k + _SPARE_PLACES, _MOST_ROOM + 1)

    def candidates(self, block: slice) -> Candidates:
        for places in (self.places, _MOST_ROOM + 1) if 2 * self.rules.k <= _MOST_ROOM else ():
            found = _candidates(self._lists(self.queries[block], self.owns[block], places))
            if len(found[0]):
                return found
            self.places = _MOST_ROOM + 1
        raise RlikeError(
            f"too many ties in knn: 'k' must be under 500, and under {_MOST_ROOM} rows may be "
            "equally near. Add a variable that tells them apart"
        )

    def _lists(self, asked: np.ndarray, owns: np.ndarray, places: int) -> Shortlists:
        k, wider = self.rules.k, 1 + 2 * _FUZZ
        if self.by_tree is None:
            return filled(self.in_order, asked, owns, k, places, 1 + _FUZZ)
        lists = filled(self.by_tree, asked, owns, k, places, wider, keeping=wider)
        if len(doubtful := _order_matters(lists, self.rules.uses_all).nonzero()[0]):
            again = filled(self.in_order, asked[doubtful], owns[doubtful], k, places, 1 + _FUZZ)
            used = again.sizes.max()
            lists.sizes[doubtful], lists.rooms[doubtful] = again.sizes, again.rooms
            lists.distances[doubtful, :used] = again.distances[:, :used]
            lists.rows[doubtful, :used] = again.rows[:, :used]
        return lists


@kernel
def _order_matters(lists: Shortlists, uses_all: bool) -> np.ndarray:
    """R's list has room for 2k - 1 rows and for every exact tie, in whatever order they come."""
    matters, k = np.empty(len(lists.rooms), np.bool_), lists.k
    for query, room in enumerate(lists.rooms):
        distances = lists.distances[query]
        kth, matters[query] = distances[k - 1], room + 1 == len(distances)
        for place in range(2 * k - 1 if uses_all else k, lists.sizes[query]):
            matters[query] |= distances[place] > kth or not uses_all
    return matters


@kernel
def _candidates(lists: Shortlists) -> Candidates:
    """If any list ran out of room, there are no rows."""
    places = 0
    for room in lists.rooms:
        if room + 1 == lists.rows.shape[1]:
            return lists.rooms[:0], lists.rooms, lists.rooms
        places += room
    rows, taken = np.empty(places, np.intp), 0
    counts, sure_counts = np.empty(len(lists.rooms), np.intp), np.empty(len(lists.rooms), np.intp)
    for query, size in enumerate(lists.sizes):
        distances, count, sure = lists.distances[query], 0, 0
        kth = distances[lists.k - 1]
        while count < size and distances[count] <= kth * (1 + _FUZZ):
            rows[taken + count] = lists.rows[query, count]
            sure += distances[count] < kth * (1 - _FUZZ)
            count += 1
        counts[query], sure_counts[query], taken = count, sure, taken + count
    return rows[:taken], counts, sure_counts


@kernel
def _vote(
    state: np.ndarray,
    candidates: tuple[np.ndarray, ...],
    places: np.ndarray,
    classes: np.ndarray,
    k: int,
    least_votes: int,
    uses_all: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """`places` gives each query's place among those that have candidates."""
    found, counts, sure_counts = candidates
    winners, shares = np.empty(len(places), np.intp), np.empty(len(places))
    votes, ends = np.zeros(classes.max() + 1, np.intp), counts.cumsum()
    for query, place in enumerate(places):
        rows = found[ends[place] - counts[place] : ends[place]]
        if not uses_all:
            rows = rows[: _draw_voters(rows, k, sure_counts[place], state)]
        for row in rows:
            votes[classes[row]] += 1
        winners[query], most = _winner(votes, least_votes, len(rows) - k, state)
        shares[query] = most / len(rows)
    return winners, shares


@inner_kernel
def _draw_voters(rows: np.ndarray, k: int, sure: int, state: np.ndarray) -> int:
    """Puts exactly `k` voters first, sampling among those that tie with the kth."""
    vacant = k - sure
    for place in range(k, len(rows) if vacant > 1 else k):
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
