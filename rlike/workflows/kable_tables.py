"""`kable`: a frame, matrix or table for a report."""

import html
from typing import Any

import numpy as np

from rlike.base.inputs import known_texts
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.printing.markup import latex_text, markdown_text
from rlike.printing.numbers import DIGITS
from rlike.printing.rounding import round_array
from rlike.values.atomic import Atomic, label_texts
from rlike.values.cells import format_cells
from rlike.values.checks import numeric_vector, one_flag
from rlike.values.coercion import to_text
from rlike.values.frames import frame_columns, has_row_names, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.results import Result

_FORMATS = {"pipe": "pipe", "markdown": "pipe", "html": "unsafehtml", "latex": "latex_raw"}
_ESCAPES: dict[str, Any] = {
    "pipe": markdown_text,
    "unsafehtml": html.escape,
    "latex_raw": latex_text,
}
_SHOWN_AS = {"pipe": "text/markdown", "unsafehtml": "text/html", "latex_raw": "text/latex"}
_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}


class Kable(Result):
    """The table's text. A notebook renders it, and `str` gives it."""

    r_class = ("knitr_kable",)

    def __init__(self, text: str, media_type: str) -> None:
        self.text, self.media_type = text, media_type

    def printed(self, digits: int | None = None) -> list[str]:
        return self.text.splitlines()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {self.media_type: self.text}


@r_function
def kable(
    x: Any,
    format: str = "pipe",
    digits: Any = DIGITS,
    row_names: bool | None = None,
    col_names: Any = None,
    align: Any = None,
    caption: str | None = None,
) -> Kable:
    """knitr's `kable`: a table in Markdown, HTML or LaTeX, with all of its text escaped.

    Args:
        x: A frame, matrix, table, vector or anova table.
        format: "pipe" (also called "markdown"), "html" or "latex".
        digits: The decimals to round to: one number, or one for each column.
        row_names: Whether to show them; by default, unless they only count the rows.
        col_names: Other headings.
        align: "l", "c" or "r", once or for each column; by default numbers go right.
        caption: A title.

    >>> kable(data_frame(term=c("a|b", "c"), p=c(0.1234, 0.5)), digits=2)
    | term   |    p |
    |:-------|-----:|
    | a\\|b   | 0.12 |
    | c      | 0.50 |
    """
    from tabulate import tabulate

    style = _FORMATS[choose(format, _FORMATS, "format")]
    names, columns, rows, has_names = _columns_of(x)
    if col_names is not None:
        names = _per_column(known_texts(col_names, "col_names"), len(names), "col_names")
    decimals = _per_column(numeric_vector(digits, "digits").tolist(), len(names), "digits")
    cells = [_cells(column, int(places)) for column, places in zip(columns, decimals)]
    letters = ["r" if column.is_numeric and column.kind != "logical" else "l" for column in columns]
    if align is not None:
        letters = _per_column(list("".join(known_texts(align, "align"))), len(names), "align")
    if has_names if row_names is None else one_flag(row_names, "row_names"):
        names, cells, letters = ["", *names], [rows, *cells], ["l", *letters]
    escape = _ESCAPES[style]
    text = tabulate(
        [[escape(cell) for cell in row] for row in zip(*cells)],
        [escape(name) for name in names],
        style,
        colalign=[_ALIGNMENTS[choose(letter, _ALIGNMENTS, "align")] for letter in letters]
        * bool(rows),
        disable_numparse=True,
    )
    return Kable(
        text if caption is None else _captioned(text, escape(str(caption)), style), _SHOWN_AS[style]
    )


def _columns_of(x: Any) -> tuple[list[str], list[Atomic], list[str], bool]:
    """The headings, the columns, the row names, and whether those say anything."""
    if is_frame(x) or hasattr(type(x), "as_frame"):
        frame = read_frame(x, "x")
        pairs = frame_columns(frame)
        rows = label_texts(frame.index)
        counted = not has_row_names(frame) or rows == label_texts(range(1, len(rows) + 1))
        return [name for name, _ in pairs], [column for _, column in pairs], rows, not counted
    given = read(x)
    if given.values.ndim > 2:
        raise RlikeError("kable() takes at most two dimensions: use as_data_frame() first")
    matrix = given.as_matrix()
    own_rows, own_names = matrix.names_of(0), matrix.names_of(1)
    unnamed = (
        ["Freq" if given.table else "x"]
        if given.values.ndim == 1
        else [""] * matrix.values.shape[1]
    )
    columns = [Atomic(values, matrix.kind, levels=matrix.levels) for values in matrix.values.T]
    rows = label_texts(range(1, len(matrix) + 1) if own_rows is None else own_rows)
    return (
        unnamed if own_names is None else label_texts(own_names),
        columns,
        rows,
        own_rows is not None,
    )


def _per_column(values: list[Any], count: int, what: str) -> list[Any]:
    if len(values) not in (1, count):
        raise RlikeError(f"'{what}' has {len(values)} values for {count} columns")
    return values * count if len(values) == 1 else values


def _cells(column: Atomic, decimals: int) -> list[str]:
    if not column.is_numeric:
        return ["NA" if text is None else text for text in to_text(column).tolist()]
    if column.kind == "double":
        column = column.but(values=round_array(np.asarray(column.values, float), decimals))
    return [cell.strip() for cell in format_cells(column, max(DIGITS, min(decimals, 15)), na="NA")]


def _captioned(table: str, caption: str, style: str) -> str:
    if style == "pipe":
        return f"Table: {caption}\n\n{table}"
    if style == "unsafehtml":
        return table.replace("<table>", f"<table>\n<caption>{caption}</caption>", 1)
    return f"\\begin{{table}}\n\\caption{{{caption}}}\n\\centering\n{table}\n\\end{{table}}"
