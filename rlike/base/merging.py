"""`merge`: joining two frames on their keys, with the rows in R's order."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.framing import Columns, as_data_frame
from rlike.base.inputs import texts_of
from rlike.base.ordering import sort_key
from rlike.base.searching import comparable, first_places
from rlike.base.strings import words_of
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.numerics.orders import ordering
from rlike.values.atomic import Atomic, has_gaps, label_texts, labels, text_array
from rlike.values.checks import one_flag
from rlike.values.coercion import concatenate, to_factor
from rlike.values.frames import column_at, frame_values, is_frame, read_frame
from rlike.values.reading import read, read_array
from rlike.values.shortcuts import column_array, frame_of_arrays
from rlike.values.subscripts import locate
from rlike.values.wrapping import automatic_rows

_SHARED: Any = ()


@r_function
def merge(
    x: Any,
    y: Any,
    by: Any = _SHARED,
    by_x: Any = None,
    by_y: Any = None,
    all: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    sort: bool = True,
    suffixes: Any = (".x", ".y"),
) -> pd.DataFrame:
    """R's `merge`: the rows of two frames that agree in their keys.

    Args:
        x: A frame.
        y: Another.
        by: The key columns, by name or position; by default all that share a name. "row.names"
            means the row names, and None pairs every row with every row.
        by_x: The keys of `x`, where they differ.
        by_y: Those of `y`.
        all: Whether rows without a partner are kept; `all_x` and `all_y` say so for one side.
        sort: Whether the result is sorted by its keys.
        suffixes: What tells apart other columns of the same name.

    >>> show(merge(data_frame(k=c(2, 1), a=c(5, 6)), data_frame(k=1, b=7)))
      k a b
    1 1 6 7
    """
    frames = [read_frame(each) if is_frame(each) else as_data_frame(each) for each in (x, y)]
    ends = texts_of(suffixes, "suffixes")
    if by is _SHARED:
        theirs = label_texts(frames[1].columns)
        by = [name for name in label_texts(frames[0].columns) if name in theirs] or None
    left_keys, left = _split_off(frames[0], by if by_x is None else by_x)
    right_keys, right = _split_off(frames[1], by if by_y is None else by_y)
    if len(left_keys) != len(right_keys) or len(ends) != 2:
        raise RlikeError("'by_x' and 'by_y' need the same number of columns, and 'suffixes' two")
    keep = [one_flag(all if side is None else side, "all") for side in (all_x, all_y)]
    if left_keys:
        tags = _tags(left_keys), _tags(right_keys)
        rows, partners = _pairs(comparable(*tags), keep)
    else:
        check_cells(count := len(frames[0]) * len(frames[1]), "the result of merge()")
        partners, rows = np.divmod(np.arange(count), max(len(frames[0]), 1))
    keys = [(n, _key(a, b, rows, partners)) for (n, a), (_, b) in zip(left_keys, right_keys)]
    if one_flag(sort, "sort") and keys:
        has_lone_rows = has_gaps(rows) or has_gaps(partners)
        sorted_by = [key for _, key in keys] if has_lone_rows else [tags[0].take(rows)]
        order = ordering([sort_key(key) for key in sorted_by])
        keys, rows, partners = [(n, v.take(order)) for n, v in keys], rows[order], partners[order]
    shared = {name for name, _ in left + left_keys} & {name for name, _ in right}
    columns = [(name, frame_values(key)) for name, key in keys]
    for side, chosen, end in zip((left, right), (rows, partners), ends):
        columns += [(name + end * (name in shared), _at_rows(v, chosen, name)) for name, v in side]
    arrays, names = [array for _, array in columns], labels(name for name, _ in columns)
    return frame_of_arrays(arrays, automatic_rows(len(rows)), names)


def _at_rows(array: Any, rows: np.ndarray, name: str) -> Any:
    """pandas' own strings are taken as they are, without becoming Python's on the way."""
    if isinstance(array.dtype, pd.StringDtype):
        return array.take(rows, allow_fill=True)
    return frame_values(read_array(array, name).take(rows))


def _split_off(frame: pd.DataFrame, by: Any) -> tuple[Columns, list[tuple[str, Any]]]:
    """The keys, and the other columns as pandas holds them."""
    names = label_texts(frame.columns)
    columns = [(name, column_array(frame, at)) for at, name in enumerate(names)]
    if texts_of(given := read(by, "by")) in (["row.names"], ["0"]):
        return [("Row.names", Atomic(text_array(label_texts(frame.index)), "character"))], columns
    chosen = locate(given, len(names), labels(names), "columns").tolist()
    if -1 in chosen:
        raise RlikeError("'by' must pick columns, but it holds NA")
    keys = [(names[at], column_at(frame, at, names[at])) for at in chosen]
    return keys, [column for at, column in enumerate(columns) if at not in chosen]


def _tags(keys: Columns) -> Atomic:
    """One value for each row. R joins several keys as text, and sorts them so."""
    if len(keys) == 1:
        return keys[0][1]
    texts = zip(*(words_of(key) for _, key in keys))
    return Atomic(text_array(list(map("\r".join, texts))), "character")


def _pairs(tags: list[Atomic], keep_lone: list[bool]) -> list[np.ndarray]:
    """The rows to join, from 0, with -1 for no partner: the matches, then those left alone."""
    codes = _shared_codes(*tags)
    orders = [_shell_order(each) for each in codes]
    sizes = [np.bincount(each, minlength=codes[0].max(initial=0) + 1) for each in codes]
    starts = [size.cumsum() - size for size in sizes]
    counts = sizes[0] * sizes[1]
    counts[0] = 0
    check_cells(2.0 * counts.sum(), "the result of merge()")
    key = np.arange(len(counts)).repeat(counts)
    slow, fast = np.divmod(np.arange(len(key)) - (counts.cumsum() - counts)[key], sizes[1][key])
    alone = [order[: size[0] * kept] for order, size, kept in zip(orders, sizes, keep_lone)]
    rows = [orders[0][starts[0][key] + slow], alone[0], np.full(len(alone[1]), -1)]
    partners = [orders[1][starts[1][key] + fast], np.full(len(alone[0]), -1), alone[1]]
    return [np.concatenate(rows), np.concatenate(partners)]


def _shared_codes(left: Atomic, right: Atomic) -> list[np.ndarray]:
    """Each side's keys, counted from 1 as they first come on the left; 0 without a partner."""
    places = first_places(concatenate([left, right]))
    own, other = places[: len(left)], places[len(left) :]
    is_shared = np.zeros(len(places), bool)
    is_shared[other[other < len(left)]] = True
    numbers = is_shared.cumsum() * is_shared
    return [numbers[own], numbers[other]]


def _shell_order(codes: np.ndarray) -> np.ndarray:
    """The order that Shell's sort with Knuth's gaps gives: rows of one key come out in it in R."""
    if np.bincount(codes, minlength=1).max() <= 1:
        return codes.argsort()
    count, gap = len(codes), 1
    while gap <= count // 9:
        gap = 3 * gap + 1
    # The rows past the end fill up the last links of the chains. NumPy sorts narrow codes by radix.
    last = codes.max() + 1
    padded = np.append(codes, np.full(gap, last)).astype(np.min_scalar_type(last))
    order = np.arange(count + gap)
    while gap:
        chains = order[: count + -count % gap].reshape(-1, gap)
        chains[:] = chains[padded[chains].argsort(axis=0, kind="stable"), np.arange(gap)]
        gap //= 3
    return order[:count]


def _key(left: Atomic, right: Atomic, rows: np.ndarray, partners: np.ndarray) -> Atomic:
    """The left side's key, and the right side's for the rows that only it has."""
    if not has_gaps(rows):
        return left.take(rows)
    parts = [left.take(rows[rows >= 0]), right.take(partners[rows < 0])]
    return concatenate(list(map(to_factor, parts)) if left.kind == "factor" else comparable(*parts))
