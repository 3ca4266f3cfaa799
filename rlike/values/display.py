"""`show`: R's `print` for any value."""

import inspect
import itertools
import math
import sys
from collections.abc import Iterator, Mapping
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
from rlike.values.atomic import Atomic, Kind, label_texts
from rlike.values.cells import column_cells, format_cells, leading_cells
from rlike.values.checks import one_flag, one_integer
from rlike.values.containers import Matrix
from rlike.values.frames import frame_columns, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.results import Result, list_items, list_lines
from rlike.values.scalars import Integer
from rlike.values.sparse import sparse_lines

_VECTORS = (Atomic, np.ndarray, pd.Series, Matrix, float)
_SET_RIGHT = ("double", "integer", "logical")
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


_USUAL_STYLE = Style()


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
    if not text.isascii():
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    print(text)


def printed(value: Any, digits: int | None = None, **options: Any) -> list[str]:
    if isinstance(value, Result) and type(value).printed is not Result.printed:
        options = options and _method_options(value.printed, options)
        return value.printed(**options) if digits is None else value.printed(digits, **options)
    if isinstance(value, _VECTORS):
        return atomic_lines(read(value), _style(digits, options))
    if value is None:
        return ["NULL"]
    style = _style(digits, options)
    if (items := list_items(value)) is not None:
        return list_lines(items, digits, **options)
    if is_frame(value):
        return _frame_lines(read_frame(value), style)
    if callable(value) or isinstance(value, Call):
        return repr(value).splitlines()
    is_count = type(value) is int and abs(value) < 2**31
    return atomic_lines(read(Integer(value) if is_count else value), style)


def _style(digits: int | None, options: dict[str, Any]) -> Style:
    if digits is None and not options:
        return _USUAL_STYLE
    _check_options(options, Style._fields)
    return Style(digits, **options)


def _method_options(method: Any, options: dict[str, Any]) -> dict[str, Any]:
    """The options for a fit's own way of printing, checked against its signature."""
    code, types = inspect.unwrap(method).__code__, inspect.get_annotations(method)
    _check_options(options, code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount])
    return {
        name: one_flag(option, name) if option is not None and types.get(name) in _FLAGS else option
        for name, option in options.items()
    }


def _check_options(options: dict[str, Any], known: tuple[str, ...]) -> None:
    for name in options:
        if name not in known:
            raise RlikeError(f"show() has no argument '{name}' here.{did_you_mean(name, known)}")


def atomic_lines(atomic: Atomic, style: Style) -> list[str]:
    if atomic.attributes and (printer := atomic.attributes.get(".printer")):
        return printer(atomic, style.digits)
    atomic = atomic.in_r_shape()
    if atomic.table and not atomic.values.size:
        return [f"< table of extent {' x '.join(map(str, atomic.values.shape))} >"]
    if atomic.values.ndim == 1:
        lines = _vector_lines(atomic, style)
    elif atomic.values.ndim > 2:
        lines = _array_lines(atomic, style)
    elif atomic.sparse and atomic.is_numeric:
        return sparse_lines(atomic, style.digits)
    else:
        lines = _matrix_lines(atomic, style)
    if atomic.attributes:
        lines += _attribute_lines(atomic.attributes, style.digits)
    if atomic.kind == "factor":
        lines.append(levels_line(escape_all(list(atomic.levels)), atomic.ordered))
    return lines


def _attribute_lines(attributes: Mapping[str, Any], digits: int | None) -> Iterator[str]:
    for name, value in attributes.items():
        if not name.startswith("."):
            tag, items = f'attr(,"{name}")', list_items(value)
            yield tag
            yield from list_lines(items, digits, tag) if items else printed(value, digits)


def _names(index: pd.Index | None, count: int | None = None) -> list[str] | None:
    if index is None:
        return None
    return escape_all(label_texts(index if count is None or count >= len(index) else index[:count]))


def _vector_lines(vector: Atomic, style: Style) -> list[str]:
    size, names = len(vector.values), vector.names_of()
    if not size:
        empty = _EMPTY.get(vector.kind, f"{vector.kind}(0)")
        return [empty if names is None else f"named {empty}"]
    if size > style.max + 1:
        shown = vector.but(values=vector.values[: style.max])
        return [*_entry_lines(shown, style), omitted_line(f"{size - style.max} entries")]
    return _entry_lines(vector, style)


def _entry_lines(vector: Atomic, style: Style) -> list[str]:
    cells = format_cells(vector, style.digits, style.quote and not vector.table, style.na_print)
    if (names := _names(vector.names_of(), len(cells))) is None:
        return vector_lines(cells, vector.kind in _SET_RIGHT or bool(style.right))
    return [*(vector.titles or ()), *named_vector_lines(cells, names)]


def _matrix_lines(matrix: Atomic, style: Style) -> list[str]:
    height, width = matrix.values.shape
    if height == width == 0:
        return ["<0 x 0 matrix>"]
    count = min(height, style.max // (width or 1))
    if matrix.table and matrix.is_numeric:
        (cells,) = _table_cells(matrix.values[:, :, None], matrix.kind, [count], style)
    else:
        cells = _cells(matrix, count, style)
    lines = _sheet_lines(matrix, cells, count, style)
    if count < height:
        lines.append(omitted_line(f"{height - count} row{'s' * (height - count > 1)}"))
    return lines


def _sheet_lines(array: Atomic, cells: list[list[str]], count: int, style: Style) -> list[str]:
    """The first `count` rows of a matrix, or of one matrix of an array, under their labels."""
    height, rows, columns = len(array.values), array.names_of(0), _names(array.names_of(1))
    stub = position_labels(1, count, height) if rows is None else _names(rows, count)
    least = position_width(height) if rows is None else 0
    right = array.is_numeric or bool(style.right)
    are_numbers = array.kind == "double" and style.na_print in (None, "NaN")
    return matrix_lines(cells, stub, columns, right, array.titles, 1, least, are_numbers)


def _cells(matrix: Atomic, count: int, style: Style) -> list[list[str]]:
    quote, na = (False, style.na_print or "") if matrix.table else (style.quote, style.na_print)
    return column_cells(matrix, count, style.digits, quote, na)


def _table_cells(
    stack: np.ndarray, kind: Kind, counts: list[int], style: Style
) -> Iterator[list[list[str]]]:
    """The columns of each matrix of a table, which are formatted together and share one width."""
    values, size = stack.ravel(order="F"), sum(counts) * stack.shape[1]
    if size < stack.size:
        shown = [sheet[:, :count].ravel() for count, sheet in zip(counts, stack.T)]
        values = np.concatenate([*shown, values])
    cells = leading_cells(Atomic(values, kind), size, style.digits, False, style.na_print or "")
    padded = iter(justify(cells, right=True))
    for count in counts:
        yield [list(itertools.islice(padded, count)) for _ in range(stack.shape[1])]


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
    stack = array.values.reshape(*shape[:2], depth, order="F")
    if array.table and array.is_numeric:
        sheets = _table_cells(stack, array.kind, counts, style)
    else:
        matrices = (array.but(values=sheet.T) for sheet in stack.T)
        sheets = (_cells(matrix, count, style) for matrix, count in zip(matrices, counts))
    lines = []
    for caption, cells, count in zip(itertools.product(*captions[::-1]), sheets, counts):
        lines += [", , " + ", ".join(caption[::-1]), ""]
        lines += [*_sheet_lines(array, cells, count, style), ""]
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
