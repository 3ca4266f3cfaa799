"""Where formatted cells go on an 80-column console: vectors, named vectors and matrices."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.printing.numbers import DIGITS, number_columns
from rlike.printing.text import CONSOLE_WIDTH, Column, display_width, justify, text_column, widest


def vector_lines(cells: Sequence[str], right: bool = True) -> list[str]:
    """Rows of cells, each led by the position of its first."""
    return even_vector_lines(justify(cells, right))


def even_vector_lines(cells: Sequence[str]) -> list[str]:
    """`vector_lines` for cells that already share a width."""
    label_width, lines = len(str(len(cells))) + 3, []
    per_line = (CONSOLE_WIDTH + 1 - label_width) // (display_width(cells[0]) + 1) or 1
    for start in range(0, len(cells), per_line):
        label = f"[{start + 1}] ".rjust(label_width)
        lines.append(label + " ".join(cells[start : start + per_line]))
    return lines


def named_vector_lines(cells: Sequence[str], names: Sequence[str], gap: int = 1) -> list[str]:
    """Rows of names, each over its row of cells."""
    texts, space = justify([*names, *cells], right=True), " " * gap
    names, cells = texts[: len(names)], texts[len(names) :]
    per_line = (texts and CONSOLE_WIDTH // (display_width(texts[0]) + gap)) or 1
    lines: list[str] = []
    for start in range(0, len(cells), per_line):
        stop = start + per_line
        lines += space.join(names[start:stop]), space.join(cells[start:stop])
    return lines


def matrix_lines(
    columns: Sequence[Sequence[str]],
    row_names: Sequence[str] | None,
    column_names: Sequence[str] | None,
    right: bool = True,
    titles: Sequence[str] | None = None,
    gap: int = 1,
    least_stub: int = 0,
) -> list[str]:
    """Columns of cells under their names, in as many blocks as the console's width asks for.

    Missing names print as `[1,]` and `[,1]`. `titles` name the two dimensions, as in a table.
    `least_stub` is the least width of the row names.
    """
    height = len(columns[0]) if columns else 0
    names = _position_names(len(columns)) if column_names is None else column_names
    filled = [text_column(name, cells, right) for name, cells in zip(names, columns)]
    return _block_lines(filled, _stub(row_names, height, titles, least_stub), titles, gap)


def number_matrix_lines(
    matrix: np.ndarray,
    row_names: Sequence[str] | None,
    column_names: Sequence[str] | None,
    digits: int = DIGITS,
    na: str = "NA",
    titles: Sequence[str] | None = None,
    gap: int = 1,
) -> list[str]:
    """`matrix_lines` for doubles, with each column in a format of its own."""
    height, count = matrix.shape
    names = _position_names(count) if column_names is None else column_names
    filled = number_columns(matrix, names, digits, na)
    return _block_lines(filled, _stub(row_names, height, titles, 0), titles, gap)


def _position_names(count: int) -> list[str]:
    return [f"[,{at + 1}]" for at in range(count)]


def position_width(height: int) -> int:
    # R sizes the labels for one row more than there are.
    return len(str(height + 1)) + 3


def position_labels(first: int, last: int, height: int | None = None) -> list[str]:
    """The labels of some rows of a matrix that has `height` rows, or else ends at `last`."""
    width = position_width(last if height is None else height)
    return [f"[{row},]".rjust(width) for row in range(first, last + 1)]


def _stub(
    names: Sequence[str] | None, height: int, titles: Sequence[str] | None, least: int
) -> list[str]:
    """The row names, under a heading of their own."""
    if names is None:
        names, least = position_labels(1, height), max(least, position_width(height))
    if not titles:
        return justify(["", *names], False, least)
    indent = " " * max(2, display_width(titles[0]) - widest(names))
    return justify([titles[0], *[indent + name for name in names]], False, max(least, len(indent)))


def _block_lines(
    columns: list[Column], stub: list[str], titles: Sequence[str] | None, gap: int
) -> list[str]:
    """As many columns as fit the console beside the stub, then the rest in the same way."""
    corner, waiting = stub.pop(0), columns[::-1]
    stub_width, space = display_width(corner), " " * gap
    lines: list[str] = []
    while waiting or not lines:
        room, names, patterns = CONSOLE_WIDTH - stub_width, corner, "%s"
        cells: list[Sequence[Any]] = [stub]
        while waiting and ((room := room - gap - waiting[-1][0]) > 0 or len(cells) == 1):
            _, name, pattern, column = waiting.pop()
            names, patterns = f"{names}{space}{name}", f"{patterns}{space}{pattern}"
            cells.append(column)
        lines += [" " * stub_width + titles[1], names] if titles else [names]
        lines += map(patterns.__mod__, zip(*cells))
    return lines


def levels_line(levels: Sequence[str], ordered: bool) -> str:
    """The line under a factor, with the middle left out where it would not fit."""
    separator = " < " if ordered else " "
    room = CONSOLE_WIDTH - len("Levels: ") - len(" ... ") - 2
    ends, end = [], 0
    for level in levels[:CONSOLE_WIDTH]:
        end += display_width(level) + len(separator)
        ends.append(end)
    if len(levels) <= 1 or end <= room:
        return "Levels: " + separator.join(levels)
    kept = max(1, sum(end <= room for end in ends))
    shown = [*levels[: max(1, kept - 1)], "...", *(levels[-1:] if kept > 1 else [])]
    return f"{len(levels)} Levels: " + separator.join(shown)
