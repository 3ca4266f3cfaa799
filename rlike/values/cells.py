"""Each type of value as the cells that R prints."""

import numpy as np
import pandas as pd

from rlike.printing.notation import format_deciders
from rlike.printing.numbers import DIGITS, format_numbers
from rlike.printing.text import escape_all, justify, quoted
from rlike.values.atomic import Atomic
from rlike.values.coercion import to_text


def format_cells(
    vector: Atomic, digits: int | None = None, quote: bool = False, na: str | None = None
) -> list[str]:
    """Doubles are formatted together and so share a width; other cells are not yet padded."""
    if vector.kind == "double":
        digits = DIGITS if digits is None else digits
        return format_numbers(vector.values, digits, na="NA" if na is None else na)
    quote = quote and vector.kind in ("character", "date")
    if na is None:
        na = "NA" if quote or vector.kind in ("logical", "integer") else "<NA>"
    texts = to_text(vector).ravel().tolist()
    if quote:
        return [na if text is None else quoted(text) for text in texts]
    if all(texts):
        return texts if vector.is_numeric else escape_all(texts)
    written = escape_all([text or "" for text in texts])
    return [na if text is None else cell for text, cell in zip(texts, written)]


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
