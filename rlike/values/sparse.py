"""How R's Matrix package prints a sparse matrix. rlike holds it dense, and marks it."""

import numpy as np

from rlike.printing.layout import matrix_lines, position_labels
from rlike.printing.numbers import format_numbers
from rlike.printing.text import MAX_PRINT, escape
from rlike.values.atomic import Atomic, label_texts

STORED = ".stored"
"""The attribute that marks the cells R stores. Those print as numbers even once they are zero."""

_UNNAMED_FROM_COLUMNS = 10


def stored_cells(matrix: Atomic) -> np.ndarray:
    return (matrix.attributes or {}).get(STORED, False) | (matrix.values != 0)


def sparse_lines(matrix: Atomic, digits: int | None) -> list[str]:
    height, width = matrix.values.shape
    is_logical = matrix.kind == "logical"
    count = min(height, MAX_PRINT // max(width, 1))
    stored = stored_cells(matrix)
    columns = [
        [".|"[truth == 1] for truth in column] if is_logical else _cells(column, shown, digits)
        for column, shown in zip(matrix.values[:count].T.tolist(), stored.T.tolist())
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


def _cells(column: list[float], stored: list[bool], digits: int | None) -> list[str]:
    """An empty cell is a dot, where the units digit would be at R's default digits."""
    cells = usual = format_numbers(column)
    if digits is not None:
        cells = format_numbers(column, digits)
    mantissa, mark, exponent = max(usual, key=lambda cell: len(cell.strip())).partition("e")
    decimals = len(mantissa.partition(".")[2])
    dot = "." + " " * (decimals + bool(decimals or mark) + len(mark + exponent))
    return [cell if is_stored else dot for cell, is_stored in zip(cells, stored)]
