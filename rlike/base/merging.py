"""`merge`: joining two frames on their keys, with the rows in R's order."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.framing import Columns, as_data_frame
from rlike.base.inputs import texts_of
from rlike.base.ordering import ordering, sort_key
from rlike.base.searching import comparable, first_matches
from rlike.base.strings import words_of
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, label_texts, labels, text_array
from rlike.values.checks import one_flag
from rlike.values.coercion import concatenate, to_factor
from rlike.values.frames import frame_columns, is_frame, make_frame, read_frame
from rlike.values.reading import read
from rlike.values.subscripts import locate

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
    order = np.arange(len(rows))
    if one_flag(sort, "sort") and keys:
        has_lone_rows = (rows < 0).any() or (partners < 0).any()
        sorted_by = [key for _, key in keys] if has_lone_rows else [tags[0].take(rows)]
        order = ordering([sort_key(key) for key in sorted_by])
    shared = {name for name, _ in left + left_keys} & {name for name, _ in right}
    columns = [(name, key.take(order)) for name, key in keys]
    for side, chosen, end in zip((left, right), (rows, partners), ends):
        columns += [(name + end * (name in shared), v.take(chosen[order])) for name, v in side]
    return make_frame(columns)


def _split_off(frame: pd.DataFrame, by: Any) -> tuple[Columns, Columns]:
    """The keys, and the other columns."""
    columns = frame_columns(frame)
    if texts_of(by, "by") in (["row.names"], ["0"]):
        return [("Row.names", Atomic(text_array(label_texts(frame.index)), "character"))], columns
    chosen = locate(read(by, "by"), len(columns), labels(n for n, _ in columns), "columns").tolist()
    if -1 in chosen:
        raise RlikeError("'by' must pick columns, but it holds NA")
    return [columns[at] for at in chosen], [v for at, v in enumerate(columns) if at not in chosen]


def _tags(keys: Columns) -> Atomic:
    """One value for each row. R joins several keys as text, and sorts them so."""
    if len(keys) == 1:
        return keys[0][1]
    texts = zip(*(words_of(key) for _, key in keys))
    return Atomic(text_array(list(map("\r".join, texts))), "character")


def _pairs(tags: list[Atomic], keep_lone: list[bool]) -> list[np.ndarray]:
    """The rows to join, from 0, with -1 for no partner: the matches, then those left alone."""
    left, right = tags
    matched = left.take(np.flatnonzero(first_matches(left, right) >= 0))
    codes = [first_matches(side, matched) + 1 for side in tags]
    orders = [_shell_order(each) for each in codes]
    sizes = [np.bincount(each, minlength=len(matched) + 1) for each in codes]
    starts = [size.cumsum() - size for size in sizes]
    counts = sizes[0] * sizes[1]
    counts[0] = 0
    check_cells(2.0 * counts.sum(), "the result of merge()")
    key = np.arange(len(counts)).repeat(counts)
    slow, fast = np.divmod(np.arange(len(key)) - (counts.cumsum() - counts)[key], sizes[1][key])
    alone = [order[: size[0] * kept] for order, size, kept in zip(orders, sizes, keep_lone)]
    return [
        np.r_[orders[0][starts[0][key] + slow], alone[0], np.full(len(alone[1]), -1)],
        np.r_[orders[1][starts[1][key] + fast], np.full(len(alone[0]), -1), alone[1]],
    ]


def _shell_order(codes: np.ndarray) -> np.ndarray:
    """The order that Shell's sort with Knuth's gaps gives: rows of one key come out in it in R."""
    if np.bincount(codes, minlength=1).max() <= 1:
        return codes.argsort()
    count, gap = len(codes), 1
    while gap <= count // 9:
        gap = 3 * gap + 1
    order, padded = np.arange(count), np.append(codes, codes.max() + 1)
    while gap:
        chains = np.append(order, np.full(-count % gap, count)).reshape(-1, gap)
        steps = padded[chains].argsort(axis=0, kind="stable")
        order, gap = chains[steps, np.arange(gap)].ravel()[:count], gap // 3
    return order


def _key(left: Atomic, right: Atomic, rows: np.ndarray, partners: np.ndarray) -> Atomic:
    """The left side's key, and the right side's for the rows that only it has."""
    if (rows >= 0).all():
        return left.take(rows)
    parts = [left.take(rows[rows >= 0]), right.take(partners[rows < 0])]
    return concatenate(list(map(to_factor, parts)) if left.kind == "factor" else comparable(*parts))
