"""Putting vectors side by side: `cbind`, `rbind` and `data_frame`."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.vectors import named_arguments
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.values.arithmetic import transpose
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.coercion import convert, unify
from rlike.values.frames import frame_columns, is_frame, make_frame, read_frame
from rlike.values.reading import read
from rlike.values.wrapping import wrap


def _labelled(values: tuple[Any, ...], named: dict[str, Any]) -> list[tuple[str, Any]]:
    """The arguments, with a bare variable under its own name."""
    bare = capture_call(()).bare_names()
    tagged = [{name: v} if name and type(v) is not dict else v for name, v in zip(bare, values)]
    return [pair for pair in named_arguments(tuple(tagged), named) if pair[1] is not None]


@r_function
def cbind(*values: Any, **named: Any) -> Any:
    """R's `cbind`: `values` as the columns of a matrix, or of a frame if one of them is a frame.

    Keywords, the keys of a dict and bare variables name their columns.

    >>> cbind(a=c(1, 2), b=5)
         a b
    [1,] 1 5
    [2,] 2 5
    """
    pairs = _labelled(values, named)
    if any(is_frame(value) for _, value in pairs):
        return _frame_of(pairs)
    return wrap(bind_columns([(name, read(value)) for name, value in pairs])) if pairs else None


@r_function
def rbind(*values: Any, **named: Any) -> Any:
    """R's `rbind`: `values` as the rows of a matrix. Keywords and bare variables name them.

    >>> rbind(a=c(1, 2), b=5)
      [,1] [,2]
    a    1    2
    b    5    5
    """
    parts = [(name, read(value)) for name, value in _labelled(values, named)]
    turned = [(name, transpose(x) if _is_matrix(x) else x) for name, x in parts]
    return wrap(transpose(bind_columns(turned))) if parts else None


def _is_matrix(part: Atomic) -> bool:
    return part.values.ndim > 1 or part.column is not None


def bind_columns(parts: list[tuple[str, Atomic]]) -> Atomic:
    """Vectors and matrices as one matrix. A name counts for a vector only."""
    heights = {len(part) for _, part in parts if _is_matrix(part) or len(part) != 1} or {1}
    if len(heights) > 1:
        raise RlikeError(f"lengths differ: {sorted(heights)}, and only length 1 recycles")
    (height,) = heights
    codes = [convert(part, "integer") if part.kind == "factor" else part for _, part in parts]
    blocks = [part.as_matrix() for part in unify(codes)]
    names: list[str] = []
    for (name, part), block in zip(parts, blocks):
        own = block.names_of(1)
        unnamed = [""] * block.values.shape[1] if _is_matrix(part) else [name]
        names += unnamed if own is None else label_texts(own)
    values = np.hstack([np.broadcast_to(b.values, (height, b.values.shape[1])) for b in blocks])
    full = [block for block in blocks if len(block) == height]
    row_names = next((b.names_of(0) for b in full if b.names_of(0) is not None), None)
    rows = next((block.rows for block in full if block.rows is not None), None)
    return Atomic(
        values, blocks[0].kind, (row_names, labels(names) if any(names) else None), rows=rows
    )


@r_function
def data_frame(*values: Any, **named: Any) -> pd.DataFrame:
    """R's `data.frame`: a pandas frame of `values`, with rows labelled from 1.

    Keywords, the keys of a dict and bare variables name their columns.

    >>> show(data_frame(x=c(1.5, 2), g="a"))
        x g
    1 1.5 a
    2 2.0 a
    """
    return _frame_of(_labelled(values, named))


def _frame_of(pairs: list[tuple[str, Any]]) -> pd.DataFrame:
    columns: list[tuple[str, Any]] = []
    index = None
    for name, value in pairs:
        if is_frame(value):
            frame = read_frame(value)
            columns += frame_columns(frame)
            index = frame.index if index is None else index
        else:
            columns.append((name, value))
    return make_frame(columns, index)
