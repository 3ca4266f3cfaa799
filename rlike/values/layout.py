"""Vectors, matrices, arrays and frames as R prints them, up to its `max.print`."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rlike.printing.layout import (
    even_vector_lines,
    matrix_lines,
    named_vector_lines,
    number_matrix_lines,
    position_labels,
    position_width,
    vector_lines,
)
from rlike.printing.numbers import DIGITS
from rlike.printing.text import MAX_PRINT, escape_all, justify, omitted_line, quoted_all
from rlike.values.atomic import Atomic, Kind, MatrixColumn, label_texts
from rlike.values.cells import column_cells, format_cells, leading_cells
from rlike.values.frames import frame_columns

Labels: TypeAlias = pd.Index | Sequence[str] | None
Columns: TypeAlias = list[list[str]]

_EMPTY = {"double": "numeric(0)", "date": "Date of length 0", "factor": "factor()"}


class Style(NamedTuple):
    """The options of R's `print` for vectors, matrices and frames."""

    digits: int | None = None
    quote: bool = True
    right: bool | None = None
    row_names: bool = True
    na_print: str | None = None
    max: int = MAX_PRINT


USUAL_STYLE = Style()


def value_lines(atomic: Atomic, style: Style) -> list[str]:
    """The values under their labels, without the attributes and levels that follow them."""
    if atomic.values.ndim == 1:
        return _vector_lines(atomic, atomic.names_of(), style)
    if atomic.values.ndim == 2:
        return _matrix_lines(atomic, atomic.names_of(0), atomic.names_of(1), style)
    return _array_lines(atomic, style)


def printed_vector(values: np.ndarray, names: Labels, digits: int | None = None) -> list[str]:
    """A vector of doubles as `show` prints it, for a fit that holds only the bare array."""
    return _vector_lines(
        Atomic(values, "double"), names, USUAL_STYLE if digits is None else Style(digits)
    )


def printed_matrix(
    values: np.ndarray,
    row_names: Labels,
    column_names: Labels,
    digits: int | None = None,
    na: str | None = None,
    titles: tuple[str, str] | None = None,
) -> list[str]:
    """The same for a matrix."""
    matrix = Atomic(values, "double")
    matrix.titles = titles
    style = USUAL_STYLE if digits is None and na is None else Style(digits, na_print=na)
    return _matrix_lines(matrix, row_names, column_names, style)


def printed_texts(texts: Sequence[str]) -> list[str]:
    """The same for some text, such as the names of a fit's components."""
    return vector_lines(quoted_all(list(texts)), right=False) if texts else ["character(0)"]


def _names(names: Labels) -> list[str] | None:
    if names is None:
        return None
    return escape_all(names if type(names) is list else label_texts(names))


def _vector_lines(vector: Atomic, names: Labels, style: Style) -> list[str]:
    if not (size := len(vector.values)):
        empty = _EMPTY.get(vector.kind, f"{vector.kind}(0)")
        return [empty if names is None else f"named {empty}"]
    if size > style.max + 1:
        shown = vector.but(values=vector.values[: style.max])
        lines = _vector_lines(shown, None if names is None else names[: style.max], style)
        return [*lines, omitted_line(f"{size - style.max} entries")]
    cells = format_cells(vector, style.digits, style.quote and not vector.table, style.na_print)
    if vector.table and vector.is_numeric:
        cells = _blanked(cells, vector.values, style)
    if names is not None:
        return [*(vector.titles or ()), *named_vector_lines(cells, _names(names) or ())]
    if vector.kind == "double":
        return even_vector_lines(cells)
    return vector_lines(cells, vector.kind in ("integer", "logical") or bool(style.right))


def _matrix_lines(matrix: Atomic, rows: Labels, columns: Labels, style: Style) -> list[str]:
    height, width = matrix.values.shape
    if height == width == 0:
        return ["<0 x 0 matrix>"]
    count = height if height * (width or 1) <= style.max else style.max // (width or 1)
    cells = None
    if matrix.table and matrix.is_numeric:
        (cells,) = _table_cells(matrix.values[:, :, None], matrix.kind, [count], style)
    lines = _sheet_lines(matrix, rows, columns, count, cells, style)
    if count < height:
        lines.append(omitted_line(f"{height - count} row{'s' * (height - count > 1)}"))
    return lines


def _sheet_lines(
    matrix: Atomic, rows: Labels, columns: Labels, count: int, cells: Columns | None, style: Style
) -> list[str]:
    """The first `count` rows under their labels. Only a table of numbers brings its `cells`."""
    height, names = len(matrix.values), _names(columns)
    if cells is None and count == height and matrix.kind == "double":
        digits = DIGITS if style.digits is None else style.digits
        na = "NA" if style.na_print is None else style.na_print
        return number_matrix_lines(matrix.values, _names(rows), names, digits, na, matrix.titles)
    if cells is None:
        quote, blank = (
            (False, style.na_print or "") if matrix.table else (style.quote, style.na_print)
        )
        cells = column_cells(matrix, count, style.digits, quote, blank)
    if rows is None:
        stub, least = position_labels(1, count, height), position_width(height)
    else:
        stub, least = _names(rows if count == height else rows[:count]) or [], 0
    right = matrix.is_numeric or bool(style.right)
    return matrix_lines(cells, stub, names, right, matrix.titles, 1, least)


def _table_cells(
    stack: np.ndarray, kind: Kind, counts: list[int], style: Style
) -> Iterator[Columns]:
    """The columns of each matrix of a table, which are formatted together and share one width."""
    values, size = stack.ravel(order="F"), sum(counts) * stack.shape[1]
    if size < stack.size:
        shown = [sheet[:, :count].ravel() for count, sheet in zip(counts, stack.T)]
        values = np.concatenate([*shown, values])
    cells = leading_cells(Atomic(values, kind), size, style.digits, False, None)
    padded = iter(_blanked(justify(cells, right=True), values[:size], style))
    for count in counts:
        yield [list(itertools.islice(padded, count)) for _ in range(stack.shape[1])]


def _blanked(cells: list[str], values: np.ndarray, style: Style) -> list[str]:
    """A table's missing cells count towards the width of the others, and are then left empty."""
    for at in np.flatnonzero(values != values).tolist():
        cells[at] = style.na_print or ""
    return cells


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
    tables: Iterator[Columns | None] = itertools.repeat(None)
    if array.table and array.is_numeric:
        tables = _table_cells(stack, array.kind, counts, style)
    lines, combinations = [], itertools.product(*captions[::-1])
    for caption, count, values, cells in zip(combinations, counts, stack.T, tables):
        sheet = array.but(values=values.T)
        body = _sheet_lines(sheet, array.names_of(0), array.names_of(1), count, cells, style)
        lines += [", , " + ", ".join(caption[::-1]), "", *body, ""]
    rows = f"{shape[0] - rest} row(s) and " * (rest > 0)
    if len(counts) < depth:
        lines.append(omitted_line(f"{rows}{depth - len(counts)} matrix slice(s)"))
    return lines


def frame_lines(frame: pd.DataFrame, style: Style) -> list[str]:
    height, width = frame.shape
    if not width:
        return [f"data frame with 0 columns and {height} row{'s' * (height != 1)}"]
    names = label_texts(frame.columns)
    if not height:
        return [*vector_lines(names, right=False), "<0 rows> (or 0-length row.names)"]
    count = min(height, style.max // width)
    shown = frame.iloc[:count] if count < height else frame
    columns = _frame_cells(shown, style.digits)
    row_names = _names(shown.index) if style.row_names else [""] * count
    lines = matrix_lines(columns, row_names, names, style.right is not False)
    if count < height:
        lines.append(
            f" [ reached 'max' / getOption(\"max.print\") -- omitted {height - count} rows ]"
        )
    return lines


def _frame_cells(frame: pd.DataFrame, digits: int | None) -> list[list[str]]:
    columns = [column for _, column in frame_columns(frame)]
    cells = [format_cells(column, digits) for column in columns]
    matrices: dict[str, list[int]] = {}
    for at, name in enumerate(frame.columns.tolist()):
        if isinstance(name, MatrixColumn) and columns[at].kind == "double":
            matrices.setdefault(name.matrix, []).append(at)
    for places in matrices.values():
        block = np.column_stack([columns[at].values for at in places])
        texts = format_cells(Atomic(block.ravel(), "double"), digits)
        for offset, at in enumerate(places):
            cells[at] = texts[offset :: len(places)]
    return cells
