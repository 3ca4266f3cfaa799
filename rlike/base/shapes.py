"""How large a value is, and its first and last rows."""

from typing import Any

import numpy as np

from rlike.base.generics import r_generic
from rlike.base.inputs import frame_of, items_of, shaped
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.printing.layout import position_labels
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import numeric, one_flag
from rlike.values.containers import Array
from rlike.values.indexing import frame_rows
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.scalars import Integer
from rlike.values.wrapping import wrap


@r_generic
def length(x: Any) -> int:
    """R's `length`: how many values, components or columns `x` has.

    >>> length(matrix(0, 2, 3))
    6
    """
    if type(x) is Array:
        return Integer(x.size)
    if (frame := frame_of(x)) is not None:
        return Integer(frame.shape[1])
    if (items := items_of(x)) is not None:
        return Integer(len(items))
    if isinstance(x, Call):
        return Integer(1 + len(x.arguments) + len(x.dots))
    return Integer(1 if callable(x) else read(x).values.size)


@r_generic
def dim(x: Any) -> Any:
    """R's `dim`: the extents of the frame, matrix or table `x`; None for a vector or list.

    >>> dim(data("cars"))
    [1] 50  2
    """
    if (frame := frame_of(x)) is not None:
        return wrap(Atomic(np.array(frame.shape, np.int64), "integer"))
    if items_of(x) is not None:
        return None
    atomic = shaped(read(x))
    is_array = atomic.values.ndim > 1 or atomic.table
    return wrap(Atomic(np.array(atomic.values.shape, np.int64), "integer")) if is_array else None


def _extent(x: Any, axis: int) -> Any:
    extents = dim(x)
    return None if extents is None or len(extents) <= axis else Integer(extents[axis])


@r_function
def nrow(x: Any) -> Any:
    """R's `nrow`: how many rows `x` has; None for a vector.

    >>> nrow(data("cars"))
    50
    """
    return _extent(x, 0)


@r_function
def ncol(x: Any) -> Any:
    """R's `ncol`: how many columns `x` has; None for a vector.

    >>> ncol(data("cars"))
    2
    """
    return _extent(x, 1)


@r_function
def NROW(x: Any) -> int:
    """R's `NROW`: `nrow`, taking a vector `x` as one column.

    >>> NROW(c(4, 5, 6))
    3
    """
    return length(x) if (count := nrow(x)) is None else count


@r_function
def NCOL(x: Any) -> int:
    """R's `NCOL`: `ncol`, taking a vector `x` as one column.

    >>> NCOL(c(4, 5, 6))
    1
    """
    return Integer(x is not None) if (count := ncol(x)) is None else count


@r_generic
def head(x: Any, n: Any = 6) -> Any:
    """R's `head`: the first `n` values or rows of `x`, or all but the last `-n`.

    A second number in `n` limits the columns.

    >>> head(seq(1, 6), -2)
    [1] 1 2 3 4
    """
    return _end(x, n, last=False, numbered=False)


@r_generic
def tail(x: Any, n: Any = 6, keepnums: bool = True) -> Any:
    """R's `tail`: the last `n` values or rows of `x`, or all but the first `-n`.

    With `keepnums`, the rows of a matrix without row names show where they were.

    >>> tail(matrix(seq(1, 20), 10), 1)
          [,1] [,2]
    [10,]   10   20
    """
    return _end(x, n, last=True, numbered=one_flag(keepnums, "keepnums"))


def _end(x: Any, n: Any, last: bool, numbered: bool) -> Any:
    if x is None:
        return None
    if (frame := frame_of(x)) is not None:
        rows, *columns = _spans(frame.shape, n, last)
        chosen = frame_rows(frame, rows)
        return chosen.take(columns[0], axis=1) if columns else chosen
    if (items := items_of(x)) is not None:
        return RList(items[at] for at in _spans((len(items),), n, last)[0])
    whole = chosen = read(x)
    spans = _spans(whole.values.shape, n, last)
    for axis, span in enumerate(spans):
        chosen = chosen.take(span, axis)
    if numbered and (whole.values.ndim == 2 or whole.column is not None):
        chosen = _numbered(chosen, spans, len(whole))
    return wrap(chosen)


def _spans(shape: tuple[int, ...], n: Any, last: bool) -> list[np.ndarray]:
    counts = numeric(n, "n").values.ravel().tolist()
    if not 0 < len(counts) <= len(shape) or np.isnan(counts).all():
        raise RlikeError(f"invalid 'n': give a count for at most {len(shape)} dimension(s)")
    spans = []
    for size, count in zip(shape, counts):
        kept = int(min(size, count) if count >= 0 else max(size + count, 0) if count < 0 else size)
        spans.append(np.arange(size - kept, size) if last else np.arange(kept))
    return spans


def _numbered(matrix: Atomic, spans: list[np.ndarray], height: int) -> Atomic:
    names = [matrix.names_of(axis) for axis in range(matrix.values.ndim)]
    if names[0] is None and len(rows := spans[0]):
        names[0] = labels(position_labels(rows[0] + 1, height, height - 1))
    if len(spans) > 1 and names[1] is None:
        names[1] = labels(f"[,{at + 1}]" for at in spans[1])
    return matrix.but(names=tuple(names))
