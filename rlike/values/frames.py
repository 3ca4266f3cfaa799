"""Data frames on their way in and out. For users they are plain pandas."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, did_you_mean
from rlike.printing.undefined import is_undefined
from rlike.values.atomic import (
    Atomic,
    has_gaps,
    label_texts,
    labels,
    make_unique,
    take_labels,
    text_array,
)
from rlike.values.coercion import to_datetimes, to_text, unify
from rlike.values.containers import Matrix
from rlike.values.reading import ROW_NAMES, read, read_array, to_pandas
from rlike.values.shortcuts import column_array, frame_copy, frame_of_arrays, plain_index
from rlike.values.wrapping import automatic_rows, categorical

_COPIES_ON_WRITE = int(pd.__version__.split(".")[0]) >= 3
_MOST_COPIED = 100_000
_FEW_ROWS = 200


def is_frame(value: Any) -> bool:
    """A pandas frame that is no R matrix, or a polars or Arrow table."""
    if isinstance(value, pd.DataFrame):
        return not isinstance(value, Matrix)
    return hasattr(type(value), "to_pandas") and hasattr(type(value), "columns")


def read_frame(value: Any, what: str = "data") -> pd.DataFrame:
    """A frame, a table of another library, a matrix with names or a list of columns, as pandas."""
    if is_frame(value) and not isinstance(value, pd.DataFrame):
        value = to_pandas(value)
        value.index = automatic_rows(len(value))
    if isinstance(value, pd.DataFrame):
        return value
    if hasattr(type(value), "as_frame"):
        return value.as_frame()
    if isinstance(value, Mapping):
        return make_frame({str(name): read(column, str(name)) for name, column in value.items()})
    raise RlikeError(f"'{what}' must be a data frame, not a {type(value).__name__}")


def snapshot(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy that later changes to `frame` do not reach."""
    # Copy-on-write knows nothing of an array that the frame was built around with `copy=False`,
    # so it serves only where a real copy would cost a fit much time and memory.
    is_shared = _COPIES_ON_WRITE and len(frame.index) * len(frame.columns) > _MOST_COPIED
    return frame.copy(deep=False) if is_shared else frame_copy(frame)


def column_at(frame: pd.DataFrame, position: int, what: str = "x") -> Atomic:
    return read_array(column_array(frame, position), what)


def frame_columns(frame: pd.DataFrame) -> list[tuple[str, Atomic]]:
    names = label_texts(frame.columns)
    return [(name, column_at(frame, at, name)) for at, name in enumerate(names)]


def column_named(frame: pd.DataFrame, name: str) -> Atomic:
    names = label_texts(frame.columns)
    if name not in names:
        raise RlikeError(f"undefined columns selected: '{name}'.{did_you_mean(name, names)}")
    return column_at(frame, names.index(name), name)


def has_row_names(frame: pd.DataFrame) -> bool:
    """False for rows that are merely counted, from R's 1 or pandas' 0."""
    index = frame.index
    counted = isinstance(index, pd.RangeIndex) and index.start in (0, 1) and index.step == 1
    return not counted or index.name == ROW_NAMES


def take_rows(index: pd.Index, positions: np.ndarray) -> pd.Index:
    """The labels of chosen rows. As in R, a row chosen again is `3.1`, and a missing one `NA`."""
    if has_gaps(positions):
        texts = [*label_texts(index), "NA"]
        return labels(make_unique([texts[at] for at in positions])).rename(ROW_NAMES)
    chosen = take_labels(index, positions)
    if len(positions) > 1 and _count_distinct(positions, len(index)) < len(positions):
        return plain_index(_unique_labels(chosen), ROW_NAMES)
    return chosen


def _count_distinct(positions: np.ndarray, length: int) -> int:
    """A few rows of a long frame must not cost a pass over all."""
    if 500 * len(positions) < length:
        return len(set(positions.tolist()))
    is_chosen = np.zeros(length, bool)
    is_chosen[positions] = True
    return int(np.count_nonzero(is_chosen))


def _unique_labels(index: pd.Index) -> np.ndarray:
    """`make_unique`. No whole number looks like `3.1`, so their repeats need only be counted."""
    texts = label_texts(index)
    if len(index) < _FEW_ROWS or index.dtype != np.int64:
        return text_array(make_unique(texts))
    order = np.argsort(index.values, kind="stable")
    ranked, places = index.values[order], np.arange(len(index))
    earlier = places - np.maximum.accumulate(places * (ranked != np.roll(ranked, 1)))
    suffixes = text_array([f".{count}" for count in range(earlier.max() + 1)])
    unique, repeats = text_array(texts), earlier.nonzero()[0]
    unique[order[repeats]] += suffixes[earlier[repeats]]
    return unique


def read_matrix(value: Any, what: str = "x") -> Atomic:
    """R's `as.matrix` of anything; a frame with text or factors gives text, left unpadded."""
    if not is_frame(value):
        return read(value, what).as_matrix()
    frame = read_frame(value, what)
    columns = [column for _, column in frame_columns(frame)]
    if not all(column.is_numeric for column in columns):
        columns = [Atomic(to_text(column), "character") for column in columns]
    return bind_frame_columns(frame, columns)


def bind_frame_columns(frame: pd.DataFrame, columns: Sequence[Atomic]) -> Atomic:
    """Converted columns of `frame` as one matrix, under the frame's labels."""
    columns = unify(columns) if columns else []
    values = np.array([each.values for each in columns]).reshape(frame.shape[::-1]).T
    names = (frame.index if has_row_names(frame) else None, frame.columns)
    return Atomic(values, columns[0].kind if columns else "double", names, rows=frame.index)


def frame_values(column: Atomic) -> Any:
    """What a frame stores: a nullable type where integers or logicals have gaps."""
    if column.kind == "factor":
        return categorical(column)
    if column.kind == "date":
        return to_datetimes(column.values)
    if column.kind == "character" or column.values.dtype != float:
        return column.values
    absent = np.isnan(column.values)
    dtype = {"logical": bool, "integer": np.int64}.get(column.kind, float)
    if not np.count_nonzero(absent) or (dtype is float and is_undefined(column.values).any()):
        return column.values.astype(dtype, copy=False)
    masked: dict[type, Any] = {bool: pd.arrays.BooleanArray, float: pd.arrays.FloatingArray}
    filled = np.where(absent, 0, column.values).astype(dtype)
    return masked.get(dtype, pd.arrays.IntegerArray)(filled, absent)


def _frame_column(column: Atomic) -> Atomic:
    """A factor keeps its contrasts."""
    return column if column.kind == "factor" and column.values.ndim == 1 else column.bare()


def make_frame(
    columns: Mapping[str, Any] | Iterable[tuple[str, Any]], index: Iterable[Any] | None = None
) -> pd.DataFrame:
    """A frame as R would make it: labelled from 1, with single values repeated down the rows."""
    pairs = list(columns.items() if isinstance(columns, Mapping) else columns)
    vectors = [_frame_column(read(column, name)) for name, column in pairs]
    rows: Any = None if index is None else labels(index)
    lengths = {len(vector) for vector in vectors} | ({len(rows)} if rows is not None else set())
    if len(lengths - {1}) > 1:
        sizes = ", ".join(f"{name} has {len(v)}" for (name, _), v in zip(pairs, vectors))
        raise RlikeError(f"arguments imply differing number of rows: {sizes}")
    count = max(lengths - {1} or lengths, default=0)
    if rows is None or len(rows) != count:
        rows = automatic_rows(count)
    elif not isinstance(index, pd.Index) or (rows.name is None and rows.inferred_type == "string"):
        rows = rows.rename(ROW_NAMES)
    filled = [v if len(v) == count else v.take(np.zeros(count, np.intp)) for v in vectors]
    names = labels(name for name, _ in pairs)
    return frame_of_arrays([frame_values(vector) for vector in filled], rows, names)
