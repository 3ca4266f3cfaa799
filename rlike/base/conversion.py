"""R's `as.*` family: the same values as another type or in another shape."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.generics import r_generic
from rlike.base.inputs import frame_of, items_of
from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose, r_function
from rlike.printing.numbers import format_numbers
from rlike.printing.text import justify
from rlike.values.atomic import Atomic, text_array
from rlike.values.checks import one_flag
from rlike.values.coercion import concatenate, to_double, to_factor, to_text
from rlike.values.frames import bind_frame_columns, frame_columns, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.wrapping import wrap, wrap_copy

_TRUTHS = dict.fromkeys(("TRUE", "true", "T", "True"), 1.0)
_TRUTHS |= dict.fromkeys(("FALSE", "false", "F", "False"), 0.0)


def _values(x: Any) -> Atomic:
    """The values without labels. A list or a frame will do if each part is one value."""
    items = frame_columns(read_frame(x)) if is_frame(x) else items_of(x)
    if items is None:
        return read(x).bare()
    parts = [read(value, name or "x").bare() for name, value in items]
    if any(len(part) != 1 for part in parts):
        raise RlikeError(
            "a list or frame cannot be coerced to a vector: pick a column, or unlist()"
        )
    return concatenate(parts)


@r_generic
def as_numeric(x: Any) -> Any:
    """R's `as.numeric` and `as.double`: `x` as a plain vector of doubles. A factor gives its codes.

    >>> as_numeric(c("2.5", "1e3"))
    [1]    2.5 1000.0
    """
    given = _values(x)
    return wrap_copy(given.holding(to_double(given), "double"))


as_double = as_numeric


@r_generic
def as_integer(x: Any) -> Any:
    """R's `as.integer`: the whole parts of `x`, as a plain vector. A factor gives its codes.

    >>> as_integer(c(-12.9, NA, 7.9))
    [1] -12  NA   7
    """
    given = _values(x)
    whole = np.trunc(to_double(given))
    if (too_large := np.abs(whole) >= 2**31).any():
        warn("NAs introduced by coercion to integer range")
        whole[too_large] = np.nan
    return wrap(given.holding(whole, "integer"))


@r_generic
def as_character(x: Any) -> Any:
    """R's `as.character`: `x` as plain text, with numbers to 15 significant digits.

    >>> as_character(c(1.5, 1e5))
    [1] "1.5"   "1e+05"
    """
    given = _values(x)
    return wrap_copy(given.holding(to_text(given), "character"))


@r_generic
def as_logical(x: Any) -> Any:
    """R's `as.logical`: whether each number of `x` is not 0, or each text spells true or false.

    >>> as_logical(c("T", "false", "yes"))
    [1]  TRUE FALSE    NA
    """
    given = _values(x)
    if given.is_numeric:
        return wrap(given.holding(np.abs(np.sign(to_double(given))), "logical"))
    words = to_factor(given)
    truths = np.array([_TRUTHS.get(word, np.nan) for word in (*words.levels, "")])
    return wrap(given.holding(truths[words.values], "logical"))


@r_generic
def as_vector(x: Any, mode: str = "any") -> Any:
    """R's `as.vector`: `x` without names or dimensions, as the type `mode`. A factor gives text.

    >>> as_vector(diag(2))
    [1] 1 0 0 1
    """
    by_mode = {"numeric": as_numeric, "double": as_numeric, "integer": as_integer}
    by_mode |= {"character": as_character, "logical": as_logical}
    if (mode := choose(mode, ("any", *by_mode), "mode")) != "any":
        return by_mode[mode](x)
    if x is None or is_frame(x) or items_of(x) is not None:
        return x
    given = read(x)
    if given.kind == "factor":
        return as_character(given)
    return wrap_copy(given.bare().but(positions=given.positions))


def matrix_of(x: Any) -> Atomic:
    """`as_matrix` before it is wrapped."""
    if (frame := frame_of(x)) is None:
        given = read(x)
        if given.kind == "factor":
            given = given.holding(to_text(given), "character").but(attributes=None)
        kept = None if given.column is None else given.attributes
        return (
            given if given.values.ndim > 1 else given.as_matrix().but(table=False, attributes=kept)
        )
    columns = [column for _, column in frame_columns(frame)]
    if any(column.kind in ("character", "factor", "date") for column in columns):
        columns = [Atomic(_formatted(column), "character") for column in columns]
    return bind_frame_columns(frame, columns)


def _formatted(column: Atomic) -> np.ndarray:
    """Beside text, numbers are written to one width."""
    if column.kind not in ("double", "integer"):
        return to_text(column)
    if column.kind == "double":
        texts = format_numbers(column.values)
    else:
        texts = justify([text or "NA" for text in to_text(column)], right=True)
    return np.where(column.missing(), np.array(None), text_array(texts))


@r_generic
def as_matrix(x: Any, rownames_force: bool | None = None) -> Any:
    """R's `as.matrix`: the frame `x` as a matrix, of text if any column is; a vector as a column.

    `rownames_force` says whether a frame's row names are kept; by default, unless they only count.

    >>> head(as_matrix(data("cars")), 1)
         speed dist
    [1,]     4    2
    """
    return wrap_copy(_with_row_names(matrix_of(x).but(sparse=False), frame_of(x), rownames_force))


def _with_row_names(matrix: Atomic, frame: pd.DataFrame | None, forced: bool | None) -> Atomic:
    if forced is None or frame is None:
        return matrix
    kept = one_flag(forced, "rownames_force")
    return matrix.but(names=(frame.index if kept else None, frame.columns))


@r_function
def data_matrix(frame: Any, rownames_force: bool | None = None) -> Any:
    """R's `data.matrix`: `frame` as numbers, with factors and text as their codes.

    `rownames_force` is as in `as_matrix`.

    >>> data_matrix(data_frame(x=c(1.5, 2), g=c("b", "a")))
           x g
    [1,] 1.5 2
    [2,] 2.0 1
    """
    if (given := frame_of(frame)) is None:
        return as_matrix(frame)
    columns = []
    for _, column in frame_columns(given):
        coded = column if column.is_numeric else to_factor(column)
        is_double = column.kind in ("double", "date")
        columns.append(Atomic(to_double(coded), "double" if is_double else "integer"))
    return wrap(_with_row_names(bind_frame_columns(given, columns), given, rownames_force))
