"""How R's Matrix package prints a sparse matrix. rlike holds it dense, and marks it."""

from rlike.printing.layout import matrix_lines, position_labels
from rlike.printing.numbers import DIGITS, format_numbers
from rlike.printing.text import MAX_PRINT, escape
from rlike.values.atomic import Atomic, label_texts

STORED_ROW = ".stored_row"
"""The attribute that names a row whose zeros are stored, and so print as numbers."""

_UNNAMED_FROM_COLUMNS = 10


def sparse_lines(matrix: Atomic, digits: int | None) -> list[str]:
    height, width = matrix.values.shape
    is_logical = matrix.kind == "logical"
    count = min(height, MAX_PRINT // max(width, 1))
    stored = (matrix.attributes or {}).get(STORED_ROW)
    columns = [
        [".|"[truth == 1] for truth in column] if is_logical else _cells(column, digits, stored)
        for column in matrix.values[:count].T.tolist()
    ]
    row_names, column_names = (
        None if names is None else [escape(name) for name in label_texts(names)]
        for names in (matrix.names_of(0), matrix.names_of(1))
    )
    if column_names is None or width >= _UNNAMED_FROM_COLUMNS:
        column_names = [""] * width
    lines = matrix_lines(columns, (row_names or position_labels(1, height))[:count], column_names)
    if count < height:
        lines.append(f' [ reached getOption("max.print") -- omitted {height - count} rows ]')
    return [f'{height} x {width} sparse Matrix of class "{"dl"[is_logical]}gCMatrix"', *lines]


def _cells(column: list[float], digits: int | None, stored: int | None) -> list[str]:
    """A zero is a dot, in the place of the units digit."""
    cells = format_numbers(column, DIGITS if digits is None else digits)
    if 0 not in column:
        return cells
    zero = cells[column.index(0)]
    after_units = len(zero) - zero.index("0") - 1
    dot = "." + " " * (after_units + ("e" in zero and "." not in zero))
    return [cell if column[row] or row == stored else dot for row, cell in enumerate(cells)]
