"""R's `[<-`, done in place on users' values."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, warn
from rlike.values.atomic import Atomic, has_gaps, label_texts, labels
from rlike.values.checks import describe
from rlike.values.coercion import recode, to_factor, to_text, unify
from rlike.values.frames import column_at, frame_values, is_frame, read_matrix
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.subscripts import EVERYTHING, is_everything, locate, locate_cells, with_dimensions
from rlike.values.wrapping import wrap


def replaced(target: Atomic, keys: tuple[Any, ...], value: Any) -> Atomic:
    """A copy of `target` with the chosen cells replaced, in a wider type if they need one."""
    cells, new = _cells_and_values(target, keys, value)
    return _with_cells(target, cells, new)


def _cells_and_values(target: Atomic, keys: tuple[Any, ...], value: Any) -> tuple[Any, Atomic]:
    new = (read_matrix(value) if is_frame(value) else read(value, "value")).bare()
    if len(keys) == 1:
        cells = locate_cells(target, read_matrix(keys[0]) if is_frame(keys[0]) else keys[0])
    else:
        shaped = with_dimensions(target, len(keys))
        cells, stride = np.zeros(1, np.intp), 1
        for axis, (key, size) in enumerate(zip(keys, shaped.values.shape)):
            positions = locate(key, size, shaped.names_of(axis))
            cells = (positions[positions >= 0, None] * stride + cells).ravel()
            stride *= size
    if len(new) not in (1, len(cells)):
        raise RlikeError(f"the replacement has {len(new)} values for {len(cells)} places")
    if has_gaps(cells):
        if len(new) > 1:
            raise RlikeError("NAs are not allowed in subscripted assignments")
        cells = cells[cells >= 0]
    shape = target.values.shape
    return (cells,) if len(shape) == 1 else np.unravel_index(cells, shape, order="F"), new


def _with_cells(target: Atomic, cells: Any, new: Atomic) -> Atomic:
    if target.kind == "factor":
        factor = to_factor(new)
        new_values = recode(factor.values, factor.levels, target.levels)
        if ((new_values < 0) & (factor.values >= 0)).any():
            warn("invalid factor level, NA generated")
    else:
        target, new = unify([target.but(scalar=False), new])
        new_values = new.values
    values = target.values.astype(np.result_type(target.values, new_values))
    values[cells] = new_values
    return target.but(values=values)


def assign(container: Any, keys: tuple[Any, ...], value: Any) -> None:
    """`container[keys] <- value`, refused where the container's type cannot hold the value."""
    if isinstance(container, RList):
        return container.assign(keys, value)
    if isinstance(container, list):
        return _assign_in_list(container, keys, value)
    if not isinstance(container, np.ndarray | pd.Series | pd.DataFrame | pd.Categorical):
        raise RlikeError(f"ix cannot assign into a {type(container).__name__}: make it with c()")
    target = read(container)
    cells, new = _cells_and_values(target, keys, value)
    if isinstance(container, np.ndarray) and target.kind == "double" and new.is_numeric:
        stored = new.values
    else:
        stored = _storable(container, target, _with_cells(target, cells, new), cells)
    if isinstance(container, pd.DataFrame):
        whole = container.to_numpy(copy=True)
        whole[cells] = stored
        container.iloc[:, :] = whole
    elif isinstance(container, pd.Series):
        container.iloc[cells[0]] = stored
    elif isinstance(container, pd.Categorical):
        container[cells[0]] = stored
    elif container.flags.writeable:
        np.asarray(container)[cells] = stored
    else:
        raise RlikeError("this array is read-only: assign into a .copy() of it")
    return None


def _storable(container: Any, target: Atomic, changed: Atomic, cells: Any) -> np.ndarray:
    """The new cells in the container's own type."""
    new = changed.but(values=changed.values[cells], names=())
    dtype = container.dtypes.iloc[0] if isinstance(container, pd.DataFrame) else container.dtype
    if target.kind == "factor":
        return np.array([*dtype.categories, None], object)[new.values]
    if target.kind == "character" and dtype.kind != "U":
        return new.values
    if new.kind != "character" and dtype.kind in "fO":
        if changed.kind != target.kind and "kind" in getattr(container, "_marks", ()):
            marks = {k: v for k, v in container._marks.items() if k != "kind"}
            object.__setattr__(container, "_marks", marks)
        return np.asarray(wrap(new))
    if new.kind != "character" or dtype.kind == "U":
        with np.errstate(invalid="ignore"):
            stored = new.values.astype(getattr(dtype, "numpy_dtype", dtype))
        fits = (stored == new.values) & (dtype.kind != "b" or new.kind == "logical")
        if fits.all():
            return stored
        new = new.take(np.flatnonzero(~fits))
    remedy = "as_character" if new.kind == "character" else "as_numeric"
    raise RlikeError(
        f"a vector of {target.kind} values cannot hold {describe(new.take(np.array([0])))}: "
        f"convert it first, with x = {remedy}(x)"
    )


def _assign_in_list(items: list[Any], keys: tuple[Any, ...], value: Any) -> None:
    if len(keys) == 1 and isinstance(keys[0], int) and keys[0] == len(items) + 1:
        items.append(value)
    elif len(keys) == 1 and isinstance(keys[0], int) and keys[0] > 0:
        items[locate(keys[0], len(items))[0]] = value
    else:
        changed = replaced(read(items), keys, value)
        items[:] = (changed.values if changed.is_numeric else to_text(changed)).tolist()


def assign_in_frame(frame: Any, keys: tuple[Any, ...], value: Any) -> None:
    """Columns are replaced whole, so each widens by itself, as in R."""
    if not isinstance(frame, pd.DataFrame) or len(keys) > 2:
        raise RlikeError("ix assigns into a pandas frame, by rows and columns")
    if len(keys) == 1 and np.ndim(keys[0]) == 2:
        return _assign_by_mask(frame, read_matrix(keys[0]), value)
    row_key, column_key = keys if len(keys) == 2 else (EVERYTHING, keys[0])
    known = label_texts(frame.columns)
    wanted = None if isinstance(column_key, slice) else read(column_key)
    is_named = wanted is not None and wanted.kind == "character"
    added = [n for n in wanted.values if n not in known] if wanted and is_named else []
    columns = locate(column_key, len(known) + len(added), labels(known + added), "columns")
    rows = locate(row_key, len(frame), frame.index, "rows")
    changed = []
    for at, new in zip(columns.tolist(), _split(value, len(rows), len(columns))):
        if is_everything(row_key) and len(new) == len(frame):
            changed.append((at, new.but(values=new.values.copy())))
            continue
        if at >= len(known) or (isinstance(row_key, slice) and len(rows) == len(frame)):
            old = new.take(np.full(len(frame), -1))
        else:
            old = column_at(frame, at)
        if old.kind == "character":
            new = Atomic(to_text(new), "character")
        changed.append((at, replaced(old, (np.where(rows < 0, np.nan, rows + 1.0),), new)))
    for at, column in changed:
        if at < len(known):
            frame.isetitem(at, frame_values(column))
        else:
            frame[added[at - len(known)]] = frame_values(column)
    return None


def _split(value: Any, row_count: int, column_count: int) -> list[Atomic]:
    """The replacement for each column."""
    if is_frame(value) and value.shape[1] == column_count:
        return [column_at(value, at) for at in range(column_count)]
    if isinstance(value, RList) and len(value) == column_count:
        return [_split(part, row_count, 1)[0] for _, part in value.components()]
    given = read(value, "value")
    new = given.bare().but(attributes=given.coding())
    if len(new) in (1, row_count):
        return [new] * column_count
    if len(new) != row_count * column_count:
        shape = f"{row_count} x {column_count}"
        raise RlikeError(f"the replacement has {len(new)} values for {shape} cells")
    return [new.take(np.arange(row_count) + at * row_count) for at in range(column_count)]


def _assign_by_mask(frame: pd.DataFrame, mask: Atomic, value: Any) -> None:
    new = read(value, "value")
    if mask.kind != "logical" or mask.values.shape != frame.shape or new.values.size != 1:
        raise RlikeError("a matrix subscript must be a mask of the frame's shape, given one value")
    for at, chosen in enumerate(mask.values.T == 1):
        if chosen.any():
            frame.isetitem(at, frame_values(replaced(column_at(frame, at), (chosen,), new)))
