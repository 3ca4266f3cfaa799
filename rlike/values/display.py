"""`show`: R's `print` for any value."""

import inspect
import itertools
import math
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, did_you_mean
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.printing.layout import (
    levels_line,
    matrix_lines,
    named_vector_lines,
    position_labels,
    position_width,
    vector_lines,
)
from rlike.printing.text import MAX_PRINT, escape_all, justify, omitted_line
from rlike.values.atomic import Atomic, label_texts
from rlike.values.cells import format_cells, leading_cells
from rlike.values.checks import one_flag, one_integer
from rlike.values.frames import frame_columns, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.results import Result, list_items, list_lines
from rlike.values.scalars import Integer
from rlike.values.sparse import sparse_lines

_FLAGS = (bool, bool | None)
_EMPTY = {"double": "numeric(0)", "date": "Date of length 0", "factor": "factor()"}


class Style(NamedTuple):
    """The options of R's `print` for vectors, matrices and frames."""

    digits: int | None = None
    quote: bool = True
    right: bool | None = None
    row_names: bool = True
    na_print: str | None = None
    max: int = MAX_PRINT


@r_function
def show(x: Any, digits: int | None = None, **options: Any) -> None:
    """R's `print`: prints any value as R does.

    Args:
        x: A fit, vector, matrix, table, frame, list or plain Python value.
        digits: Significant digits; by default R's own for that kind of value.
        options: R's other arguments, such as `quote`, `row_names` and `signif_stars`.

    >>> show(c(1 / 3, 250), digits=3)
    [1]   0.333 250.000
    """
    digits = None if digits is None else one_integer(digits, "digits", 0, 22)
    text = "\n".join(printed(x, digits, **options))
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text if text.isascii() else text.encode(encoding, "backslashreplace").decode(encoding))


def printed(value: Any, digits: int | None = None, **options: Any) -> list[str]:
    if (items := list_items(value)) is not None:
        _check_options(options, tuple(Style.__annotations__))
        return list_lines(items, digits, **options)
    if isinstance(value, Result):
        method = value.printed
        code = getattr(method, "__wrapped__", method).__code__
        _check_options(options, code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount])
        for name, option in options.items():
            if option is not None and inspect.get_annotations(method).get(name) in _FLAGS:
                options[name] = one_flag(option, name)
        return method(**options) if digits is None else method(digits=digits, **options)
    if value is None:
        return ["NULL"]
    _check_options(options, Style._fields)
    style = Style(digits, **options)
    if is_frame(value):
        return _frame_lines(read_frame(value), style)
    if callable(value) or isinstance(value, Call):
        return repr(value).splitlines()
    is_count = type(value) is int and abs(value) < 2**31
    return atomic_lines(read(Integer(value) if is_count else value), style)


def _check_options(options: dict[str, Any], known: tuple[str, ...]) -> None:
    for name in options:
        if name not in known:
            raise RlikeError(f"show() has no argument '{name}' here.{did_you_mean(name, known)}")


def atomic_lines(atomic: Atomic, style: Style) -> list[str]:
    if printer := (atomic.attributes or {}).get(".printer"):
        return printer(atomic, style.digits)
    atomic = atomic.in_r_shape()
    if atomic.sparse and atomic.values.ndim == 2 and atomic.is_numeric:
        return sparse_lines(atomic, style.digits)
    if atomic.table and not atomic.values.size:
        return [f"< table of extent {' x '.join(map(str, atomic.values.shape))} >"]
    by_dimensions = {1: _vector_lines, 2: _matrix_lines}
    lines = by_dimensions.get(atomic.values.ndim, _array_lines)(atomic, style)
    for name, value in (atomic.attributes or {}).items():
        if not name.startswith("."):
            tag, items = f'attr(,"{name}")', list_items(value)
            body = list_lines(items, style.digits, tag) if items else printed(value, style.digits)
            lines += [tag, *body]
    if atomic.kind == "factor":
        lines.append(levels_line(escape_all(list(atomic.levels)), atomic.ordered))
    return lines


def _names(index: pd.Index | None, count: int | None = None) -> list[str] | None:
    if index is None:
        return None
    return escape_all(label_texts(index if count is None or count >= len(index) else index[:count]))


def _vector_lines(vector: Atomic, style: Style) -> list[str]:
    if not len(vector):
        empty = _EMPTY.get(vector.kind, f"{vector.kind}(0)")
        return [empty if vector.names_of() is None else f"named {empty}"]
    count = len(vector) if len(vector) <= style.max + 1 else style.max
    shown = vector if count == len(vector) else vector.but(values=vector.values[:count])
    cells = format_cells(shown, style.digits, style.quote and not vector.table, style.na_print)
    names = _names(vector.names_of(), count)
    if names is None:
        is_number = vector.is_numeric and vector.kind != "date"
        lines = vector_lines(cells, right=is_number or bool(style.right))
    else:
        lines = [*(vector.titles or ()), *named_vector_lines(cells, names)]
    if count < len(vector):
        lines.append(omitted_line(f"{len(vector) - count} entries"))
    return lines


def _matrix_lines(matrix: Atomic, style: Style) -> list[str]:
    height, width = matrix.values.shape
    if height == width == 0:
        return ["<0 x 0 matrix>"]
    count = min(height, style.max // max(width, 1))
    (lines,) = _sheets(matrix.but(values=matrix.values[:, :, None]), [count], style)
    if count < height:
        lines.append(omitted_line(f"{height - count} row{'s' * (height - count > 1)}"))
    return lines


def _sheets(stack: Atomic, counts: list[int], style: Style) -> list[list[str]]:
    """The first rows of the first matrices along the third dimension."""
    height, (rows, columns) = len(stack), (stack.names_of(0), _names(stack.names_of(1)))
    right, shared = stack.is_numeric or bool(style.right), stack.table and stack.is_numeric
    sheets = []
    for count, cells in zip(counts, (_table_cells if shared else _cells)(stack, counts, style)):
        stub = position_labels(1, count, height) if rows is None else _names(rows, count)
        least = position_width(height) if rows is None else 0
        sheets.append(matrix_lines(cells, stub, columns, right, stack.titles, least_stub=least))
    return sheets


def _cells(stack: Atomic, counts: list[int], style: Style) -> Iterator[list[list[str]]]:
    """A matrix's cells are formatted column by column."""
    quote, na = (False, style.na_print or "") if stack.table else (style.quote, style.na_print)
    for count, sheet in zip(counts, stack.values.T):
        columns = (Atomic(column, stack.kind, levels=stack.levels) for column in sheet)
        yield [leading_cells(column, count, style.digits, quote, na) for column in columns]


def _table_cells(stack: Atomic, counts: list[int], style: Style) -> Iterator[list[list[str]]]:
    """A table's are formatted all together, and share one width."""
    shown = [sheet[:, :count].ravel() for count, sheet in zip(counts, stack.values.T)]
    size = sum(map(len, shown))
    values = np.concatenate(
        [*shown, stack.values.ravel()[: None if size < stack.values.size else 0]]
    )
    cells = leading_cells(
        Atomic(values, stack.kind), size, style.digits, False, style.na_print or ""
    )
    padded = iter(justify(cells, right=True))
    for count in counts:
        yield [list(itertools.islice(padded, count)) for _ in range(stack.values.shape[1])]


def _array_lines(array: Atomic, style: Style) -> list[str]:
    """One matrix for each combination of the later dimensions, the third changing fastest."""
    shape, titles = array.values.shape, array.titles
    captions = []
    for axis in range(2, len(shape)):
        names = _names(array.names_of(axis))
        title = f"{titles[axis]} = " if titles and names else ""
        captions.append([title + str(name) for name in names or range(1, shape[axis] + 1)])
    depth = math.prod(shape[2:])
    whole, rest = divmod(min(style.max // max(shape[1], 1), shape[0] * depth), max(shape[0], 1))
    counts = [shape[0]] * whole + [rest] * (rest > 0)
    stack = array.but(values=array.values.reshape(*shape[:2], depth, order="F"))
    lines = []
    for caption, sheet in zip(itertools.product(*captions[::-1]), _sheets(stack, counts, style)):
        lines += [", , " + ", ".join(caption[::-1]), "", *sheet, ""]
    rows = f"{shape[0] - rest} row(s) and " * (rest > 0)
    if len(counts) < depth:
        lines.append(omitted_line(f"{rows}{depth - len(counts)} matrix slice(s)"))
    return lines


def _frame_lines(frame: pd.DataFrame, style: Style) -> list[str]:
    height, width = frame.shape
    if not width:
        return [f"data frame with 0 columns and {height} row{'s' * (height != 1)}"]
    names = label_texts(frame.columns)
    if not height:
        return [*vector_lines(names, right=False), "<0 rows> (or 0-length row.names)"]
    count = min(height, style.max // width)
    shown = frame.iloc[:count] if count < height else frame
    columns = [format_cells(column, style.digits) for _, column in frame_columns(shown)]
    row_names = _names(shown.index) if style.row_names else [""] * count
    lines = matrix_lines(columns, row_names, names, style.right is not False)
    if count < height:
        lines.append(
            f" [ reached 'max' / getOption(\"max.print\") -- omitted {height - count} rows ]"
        )
    return lines
