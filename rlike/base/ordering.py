"""Sorting, ordering and ranking. Ties keep their order, and text sorts as in English."""

from typing import Any

import numpy as np

from rlike.base.generics import r_generic
from rlike.base.inputs import flat, frame_of, items_of
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.numerics.orders import ordering, stable_order
from rlike.values.atomic import Atomic, has_gaps
from rlike.values.checks import numeric, one_flag
from rlike.values.coercion import is_bare_na, to_double, to_factor
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import wrap


def sort_key(vector: Atomic) -> np.ndarray:
    """Numbers that sort as the values do, with NaN for missing."""
    key = vector.bare() if vector.is_numeric else to_factor(vector.bare())
    is_whole = key.values.dtype == np.int64 and not (key.kind == "factor" and has_gaps(key.values))
    return key.values if is_whole else to_double(key)


def _missing_place(na_last: Any) -> bool | None:
    """True for last, False for first, and None for left out."""
    return (
        None
        if na_last is None or is_bare_na(read(na_last, "na_last"))
        else one_flag(na_last, "na_last")
    )


@r_function
def order(*values: Any, na_last: Any = True, decreasing: Any = False) -> Any:
    """R's `order`: the positions that sort the first of `values`, with ties going to the next.

    Args:
        values: Vectors of one length.
        na_last: Missing values go last, first (False), or are left out (NA).
        decreasing: Whether the largest come first; one flag, or one for each vector.

    >>> order(c(30, 10, 20))
    [1] 2 3 1
    """
    keys = [sort_key(read(value)) for value in values]
    if len({len(key) for key in keys}) != 1:
        raise RlikeError("argument lengths differ: order() needs vectors of one length")
    flags = [one_flag(flag, "decreasing") for flag in numeric(decreasing, "decreasing").values]
    if len(flags) not in (1, len(keys)):
        raise RlikeError("'decreasing' must be one flag, or one for each vector")
    keys = [-key if down else key for key, down in zip(keys, flags * len(keys))]
    return wrap(Atomic(ordering(keys, _missing_place(na_last)) + 1, "integer", positions=True))


@r_generic
def sort(x: Any, decreasing: bool = False, na_last: Any = None, index_return: bool = False) -> Any:
    """R's `sort`: the values of `x` in order, with their names.

    Args:
        x: A vector, factor or one-way table.
        decreasing: Whether the largest come first.
        na_last: Missing values are left out, or go last (True) or first (False).
        index_return: Whether to give a list of the values `x` and their old positions `ix`.

    >>> sort(c(b=3, a=NA, c=1))
    c b
    1 3
    """
    if x is None:
        return None
    vector, place = flat(read(x)), _missing_place(na_last)
    down, indexed = one_flag(decreasing, "decreasing"), one_flag(index_return, "index_return")
    if vector.is_numeric and vector.names_of() is None and place is None and not indexed:
        values = np.sort(vector.values)[: len(vector) - np.count_nonzero(vector.missing())]
        values = values[::-1].copy() if down else values
        return wrap(Atomic(values, vector.kind, positions=vector.positions))
    positions = ordering([-sort_key(vector) if down else sort_key(vector)], place)
    result = wrap(_rearranged(vector, positions))
    if not indexed:
        return result
    return RList({"x": result, "ix": wrap(Atomic(positions + 1, "integer", positions=True))})


def _rearranged(vector: Atomic, positions: np.ndarray) -> Atomic:
    """The values no longer belong to a frame's rows, and a single one is no longer a table."""
    chosen = vector.but(rows=None).take(positions)
    return chosen if len(chosen) > 1 else chosen.but(table=False, titles=None)


@r_generic
def rev(x: Any) -> Any:
    """R's `rev`: the values, components or columns of `x` from last to first.

    >>> rev(c(a=1, b=2))
    b a
    2 1
    """
    if (frame := frame_of(x)) is not None:
        return frame.iloc[:, ::-1].copy()
    if (items := items_of(x)) is not None:
        return RList(items[::-1])
    vector = flat(read(x))
    return None if x is None else wrap(_rearranged(vector, np.arange(len(vector))[::-1]))


def ranks(key: np.ndarray, ties: str = "average") -> np.ndarray:
    """Ranks from 1 of numbers without NaN."""
    positions = len(key) - 1 - stable_order(key[::-1]) if ties == "last" else stable_order(key)
    found = np.arange(1.0, len(key) + 1)
    if ties not in ("first", "last") and len(key):
        ranked = key[positions]
        edges = np.flatnonzero(np.r_[True, ranked[1:] != ranked[:-1], True])
        least, most = edges[:-1] + 1.0, edges[1:] + 0.0
        found = {"min": least, "max": most}.get(ties, (least + most) / 2).repeat(np.diff(edges))
    result = np.empty(len(key))
    result[positions] = found
    return result


@r_function
def rank(x: Any, na_last: Any = True, ties_method: str = "average") -> Any:
    """R's `rank`: the place of each value of `x` in sorted order.

    Args:
        x: The values.
        na_last: Missing values rank last, first (False), are left out (NA), or stay ("keep").
        ties_method: "average", "first", "last", "max" or "min".

    >>> rank(c(30, 10, 10))
    [1] 3.0 1.5 1.5
    """
    ties = choose(ties_method, ("average", "first", "last", "max", "min"), "ties_method")
    vector = flat(read(x))
    key, absent = sort_key(vector), vector.missing()
    found, gaps = np.full(len(key), np.nan), np.count_nonzero(absent)
    found[~absent] = ranks(key[~absent], ties)
    ranked = vector.holding(found, "double" if ties == "average" else "integer")
    ranked = ranked.but(table=False, titles=None, attributes=None)
    if isinstance(na_last, str):
        choose(na_last, ("keep",), "na_last")
    elif (last := _missing_place(na_last)) is None:
        ranked = ranked.take(np.flatnonzero(~absent))
    else:
        found += 0 if last else gaps
        found[absent] = np.arange(1, gaps + 1) + (len(key) - gaps if last else 0)
    return wrap(ranked)
