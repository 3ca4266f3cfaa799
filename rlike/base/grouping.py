"""Rows gathered into groups, and a function of a vector's values in each."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rlike.base.group_statistics import is_usual, statistic_of_groups
from rlike.base.ordering import sort_key
from rlike.numerics.orders import ordering, stable_order
from rlike.values.atomic import Atomic
from rlike.values.coercion import to_factor
from rlike.values.containers import Array
from rlike.values.wrapping import wrap


class Groups(NamedTuple):
    rows: np.ndarray
    """The rows of the first group in their own order, then those of the second, and so on."""
    sizes: np.ndarray

    def spans(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise([0, *self.sizes.cumsum().tolist()])]

    def pieces(self, vector: Atomic) -> list[Any]:
        """The user's value for each group."""
        if vector.names_of() is None and holds_no_marks(vector):
            values = vector.values[self.rows]
            return [values[span].view(Array) for span in self.spans()]
        return [wrap(vector.take(self.rows[span])) for span in self.spans()]

    def at_once(
        self, function: Any, vector: Atomic, args: tuple[Any, ...], options: dict[str, Any]
    ) -> Atomic | None:
        """One of the usual statistics of each group, as a row; None for another `function`."""
        if not is_usual(function):
            return None
        gathered = Atomic(vector.values[self.rows], vector.kind)
        return statistic_of_groups(function, gathered, self.sizes, args, options)


def holds_no_marks(vector: Atomic) -> bool:
    """Whether any of these values, without names, are to the user a bare array."""
    is_stored_plainly = vector.kind in ("double", "character") or vector.values.dtype != float
    is_marked = vector.kind == "factor" or vector.positions or vector.table or vector.titles
    return is_stored_plainly and not is_marked


def coded_groups(codes: np.ndarray, count: int) -> Groups:
    """`count` groups, some perhaps empty. The rows coded -1 belong to none."""
    sizes = np.bincount(codes + 1, minlength=count + 1)
    return Groups(stable_order(codes)[sizes[0] :], sizes[1:])


def observed_groups(keys: list[Atomic]) -> Groups:
    """The combinations that occur, the first key changing fastest."""
    codes = [sort_key(key if key.kind == "integer" else to_factor(key)) for key in keys]
    rows = ordering(codes[::-1], na_last=None)
    is_edge = np.zeros(len(rows) + 1, bool)
    for each in codes:
        ranked = each[rows]
        is_edge[1:-1] |= ranked[1:] != ranked[:-1]
    is_edge[0] = is_edge[-1] = True
    edges = is_edge.nonzero()[0]
    return Groups(rows, edges[1:] - edges[:-1])
