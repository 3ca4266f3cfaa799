"""Writing tables and lines of text to files."""

import os
from typing import Any

import numpy as np

from rlike.base.framing import as_data_frame, data_frame
from rlike.base.inputs import frame_of, one_text, texts_of
from rlike.base.shapes import dim
from rlike.language.arguments import r_function
from rlike.printing.files import write_text
from rlike.printing.full_digits import number_texts
from rlike.values.atomic import Atomic, label_texts, text_array
from rlike.values.checks import one_flag
from rlike.values.coercion import factorize, present_texts
from rlike.values.frames import frame_columns
from rlike.values.wrapping import wrap


@r_function
def write_csv(
    x: Any, file: Any = "", *, quote: bool = True, na: str = "NA", row_names: bool = True
) -> None:
    """R's `write.csv`: writes the frame, matrix or vector `x`, with numbers to 15 digits.

    Args:
        x: The table.
        file: The path, which is overwritten; "" is the console.
        quote: Whether text, factors and names are put in quotes.
        na: What stands for a missing value.
        row_names: Whether the row names come first.

    >>> write_csv(data_frame(n=c(1.5, NA), g="a"), row_names=False)
    "n","g"
    1.5,"a"
    NA,"a"
    """
    if (frame := frame_of(x)) is None:
        frame = data_frame(x=x) if dim(x) is None else as_data_frame(x)
    quotes, gap = one_flag(quote, "quote"), one_text(na, "na")

    columns = frame_columns(frame)
    cells = [_cells(column, quotes, gap) for _, column in columns]
    header = [name for name, _ in columns]
    if one_flag(row_names, "row_names"):
        rows = label_texts(frame.index)
        header, cells = ["", *header], [_quoted(rows) if quotes else rows, *cells]
    lines = [",".join(_quoted(header) if quotes else header), *map(",".join, zip(*cells)), ""]
    write_text("\n".join(lines) if cells else "", file)


def _quoted(texts: list[str]) -> list[str]:
    if '"' in "".join(texts):
        texts = [text.replace('"', '""') for text in texts]
    return [f'"{text}"' for text in texts]


def _cells(column: Atomic, quotes: bool, gap: str) -> list[str]:
    """Each distinct value is written once. Unlike `as.character`, this writes NaN as NA."""
    if column.kind == "factor":
        codes, texts = column.values, list(column.levels)
    else:
        codes, distinct = factorize(column.values)
        is_double = column.kind == "double"
        texts = number_texts(distinct) if is_double else present_texts(distinct, column.kind)
    if quotes and not column.is_numeric:
        texts = _quoted(texts)
    return text_array([*texts, gap])[codes].tolist()


@r_function
def file_exists(file: Any) -> Any:
    """R's `file.exists`: whether each path in `file` leads to a file or folder.

    >>> file_exists("no such file")
    False
    """
    is_one = isinstance(file, str | os.PathLike)
    paths = [file] if is_one else texts_of(file, "file")
    found = [path is not None and os.path.exists(os.path.expanduser(path)) for path in paths]
    return wrap(Atomic(np.array(found, bool), "logical", scalar=is_one))
