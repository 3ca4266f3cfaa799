"""Each type of value as the cells that R prints."""

import numpy as np
import pandas as pd

from rlike.printing.notation import format_deciders
from rlike.printing.numbers import DIGITS, format_numbers
from rlike.printing.text import escape_all, justify, quoted_all
from rlike.values.atomic import Atomic
from rlike.values.coercion import to_text

_FEW = 500
"""Of more integers than this, it pays to write only the distinct ones."""


def format_cells(
    vector: Atomic, digits: int | None = None, quote: bool = False, na: str | None = None
) -> list[str]:
    """Doubles are formatted together and so share a width; other cells are not yet padded."""
    if vector.kind == "double":
        digits = DIGITS if digits is None else digits
        return format_numbers(vector.values, digits, na="NA" if na is None else na)
    if vector.kind == "integer" and vector.values.dtype.kind == "i" and vector.values.size < _FEW:
        return ("%d " * vector.values.size % tuple(vector.values.ravel().tolist())).split()
    quote = quote and vector.kind in ("character", "date")
    if na is None:
        na = "NA" if quote or vector.kind in ("logical", "integer") else "<NA>"
    texts = to_text(vector).ravel().tolist()
    write = quoted_all if quote else escape_all
    if all(texts):
        return write(texts)
    written = write([text or "" for text in texts])
    return [na if text is None else cell for text, cell in zip(texts, written)]


def column_cells(
    matrix: Atomic, count: int, digits: int | None, quote: bool, na: str | None
) -> list[list[str]]:
    """The first `count` cells of each column, which is formatted apart from the others."""
    height, width = matrix.values.shape
    if count < height or matrix.kind == "double":
        columns = (matrix.but(values=column) for column in matrix.values.T)
        return [leading_cells(column, count, digits, quote, na) for column in columns]
    cells = format_cells(matrix, digits, quote, na)
    return [cells[at::width] for at in range(width)]


def leading_cells(
    vector: Atomic, count: int, digits: int | None, quote: bool, na: str | None
) -> list[str]:
    """The first `count` cells, in the format and with the width that all the values ask for."""
    if count >= len(vector):
        return format_cells(vector, digits, quote, na)
    hidden = vector.values[count:]
    if vector.is_numeric:
        deciders = format_deciders(hidden, DIGITS if digits is None else digits)
    else:
        deciders = pd.unique(hidden)
    both = vector.but(values=np.concatenate([vector.values[:count], deciders]))
    return justify(format_cells(both, digits, quote, na), right=vector.is_numeric)[:count]
