"""`ix`: R's `[` on users' values, for reading and for assigning."""

from collections.abc import Callable
from operator import eq, ge, gt, le, lt, ne
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.values.assignment import assign, assign_in_frame
from rlike.values.atomic import Atomic, has_gaps, take_labels
from rlike.values.components import component
from rlike.values.containers import Array
from rlike.values.frames import (
    column_at,
    frame_columns,
    is_frame,
    make_frame,
    read_frame,
    read_matrix,
    take_rows,
)
from rlike.values.operators import apply_operator, apply_unary_operator
from rlike.values.reading import read
from rlike.values.results import Result, RList
from rlike.values.scalars import Integer, missing_like
from rlike.values.shortcuts import column_array, columns_under, frame_copy, rows_under
from rlike.values.subscripts import EVERYTHING, is_everything, is_single, locate, select
from rlike.values.wrapping import wrap

_PLAIN = (float, int)
_WHOLE = (int, Integer)


def _operator(symbol: str) -> Callable[["ix", Any], Any]:
    return lambda self, other: apply_operator(symbol, self._value, other)


def _comparison(symbol: str, compare: Callable[[Any, Any], bool]) -> Callable[["ix", Any], Any]:
    """Two plain numbers need none of R's rules, and a ported loop may test millions."""

    def method(self: "ix", other: Any) -> Any:
        value = self._value
        if type(value) in _PLAIN and type(other) in _PLAIN and value == value and other == other:
            return compare(value, other)
        return apply_operator(symbol, () if value is None else value, other)

    return method


class ix:
    """R's `[`, for reading and assigning, on any vector, matrix, table, list or frame.

    Positions count from 1, negatives exclude, slices include their end, masks and names work, and
    dimensions drop where R drops them.

    `ix(x).name` is R's `$`, and an operator on `ix(x)` is R's own. Both matter only for plain
    pandas and Python values, whose operators align by label, lose NA, or make -2 of `~True`.

    Args:
        x: The value to index. Assigning changes it in place.
        drop: False keeps a dimension of length one, as R's `drop = FALSE` does.

    >>> ix(c(10, 20, 30))[-1]
    [1] 20 30
    >>> ix(data("cars"))[2:3, "dist"]
    [1] 10  4
    >>> head(ix(data("airquality")).Ozone > 20)
    [1]  TRUE  TRUE FALSE FALSE    NA  TRUE
    >>> ~ix(True)
    False
    """

    __slots__ = ("_drop", "_value")

    def __init__(self, x: Any, drop: bool = True) -> None:
        self._value = x
        self._drop = drop

    def __getitem__(self, key: Any) -> Any:
        keys = key if isinstance(key, tuple) else (key,)
        if self._drop and (cell := _bare_cell(self._value, keys)):
            item = self._value.item(cell)
            return item if item == item else missing_like(item)
        chosen = subscript(self._value, keys, self._drop)
        return wrap(chosen) if isinstance(chosen, Atomic) else chosen

    def __setitem__(self, key: Any, value: Any) -> None:
        keys = key if isinstance(key, tuple) else (key,)
        if (cell := _bare_cell(self._value, keys)) and type(value) is type(self._value.item(cell)):
            np.asarray(self._value)[cell] = value
        elif is_frame(self._value):
            assign_in_frame(self._value, keys, value)
        else:
            assign(self._value, keys, value)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return component(self._value, name)

    __add__, __sub__, __mul__, __truediv__, __pow__ = map(_operator, "+-*/^")
    __mod__, __floordiv__, __matmul__ = map(_operator, ("%%", "%/%", "%*%"))
    __and__, __or__ = map(_operator, "&|")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("<", "<=", ">", ">="), (lt, le, gt, ge))
    __eq__, __ne__ = map(_comparison, ("==", "!="), (eq, ne))  # type: ignore[assignment]

    def __invert__(self) -> Any:
        return apply_unary_operator("!", read_matrix(x) if is_frame(x := self._value) else x)

    def __iter__(self) -> Any:
        raise RlikeError("ix(x) needs a subscript: ix(x)[...]")


def _bare_cell(value: Any, keys: tuple[Any, ...]) -> tuple[int, ...]:
    """Where one number or string lies in an unlabelled array, as loops ask; otherwise nothing."""
    if type(value) is not Array or value._marks or not value.flags.writeable:
        return ()
    cell = tuple(
        [int(k) - 1 for k, n in zip(keys, value.shape) if type(k) in _WHOLE and 0 < k <= n]
    )
    if not len(cell) == len(keys) == value.ndim:
        return ()
    is_text = value.dtype.hasobject and type(value.item(cell)) is str
    return cell if is_text or value.dtype == float else ()


def subscript(value: Any, keys: tuple[Any, ...], drop: bool = True) -> Any:
    """`value[keys]` by R's rules: an `Atomic`, a frame, or a list."""
    if hasattr(type(value), "subscript"):
        return value.subscript(keys, drop)
    if is_frame(value) or hasattr(type(value), "as_frame"):
        return _select_from_frame(read_frame(value), keys, drop)
    if isinstance(value, Result) and not hasattr(type(value), "as_atomic"):
        if isinstance(keys[0], slice) or read(keys[0]).kind != "character":
            raise RlikeError("a fit lacks some of R's components, so take them by their names")
        return RList(value.components()).subscript(keys, drop)
    if isinstance(value, list) and len(keys) == 1 and not all(map(np.isscalar, value)):
        return [value[at] for at in locate(keys[0], len(value))]
    if type(value) is pd.Series and _is_one_text(value.array, keys):
        value, keys = value.iloc[keys[0] - 1 : keys[0]], (1,)
    return select(read(value), [_plain_key(key) for key in keys], drop)


def _is_one_text(column: Any, keys: tuple[Any, ...]) -> bool:
    """pandas takes long to hand over a column of text, so one entry is cut out of it first."""
    is_one = len(keys) == 1 and type(keys[0]) in _WHOLE and 0 < keys[0] <= len(column)
    return is_one and isinstance(column.dtype, pd.StringDtype)


def _plain_key(key: Any) -> Any:
    return read_matrix(key) if is_frame(key) else key


def _select_from_frame(frame: pd.DataFrame, keys: tuple[Any, ...], drop: bool) -> Any:
    if len(keys) == 1:
        if np.ndim(keys[0]) == 2:
            return select(read_matrix(frame), [_plain_key(keys[0])])
        keys, drop = (EVERYTHING, keys[0]), False
    if len(keys) != 2:
        raise RlikeError(f"incorrect number of dimensions: {len(keys)} for a data frame's 2")
    row_key, column_key = keys
    rows = None if is_everything(row_key) else locate(row_key, len(frame), frame.index, "rows")
    if not is_everything(column_key) or frame.shape[1] == 1:
        columns = locate(column_key, frame.shape[1], frame.columns, "columns")
        if has_gaps(columns):
            raise RlikeError("undefined columns selected: the subscript holds NA")
        if drop and len(columns) == 1:
            if _is_one_text(column_array(frame, columns[0]), (row_key,)):
                frame, rows = frame.iloc[row_key - 1 : row_key], np.array([0])
            column = column_at(frame, int(columns[0])).but(rows=frame.index)
            chosen = column.take(np.arange(len(frame)) if rows is None else rows)
            return chosen.but(scalar=is_single(row_key))
        frame = columns_under(frame, columns, take_labels(frame.columns, columns))
    return frame_copy(frame) if rows is None else frame_rows(frame, rows)


def frame_rows(frame: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """The rows at these positions from 0, labelled as R labels them."""
    index = take_rows(frame.index, rows)
    if has_gaps(rows):
        return make_frame([(name, each.take(rows)) for name, each in frame_columns(frame)], index)
    return rows_under(frame, rows, index)
