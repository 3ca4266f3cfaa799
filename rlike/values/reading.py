"""The one gate for input: any Python, NumPy or pandas value becomes an `Atomic`."""

import datetime
import decimal
import numbers
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from rlike.errors import RlikeError
from rlike.numerics.collation import collation_key
from rlike.numerics.limits import check_cells
from rlike.printing.numbers import as_float, number_text
from rlike.values.atomic import Atomic, Kind, LevelAttributes, label_texts, labels, text_array
from rlike.values.coercion import concatenate, factorize, repeats_often, sorted_factor, to_factor
from rlike.values.containers import Array, Matrix, Vector
from rlike.values.scalars import Integer, NamedFloat
from rlike.values.shortcuts import series_array

ROW_NAMES = "rownames"
"""What rlike's frames call an index of row labels, so that their columns have no names."""

_KINDS: dict[str, Kind] = {"b": "logical", "i": "integer", "u": "integer", "f": "double"}
_HELD = {dtype: _KINDS[dtype.kind] for dtype in map(np.dtype, (bool, np.int64, float))}
_SAMPLE = 500
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}
_SCALARS = (str, numbers.Real, np.bool_, decimal.Decimal, datetime.date, np.datetime64)


def read(value: Any, what: str = "x") -> Atomic:
    """`value` as an R vector or matrix. It may share memory with the user's own.

    `what` names it in an error. For a data frame, use `frames.read_matrix`.
    """
    if isinstance(value, Atomic):
        return value
    if type(value) in (float, int):
        return Atomic(np.array([as_float(value)]), "double", scalar=True)
    if type(value) is str:
        return Atomic(np.array([value], object), "character", scalar=True)
    if isinstance(value, np.ndarray):
        atomic = read_array(value, what)
        return _marked(atomic, value._marks) if isinstance(value, Array) else atomic
    if isinstance(value, pd.Series):
        return _read_series(value, what)
    if isinstance(value, Matrix):
        return _read_matrix(value, what)
    if isinstance(value, ExtensionArray):
        return _read_extension(value, what)
    if isinstance(value, _SCALARS) or value is pd.NA:
        return _read_scalar(value, what)
    if isinstance(value, pd.Index):
        return read_array(value.array, what)
    return _read_other(value, what)


def read_factor(value: Any, what: str = "x") -> Atomic:
    """`read`, then `to_factor`. Of a column of text, only the distinct values are ever read."""
    if type(value) is pd.Series and isinstance(value.dtype, pd.StringDtype):
        return _under_index(coded_strings(value.array), value.index)
    if type(value) not in (pd.Series, np.ndarray) or value.dtype != object or value.ndim != 1:
        return to_factor(read(value, what))
    codes, distinct = factorize(np.asarray(value))
    factor = to_factor(read_array(distinct, what))
    coded = factor.but(values=np.append(factor.values, -1).take(codes))
    return _under_index(coded, value.index) if type(value) is pd.Series else coded


def coded_strings(strings: Any) -> Atomic:
    """An array of pandas' own strings as a factor, without a Python string for each row."""
    codes, distinct = strings.factorize()
    return sorted_factor(codes, distinct.to_numpy(object), "character")


def to_pandas(value: Any) -> Any:
    """A polars or Arrow table or column, as a pandas frame or Series."""
    converted = value.to_pandas()
    if not type(value).__module__.startswith("polars"):
        return converted
    if converted.ndim == 1:
        return _with_sorted_levels(converted)
    for name in converted.select_dtypes("category"):
        converted[name] = _with_sorted_levels(converted[name])
    return converted


def _with_sorted_levels(column: pd.Series) -> pd.Series:
    """Only an Enum of polars has an order. A Categorical's levels come as they first appeared."""
    if not isinstance(column.dtype, pd.CategoricalDtype) or column.cat.ordered:
        return column
    return column.cat.reorder_categories(sorted(column.cat.categories, key=collation_key))


def _read_other(value: Any, what: str) -> Atomic:
    if value is None:
        return Atomic(np.empty(0, bool), "logical")
    if isinstance(value, range):
        check_cells((value.stop - value.start) // value.step, f"the range given as '{what}'")
        return Atomic(np.arange(value.start, value.stop, value.step, dtype=np.int64), "integer")
    if hasattr(type(value), "as_atomic"):
        return value.as_atomic()
    if isinstance(value, Mapping):
        return _read_list(label_texts(value), list(value.values()), what)
    if isinstance(value, Sized) and hasattr(value, "components") and hasattr(value, "names"):
        return _read_list(value.names(), [item for _, item in value.components()], what)
    if isinstance(value, pd.DataFrame) or hasattr(type(value), "columns"):
        raise RlikeError(f"'{what}' is a data frame, but a vector is needed: pick one column")
    if hasattr(type(value), "to_pandas"):
        return read_array(to_pandas(value).array, what)
    if hasattr(type(value), "toarray"):
        raise RlikeError(f"'{what}' is a sparse matrix: give {what}.toarray()")
    if isinstance(value, Iterable) and not isinstance(value, bytes | set):
        return _read_items(list(value), what)
    raise RlikeError(f"'{what}' must be a vector, not a {type(value).__name__}")


def _read_list(names: list[str], items: list[Any], what: str) -> Atomic:
    """An R list passes for a vector only if each component is one value."""
    if (entries := _read_items(items, what)).values.shape != (len(items),):
        raise RlikeError(f"'{what}' is a list, but a vector is needed: unlist() it")
    return entries.but(names=(labels(names),) if any(names) else ())


def _read_scalar(value: Any, what: str) -> Atomic:
    if isinstance(value, Integer | np.integer):
        atomic = Atomic(np.array([value], np.int64), "integer")
        atomic.positions = getattr(value, "is_position", False)
        atomic.attributes = getattr(value, "attributes", None)
    elif isinstance(value, float):
        atomic = Atomic(np.array([as_float(value)]), "double")
    elif isinstance(value, bool | np.bool_):
        atomic = Atomic(np.array([value]), "logical")
    else:
        atomic = _read_objects(text_array([value]), what)
    if isinstance(value, Integer | NamedFloat) and value.name is not None:
        atomic.names = (labels([value.name]),)
    atomic.scalar = True
    return atomic


def _read_items(items: Sequence[Any], what: str) -> Atomic:
    """A list is read as `c()` would join it, but a list of equally long lists as matrix rows."""
    types = set(map(type, items))
    if types and types <= {float, int}:
        return Atomic(_doubles(items), "double")
    if types == {str}:
        return Atomic(text_array(items), "character")
    joined = concatenate([read(np.nan if item is None else item, what) for item in items])
    if types and types <= {list, tuple} and len(set(map(len, items))) == 1:
        return joined.but(values=joined.values.reshape(len(items), -1), names=())
    return joined


def _doubles(items: Any) -> np.ndarray:
    try:
        return np.array(items, float)
    except OverflowError:
        return np.array([as_float(item) for item in items])


def _read_series(series: pd.Series, what: str) -> Atomic:
    atomic, index = read_column(series, what), series.index
    if isinstance(series, Vector):
        atomic.names = (index,)
        atomic.rows = index if "names" in series._marks else None
        return _marked(atomic, series._marks)
    return _under_index(atomic, index)


def _under_index(atomic: Atomic, index: pd.Index) -> Atomic:
    """A plain Series has names when its labels are text, but not the labels of a frame's rows."""
    if index.name != ROW_NAMES and index.inferred_type in ("string", "categorical"):
        atomic.names = (index,)
    else:
        atomic.rows = index
    return atomic


def _read_matrix(matrix: Matrix, what: str) -> Atomic:
    atomic = read_array(matrix.to_numpy(), what)
    marks = dict(matrix._marks)
    unnamed = marks.pop("unnamed", ())
    atomic.names = (
        None if 0 in unnamed else matrix.index,
        None if 1 in unnamed else matrix.columns,
    )
    atomic.rows = matrix.index if 0 in unnamed else None
    return _marked(atomic, marks)


def _marked(atomic: Atomic, marks: Mapping[str, Any]) -> Atomic:
    for field, mark in marks.items():
        if field != "kind" or atomic.kind == "double":
            setattr(atomic, field, mark)
    return atomic


def read_column(series: pd.Series, what: str) -> Atomic:
    """A column's values, without its labels."""
    return read_array(series_array(series), what)


def read_array(array: Any, what: str) -> Atomic:
    """A NumPy array or a pandas extension array."""
    if type(array) in (np.ndarray, Array) and array.ndim and (kind := _HELD.get(array.dtype)):
        return Atomic(np.asarray(array), kind)
    if not isinstance(array, np.ndarray):
        return _read_extension(array, what)
    if isinstance(array, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(array), np.array(None), array.data)
    if array.ndim == 0:
        return read(array[()], what)
    array, letter = np.asarray(array), array.dtype.kind
    if letter in _KINDS:
        fits_integer = letter == "i" or (letter == "u" and array.max(initial=0) < 2**63)
        dtype = bool if letter == "b" else np.int64 if fits_integer else float
        return Atomic(array.astype(dtype, copy=False), _KINDS[letter])
    if letter == "M":
        return Atomic((array - np.datetime64(0, "D")) / np.timedelta64(1, "D"), "date")
    if letter == "m":
        return Atomic(array / np.timedelta64(1, "D"), "double")
    if letter in "OUT":
        flat = _read_objects(array.astype(object, copy=False).ravel(), what)
        return flat.but(values=flat.values.reshape(array.shape))
    raise RlikeError(f"'{what}' holds {array.dtype} values, which have no counterpart in rlike")


def _read_extension(array: Any, what: str) -> Atomic:
    dtype = array.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        levels = _level_texts(dtype.categories)
        factor = Atomic(array.codes.astype(np.intp), "factor", (), levels, bool(dtype.ordered))
        if isinstance(dtype.categories.name, LevelAttributes):
            factor.attributes = dtype.categories.name.attributes
        return factor
    if dtype.kind in _KINDS:
        if dtype.kind == "f" or array.isna().any():
            return Atomic(array.to_numpy(dtype=float, na_value=np.nan), _KINDS[dtype.kind])
        return read_array(array.to_numpy(dtype=bool if dtype.kind == "b" else np.int64), what)
    if isinstance(dtype, pd.StringDtype):
        return Atomic(_texts_in(array), "character")
    if isinstance(dtype, pd.PeriodDtype):
        return read_array(array.to_timestamp(), what)
    if isinstance(dtype, pd.DatetimeTZDtype):
        return read_array(array.tz_localize(None), what)
    if dtype.kind in "Mm" and isinstance(dtype, np.dtype):
        return read_array(array.to_numpy(), what)
    return _read_objects(array.to_numpy(dtype=object), what)


def _texts_in(strings: Any) -> np.ndarray:
    """Long text that repeats is made into Python strings only once."""
    if (step := len(strings) // _SAMPLE) > 20 and repeats_often(strings[::step].to_numpy(object)):
        codes, distinct = strings.factorize()
        return np.append(distinct.to_numpy(object), np.array(None))[codes]
    return strings.to_numpy(dtype=object, na_value=None)


def _level_texts(categories: pd.Index) -> tuple[str, ...]:
    if categories.dtype.kind == "f":
        return tuple(number_text(number) for number in categories.tolist())
    if categories.dtype.kind == "b":
        return tuple("TRUE" if truth else "FALSE" for truth in categories)
    return tuple(label_texts(categories))


def _read_objects(objects: np.ndarray, what: str) -> Atomic:
    """Objects are numbers, logicals or dates if all that are present are; otherwise text."""
    if pd.api.types.infer_dtype(objects, skipna=False) == "string" or not len(objects):
        return Atomic(objects, "character")
    absent = pd.isna(objects)
    present = objects[~absent]
    found = pd.api.types.infer_dtype(present, skipna=False)
    if found == "string" or (not len(present) and objects[0] is None):
        return Atomic(np.where(absent, np.array(None), objects), "character")
    if found == "boolean" and not absent.any():
        return Atomic(objects.astype(bool), "logical")
    values = np.full(len(objects), np.nan)
    if found in _NUMBERS or found in ("boolean", "empty"):
        values[~absent] = _doubles(present)
        return Atomic(values, "logical" if found == "boolean" else "double")
    if found in ("date", "datetime", "datetime64", "timedelta", "timedelta64"):
        times = pd.to_timedelta(present) if "delta" in found else pd.to_datetime(present, utc=True)
        days = read_array(times.array, what)
        values[~absent] = days.values
        return Atomic(values, days.kind)
    for item in present:
        if not isinstance(item, _SCALARS):
            raise RlikeError(f"'{what}' holds a {type(item).__name__}, not a number or text")
    return _read_items([None if gap else item for item, gap in zip(objects, absent)], what).bare()
