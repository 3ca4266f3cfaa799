"""The way out: an `Atomic`, or a bare array with its names, becomes the value that users hold."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd

from rlike.values.atomic import Atomic, LevelAttributes, labels
from rlike.values.coercion import to_datetimes, to_text
from rlike.values.containers import Factor, Marks, Matrix, Vector, marked_array
from rlike.values.reading import read_array
from rlike.values.scalars import NA, Integer, NamedFloat, missing_like, named_float
from rlike.values.shortcuts import counted_index, matrix_frame, numeric_series

REWRAP = ".rewrap"
"""The attribute by which a classed vector keeps its class through arithmetic: a function that gives
the classed value for an `Atomic`, or None if the class no longer fits it."""

_MOST_REMEMBERED_LEVELS = 100
_MARKED_FIELDS = ("column", "titles", "table", "positions", "attributes", "sparse")
_marked_fields = attrgetter(*_MARKED_FIELDS)
_UNMARKED = _marked_fields(Atomic(np.empty(0), "double"))


def wrap(atomic: Atomic) -> Any:
    """The user's value. It takes over `atomic.values`, so pass a copy of what others hold."""
    if atomic.attributes and REWRAP in atomic.attributes:
        classed = atomic.attributes[REWRAP](atomic)
        return wrap(atomic.but(attributes=None)) if classed is None else classed
    if atomic.scalar and (value := _scalar(atomic)) is not None:
        return value
    marks: Marks = {}
    if (fields := _marked_fields(atomic)) != _UNMARKED:
        marks = {k: v for k, v in zip(_MARKED_FIELDS, fields) if v is not None and v is not False}
    named = atomic.is_named
    if atomic.kind == "factor" and atomic.values.ndim == 1 and not named:
        return categorical(atomic, Factor)
    values = _held_values(atomic)
    if atomic.kind == "integer" and values.dtype == float:
        marks["kind"] = "integer"
    elif atomic.kind == "logical" and values.dtype == object and atomic.missing().all():
        marks["kind"] = "logical"
    if not named or values.ndim > 2:
        return marked_array(values, marks | {"names": atomic.names} if named else marks)
    dtype = object if values.dtype == object else None
    if values.ndim == 1:
        index = atomic.names[0]
        if atomic.rows is not None and not atomic.rows.equals(index):
            # R's names are printed, but pandas must find the labels of the frame's rows.
            index, marks["names"] = atomic.rows, atomic.names
        if values.dtype.kind in "fib" and index is not None and len(index) == len(values):
            value = numeric_series(Vector, np.asarray(values), index)
        else:
            value = Vector(values, index=index, dtype=dtype, copy=False)
    else:
        index, columns = atomic.names
        marks["unnamed"] = (0,) * (index is None) + (1,) * (columns is None)
        if index is None:
            index = automatic_rows(len(values)) if atomic.rows is None else atomic.rows
        columns = automatic_rows(values.shape[1]) if columns is None else columns
        if values.dtype.kind in "fibO" and values.shape == (len(index), len(columns)):
            value = matrix_frame(Matrix, np.asarray(values), index, columns)
        else:
            value = Matrix(values, index=index, columns=columns, copy=False)
    if marks:
        object.__setattr__(value, "_marks", marks)
    return value


def wrap_copy(atomic: Atomic) -> Any:
    """`wrap` for values that the input, or a fit, still holds."""
    return wrap(atomic.but(values=atomic.values.copy(order="K")))


def automatic_rows(count: int) -> pd.Index:
    return counted_index(range(1, count + 1))


def categorical(factor: Atomic, container: Any = pd.Categorical) -> Any:
    is_common = len(factor.levels) <= _MOST_REMEMBERED_LEVELS
    dtype = (_remembered_dtype if is_common else _dtype)(tuple(factor.levels), factor.ordered)
    if factor.attributes:
        carrier = dtype.categories.rename(LevelAttributes.of(factor.attributes))
        dtype = pd.CategoricalDtype(carrier, factor.ordered)
    return container.from_codes(factor.values, dtype=dtype, validate=False)


def _dtype(levels: tuple[str, ...], ordered: bool) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(list(levels)), ordered)


# pandas takes longer to check a few levels than a small model takes to predict them.
_remembered_dtype = lru_cache(maxsize=64)(_dtype)


def _held_values(atomic: Atomic) -> Any:
    values = atomic.values
    if atomic.kind == "factor":
        return categorical(atomic) if values.ndim == 1 else to_text(atomic)
    if atomic.kind == "date":
        return to_datetimes(values)
    if atomic.kind in ("logical", "integer") and values.dtype == float:
        absent = np.isnan(values)
        if not absent.any():
            return values.astype(bool if atomic.kind == "logical" else np.int64)
        if atomic.kind == "logical":
            return np.where(absent, np.array(np.nan, object), values == 1)
    return values if values.flags.writeable else values.copy()


def _scalar(atomic: Atomic) -> Any:
    """A Python number or string; None where only a vector can hold the value."""
    names = atomic.names_of()
    if atomic.kind in ("factor", "date") or (names is not None and atomic.kind[0] in "lc"):
        return None
    item = atomic.values.item()
    value: Integer | NamedFloat
    if atomic.kind == "integer" and item == item:
        value = Integer(item)
        value.is_position = atomic.positions
    elif names is not None:
        value = named_float(item)
    elif item is None or item != item:
        return missing_like(item) if atomic.kind == "double" else NA
    else:
        return bool(item) if atomic.kind == "logical" else item
    if names is not None:
        value.name = str(names[0])
    return value


def make_vector(values: Any, names: Iterable[Any] | None = None, **fields: Any) -> Any:
    """A copy of an array as an R vector. `fields` are those of `Atomic`, such as `column=`."""
    if names is None and not fields and type(values) is np.ndarray and values.dtype == float:
        return marked_array(np.array(values), {})
    return _make(values, (names,), fields)


def make_matrix(
    values: Any,
    row_names: Iterable[Any] | None = None,
    column_names: Iterable[Any] | None = None,
    **fields: Any,
) -> Any:
    """A copy of a 2-D array as an R matrix. `rows=` labels rows that R leaves unnamed."""
    return _make(values, (row_names, column_names), fields)


def _make(values: Any, names: tuple[Iterable[Any] | None, ...], fields: dict[str, Any]) -> Any:
    atomic = read_array(np.array(values), "values")
    atomic.names = tuple([None if each is None else labels(each) for each in names])
    return wrap(atomic.but(**fields) if fields else atomic)


def make_factor(
    codes: np.ndarray,
    levels: Iterable[str],
    names: Iterable[Any] | None = None,
    ordered: bool = False,
) -> Any:
    """A factor from its codes, which count from 0, with -1 for missing."""
    named = () if names is None else (labels(names),)
    return wrap(Atomic(codes.astype(np.intp), "factor", named, tuple(levels), ordered))


def make_number(number: float, name: str | None = None, position: bool = False) -> Any:
    """One number, an R integer if it is an `int`, with the name that R would print over it."""
    atomic = read_array(np.array([number]), "number")
    names = () if name is None else (labels([name]),)
    return wrap(atomic.but(names=names, scalar=True, positions=position))
