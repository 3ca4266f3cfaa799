"""Writing tables and lines of text to files."""

import os
from typing import Any

import numpy as np

from rlike.base.framing import as_data_frame, data_frame
from rlike.base.inputs import frame_of, one_text, texts_of
from rlike.base.shapes import dim
from rlike.base.strings import each_text, words_of
from rlike.language.arguments import r_function
from rlike.printing.files import write_text
from rlike.printing.full_digits import number_texts
from rlike.values.atomic import Atomic, label_texts, text_array
from rlike.values.checks import one_flag
from rlike.values.coercion import factorize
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
    is_vector = frame_of(x) is None and dim(x) is None
    frame = data_frame(x=x) if is_vector else as_data_frame(x)
    quotes, gap = one_flag(quote, "quote"), one_text(na, "na")

    columns = frame_columns(frame)
    if one_flag(row_names, "row_names"):
        columns.insert(0, ("", Atomic(text_array(label_texts(frame.index)), "character")))
    header = Atomic(text_array([name for name, _ in columns]), "character")
    cells = [_cells(column, quotes, gap) for _, column in columns]
    lines = [",".join(_cells(header, quotes, gap)), *map(",".join, zip(*cells)), ""]
    write_text("\n".join(lines) if columns else "", file)


def _cells(column: Atomic, quotes: bool, gap: str) -> list[str]:
    if column.kind == "double":  # Unlike `as.character`, this writes NaN as it writes NA.
        codes, distinct = factorize(column.values)
        return text_array([*number_texts(distinct), gap])[codes].tolist()
    if quotes and not column.is_numeric:
        column = each_text(lambda text: '"' + text.replace('"', '""') + '"', column)
    return words_of(column, gap)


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
