"""Orders and ranks of many variables at once, for models that sort once and split many times."""

from typing import NamedTuple

import numpy as np


class Ranking(NamedTuple):
    """Two int32 arrays in the shape of the values: variables by rows."""

    order: np.ndarray
    """The rows from the least value up. Ties keep the order of the rows, and NaN comes last."""
    ranks: np.ndarray
    """At each place in that order, how many distinct values lie below."""


def rank_variables(values: np.ndarray) -> Ranking:
    order, ranks = np.empty(values.shape, np.int32), np.zeros(values.shape, np.int32)
    for at, variable in enumerate(values):
        # NumPy's stable sort is several times slower than sorting twice without that promise.
        rows = variable.argsort()
        ascending = variable[rows]
        np.cumsum((ascending[1:] != ascending[:-1]) & ~np.isnan(ascending[:-1]), out=ranks[at, 1:])
        if len(rows) and ranks[at, -1] < len(rows) - 1:
            rows |= ranks[at].astype(np.int64) << 32
            rows.sort()
        order[at] = rows
    return Ranking(order, ranks)
