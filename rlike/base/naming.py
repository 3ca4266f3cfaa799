"""Names of values, rows and columns: reading them, and copies under new ones."""

from typing import Any

import pandas as pd

from rlike.base.generics import own_method, r_generic
from rlike.base.inputs import frame_of, items_of, name_vector, shaped, text_vector, texts_of
from rlike.errors import RlikeError, listing
from rlike.language.arguments import r_function
from rlike.values.atomic import Atomic, labels
from rlike.values.frames import is_frame
from rlike.values.reading import ROW_NAMES, read
from rlike.values.results import Result, RList
from rlike.values.wrapping import automatic_rows, wrap_copy


@r_function
def names(x: Any) -> Any:
    """R's `names`: the names of the values, components or columns of `x`, or None.

    >>> names(data("cars"))
    [1] "speed" "dist"
    """
    if isinstance(x, Result) and (method := own_method("names", x)) and (found := method()):
        return text_vector(found) if any(found) else None
    if (frame := frame_of(x)) is not None:
        return name_vector(frame.columns)
    if (items := items_of(x)) is not None:
        return text_vector(name for name, _ in items) if any(name for name, _ in items) else None
    atomic = shaped(read(x))
    return name_vector(atomic.names_of()) if atomic.values.ndim == 1 else None


def _axis_names(x: Any, axis: int) -> Any:
    if (frame := frame_of(x)) is not None:
        return name_vector(frame.axes[axis])
    if items_of(x) is not None:
        return None
    atomic = shaped(read(x))
    has_axis = atomic.values.ndim > 1 or (atomic.table and axis == 0)
    return name_vector(atomic.names_of(axis)) if has_axis else None


@r_generic
def rownames(x: Any) -> Any:
    """R's `rownames` and `row.names`: the names of the rows of `x`, or None.

    >>> head(rownames(data("USArrests")), 2)
    [1] "Alabama" "Alaska"
    """
    return _axis_names(x, 0)


@r_generic
def colnames(x: Any) -> Any:
    """R's `colnames`: the names of the columns of `x`, or None.

    >>> colnames(cbind(a=1, b=2))
    [1] "a" "b"
    """
    return _axis_names(x, 1)


row_names = rownames


@r_generic
def dimnames(x: Any) -> Any:
    """R's `dimnames`: a list with the names along each dimension of `x`, or None.

    >>> dimnames(table(g=c("a", "b")))
    $g
    [1] "a" "b"
    <BLANKLINE>
    """
    if (frame := frame_of(x)) is not None:
        return RList(("", name_vector(axis)) for axis in frame.axes)
    atomic = shaped(read(None if items_of(x) is not None else x))
    if (atomic.values.ndim == 1 and not atomic.table) or all(a is None for a in atomic.names):
        return None
    return RList(zip(atomic.titles or [""] * atomic.values.ndim, map(name_vector, atomic.names)))


def checked_names(value: Any, count: int, what: str) -> pd.Index | None:
    """`value` as the names of `count` things."""
    texts = texts_of(value, what)
    if texts and len(texts) != count:
        raise RlikeError(f"length of '{what}' [{len(texts)}] is not the extent to name [{count}]")
    return labels(texts) if texts else None


def frame_row_names(value: Any, count: int) -> pd.Index:
    """`value` as the index of a frame; None counts the rows from 1."""
    index = checked_names(value, count, "row_names")
    if index is None:
        return automatic_rows(count)
    if index.hasnans:
        raise RlikeError("missing values in 'row.names' are not allowed")
    if not index.is_unique:
        repeats = listing(index[index.duplicated()].unique())
        raise RlikeError(f"duplicate 'row.names' are not allowed: {repeats}")
    if (given := read(value)).kind == "integer":
        return pd.Index(given.values.ravel().astype(int), name=ROW_NAMES)
    return index.rename(ROW_NAMES)


def with_dimnames(array: Atomic, value: Any) -> Atomic:
    """`array` under the names in the list `value`, whose own names title the dimensions."""
    shape = array.values.shape
    items = [("", each) for each in value] if isinstance(value, list | tuple) else items_of(value)
    if value is not None and (items is None or len(items) > len(shape)):
        raise RlikeError(f"'dimnames' must be a list of at most {len(shape)} vectors of names")
    titles, given = zip(*[*(items or ()), *[("", None)] * len(shape)][: len(shape)])
    axes = tuple(checked_names(each, size, "dimnames") for each, size in zip(given, shape))
    return array.but(names=axes, titles=titles if any(titles) else None, rows=None)


@r_function
def set_names(x: Any, value: Any) -> Any:
    """R's `names(x) <- value`: a copy of the vector, list or frame `x` under new names.

    >>> set_names(c(1, 2), c("a", "b"))
    a b
    1 2
    """
    if is_frame(x):
        return set_colnames(x, value)
    if (items := items_of(x)) is not None:
        given = checked_names(value, len(items), "names")
        return RList(zip([""] * len(items) if given is None else given, (v for _, v in items)))
    vector = read(x)
    if vector.values.ndim > 1:
        raise RlikeError("a matrix has no names: use set_colnames() or set_rownames()")
    given = checked_names(value, len(vector), "names")
    return wrap_copy(vector.but(names=(given,), rows=None if given is not None else vector.rows))


@r_function
def setNames(object: Any = None, nm: Any = None) -> Any:
    """R's `setNames`: `object` under the names `nm`. Without `object`, the names name themselves.

    >>> setNames(c(1, 2), c("a", "b"))
    a b
    1 2
    """
    return set_names(nm if object is None else object, nm)


def _with_axis_names(x: Any, value: Any, axis: int, what: str) -> Any:
    array = shaped(read(x))
    if array.values.ndim == 1 and not (array.table and axis == 0):
        raise RlikeError(f"attempt to set '{what}' on an object with less than two dimensions")
    axes = [array.names_of(at) for at in range(array.values.ndim)]
    axes[axis] = checked_names(value, array.values.shape[axis], what)
    return wrap_copy(array.but(names=tuple(axes), rows=array.rows if axis else None))


@r_function
def set_colnames(x: Any, value: Any) -> Any:
    """R's `colnames(x) <- value`: a copy of the matrix or frame `x` under new column names.

    >>> set_colnames(diag(2), c("a", "b"))
         a b
    [1,] 1 0
    [2,] 0 1
    """
    if (frame := frame_of(x)) is None:
        return _with_axis_names(x, value, 1, "colnames")
    given = checked_names(value, frame.shape[1], "names")
    return frame.set_axis([""] * frame.shape[1] if given is None else list(given), axis=1)


@r_function
def set_rownames(x: Any, value: Any) -> Any:
    """R's `rownames(x) <- value`: a copy of the matrix or frame `x` under new row names.

    >>> set_rownames(diag(2), c("a", "b"))
      [,1] [,2]
    a    1    0
    b    0    1
    """
    if (frame := frame_of(x)) is None:
        return _with_axis_names(x, value, 0, "rownames")
    return frame.set_axis(frame_row_names(value, len(frame)), axis=0)


@r_function
def set_dimnames(x: Any, value: Any) -> Any:
    """R's `dimnames(x) <- value`: a copy of `x` under a list of names for each dimension.

    >>> set_dimnames(diag(1), ["a", "b"])
      b
    a 1
    """
    if (frame := frame_of(x)) is None:
        return wrap_copy(with_dimnames(shaped(read(x)), value))
    rows, columns = with_dimnames(Atomic(frame.isna().to_numpy(), "logical"), value).names
    return set_colnames(set_rownames(frame, rows), columns)


@r_function
def unname(obj: Any) -> Any:
    """R's `unname`: the vector, matrix or list `obj` without its names.

    >>> unname(c(a=1, b=2))
    [1] 1 2
    """
    if is_frame(obj) or items_of(obj) is not None:
        return set_names(obj, None)
    atomic = read(obj)
    return wrap_copy(atomic.but(names=(), titles=None, column=atomic.column and "", table=False))
