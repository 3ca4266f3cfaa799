"""Putting vectors, matrices and frames side by side, or one under another."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.factors import with_levels
from rlike.base.framing import Columns, arguments_block, as_data_frame, block_of, frame_of_block
from rlike.base.inputs import (
    Items,
    elements_of,
    frame_of,
    items_of,
    labelled_arguments,
    named_arguments,
)
from rlike.base.shapes import NROW, length
from rlike.base.simplifying import NO_MATRIX_OF_LISTS
from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import r_function
from rlike.values.arithmetic import transpose
from rlike.values.atomic import Atomic, label_texts, labels, make_unique
from rlike.values.checks import describe, one_flag, one_integer
from rlike.values.coercion import concatenate, convert, to_factor, to_text, unify
from rlike.values.frames import frame_columns, has_row_names, make_frame
from rlike.values.naming import make_names
from rlike.values.reading import ROW_NAMES, read
from rlike.values.results import RList
from rlike.values.shortcuts import column_array
from rlike.values.sparse import STORED, stored_cells
from rlike.values.wrapping import automatic_rows, wrap


def _has_frame(values: tuple[Any, ...], named: dict[str, Any]) -> bool:
    return any(frame_of(value) is not None for _, value in named_arguments(values, named))


def _parts(values: tuple[Any, ...], named: dict[str, Any], level: Any) -> Columns:
    pairs = labelled_arguments(values, named, one_integer(level, "deparse_level", 0, 2))
    if any(type(value) is RList for _, value in pairs):
        raise RlikeError(f"{NO_MATRIX_OF_LISTS}: unlist() each list, or make it a data frame")
    return [(name, read(value, name or "x")) for name, value in pairs if value is not None]


@r_function
def cbind(
    *values: Any, deparse_level: int = 1, stringsAsFactors: bool = False, **named: Any
) -> Any:
    """R's `cbind`: `values` as the columns of a matrix, or of a frame if one of them is a frame.

    Keywords, the keys of a dict and bare variables name their columns; `deparse_level` is as in
    `table`, and `stringsAsFactors` as in `data_frame`.

    >>> cbind(a=c(1, 2), b=5)
         a b
    [1,] 1 5
    [2,] 2 5
    """
    if _has_frame(values, named):
        return frame_of_block(arguments_block(values, named, stringsAsFactors))
    parts = _parts(values, named, deparse_level)
    return wrap(bind_columns(parts)) if parts else None


@r_function
def rbind(*values: Any, deparse_level: int = 1, make_row_names: bool = True, **named: Any) -> Any:
    """R's `rbind`: `values` as the rows of a matrix, or of a frame if one of them is a frame.

    Keywords, the keys of a dict and bare variables name their rows; `deparse_level` is as in
    `table`. Frames are matched by column name; without `make_row_names`, their rows count from 1.

    >>> rbind(a=c(1, 2), b=5)
      [,1] [,2]
    a    1    2
    b    5    5
    """
    if _has_frame(values, named):
        # Under a frame, a dict of values is a row, as R's list is; one of frames carries names.
        rows = tuple([("", v)] if _is_row(v) else named_arguments((v,), {}) for v in values)
        pairs = [pair for each in rows for pair in each] + list(named.items())
        return _stacked_frames(pairs, one_flag(make_row_names, "make_row_names"))
    parts = _parts(values, named, deparse_level)
    turned = [(name, transpose(x) if _is_matrix(x) else x) for name, x in parts]
    return wrap(transpose(bind_columns(turned))) if parts else None


def _is_row(value: Any) -> bool:
    return type(value) is dict and all(np.ndim(each) == 0 for each in value.values())


def _is_matrix(part: Atomic) -> bool:
    return part.values.ndim > 1 or part.column is not None


def bind_columns(parts: Columns) -> Atomic:
    """Vectors and matrices as one matrix. A name counts for a vector only."""
    if any(part.values.ndim > 2 for _, part in parts):
        raise RlikeError("only vectors and matrices can be bound, not arrays of more dimensions")
    parts = [(name, part) for name, part in parts if len(part) or _is_matrix(part)] or parts
    heights = {len(part) for _, part in parts if _is_matrix(part) or len(part) != 1} or {1}
    if len(heights) > 1:
        raise RlikeError(f"lengths differ: {sorted(heights)}, and only length 1 recycles")
    (height,) = heights
    codes = [convert(x, "integer") if x.kind == "factor" else x for _, x in parts]
    days = [x.but(kind="double") if x.kind == "date" else x for x in codes]
    blocks = [part.as_matrix() for part in unify(days)]
    names: list[str] = []
    for (name, part), block in zip(parts, blocks):
        own = block.names_of(1)
        unnamed = [""] * block.values.shape[1] if _is_matrix(part) else [name]
        names += unnamed if own is None else label_texts(own)
    # Joined as rows, so that each column is copied in one run.
    turned = [b.values.T if len(b) == height else b.values.T.repeat(height, 1) for b in blocks]
    values = np.concatenate(turned).T
    full = [block for block in blocks if len(block) == height]
    row_names = next((b.names_of(0) for b in full if b.names_of(0) is not None), None)
    rows = next((block.rows for block in full if block.rows is not None), None)
    dimnames = (row_names, labels(names) if any(names) else None)
    bound = Atomic(values, blocks[0].kind, dimnames, rows=rows)
    if not (bound.is_numeric and any(block.sparse for block in blocks)):
        return bound
    stored = [stored_cells(b) if len(b) == height else x.T != 0 for b, x in zip(blocks, turned)]
    return bound.but(sparse=True, attributes={STORED: np.hstack(stored)})


def _stacked_frames(pairs: Items, keep_names: bool) -> pd.DataFrame:
    frames = [frame for _, value in pairs if (frame := frame_of(value)) is not None]
    pairs = [(n, v) for n, v in pairs if length(v) and NROW(v)]
    if not pairs:
        return next((frame for frame in frames if frame.shape[1]), frames[0]).copy()
    if _are_alike(filled := [value for _, value in pairs]):
        stacked = pd.concat(filled, ignore_index=True)
        index = _row_labels(pairs, list(map(len, filled))) if keep_names else None
        stacked.index = automatic_rows(len(stacked)) if index is None else index
        return stacked
    first = next((frame for frame in frames if frame.size), None)
    first = _first_row(pairs[0][1]) if first is None else first
    model = frame_columns(first)
    names = [name for name, _ in model]
    pieces = [_piece(value, names) for _, value in pairs]
    is_row = [frame_of(value) is None for _, value in pairs]
    columns = [
        (name, _joined(like, [piece[at] for piece in pieces], is_row))
        for at, (name, like) in enumerate(model)
    ]
    heights = [len(piece[0]) for piece in pieces]
    return make_frame(columns, _row_labels(pairs, heights) if keep_names else None)


def _are_alike(values: list[Any]) -> bool:
    """Frames with the same columns, which pandas stacks as R does without reading their text."""
    if len(values) < 2 or any(type(value) is not pd.DataFrame for value in values):
        return False
    first = values[0]
    dtypes = [[column_array(v, at).dtype for at in range(v.shape[1])] for v in values]
    return all(map(_says_all, dtypes[0])) and all(
        own == dtypes[0] and value.columns.equals(first.columns)
        for own, value in zip(dtypes, values)
    )


def _says_all(dtype: Any) -> bool:
    """Objects may be of any R type, and the name of a factor's categories holds its contrasts."""
    return (
        dtype.categories.name is None
        if isinstance(dtype, pd.CategoricalDtype)
        else dtype.name != "object"
    )


def _first_row(value: Any) -> pd.DataFrame:
    """With no frame that has rows, columns without names are called after their first values."""
    items = items_of(value)
    if (items and all(name for name, _ in items)) or (items is None and _is_matrix(read(value))):
        return as_data_frame(value)
    cells = [read(cell) for _, cell in elements_of(value)]
    names = [describe(cell) for cell in cells]
    return make_frame(zip(make_names(names, unique=True), cells))


def _piece(value: Any, names: list[str]) -> list[Atomic]:
    """What one argument adds to each column."""
    if frame_of(value) is None and items_of(value) is None and not _is_matrix(row := read(value)):
        if len(row) not in (1, len(names)):
            raise RlikeError(f"a row of {len(row)} values does not fit {len(names)} columns")
        places = np.arange(len(names)) % len(row)
        return [row.bare().take(places[at : at + 1]) for at in range(len(names))]
    columns = block_of(value).columns
    if len(columns) != len(names):
        raise RlikeError(
            f"numbers of columns of arguments do not match: {len(names)} and {len(columns)}"
        )
    if len({len(column) for _, column in columns}) > 1:
        raise RlikeError("invalid list argument: all variables should have the same length")
    own = [name for name, _ in columns]
    if own == names or not any(name for name, _ in items_of(value) or columns):
        return [column for _, column in columns]
    if sorted(own) != sorted(names):
        strays = listing(name for name in own if name not in names)
        raise RlikeError(f"names do not match previous names: {strays or listing(own)}")
    first_named = dict(reversed(columns))
    return [first_named[name] for name in names]


def _joined(model: Atomic, parts: list[Atomic], is_row: list[bool]) -> Atomic:
    """Under a factor, other frames may bring new levels, but a single row may not."""
    parts = [part.bare().but(scalar=len(part) == 1) for part in parts]
    if model.kind != "factor":
        return concatenate([x.holding(to_text(x), "character") if x.levels else x for x in parts])
    factors = [to_factor(part) for part in parts]
    levels = [level for each, row in zip(factors, is_row) if not row for level in each.levels]
    pooled = concatenate(factors)
    joined = with_levels(pooled, tuple(dict.fromkeys(levels)) or pooled.levels)
    if (joined.missing() & ~pooled.missing()).any():
        warn("invalid factor level, NA generated")
    return joined.but(ordered=all(part.ordered for part in parts if part.kind == "factor"))


def _row_labels(pairs: Items, heights: list[int]) -> pd.Index | None:
    """Rows go on counting for as long as none has a name; a repeated name gains a number."""
    chunks, count, counting = [], 0, True
    for (name, value), height in zip(pairs, heights):
        frame = frame_of(value)
        own: Any = frame.index if frame is not None and has_row_names(frame) else None
        if frame is None and items_of(value) is None and _is_matrix(matrix := read(value)):
            own = matrix.names_of(0)
        if own is not None and own.equals(pd.RangeIndex(1, height + 1)):
            own = None
        if name and not (counting and frame is None and items_of(value) is None):
            numbered = label_texts(range(1, height + 1) if own is None else own)
            own = labels([name] if height == 1 else [f"{name}.{row}" for row in numbered])
        counting = counting and own is None
        start = count if counting or frame is None else 0
        chunks.append(pd.RangeIndex(start + 1, start + height + 1) if own is None else own)
        count += height
    if counting:
        return None
    index = chunks[0].append(chunks[1:])
    if index.dtype.kind != "i" or not index.is_unique:
        index = labels(make_unique(label_texts(index), separator=""))
    return index.rename(ROW_NAMES)
