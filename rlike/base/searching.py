"""Finding values: where they are, which repeat, and vectors as sets."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.generics import r_generic
from rlike.base.inputs import cells_of, flat, frame_of, numbers_of, shaped
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.numerics import stream
from rlike.values.arithmetic import is_among
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import one_flag, one_integer
from rlike.values.coercion import (
    concatenate,
    distinct_values,
    is_bare_na,
    repeats_often,
    to_double,
    to_text,
)
from rlike.values.frames import frame_columns
from rlike.values.indexing import frame_rows
from rlike.values.reading import read
from rlike.values.scalars import NA
from rlike.values.shortcuts import plain_index
from rlike.values.wrapping import wrap

_MANY = 1000


def _positions(found: np.ndarray, names: pd.Index | None) -> Atomic:
    named = () if names is None else (names.take(found),)
    return Atomic(found + 1, "integer", named, positions=True)


@r_function
def which(x: Any, arr_ind: bool = False, useNames: bool = True) -> Any:
    """R's `which`: the positions where the mask `x` is true.

    `arr_ind` gives a matrix's positions as rows and columns; `useNames` keeps names.

    >>> which(c(5, 1, 7) > 2)
    [1] 1 3
    """
    mask = shaped(cells_of(x))
    if mask.kind != "logical" and not mask.missing().all():
        raise RlikeError("argument to 'which' is not logical: compare it with something first")
    values = mask.values.ravel(order="F")
    found = np.flatnonzero(values if values.dtype == bool else values == 1)
    named = one_flag(useNames, "useNames")
    if mask.values.ndim == 1 or not one_flag(arr_ind, "arr_ind"):
        return wrap(_positions(found, flat(mask).names_of() if named else None))
    places = np.unravel_index(found, mask.values.shape, order="F")
    headings = ["row", "col"] if len(places) == 2 else [f"dim{n + 1}" for n in range(len(places))]
    rows = None if (own := mask.names_of()) is None else own.take(places[0])
    names = (rows, labels(mask.titles if mask.titles and all(mask.titles) else headings))
    return wrap(Atomic(np.column_stack(places) + 1, "integer", names if named else ()))


def _first_extreme(x: Any, largest: bool) -> Any:
    given = numbers_of(x)
    frame = frame_of(x)
    is_one_row = frame is not None and len(frame) == 1
    vector = given.bare().but(names=given.names[1:]) if is_one_row else flat(given)
    values, present = vector.values, np.flatnonzero(~vector.missing())
    if len(present):
        values = values if len(present) == len(values) else values[present]
        present = present[[values.argmax() if largest else values.argmin()]]
    return wrap(_positions(present, vector.names_of()).but(scalar=len(present) == 1))


@r_function
def which_min(x: Any) -> Any:
    """R's `which.min`: the position of the first least value of `x`, with its name.

    >>> which_min(c(3, 1, NA, 1))
    2
    """
    return _first_extreme(x, largest=False)


@r_function
def which_max(x: Any) -> Any:
    """R's `which.max`: the position of the first greatest value of `x`, with its name.

    >>> which_max(c(a=3, b=8))
    b
    2
    """
    return _first_extreme(x, largest=True)


@r_function
def max_col(m: Any, ties_method: str = "random") -> Any:
    """R's `max.col`: the column of the greatest value in each row of `m`.

    `ties_method` is "first", "last" or "random", which counts values within 1e-5 as tied.

    >>> max_col(rbind(c(1, 5), c(7, 2)))
    [1] 2 1
    """
    ties = choose(ties_method, ("random", "first", "last"), "ties_method")
    values = to_double(numbers_of(m, "m").as_matrix())
    if values.ndim != 2 or not values.shape[1]:
        raise RlikeError("'m' must be a matrix with at least one column")
    last = values.shape[1] - 1
    found = last - values[:, ::-1].argmax(axis=1) if ties == "last" else values.argmax(axis=1)
    complete = ~np.isnan(values).any(axis=1)
    if ties == "random":
        slack = 1e-5 * np.abs(values).max(axis=1, where=np.isfinite(values), initial=0)
        with np.errstate(invalid="ignore"):
            is_clear = (np.diff(np.sort(values)) > slack[:, None]).all(axis=1)
        for row in np.flatnonzero(complete & ~is_clear):
            found[row] = _drawn_maximum(values[row].tolist(), slack[row])
    return wrap(Atomic(np.where(complete, found + 1, np.nan), "integer", positions=True))


def _drawn_maximum(values: list[float], slack: float) -> int:
    """Each tie with the best so far spends a uniform, even if a later value beats them both."""
    best, greatest, tied = 0, values[0], 1
    for at, value in enumerate(values[1:], start=1):
        if value > greatest + slack:
            best, greatest, tied = at, value, 1
        elif value >= greatest - slack:
            tied += 1
            best = at if tied * stream.next_uniform() < 1 else best
    return best


def _keys(atomic: Atomic) -> np.ndarray:
    """Values that pandas finds equal where R does: to pandas, NaN is NA."""
    if atomic.kind != "double" or not np.count_nonzero(np.isnan(atomic.values)):
        return atomic.values
    return distinct_values(atomic)[0].reshape(atomic.values.shape, order="F")


def _repeats(x: Any, from_last: Any) -> np.ndarray:
    """Which values, or rows of a frame or matrix, have been seen before."""
    keep: Any = "last" if one_flag(from_last, "fromLast") else "first"
    if (frame := frame_of(x)) is not None:
        columns = [_keys(column) for _, column in frame_columns(frame)]
    elif (values := _keys(read(x))).ndim == 1:
        return pd.Index(values, dtype=values.dtype, copy=False).duplicated(keep)
    else:
        columns = list(values.reshape(len(values), math.prod(values.shape[1:])).T)
    return pd.DataFrame(dict(enumerate(columns))).duplicated(keep=keep).to_numpy()


@r_generic
def unique(x: Any, *, fromLast: bool = False) -> Any:
    """R's `unique`: the values or rows of `x` without repeats; `fromLast` keeps the last of each.

    >>> unique(c(3, 1, 3, NA))
    [1]  3  1 NA
    """
    if x is None:
        return None
    if (frame := frame_of(x)) is not None:
        return frame_rows(frame, np.flatnonzero(~_repeats(frame, fromLast)))
    given = read(x)
    if given.values.ndim == 1:
        given = given.bare().but(positions=given.positions)
    return wrap(given.take(np.flatnonzero(~_repeats(given, fromLast))))


@r_function
def duplicated(x: Any, *, fromLast: bool = False) -> Any:
    """R's `duplicated`: which values or rows of `x` came before, or with `fromLast` come after.

    >>> duplicated(c(3, 1, 3))
    [1] FALSE FALSE  TRUE
    """
    return wrap(Atomic(_repeats(x, fromLast), "logical"))


@r_function
def anyDuplicated(x: Any) -> Any:
    """R's `anyDuplicated`: the position of the first repeat in `x`, or 0.

    >>> anyDuplicated(c(3, 1, 3))
    3
    """
    found = np.flatnonzero(_repeats(x, False))[:1] + 1
    return wrap(Atomic(found if len(found) else np.zeros(1, np.int64), "integer", scalar=True))


def comparable(*parts: Atomic) -> list[Atomic]:
    """Plain vectors that can be matched with each other: all numbers, or all text."""
    if all(part.is_numeric for part in parts):
        return [part.bare() for part in parts]
    return [Atomic(to_text(part.bare()), "character", scalar=part.scalar) for part in parts]


def first_places(vector: Atomic) -> np.ndarray:
    """Where each value first stands in `vector`, from 0. NA matches NA."""
    codes, distinct = distinct_values(vector)
    first = np.empty(len(distinct) + 1, np.intp)
    first[codes[::-1]] = np.arange(len(codes) - 1, -1, -1)  # Of repeated places, the last is kept.
    return first[codes]


def _places_in(pool: Atomic, items: Atomic) -> np.ndarray:
    """Where each item first stands in `pool`, from 0; -1 if it does not."""
    if pool.kind == "character" and len(items) > _MANY and not repeats_often(items.values):
        # An index uses the hashes that Python's strings remember, but takes no repeats.
        index = plain_index(pool.values)
        if index.is_unique:
            return index.get_indexer(plain_index(items.values))
    places = first_places(concatenate([pool, items]))[len(pool) :]
    return np.where(places < len(pool), places, -1)


@r_function
def match(x: Any, table: Any, nomatch: Any = NA) -> Any:
    """R's `match`: the first position of each value of `x` in `table`, or else `nomatch`.

    >>> match(c("b", "z"), c("a", "b"))
    [1]  2 NA
    """
    items = read(x)
    found = _places_in(*comparable(read(table, "table"), items))
    absent = NA if is_bare_na(read(nomatch, "nomatch")) else one_integer(nomatch, "nomatch")
    values = np.where(found < 0, absent, found + 1)
    return wrap(Atomic(values, "integer", scalar=items.scalar, positions=True))


@r_function
def is_element(el: Any, table: Any) -> Any:
    """R's `%in%` and `is.element`: whether each value of `el` is in `table`.

    >>> is_element(c(1, 5), c(5, 6))
    [1] FALSE  TRUE
    """
    return wrap(is_among(read(el, "el"), read(table, "table")))


def _as_sets(x: Any, y: Any) -> list[Atomic]:
    parts = [read(x), read(y, "y")]
    kept = [comparable(part)[0] if part.kind == "factor" else part for part in parts]
    return [part.bare().but(positions=part.positions, scalar=False) for part in kept]


@r_function
def union(x: Any, y: Any) -> Any:
    """R's `union`: the values that are in `x` or `y`, once each.

    >>> union(c(3, 1), c(1, 2))
    [1] 3 1 2
    """
    return unique(concatenate(_as_sets(x, y)))


@r_function
def intersect(x: Any, y: Any) -> Any:
    """R's `intersect`: the values that are in both `x` and `y`, once each.

    >>> intersect(c(3, 1), c(1, 2))
    [1] 1
    """
    first, second = _as_sets(x, y)
    shared = first.take(np.flatnonzero(is_among(first, second).values))
    return unique(concatenate([shared, second.take(np.empty(0, np.intp))]))


@r_function
def setdiff(x: Any, y: Any) -> Any:
    """R's `setdiff`: the values that are in `x` but not in `y`, once each.

    >>> setdiff(seq(1, 4), c(1, 3))
    [1] 2 4
    """
    first, second = _as_sets(x, y)
    kept = first.take(np.flatnonzero(~is_among(first, second).values))
    return unique(kept.but(positions=first.positions or (second.positions and kept.is_numeric)))


@r_function
def setequal(x: Any, y: Any) -> bool:
    """R's `setequal`: whether `x` and `y` hold the same values, in any order and number.

    >>> setequal(c(1, 2, 2), c(2, 1))
    True
    """
    first, second = _as_sets(x, y)
    return bool(is_among(first, second).values.all() and is_among(second, first).values.all())
